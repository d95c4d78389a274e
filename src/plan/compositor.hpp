#pragma once

#include "plan/effect_chain.hpp"
#include "plan/views.hpp"

#include <variant>

namespace diorama::internal::plan {

/// Cuts a subject into passes where its effects need a picture to read. With none, and off the pixel grid,
/// it is one pass.
///
/// It goes up through the layers twice: for world and view space, and then for screen space. What has been
/// passed is a stack of things to lay on one another, which become a pass only when a picture of them is
/// needed, so nothing is copied that no shader reads.
class Compositor {
public:
    explicit Compositor(Plan& plan) : plan_(&plan) {}

    /// Starts a plan, which is of what lies at a point if one is given.
    void reset(std::optional<Vec2> pick_at);

    /// Adds the subject's passes. The last makes `region` of its output.
    void compose(const Subject& subject, const PixelRect& region, bool with_effects);

    /// Ends a plan.
    void finish() { batcher_.finish(); }

    [[nodiscard]] Lighter& lighter() { return batcher_.lighter(); }
    [[nodiscard]] ShapePainter& shapes() { return batcher_.shapes(); }
    [[nodiscard]] PixelGrid& grid() { return grid_; }

private:
    /// What effects work on.
    enum class Surface : std::uint8_t {
        view,   ///< The output's pixels within the bars.
        grid,   ///< The view's units, under pixel art.
        output, ///< All of the output's pixels.
    };

    struct World {}; ///< The bars, and all that `world_` holds.
    struct Screen {
        LayerRange layers;
    };
    using Item = std::variant<Slice, World, Screen, Unfinished>;
    using Stack = std::vector<Item>;

    void go_through_layers(Surface surface, Stack& stack);
    void apply(const draw::EffectDraw& effect, Surface surface, Stack& stack);
    void add_layers(Surface surface, Stack& stack, std::int64_t last);
    Givens inputs(std::span<const draw::PassDraw> passes, Surface surface, std::span<const Item> draws);
    Picture flatten(Surface surface, std::span<const Item> items, Buffer buffer = Buffer::color);
    Picture collapse(Surface surface, Stack& stack);
    void add_last(const PixelRect& region);
    void add_sheets(const PixelRect& region);
    void add_output(std::span<const Item> items, const PixelRect& region, Buffer buffer);
    void add_items(Surface surface, std::span<const Item> items, const PixelRect& region);

    Plan* plan_;
    Subject subject_;
    std::optional<Viewport> main_;
    bool picking_ = false;
    bool on_grid_ = false;
    std::int64_t next_layer_ = 0; ///< The lowest that is not yet in the stack.
    CommonGlide glide_;
    Stack world_;
    Stack output_;
    Batcher batcher_{*plan_};
    PixelGrid grid_{*plan_, batcher_};
    Views views_{*plan_, batcher_, grid_};
    EffectChain chain_{*plan_, batcher_};
};

} // namespace diorama::internal::plan
