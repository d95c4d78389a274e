#pragma once

#include <diorama/core/rect.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace diorama::internal::draw {

/// A number that nothing else in the process has had. Backends key their caches by these.
std::uint64_t new_identity();

/// Premultiplied texels, red in the low byte, with what is known about their alpha.
/// One that a frame holds never changes: an edit is made to another copy with the same identity.
class Picture : public std::enable_shared_from_this<Picture> {
public:
    /// Texels that may be read before the first and after the last, so that vectors can overhang a row.
    static constexpr int slack = 64;
    /// Words that may be read before the first row of a bit column and after the last.
    static constexpr int bit_slack = 8;

    /// All clear.
    explicit Picture(Size size);

    [[nodiscard]] std::uint64_t identity() const { return identity_; }
    [[nodiscard]] std::uint64_t version() const { return version_; }
    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] std::size_t bytes() const { return static_cast<std::size_t>(size_.area()) * 4; }

    /// Rows follow each other with no padding.
    [[nodiscard]] const std::uint32_t* row(int y) const { return texels_.data() + offset(y); }
    [[nodiscard]] std::uint32_t* row(int y) { return texels_.data() + offset(y); }

    /// One word for each row, with a bit for each of the texels from x = 64 * column: set in `ink` where the
    /// texel is not clear, and in `solid` where it is opaque.
    [[nodiscard]] const std::uint64_t* ink(int column) const { return ink_.data() + bit_offset(column); }
    [[nodiscard]] const std::uint64_t* solid(int column) const { return solid_.data() + bit_offset(column); }

    /// False when no texel has ever been opaque.
    [[nodiscard]] bool has_solid() const { return has_solid_; }

    /// Must follow writes through row(): brings the bits up to date and starts a new version.
    void changed(const PixelRect& part);

    /// A rectangle around all that differs from an earlier version.
    [[nodiscard]] PixelRect changes_since(std::uint64_t version) const;

    /// Makes this older copy equal to `newer`, touching only what differs.
    void catch_up(const Picture& newer);

private:
    [[nodiscard]] std::size_t offset(int y) const {
        return slack + static_cast<std::size_t>(y) * size_.width;
    }
    [[nodiscard]] std::size_t bit_offset(int column) const {
        return bit_slack + static_cast<std::size_t>(column) * size_.height;
    }
    void classify(const PixelRect& part);

    std::uint64_t identity_ = new_identity();
    std::uint64_t version_ = 0;
    Size size_;
    std::vector<std::uint32_t> texels_;
    std::vector<std::uint64_t> ink_;
    std::vector<std::uint64_t> solid_;
    bool has_solid_ = false;
    std::array<PixelRect, 32> history_{}; ///< What each recent version changed, by version modulo its size.
};

} // namespace diorama::internal::draw
