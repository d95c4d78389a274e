#include <diorama/editor.hpp>

#include "shell/recovery_folder.hpp"
#include "shell/workbench.hpp"

#include <diorama/app/app.hpp>
#include <diorama/imgui/backend.hpp>

#include <imgui_internal.h>

#include <algorithm>
#include <chrono>

namespace diorama {
namespace editor {
namespace {

/// ImGui takes a few frames to size and place what has appeared.
constexpr int settling_frames = 4;

/// How often an idle editor looks at its files.
constexpr double idle_seconds = 0.25;

AppOptions window_options(const EditorOptions& options, Messages& messages) {
    AppOptions app = options.app;
    // The flag is for thumbnails and sheets, which are then enlarged with `nearest`.
    app.view = {.pixel_art = true, .background = Color::rgb(0x191b20)};
    // The editor follows its files while it draws no frames too, and lists their errors itself.
    app.live_reload = false;
    app.log = [&messages, log = options.app.log](Severity severity, std::string_view line) {
        messages.add(severity, line);
        if (log) {
            log(severity, line);
        }
    };
    return app;
}

/// Whether a caret is blinking, or a tooltip may be about to show.
bool blinks_or_waits() {
    const ImGuiContext& imgui = *ImGui::GetCurrentContext();
    return imgui.IO.WantTextInput || (imgui.HoveredId != 0 && imgui.HoveredIdTimer < 0.7F);
}

/// The window and its loop, which draws only when there is something new to see.
class Editor {
public:
    explicit Editor(const EditorOptions& options)
        : app_(window_options(options, messages_)), imgui_(app_),
          session_(
              options.file, app_.assets(),
              {options.types, options.systems, options.recovery_folder.value_or(default_recovery_folder())}),
          workbench_(session_, messages_, app_.resources()),
          restless_(std::ranges::any_of(
              options.systems, [](const EditorSystem& system) { return system.runs != Runs::playing; })) {}

    void run() {
        const GameLoop loop{.draw = [this](Frame& frame) { draw(frame); },
                            .may_close =
                                [this] {
                                    session_.leave();
                                    return session_.left();
                                }};
        for (int failures = 0; !session_.left() && !app_.closed();) {
            try {
                if (app_.run_frame(loop)) {
                    rest();
                }
                failures = std::max(failures - 1, 0);
            } catch (const Error& error) {
                // A scene's shader can fail on the render thread, and the window must stay to mend it. A
                // device that is lost goes on failing without the scene.
                failures += 3;
                if (failures > 9) {
                    throw;
                }
                workbench_.suspend_scene(error.what());
                frames_wanted_ = settling_frames;
            }
        }
    }

private:
    void update() {
        const auto now = std::chrono::steady_clock::now();
        const std::chrono::duration<double> elapsed = now - std::exchange(updated_, now);
        if (workbench_.update(elapsed.count()) || restless_) {
            frames_wanted_ = settling_frames;
        }
    }

    void draw(Frame& frame) {
        update();
        imgui_.begin_frame();
        for (const InputEvent& event : app_.input().events()) {
            if (const auto* file = std::get_if<DropEvent>(&event)) {
                workbench_.drop(*file);
            }
        }
        workbench_.draw(frame);
        imgui_.draw(frame);
        if (imgui_.busy() || !app_.input().events().empty()) {
            frames_wanted_ = settling_frames;
        }
        const Document& document = session_.document();
        // Under X11, SDL drops a title that the C locale cannot spell.
        const std::string title =
            document.path().filename().string() + (document.dirty() ? " *" : "") + " - Diorama";
        if (std::exchange(title_, title) != title) {
            app_.set_title(title);
        }
    }

    void rest() {
        frames_wanted_ = std::max(frames_wanted_ - 1, 0);
        while (frames_wanted_ == 0 && !session_.left()) {
            if (app_.wait_for_input(idle_seconds)) {
                frames_wanted_ = settling_frames;
            } else if (blinks_or_waits()) {
                frames_wanted_ = 2;
            } else {
                update();
            }
        }
    }

    Messages messages_;
    App app_;
    ImGuiBackend imgui_;
    Session session_;
    Workbench workbench_;
    bool restless_; ///< A game's systems run while editing, and may change the picture at any time.
    int frames_wanted_ = settling_frames;
    std::chrono::steady_clock::time_point updated_ = std::chrono::steady_clock::now();
    std::string title_;
};

} // namespace
} // namespace editor

void run_editor(const EditorOptions& options) {
    editor::Editor(options).run();
}

} // namespace diorama
