#include "document/document.hpp"

#include <diorama/core/error.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::editor {

void Document::play() {
    mode_ = Mode::playing;
}

void Document::pause() {
    mode_ = Mode::paused;
}

void Document::seek(double seconds) {
    time_ = std::isfinite(seconds) ? std::max(seconds, 0.0) : 0;
    mode_ = playing() ? Mode::playing : Mode::paused;
    if (time_ < scene().time()) {
        rewind();
    }
    advance();
}

void Document::stop() {
    time_ = 0;
    if (std::exchange(mode_, Mode::stopped) != Mode::stopped) {
        rewind();
    }
}

/// A game's systems may have done anything, so after them the scene is made afresh.
void Document::rewind() {
    if (!systems_held_.expired()) {
        draft_.reload();
    } else {
        draft_.rewind();
    }
    settle();
}

void Document::advance() {
    // The scene holds the systems, and so a new scene has let go of them.
    if (systems_held_.expired()) {
        const auto held = std::make_shared<bool>();
        systems_held_ = held;
        for (const EditorSystem& system : systems_) {
            if (system.runs != Runs::editing) {
                scene().add_system(system.phase,
                                   [held, &system](Scene& scene, double dt) { system.system(scene, dt); });
            }
        }
    }
    watching_systems([&] { scene().advance_to(time_, output_); });
}

void Document::run_editing_systems(double seconds) {
    watching_systems([&] {
        for (const Phase phase : {Phase::update, Phase::late_update, Phase::pre_render}) {
            for (const EditorSystem& system : systems_) {
                if (system.phase == phase && system.runs != Runs::playing) {
                    system.system(scene(), seconds);
                }
            }
        }
    });
}

/// A system may make and destroy entities, the selected ones too, and then fail.
void Document::watching_systems(const std::function<void()>& action) {
    const auto follow = [&] {
        const auto gone = [&](Entity entity) { return !scene().contains(entity); };
        system_runs_ += systems_.empty() ? 0 : 1;
        if (!systems_.empty() && std::ranges::any_of(selection_.entities(), gone)) {
            selection_.restore(selection_.kept());
        }
    };
    try {
        action();
    } catch (...) {
        follow();
        throw;
    }
    follow();
}

} // namespace diorama::editor
