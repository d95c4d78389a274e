#pragma once

#include "draw/bounds.hpp"

#include <memory>
#include <span>
#include <vector>

namespace diorama::internal::core {
class ThreadPool;
}

namespace diorama::internal::draw {

struct FrameData;

/// Consecutive Instances that differ only in kind, colour, x and y. Its marker has all the rest, so unless
/// they sort by place they are planned as one thing.
struct Crowd {
    std::size_t first_copy = 0;
    std::size_t copies = 0;
    std::size_t first_kind = 0;
    std::size_t kinds = 0;
    Bounds positions;
};

/// Records spans of Instances: as crowds where it can, and otherwise as quads.
class Crowds {
public:
    Crowds();
    ~Crowds();
    Crowds(const Crowds&) = delete;
    Crowds& operator=(const Crowds&) = delete;

    void clear();

    /// As Frame::set_threads().
    void set_threads(int threads);
    [[nodiscard]] int threads() const { return threads_; }

    /// A call that throws adds no draw.
    void add(FrameData& frame, std::span<const Sprite> kinds, std::span<const Instance> instances);

    [[nodiscard]] const Crowd& operator[](std::size_t index) const { return crowds_[index]; }
    [[nodiscard]] std::span<const Copy> copies(const Crowd& crowd) const {
        return std::span(copies_).subspan(crowd.first_copy, crowd.copies);
    }
    /// Each at the origin, and at the crowd's height.
    [[nodiscard]] std::span<const Quad> kinds(const Crowd& crowd) const {
        return std::span(kinds_).subspan(crowd.first_kind, crowd.kinds);
    }

private:
    bool add_kinds(const FrameData& frame, const Instance& first);
    void copy_pieces(const FrameData& frame, std::span<const Instance> instances);
    void add_pieces(FrameData& frame, std::span<const Instance> instances);

    std::vector<Crowd> crowds_;
    std::vector<Quad> kinds_;
    std::vector<Copy> copies_; ///< It never shrinks, so that no frame spends time initialising it.
    std::size_t used_ = 0;
    std::vector<Bounds> pieces_; ///< Around the positions in each piece of a span; empty if it is no crowd.
    int threads_ = 1;
    std::unique_ptr<core::ThreadPool> pool_; ///< Started by the first span that is long enough.
};

} // namespace diorama::internal::draw
