#pragma once

#include "plan/arena.hpp"
#include "plan/draw_list.hpp"
#include "plan/sorter.hpp"
#include "plan/tile_lister.hpp"

#include <optional>
#include <vector>

namespace diorama::internal::plan {

/// Lists the draws of a stage that may be seen, in the sequence of the calls.
class Culler {
public:
    /// Starts a frame. What earlier lists pointed to is reused.
    void reset();

    /// With a point to pick at, hit areas that hold it are listed too. Returns how many sprites and tiles it
    /// left out for being out of view. Unless `one_by_one`, many sprites that cannot be parted are one entry.
    std::size_t cull(const Stage& stage, std::span<const Texture> textures, std::optional<Vec2> pick_at,
                     bool one_by_one, DrawList& list);

private:
    struct SeenCopies {
        std::span<const draw::Copy> copies; ///< They may include some that are not seen.
        std::size_t count = 0;
    };

    [[nodiscard]] bool may_join(std::uint32_t style) const;
    std::uint32_t add_sprites(std::uint32_t first);
    bool join(std::span<Entry> entries);
    void add_crowd(std::uint32_t marker);
    SeenCopies seen_copies(const draw::Crowd& crowd, const Sight& sight);
    void add_each_copy(std::uint32_t marker);
    void add_chunk(std::uint32_t marker);
    std::span<std::uint64_t> search(const draw::ChunkDraw& drawn, const draw::Bounds& seen);
    [[nodiscard]] std::size_t keep_in_pyramid(const draw::ChunkDraw& drawn,
                                              std::span<std::uint64_t> found) const;
    void add_grid(std::uint32_t marker);
    void add_each_tile(Source& source, const draw::Quad& marker, const SeenCells& seen);
    void add_mesh(std::uint32_t marker);
    void add_shape(std::uint32_t marker);
    void add_hit_area(std::uint32_t marker, Vec2 point);
    Source& add_whole(std::uint32_t marker, const Affine& place);

    const Stage* stage_ = nullptr;
    std::span<const Texture> textures_;
    DrawList* list_ = nullptr;
    bool one_by_one_ = false;
    bool any_lone_texture_ = false;
    std::size_t culled_ = 0;
    Sorter sorter_;
    std::vector<std::uint64_t> found_;
    TileLister tile_lister_;
    std::vector<std::uint32_t> seen_;
    std::vector<draw::Bounds> windows_; ///< For each kind in a crowd, the positions at which it is seen.
    Arena<std::uint32_t> items_;
    Arena<draw::Copy> copies_;
    Arena<draw::Quad> quads_;
};

} // namespace diorama::internal::plan
