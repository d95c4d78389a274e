#pragma once

#include <diorama/core/color.hpp>
#include <diorama/draw/layers.hpp>
#include <diorama/draw/texture.hpp>
#include <diorama/draw/view.hpp>

#include <cstdint>
#include <string_view>

namespace diorama {

class Frame;
class Resources;

/// A small built-in fixed-width font for readouts, drawn in screen space. It has printable ASCII, and shows a
/// box for any other UTF-8 character. It grows by whole multiples with the output's scale, so it stays sharp.
class DebugFont {
public:
    /// Adds a texture to `resources`, which must outlive it.
    explicit DebugFont(Resources& resources);
    ~DebugFont();
    DebugFont(const DebugFont&) = delete;
    DebugFont& operator=(const DebugFont&) = delete;

    /// Device pixels to one of the font's own.
    [[nodiscard]] static int scale(const Output& output);

    /// The device pixels that text takes up: 7 by 15 for each character, times scale().
    [[nodiscard]] static Vec2 measure(std::string_view text, const Output& output);

    /// `corner` is the text's top-left, in device pixels. A line feed starts a new line.
    void draw(Frame& frame, std::string_view text, Vec2 corner, Color color = colors::white,
              std::int32_t layer = layer::debug) const;

private:
    Resources& resources_;
    TextureId glyphs_;
};

} // namespace diorama
