#pragma once

#include "plan/room.hpp"
#include "plan/stage.hpp"

#include <span>
#include <vector>

namespace diorama::internal::plan {

/// Where some of a stage's draws come from: the frame itself, or one thing or stretch of sprites in it.
struct Source {
    /// How its draws get their sorting positions.
    enum class Anchor : std::uint8_t {
        own,    ///< The quad's is in the world already.
        placed, ///< The quad's, through `place`.
        cell,   ///< The bottom of the tile's cell, through `place`.
    };

    Run run; ///< What its runs have in common. For a thing that sorts as a whole, `quads` is its marker.
    Anchor anchor = Anchor::own;
    bool whole = false;
    Affine place;
    std::size_t draws = 0;                ///< Sprites, tiles or triangles that are in view.
    std::uint32_t lone_texture = none;    ///< Of a thing that sorts as a whole.
    const draw::GridData* grid = nullptr; ///< For tiles, whole or one by one.
    const Vec2* feet = nullptr;           ///< For Anchor::cell: one for each quad.
    std::span<const std::uint32_t> items; ///< For sprites of the frame that sort as a whole: which they are.

    /// Where one of its quads is in the world, for sorting.
    [[nodiscard, gnu::always_inline]] Vec3 position(std::uint32_t index) const {
        const draw::Quad& quad = run.quads[index];
        if (anchor == Anchor::own) {
            return {quad.x, quad.y, quad.z};
        }
        return place.apply(anchor == Anchor::placed ? Vec3(quad.x, quad.y, quad.z) : Vec3(feet[index]));
    }
};

/// One draw that is in view.
struct Entry {
    std::uint32_t index;  ///< Into its source's quads.
    std::uint32_t source; ///< 0 is the frame.
    std::uint32_t style;
};

/// A stage's draws. They start in the sequence of the calls and end in drawing order.
class DrawList {
public:
    std::vector<Source> sources;
    bool has_groups = false;
    bool has_masks = false;

    void clear() {
        sources.clear();
        size_ = 0;
        has_groups = has_masks = false;
    }

    [[nodiscard]] std::span<Entry> entries() { return {entries_.data(), size_}; }
    [[nodiscard]] std::span<const Entry> entries() const { return {entries_.data(), size_}; }

    /// Room after the last entry for this many more, of which keep() then takes those that were written.
    Entry* reserve(std::size_t count) { return room(entries_, size_ + count).data() + size_; }
    void keep(const Entry* end) { size_ = static_cast<std::size_t>(end - entries_.data()); }

    void add(const Entry& entry) {
        *reserve(1) = entry;
        ++size_;
    }

    [[nodiscard]] const draw::Quad& quad(const Entry& entry) const {
        return sources[entry.source].run.quads[entry.index];
    }

    [[nodiscard]] Vec3 position(const Entry& entry) const {
        return sources[entry.source].position(entry.index);
    }

private:
    std::vector<Entry> entries_;
    std::size_t size_ = 0;
};

} // namespace diorama::internal::plan
