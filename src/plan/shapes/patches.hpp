#pragma once

#include "plan/plan.hpp"
#include "plan/shapes/crew.hpp"
#include "plan/shapes/strip.hpp"

#include <memory>

namespace diorama::internal::plan {

/// Turns pixels that the planner has worked out into quads on the canvas: plain ones where a colour is even,
/// and elsewhere patches of pictures that it keeps for the frame. Backends draw them as they draw sprites.
class Patches {
public:
    explicit Patches(Plan& plan) : plan_(&plan) {}

    /// Starts a frame. The pictures are used again.
    void reset();

    /// Reads all of a strip, and appends its quads.
    void add(Strip& strip);

    /// Where a patch's rows are to be written, each rounded up to whole groups.
    struct Rows {
        std::uint32_t* first;
        std::ptrdiff_t pitch;
    };

    /// Appends one quad, for a patch of any size that a texture can have.
    Rows add(const PixelRect& box);

    /// As add(), but it makes no quad, and sets all of `look` but its edges.
    Rows find_room(Size size, draw::Look& look);

    /// Must come before the plan is drawn.
    void finish(Crew& crew);

    /// Each quad shows the look in its own place.
    std::vector<draw::Quad> quads;
    std::vector<draw::Look> looks;

private:
    /// Not a power of two wide, which would put a patch's rows in the same lines of the cache.
    static constexpr Size page_size{496, 512};
    static constexpr int shelf_step = 4;

    /// Where the next patch of some height goes.
    struct Shelf {
        draw::Picture* picture = nullptr;
        std::uint32_t texture = 0;
        int x = page_size.width;
        int y = 0;
    };

    std::uint32_t add_texture(draw::Picture& picture);
    Shelf& shelf_for(Size size);
    Shelf own_picture(Size size);
    void add_even_rows(const Strip& strip, int left, int right);
    void add_quad(const PixelRect& box, std::uint32_t color);

    Plan* plan_;
    std::vector<std::shared_ptr<draw::Picture>> pages_;
    std::vector<int> page_rows_;                        ///< How many of each page in use are taken.
    std::vector<std::shared_ptr<draw::Picture>> large_; ///< Each for one patch that no shelf takes.
    std::vector<Size> large_sizes_;                     ///< Of those patches.
    std::uint32_t page_texture_ = 0;
    std::array<Shelf, Strip::most_rows / shelf_step> shelves_;
};

} // namespace diorama::internal::plan
