#include "plan/lighter.hpp"

#include "draw/derived.hpp"
#include "plan/textures.hpp"

#include <cmath>

namespace diorama::internal::plan {
namespace {

/// Numbers are held to this, so that no square or product of two overflows a float.
constexpr double greatest = 1e15;

float narrow(double number) {
    return static_cast<float>(std::clamp(number, -greatest, greatest));
}

std::array<float, 3> narrow(Color color, double factor) {
    const auto part = [&](float value) { return narrow(std::max(value * factor, 0.0)); };
    return {part(color.r), part(color.g), part(color.b)};
}

std::array<float, 3> narrow(const HalfPlane& row) {
    return {narrow(row.normal.x), narrow(row.normal.y), narrow(row.offset)};
}

/// A light's position, and its +x and the way down its cookie at length 1, on the ground.
Affine pose_of(const draw::LightRecord& record, const Ground& ground) {
    const Vec2 aside = Vec2(-record.aim.y, record.aim.x) * (record.mirrored != ground.y_up ? -1 : 1);
    return ground.from({record.aim / ground.unit, aside / ground.unit, record.position});
}

Lamp lamp_of(const diorama::Light& light, const Affine& pose, double unit) {
    if (light.type != LightType::directional) {
        return {pose.position.xy(), 1, light.height * unit, std::min(light.radius * unit, greatest),
                std::min(light.softness * unit, greatest)};
    }
    const Vec2 slope = light.elevation.direction();
    return {-pose.x_axis * slope.x, 0, slope.y, 1,
            light.radius > 0 ? std::min(light.softness / light.radius, greatest) : 0};
}

Light describe(const diorama::Light& light, const Lamp& lamp, Vec2 aim) {
    // An edge with no width would be a division by zero. One this steep is as sharp.
    constexpr double thinnest = 1e-6;
    Light result{.x = narrow(lamp.position.x),
                 .y = narrow(lamp.position.y),
                 .w = narrow(lamp.w),
                 .height = narrow(std::max({lamp.height, lamp.radius * 1e-4, thinnest})),
                 .color = narrow(light.color, light.intensity * std::max(light.color.a, 0.0F)),
                 .falloff = narrow(light.falloff),
                 .radius = narrow(lamp.radius),
                 .steepness = narrow(1 / (lamp.radius * std::max(1 - light.inner, thinnest))),
                 .aim = {narrow(aim.x), narrow(aim.y)},
                 .softness = narrow(lamp.softness),
                 .first_layer = light.layers.from,
                 .last_layer = light.layers.to};
    if (light.type == LightType::spot && std::min(light.inner_cone.degrees(), light.cone.degrees()) < 360) {
        result.half_cone = narrow(light.cone.radians() / 2);
        result.cone_steepness = narrow(2 / std::max((light.cone - light.inner_cone).radians(), thinnest));
    }
    return result;
}

/// The texel coordinate along one axis of a cookie.
std::array<float, 3> cookie_row(Vec2 centre, Vec2 axis, double radius, int texels, Wrap wrap) {
    const Vec2 step = axis * (texels / (2 * radius));
    const double start = texels / 2.0 - dot(step, centre);
    return narrow({step, wrap == Wrap::clamp ? start : std::fmod(start, 2.0 * texels)});
}

/// Holds every pixel that a light adds anything to.
ConvexPixels reach_of(const diorama::Light& light, const Lamp& lamp, Vec2 aim, const Ground& ground) {
    if (lamp.w == 0) {
        return ConvexPixels(ground.clip);
    }
    const double radius = lamp.radius * 1.0001;
    ConvexPixels pixels =
        ground.around({lamp.position - Vec2(radius, radius), lamp.position + Vec2(radius, radius)});
    const auto keep = [&](Vec2 inward, double reach) {
        pixels.keep(ground.on_canvas({inward, reach - dot(inward, lamp.position)}), 1);
    };
    for (const Vec2 diagonal : {Vec2(1, 1), Vec2(1, -1), Vec2(-1, 1), Vec2(-1, -1)}) {
        keep(diagonal, radius * 1.4143);
    }
    if (light.type == LightType::spot && light.cone.degrees() < 179) {
        const Vec2 side = (light.cone * 0.5 + degrees(0.1)).direction();
        keep(aim * side.y + Vec2(-aim.y, aim.x) * side.x, 0);
        keep(aim * side.y - Vec2(-aim.y, aim.x) * side.x, 0);
    }
    pixels.trim();
    return pixels;
}

} // namespace

void Lighter::reset() {
    LightLists& lists = plan_->light;
    lists.lightings.clear();
    lists.tiles.clear();
    lists.tile_lights.clear();
    lists.lights.clear();
    cookies_.clear();
    shadows_.reset();
}

void Lighter::begin_stage(const Stage& stage, bool dark) {
    const draw::FrameData& frame = stage.frame();
    stage_ = &stage;
    shared_ = {.ambient = narrow(frame.ambient, 1)};
    active_ = !dark && (always_ || shared_.ambient != Lighting().ambient ||
                        !frame.illumination.lights.empty() || frame.bindings.any_emission());
    lighting_ = none;
    aim_ = {};
}

void Lighter::aim(double scale, Vec2 corner, const PixelRect& clip) {
    const Aim wanted{scale, corner, clip, plan_->passes.back().region};
    if (std::exchange(aim_, wanted) != wanted) {
        binned_yet_ = false;
    }
    if (std::exchange(pass_, plan_->passes.size()) != plan_->passes.size()) {
        std::ranges::fill(by_stretch_, std::nullopt);
    }
    layer_.reset();
}

std::uint32_t Lighter::find(std::int32_t layer) {
    if (!std::exchange(binned_yet_, true)) {
        bin_lights();
    }
    LightLists& lists = plan_->light;
    std::optional<std::uint32_t>& known =
        by_stretch_[std::ranges::upper_bound(breaks_, layer) - breaks_.begin()];
    if (!known) {
        Lighting lighting = shared_;
        lighting.layer = layer;
        if (std::ranges::none_of(std::span(lists.lights).subspan(first_light_), [&](const Light& light) {
                return light.first_layer <= layer && layer <= light.last_layer;
            })) {
            lighting.columns = 0;
        }
        known = none;
        if (always_ || lighting.columns != 0 || lighting.ambient != Lighting().ambient ||
            stage_->frame().bindings.any_emission()) {
            known = static_cast<std::uint32_t>(lists.lightings.size());
            lists.lightings.push_back(lighting);
        }
    }
    return *known;
}

void Lighter::bin_lights() {
    const draw::Illumination& illumination = stage_->frame().illumination;
    ground_ = Ground(*stage_, aim_.scale, aim_.corner, aim_.region, intersection(aim_.clip, aim_.region));
    shared_ = {.ambient = shared_.ambient,
               .x = aim_.region.x,
               .y = aim_.region.y,
               .perspective = ground_.perspective ? 1U : 0U,
               .to_ground = {narrow(ground_.rows[0]), narrow(ground_.rows[1]), narrow(ground_.rows[2])}};
    first_light_ = plan_->light.lights.size();
    binned_.clear();
    breaks_.clear();
    if (!illumination.lights.empty() && !ground_.clip.empty()) {
        shadows_.begin(illumination, ground_);
        for (const draw::LightRecord& record : illumination.lights) {
            bin(record);
        }
    }
    if (!binned_.empty()) {
        fill_tiles();
    }
    std::ranges::sort(breaks_);
    by_stretch_.assign(breaks_.size() + 1, std::nullopt);
}

void Lighter::bin(const draw::LightRecord& record) {
    const diorama::Light& given = record.light;
    const Affine pose = pose_of(record, ground_);
    const Lamp lamp = lamp_of(given, pose, ground_.unit);
    const ConvexPixels reach = reach_of(given, lamp, pose.x_axis, ground_);
    if (reach.empty() || !(lamp.radius > 0) || !(length(lamp.position) < greatest)) {
        return;
    }
    Light light = describe(given, lamp, pose.x_axis);
    light.box = ground_.box_of(reach);
    if (light.box.empty() || light.color == Light().color) {
        return;
    }
    if (record.cookie && given.radius > 0) {
        const auto [width, height] = record.cookie->size();
        const double radius = given.radius * ground_.unit;
        light.cookie = cookie_texture(record);
        light.cookie_u =
            cookie_row(pose.position.xy(), pose.x_axis, radius, width, record.cookie_sampler.wrap_x);
        light.cookie_v =
            cookie_row(pose.position.xy(), pose.y_axis, radius, height, record.cookie_sampler.wrap_y);
    }
    const bool overhead = lamp.w == 0 && lamp.position == Vec2();
    const std::span<const TileShadow> shadows =
        given.shadows && !overhead ? shadows_.cast(lamp, light.box) : std::span<const TileShadow>();
    const PixelRect tiles = ground_.tiles_over(light.box);
    for (int row = tiles.y; row < tiles.bottom(); ++row) {
        const int y = ground_.pixels_of_tile(0, row).y;
        const auto [from, to] = reach.columns(y, y + light_tile_side);
        const PixelRect part = intersection({from, y, to - from, light_tile_side}, light.box);
        const PixelRect touched = part.empty() ? PixelRect() : ground_.tiles_over(part);
        for (int column = touched.x; column < touched.right(); ++column) {
            TileShadow shadow =
                shadows.empty() ? TileShadow() : shadows[(row - tiles.y) * tiles.width + column - tiles.x];
            shadow.seen.light = static_cast<std::uint32_t>(plan_->light.lights.size());
            if (!shadow.dark) {
                binned_.push_back({static_cast<std::uint32_t>(row * ground_.columns + column), shadow.seen});
            }
        }
    }
    plan_->light.lights.push_back(light);
    if (given.layers != LayerRange()) {
        breaks_.push_back(given.layers.from);
        breaks_.push_back(std::int64_t{given.layers.to} + 1);
    }
}

/// A counting sort, which keeps each tile's lights in the frame's order.
void Lighter::fill_tiles() {
    LightLists& lists = plan_->light;
    shared_.columns = ground_.columns;
    shared_.first_tile = static_cast<std::uint32_t>(lists.tiles.size());
    lists.tiles.resize(lists.tiles.size() + ground_.tiles_over(ground_.region).size().area());
    const std::span<LightTile> tiles = std::span(lists.tiles).subspan(shared_.first_tile);
    for (const Binned& binned : binned_) {
        ++tiles[binned.tile].count;
    }
    auto next = static_cast<std::uint32_t>(lists.tile_lights.size());
    for (LightTile& tile : tiles) {
        tile.first = next;
        next += std::exchange(tile.count, 0);
    }
    lists.tile_lights.resize(next);
    for (const Binned& binned : binned_) {
        LightTile& tile = tiles[binned.tile];
        lists.tile_lights[tile.first + tile.count++] = binned.light;
    }
}

std::uint32_t Lighter::cookie_texture(const draw::LightRecord& record) {
    static_assert(draw::longest_cookie <= shared_texture_side);
    const Texture wanted = texture_of(*record.cookie, record.cookie_sampler, stage_->frame().view);
    for (const std::uint32_t index : cookies_) {
        const Texture& known = plan_->textures[index];
        if (known.picture == wanted.picture && known.mag == wanted.mag) {
            return index;
        }
    }
    cookies_.push_back(static_cast<std::uint32_t>(plan_->textures.size()));
    plan_->textures.push_back(wanted);
    return cookies_.back();
}

} // namespace diorama::internal::plan
