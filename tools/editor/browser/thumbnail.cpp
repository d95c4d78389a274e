#include "browser/thumbnail.hpp"

#include "viewport/sight.hpp"

#include <diorama/content/text.hpp>
#include <diorama/core/error.hpp>
#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/io/file_kind.hpp>
#include <diorama/io/scene_file.hpp>
#include <diorama/render/renderer.hpp>
#include <diorama/scene/draw_through.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::editor {
namespace {

/// Larger scenes and maps would hold the window up for too long.
constexpr std::uintmax_t most_text_bytes = 1 << 20;

/// Fits the frame to a part of the world. Small pictures grow by whole times, and stay sharp.
void show(Frame& frame, const Rect& area, int side, bool y_up = false) {
    const double fit = side / std::max({area.width, area.height, 1.0});
    const double zoom = fit >= 1 ? std::floor(fit) : fit;
    const auto pixels = [&](double length) {
        return std::clamp(static_cast<int>(std::lround(length * zoom)), 1, side);
    };
    frame.set_output({.size = {pixels(area.width), pixels(area.height)}});
    frame.set_view({.pixel_art = fit >= 1, .y_up = y_up});
    frame.set_camera({.position = area.center(), .zoom = zoom});
}

std::string measured(const char* what, Size size) {
    return std::string(what) + ", " + std::to_string(size.width) + " × " + std::to_string(size.height);
}

void draw_scene(Scene& scene, Frame& frame, int side) {
    const View& view = scene.view();
    if (view.size != Vec2()) {
        show(frame, {{}, view.size}, side);
        scene.view().integer = false;
        scene.draw(frame);
    } else if (const auto bounds = Sight(scene, frame.viewport()).bounds(scene.children())) {
        show(frame, *bounds, side, view.y_up);
        draw_through(scene, frame);
    }
}

/// Returns the caption.
std::string draw_file(const std::filesystem::path& file, FileKind kind, Assets& assets, Frame& frame,
                      int side, const ComponentTypes& types) {
    if (kind == FileKind::scene) {
        Scene scene = load_scene(file, assets, types);
        draw_scene(scene, frame, side);
        return "Scene";
    }
    if (kind == FileKind::map) {
        const TileMap map = assets.tile_map(file);
        show(frame, map.canvas(), side);
        map.draw(frame);
        return measured("Map", map.size()) + " cells";
    }
    if (kind == FileKind::font) {
        const Text text{.text = "Ag", .font = assets.font(file)};
        show(frame, text.measure().box, side);
        text.draw(frame);
        return "Font, " + text.font.info().name;
    }
    const TextureId texture =
        assets.texture(file, {Filter::mipmap, Filter::nearest, Wrap::clamp, Wrap::clamp});
    const Size size = assets.resources().size(texture);
    show(frame, {{}, size.vec()}, side);
    frame.draw({.texture = texture, .pivot = {0, 0}});
    return measured(kind == FileKind::image   ? "Image"
                    : kind == FileKind::atlas ? "Atlas"
                                              : "Aseprite file",
                    size);
}

} // namespace

Thumbnail make_thumbnail(const std::filesystem::path& file, int side, const ComponentTypes& types) {
    try {
        const FileKind kind = file_kind(file);
        if (std::error_code unknown; (kind == FileKind::scene || kind == FileKind::map) &&
                                     std::filesystem::file_size(file, unknown) > most_text_bytes) {
            return {{}, kind == FileKind::map ? "Map" : "Scene"};
        }
        Resources resources;
        Assets assets(resources, Log());
        Frame frame(resources, {.size = {1, 1}});
        std::string caption = draw_file(file, kind, assets, frame, side, types);
        Image picture = Renderer({.threads = 1, .log = Log()}).render(frame);
        const bool blank = std::ranges::all_of(picture.pixels(), [](Pixel pixel) { return pixel.a == 0; });
        return {blank ? Image() : std::move(picture), std::move(caption)};
    } catch (const Error& error) {
        return {{}, error.cause(), true};
    }
}

} // namespace diorama::editor
