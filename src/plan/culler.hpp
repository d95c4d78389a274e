#pragma once

#include "plan/draw_list.hpp"
#include "plan/sorter.hpp"
#include "plan/tile_lister.hpp"

#include <optional>
#include <vector>

namespace diorama::plan {

/// Lists the draws of a stage that may be seen, in the sequence of the calls.
class Culler {
public:
    /// Starts a frame. What earlier lists pointed to is reused.
    void reset() { tile_lister_.reset(); }

    /// With a point to pick at, hit areas that hold it are listed too. Returns how many sprites and tiles it
    /// left out for being out of view.
    std::size_t cull(const Stage& stage, std::span<const Texture> textures, std::optional<Vec2> pick_at,
                     DrawList& list);

private:
    std::uint32_t add_sprites(std::uint32_t first);
    void add_chunk(std::uint32_t marker);
    void add_grid(std::uint32_t marker);
    void add_each_tile(Source& source, const draw::Quad& marker, const SeenCells& seen);
    void add_mesh(std::uint32_t marker);
    void add_shape(std::uint32_t marker);
    void add_hit_area(std::uint32_t marker, Vec2 point);
    Source& add_whole(std::uint32_t marker, const Affine& place);

    const Stage* stage_ = nullptr;
    std::span<const Texture> textures_;
    DrawList* list_ = nullptr;
    std::size_t culled_ = 0;
    Sorter sorter_;
    std::vector<std::uint64_t> found_;
    TileLister tile_lister_;
};

} // namespace diorama::plan
