#pragma once

#include "draw/bindings.hpp"
#include "draw/crowds.hpp"
#include "draw/light_records.hpp"
#include "draw/passes.hpp"
#include "draw/recorder.hpp"
#include "draw/retained.hpp"
#include "draw/shape_records.hpp"

#include <diorama/draw/frame.hpp>

#include <memory>
#include <vector>

namespace diorama::internal::draw {

struct MeshDraw {
    Affine place;
    std::uint32_t look = 0;
    Rect bounds;
    std::shared_ptr<const MeshData> retained; ///< Otherwise the triangles are in the frame's own lists.
    std::size_t first_vertex = 0;
    std::size_t vertex_count = 0;
    std::size_t first_index = 0;
    std::size_t index_count = 0;
};

struct ChunkDraw {
    Affine place;
    std::shared_ptr<const ChunkData> chunk;
    std::uint32_t first_style = 0; ///< Where the frame's copies of its styles start.
};

struct GridDraw {
    Affine place;
    std::shared_ptr<const GridData> grid;
};

struct GroupDraw {
    Sort sort = Sort::z;
    std::int32_t layer = 0; ///< The outermost group's.
    std::int16_t order = 0;
    std::uint32_t parent = no_group;
    int depth = 1;
};

struct MaskDraw {
    Mask mask;
    std::uint32_t first = 0; ///< Its shape, in FrameData::mask_quads.
    std::uint32_t count = 0;
};

struct HitAreaDraw {
    Affine place;
    HitAreaType type = HitAreaType::rect;
    Vec2 size;
    Vec2 pivot;
    std::size_t first_point = 0; ///< In FrameData::hit_points.
    std::size_t point_count = 0;
    bool box_only = false; ///< Picking by alpha passes it by.
};

struct TagStart {
    std::uint32_t first_quad = 0;
    std::uint64_t tag = 0;
};

/// Everything in a Frame, as the planner reads it.
struct FrameData {
    explicit FrameData(const std::shared_ptr<const Store>& owner)
        : store(owner), recorder(*owner), bindings(*owner) {}

    static const FrameData& of(const Frame& frame) { return *frame.data_; }
    static FrameData& of(Frame& frame) { return *frame.data_; }

    /// A new frame of the same Resources.
    [[nodiscard]] std::unique_ptr<Frame> another() const;

    /// As Frame::draw() of a SpriteChunk.
    void add_chunk(const std::shared_ptr<const ChunkData>& chunk, const Affine& place);

    std::shared_ptr<const Store> store; ///< Only for the thread that builds the frame.
    Output output;
    View view;
    Layers layers;
    Color ambient;
    double time = 0;
    std::vector<Camera> cameras;
    std::vector<Camera> stack; ///< The camera that draws each viewport, bottom first.

    Recorder recorder;
    Bindings bindings;
    Crowds crowds;
    std::vector<MeshDraw> meshes;
    std::vector<MeshVertex> vertices;
    std::vector<std::uint32_t> indices;
    ShapeRecords shapes;
    std::vector<ChunkDraw> chunks;
    std::vector<GridDraw> grids;
    std::vector<GroupDraw> groups;
    std::uint32_t open_group = no_group;
    std::vector<MaskDraw> masks;
    std::vector<Quad> mask_quads;
    std::vector<HitAreaDraw> hit_areas;
    std::vector<Vec2> hit_points;
    std::vector<TagStart> tags;
    PassData passes;
    Illumination illumination;

    std::vector<Vertex> outline_vertices; ///< Scratch, kept for its capacity.
    std::vector<std::uint32_t> outline_indices;
};

} // namespace diorama::internal::draw
