#pragma once

#include "plan/arena.hpp"
#include "plan/shapes/disc.hpp"
#include "plan/shapes/patches.hpp"
#include "plan/shapes/shape_raster.hpp"

#include <mutex>

namespace diorama::internal::plan {

/// The small shapes of one plan. Each is worked out away from the canvas, where only its fraction of a pixel
/// matters, so those that are alike share their pixels, and sharing changes no byte.
class Stock {
public:
    /// Quads whose looks are in `looks`.
    struct Pixels {
        std::span<const draw::Quad> quads;
        const draw::Look* looks = nullptr;
    };

    struct Copy {
        Pixels pixels;
        Vec2 shift;             ///< Whole pixels, from where its quads are to the canvas.
        std::uint32_t tint = 0; ///< Still to be multiplied in.
    };

    explicit Stock(Patches& patches) : patches_(&patches) {}

    /// Starts a plan.
    void reset();

    /// None for a shape that is large, faint or under perspective.
    std::optional<Copy> find(draw::ShapeDraw shape, std::span<const Vec2> points, std::uint32_t tint,
                             const Placement& place);

    /// Works out the smallest, which find() only promised. It must come before Patches::finish().
    void finish(Crew& crew);

private:
    struct Job {
        draw::ShapeDraw shape;
        std::span<const Vec2> points;
        std::uint32_t tint = 0;
        std::optional<Disc> disc;
        Affine aside;               ///< Takes the shape's anchor to its position.
        draw::Look* look = nullptr; ///< To be filled in.
    };

    struct Slot {
        std::uint64_t plan = 0;
        std::uint64_t key = 0;
        Pixels pixels;
    };

    Slot& slot_for(std::uint64_t key);
    Pixels promise(const Job& job);
    Pixels paint_in_strips(const Job& job);
    void keep_promise(const Job& job, ShapeRaster& raster);

    std::array<ShapeRaster, Crew::most_threads> rasters_;
    std::vector<Job> jobs_;
    std::mutex patches_mutex_;
    Patches* patches_;
    std::uint64_t plan_ = 1;
    std::array<Slot, 4096> slots_;
    Arena<draw::Quad> quads_;
    Arena<draw::Look> looks_;
};

} // namespace diorama::internal::plan
