#include "app/live_reload.hpp"

#include "core/text.hpp"
#include "io/assets/cache.hpp"
#include "scene/world.hpp"

#include <diorama/io/scene_file.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace diorama::internal::app {
namespace {

constexpr std::int32_t panel_layer = std::numeric_limits<std::int32_t>::max();
constexpr Color backdrop = Color::rgb(0x8c1d2b);

/// Whether there is any code of the game's that might hold one of the scene's entities.
bool has_game_code(const Scene& scene, const GameLoop& loop) {
    return loop.fixed_update || loop.update || loop.draw ||
           std::ranges::any_of(scene::World::of(scene).systems,
                               [](const auto& list) { return !list.empty(); });
}

/// The first `rows` lines of a text that is broken every `columns` characters.
std::string wrapped(std::string_view text, int columns, int rows) {
    std::string lines;
    for (int column = 0; const char byte : text) {
        if (byte == '\n' || (!core::continues_character(byte) && column++ == columns)) {
            if (--rows <= 0) {
                break;
            }
            lines += '\n';
            column = byte == '\n' ? 0 : 1;
        }
        lines.append(byte == '\n' ? 0 : 1, byte);
    }
    return lines;
}

} // namespace

void LiveReload::follow_files(Scene* scene, const GameLoop& loop) {
    assets_.watch();
    if (scene != nullptr) {
        follow_file(*scene, loop);
        refresh_assets(*scene, assets_);
    }
}

void LiveReload::follow_file(Scene& scene, const GameLoop& loop) {
    if (!outdated(scene)) {
        explained_ = false;
    } else if (loop.scene_reloaded || !has_game_code(scene, loop)) {
        if (reload_scene(scene) && loop.scene_reloaded) {
            loop.scene_reloaded(scene);
        }
    } else if (!std::exchange(explained_, true) && assets_.log()) {
        assets_.log()(Severity::info, "the scene's file has changed; to have the scene replaced, set "
                                      "GameLoop::scene_reloaded, and find its entities again there");
    }
}

bool LiveReload::recover(const Error& failure) {
    return io::AssetCache::of(assets_).take_back(failure);
}

void LiveReload::draw_errors(Frame& frame) {
    std::string text;
    for (const Error& error : assets_.errors()) {
        // The folder would take up most of the room, and the log has it.
        const Error brief(std::filesystem::path(error.file()).filename().string(), error.place(),
                          error.cause());
        text += (text.empty() ? "" : "\n") + std::string(brief.what());
    }
    if (text.empty()) {
        return;
    }
    const Output& output = frame.output();
    const Vec2 cell = DebugFont::measure(" ", output);
    const Vec2 room = output.size.vec() / cell;
    text = wrapped(text, std::max(static_cast<int>(room.x) - 2, 1), static_cast<int>(room.y / 2));
    const double height = DebugFont::measure(text, output).y + 2 * cell.x;
    // It leaves room below for a status bar.
    const Rect panel(0, std::max(output.size.height - height - 2 * cell.y, 0.0), output.size.width, height);
    frame.set_tag(0);
    frame.draw_rect(panel, {.color = backdrop, .layer = panel_layer, .space = Space::screen});
    (font_ ? *font_ : font_.emplace(assets_.resources()))
        .draw(frame, text, panel.min() + Vec2(cell.x, cell.x), colors::white, panel_layer);
}

} // namespace diorama::internal::app
