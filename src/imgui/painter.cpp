#include "imgui/painter.hpp"

#include <diorama/draw/resources.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <optional>

namespace diorama::internal::imgui {
namespace {

Vec2 vec(ImVec2 point) {
    return {point.x, point.y};
}

Color color_of(ImU32 packed) {
    const ImVec4 color = ImGui::ColorConvertU32ToFloat4(packed);
    return {color.x, color.y, color.z, color.w};
}

/// Whether four points go around an upright rectangle from its top-left corner, toward the right first.
bool upright(ImVec2 a, ImVec2 b, ImVec2 c, ImVec2 d) {
    return a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x && a.x < c.x && a.y < c.y;
}

/// The frame between two corners in u and v, if they lie on corners of texels.
std::optional<PixelRect> whole_texels(Vec2 from, Vec2 to, Vec2 texels) {
    const std::array edges{from.x * texels.x, from.y * texels.y, to.x * texels.x, to.y * texels.y};
    const bool whole =
        std::ranges::all_of(edges, [](double edge) { return std::abs(edge - std::round(edge)) < 0.01; });
    if (!whole || from.x < 0 || from.y < 0 || to.x > 1 || to.y > 1) {
        return std::nullopt;
    }
    const auto at = [&](std::size_t edge) { return static_cast<int>(std::lround(edges[edge])); };
    const PixelRect frame{at(0), at(1), at(2) - at(0), at(3) - at(1)};
    return frame.empty() ? std::nullopt : std::optional(frame);
}

} // namespace

ImTextureID to_imgui(TextureId texture) {
    return std::bit_cast<ImTextureID>(texture);
}

void Painter::paint(const ImDrawData& data, const ImFontAtlas& font, Frame& frame) {
    waiting_.clear();
    for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) {
        for (const ImDrawCmd& source : list->CmdBuffer) {
            const ImVec4 clip = source.ClipRect;
            if (source.UserCallback != nullptr) {
                if (source.UserCallback !=
                    ImDrawCallback_ResetRenderState) { // NOLINT(performance-no-int-to-ptr)
                    source.UserCallback(list, &source);
                }
            } else if (source.ElemCount > 0 && clip.z > clip.x && clip.w > clip.y) {
                const auto texture = std::bit_cast<TextureId>(source.TextureId);
                // With one key for all, the sequence decides however the layer sorts.
                const Sprite sprite{.texture = texture,
                                    .pivot = {0, 0},
                                    .layer = layer_,
                                    .space = Space::screen,
                                    .sort_key = 0,
                                    .clip_rect = Rect(clip.x, clip.y, clip.z - clip.x, clip.w - clip.y)};
                paint({frame, list->VtxBuffer.Data + source.VtxOffset, sprite,
                       texture ? resources_.size(texture).vec() : Vec2(),
                       source.TextureId == font.TexID ? vec(font.TexUvWhitePixel) : Vec2(NAN, NAN)},
                      {list->IdxBuffer.Data + source.IdxOffset, source.ElemCount});
            }
        }
    }
}

void Painter::paint(const Command& command, std::span<const ImDrawIdx> indices) {
    while (indices.size() >= 3) {
        if (paint_quad(command, indices)) {
            indices = indices.subspan(6);
        } else {
            add_triangle(command, indices.first(3));
            indices = indices.subspan(3);
        }
    }
    flush(command);
}

bool Painter::paint_quad(const Command& command, std::span<const ImDrawIdx> indices) {
    if (indices.size() < 6 || indices[3] != indices[0] || indices[4] != indices[2]) {
        return false;
    }
    const ImDrawVert& a = command.vertices[indices[0]];
    const ImDrawVert& b = command.vertices[indices[1]];
    const ImDrawVert& c = command.vertices[indices[2]];
    const ImDrawVert& d = command.vertices[indices[5]];
    if (!upright(a.pos, b.pos, c.pos, d.pos) || a.col != b.col || a.col != c.col || a.col != d.col) {
        return false;
    }
    Sprite sprite = command.sprite;
    if (vec(a.uv) == command.white && vec(c.uv) == command.white) {
        sprite.texture = {};
    } else if (sprite.texture) {
        sprite.frame = whole_texels(vec(a.uv), vec(c.uv), command.texels);
        if (!sprite.frame || !upright(a.uv, b.uv, c.uv, d.uv)) {
            return false;
        }
    }
    sprite.position = vec(a.pos);
    sprite.size = vec(c.pos) - vec(a.pos);
    sprite.color = color_of(a.col);
    flush(command);
    command.frame.draw(sprite);
    return true;
}

void Painter::add_triangle(const Command& command, std::span<const ImDrawIdx> indices) {
    const auto corner = [&](ImDrawIdx index) -> const ImDrawVert& { return command.vertices[index]; };
    // A shape that is far out of sight may have been worked out to no number at all.
    if (!std::ranges::all_of(indices,
                             [&](ImDrawIdx i) { return std::isfinite(corner(i).pos.x + corner(i).pos.y); })) {
        return;
    }
    const bool textured =
        std::ranges::any_of(indices, [&](ImDrawIdx i) { return vec(corner(i).uv) != command.white; });
    if (textured != textured_) {
        flush(command);
        textured_ = textured;
    }
    for (const ImDrawIdx index : indices) {
        waiting_.push_back({vec(corner(index).pos), vec(corner(index).uv), color_of(corner(index).col)});
    }
}

void Painter::flush(const Command& command) {
    if (!waiting_.empty()) {
        command.frame.draw_triangles(
            {.vertices = waiting_, .texture = textured_ ? command.sprite.texture : TextureId()}, {},
            command.sprite.style());
        waiting_.clear();
    }
}

} // namespace diorama::internal::imgui
