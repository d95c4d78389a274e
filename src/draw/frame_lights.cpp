#include <diorama/draw/frame.hpp>

#include "draw/checks.hpp"
#include "draw/derived.hpp"
#include "draw/frame_data.hpp"

#include <diorama/core/error.hpp>
#include <diorama/draw/caster.hpp>

#include <fmt/core.h>

#include <cmath>

// The part of Frame that takes lights and casters.
namespace diorama {

using namespace internal;

namespace {

void require_angle(std::string_view field, Angle angle, double most) {
    if (!(angle.degrees() >= 0 && angle.degrees() <= most)) {
        throw Error(fmt::format("{} must be from 0 to {} degrees, but is {}", field, most, angle.degrees()));
    }
}

} // namespace

void validate(const Light& light) {
    draw::require_finite("the light's color", light.color);
    draw::require_not_negative("the light's intensity", {light.intensity});
    draw::require_not_negative("the light's radius", {light.radius});
    draw::require_fraction("the light's inner", light.inner);
    draw::require_not_negative("the light's falloff", {light.falloff});
    draw::require_not_negative("the light's height", {light.height});
    require_angle("the light's cone", light.cone, 360);
    require_angle("the light's inner_cone", light.inner_cone, 360);
    require_angle("the light's elevation", light.elevation, 90);
    draw::require_not_negative("the light's softness", {light.softness});
}

void Frame::add_light(const Light& light, const Affine& place) {
    validate(light);
    draw::require_finite("the light's transform", place);
    const double scale = length(place.x_axis);
    draw::LightRecord record{.light = light,
                             .position = place.position.xy(),
                             .aim = std::isnormal(scale) ? place.x_axis / scale : Vec2(1, 0),
                             .mirrored = cross(place.x_axis, place.y_axis) < 0};
    if (light.cookie) {
        const draw::TextureSlot& texture = data_->store->texture(light.cookie);
        record.cookie = draw::cookie_picture(*data_->store, texture);
        record.cookie_sampler = data_->store->owner(texture).sampler;
    }
    data_->illumination.lights.push_back(std::move(record));
}

void Frame::add_caster(const Caster& caster, const Affine& place) {
    data_->illumination.loose.add(*data_->store, caster, place);
}

void Frame::add_caster(const CasterSet& casters, const Affine& place) {
    draw::require_finite("the casters' transform", place);
    if (casters.data_ && place.inverse()) {
        data_->illumination.sets.push_back({place, casters.data_});
    }
}

} // namespace diorama
