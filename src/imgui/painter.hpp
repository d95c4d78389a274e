#pragma once

#include <diorama/draw/frame.hpp>

#include <imgui.h>

#include <cstdint>
#include <span>
#include <vector>

namespace diorama::internal::imgui {

ImTextureID to_imgui(TextureId texture);

/// Turns ImGui's triangles into a frame's draws. Most of a panel is upright rectangles, and those become
/// sprites, which the CPU copies or fills a row at a time and lets hide what is under them.
class Painter {
public:
    Painter(const Resources& resources, std::int32_t layer) : resources_(resources), layer_(layer) {}

    void paint(const ImDrawData& data, const ImFontAtlas& font, Frame& frame);

private:
    /// What the triangles of one of ImGui's commands share.
    struct Command {
        Frame& frame;
        const ImDrawVert* vertices;
        Sprite sprite; ///< With the command's texture, clip and layer.
        Vec2 texels;   ///< The texture's size.
        Vec2 white;    ///< The uv that stands for no texture.
    };

    void paint(const Command& command, std::span<const ImDrawIdx> indices);

    /// Draws the first two triangles as a sprite, if that gives the same picture.
    bool paint_quad(const Command& command, std::span<const ImDrawIdx> indices);
    void add_triangle(const Command& command, std::span<const ImDrawIdx> indices);
    void flush(const Command& command);

    const Resources& resources_;
    std::int32_t layer_;
    std::vector<Vertex> waiting_; ///< Triangles not yet drawn, all textured or all plain.
    bool textured_ = false;
};

} // namespace diorama::internal::imgui
