#include <diorama/content/sheet_sprite.hpp>

#include "content/frame_fit.hpp"

#include <diorama/core/error.hpp>
#include <diorama/draw/resources.hpp>

#include <fmt/core.h>

namespace diorama {

using namespace internal;

content::Fit content::fit_of(const Resources& resources, TextureId texture, bool y_up) {
    const SheetFrame* frame = fitted_frame(resources, texture);
    if (frame == nullptr) {
        return {};
    }
    const Vec2 pivot = frame->pivot.value_or(Fit().pivot);
    return {{pivot.x, y_up ? 1 - pivot.y : pivot.y}, frame->slice};
}

void content::fit_frame(Sprite& sprite, TextureId frame, const Resources& resources, bool y_up, OwnFit own) {
    const Fit next = fit_of(resources, frame, y_up);
    const Fit last = sprite.texture == frame ? next : fit_of(resources, sprite.texture, y_up);
    if (!own.pivot && (sprite.pivot == last.pivot || sprite.pivot == Fit().pivot)) {
        sprite.pivot = next.pivot;
    }
    if (!own.slice && (sprite.slice == last.slice || !sprite.slice)) {
        sprite.slice = next.slice;
    }
    sprite.texture = frame;
    sprite.frame.reset();
}

TextureId frame_named(const Resources& resources, TextureId texture, std::string_view name) {
    if (const std::optional<TextureId> region = resources.find_region(texture, name)) {
        return *region;
    }
    const std::shared_ptr<const Sheet> sheet = sheet_of(resources, texture);
    if (const SheetFrame* frame = sheet->find_frame(name)) {
        return frame->texture;
    }
    if (sheet->frames.empty()) {
        return resources.region(texture, name);
    }
    throw Error(fmt::format(R"(the texture has no region named "{}"; it has {}, such as "{}")", name,
                            sheet->frames.size(), sheet->frames.front().name));
}

void show_frame(Sprite& sprite, TextureId frame, const Resources& resources, bool y_up) {
    content::fit_frame(sprite, frame, resources, y_up, {});
}

Sprite sheet_sprite(const Resources& resources, TextureId texture, std::string_view name, bool y_up) {
    Sprite sprite;
    show_frame(sprite, frame_named(resources, texture, name), resources, y_up);
    return sprite;
}

} // namespace diorama
