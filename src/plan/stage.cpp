#include "plan/stage.hpp"

#include <algorithm>

namespace diorama::internal::plan {
namespace {

/// How many of the latest sights a style is compared with before it gets its own.
constexpr std::size_t sights_searched = 32;

Placement to_view(const draw::Lens& lens, bool y_up) {
    const auto row = [](Vec3 slope, double constant) { return Row{slope.x, slope.y, slope.z, constant}; };
    return {.origin = lens.origin,
            .x = row(lens.x, lens.constant.x),
            .y = row(lens.y, lens.constant.y),
            .w = row(lens.w, lens.constant.z),
            .y_up = y_up,
            .perspective = lens.perspective,
            .near = lens.near,
            .far = lens.far,
            .upright_x = {lens.upright.x, 0},
            .upright_y = {0, lens.upright.y}};
}

/// The centres of a rectangle's pixels, and as much again as rounding can move an edge.
Rect centres(const PixelRect& pixels) {
    constexpr double inset = 0.5 - 1.0 / subpixels;
    return {pixels.x + inset, pixels.y + inset, pixels.width - 2 * inset, pixels.height - 2 * inset};
}

bool is_shown(Space space, Shows shows) {
    const Shows alone = space == Space::world  ? Shows::world
                        : space == Space::view ? Shows::view
                                               : Shows::screen;
    return shows == alone || (shows == Shows::world_and_view && space != Space::screen);
}

bool is_lit(const draw::StyleRecord& record, const Layer& layer, Space space) {
    const Blend blend = record.material.blend;
    // A layer in view space is lit only when it asks to be, and then means its draws too.
    const bool usually = blend != Blend::additive && blend != Blend::multiply &&
                         (space == Space::world || layer.space == Space::view);
    return space != Space::screen && record.style.lit.value_or(usually) &&
           layer.lit.value_or(layer.space == Space::world && record.style.layer < layer::overlay);
}

} // namespace

void Stage::begin(const draw::FrameData& frame, const Viewport& viewport, Shows shows, LayerRange layers,
                  const PixelRect& clip, double margin) {
    frame_ = &frame;
    viewport_ = viewport;
    clip_ = clip;
    margin_ = margin;
    draws_anything_ = false;
    treatments_.clear();
    sights_.clear();
    const LayerRange range = viewport.camera() ? viewport.camera()->layers : LayerRange();
    for (const draw::StyleRecord& record : frame.recorder.styles) {
        const Style& style = record.style;
        const Layer layer = frame.layers[style.layer];
        const Space space = style.space.value_or(layer.space);
        const bool grouped = record.group != draw::no_group;
        Treatment& treatment = treatments_.emplace_back();
        treatment.present = layer.visible;
        treatment.drawn = layer.visible && is_shown(space, shows) && layers.contains(style.layer) &&
                          (space != Space::world || range.contains(style.layer));
        treatment.lit = is_lit(record, layer, space);
        treatment.sort = grouped ? frame.groups[record.group].sort : layer.sort;
        treatment.rank = grouped ? group_rank(record.group) : layer_rank(style.layer);
        treatment.sight = space == Space::world
                              ? find_sight(space, layer.parallax * style.parallax, layer.parallax_origin)
                              : find_sight(space, {}, {});
        treatment.depth_layer = layer.sort == Sort::depth && sights_[treatment.sight].placement.perspective;
        draws_anything_ = draws_anything_ || treatment.drawn;
    }
}

std::uint32_t Stage::find_sight(Space space, Vec2 parallax, Vec2 origin) {
    for (std::size_t i = sights_.size(); i > 0 && sights_.size() - i < sights_searched; --i) {
        const Sight& sight = sights_[i - 1];
        if (sight.space == space && sight.parallax == parallax && sight.parallax_origin == origin) {
            return static_cast<std::uint32_t>(i - 1);
        }
    }
    sights_.push_back(make_sight(space, parallax, origin));
    return static_cast<std::uint32_t>(sights_.size() - 1);
}

Sight Stage::make_sight(Space space, Vec2 parallax, Vec2 origin) const {
    Sight sight{.space = space, .parallax = parallax, .parallax_origin = origin, .window = centres(clip_)};
    if (space != Space::screen) {
        const Vec2 margin(margin_, margin_);
        sight.window = {viewport_->screen_to_view(sight.window.min()) - margin,
                        sight.window.size() / viewport_->scale() + margin * 2};
    }
    sight.seen = draw::Bounds::of(sight.window);
    if (space == Space::world) {
        const draw::Lens& lens = sight.lens.emplace(viewport_->with_parallax(parallax, origin));
        sight.placement = to_view(lens, frame_->view.y_up);
        sight.seen = lens.seen(sight.window, 0);
        sight.farthest = lens.perspective ? draw::Bounds::endless : lens.far;
    }
    return sight;
}

} // namespace diorama::internal::plan
