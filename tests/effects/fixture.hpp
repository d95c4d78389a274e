#pragma once

#include "render/sketch.hpp"
#include "support/backends.hpp"
#include "support/errors.hpp"

#include <diorama/draw/effect.hpp>

#include <string>

namespace diorama::test {

/// A shader that returns `result`, in which `c` is the texel times the colour.
inline Shader returning(const std::string& result, const std::string& declarations = "") {
    return Shader::compile(declarations + "\nvec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {\n" +
                               "vec4 c = Texel(tex, uv) * color;\nreturn " + result + ";\n}",
                           {.file = "test.glsl"});
}

/// Red becomes green, green blue and blue red.
inline Shader rotating() {
    return returning("c.brga");
}

inline Pixel grey(int level) {
    const auto byte = static_cast<std::uint8_t>(level);
    return {byte, byte, byte, 255};
}

inline Sprite picture_at(TextureId texture, Vec2 corner, MaterialId material = {}) {
    return {.texture = texture, .position = corner, .pivot = {0, 0}, .material = material};
}

inline void fill(Frame& frame, const PixelRect& part, Pixel pixel, Style style = {}) {
    style.color = color_of(pixel);
    frame.draw_rect(Rect(part), style);
}

} // namespace diorama::test
