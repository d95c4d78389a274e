#pragma once

#include "plan/room.hpp"
#include "plan/stage.hpp"

#include <span>
#include <vector>

namespace diorama::plan {

/// Where some of a stage's draws come from: the frame itself, or one chunk, grid, mesh or hit area in it.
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
};

/// Whether each of a grid's tiles has a place of its own in the order.
inline bool sorts_by_place(const Style& style, Sort sort) {
    return style.sort_key.kind == SortKey::Kind::y ||
           (style.sort_key.kind == SortKey::Kind::none && sort != Sort::z && sort != Sort::depth);
}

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

    /// Where a draw is in the world, for sorting.
    [[nodiscard, gnu::always_inline]] Vec3 position(const Entry& entry) const {
        const Source& source = sources[entry.source];
        const draw::Quad& quad = source.run.quads[entry.index];
        if (source.anchor == Source::Anchor::own) {
            return {quad.x, quad.y, quad.z};
        }
        if (source.anchor == Source::Anchor::placed) {
            return source.place.apply({quad.x, quad.y, quad.z});
        }
        return source.place.apply(source.feet[entry.index]);
    }

private:
    std::vector<Entry> entries_;
    std::size_t size_ = 0;
};

} // namespace diorama::plan
