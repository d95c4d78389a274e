#include "shell/workbench.hpp"

#include "shell/controls.hpp"
#include "shell/create_menu.hpp"

#include <imgui_internal.h>

#include <array>

// The part of Workbench that takes commands: its menus and its keys.
namespace diorama::editor {
namespace {

constexpr Shortcut ctrl(Key key, bool shift = false) {
    return {key, true, shift};
}

std::string with_step(const char* verb, std::string_view step) {
    return std::string(verb).append(" ").append(step.substr(0, step.find("##"))).append("###").append(verb);
}

/// By the arrow keys, which go the way that they point on the screen.
void nudge(Document& document, double distance) {
    const auto axis = [](Key less, Key more) {
        return (pressed(more, true) ? 1 : 0) - (pressed(less, true) ? 1 : 0);
    };
    const Scene& scene = document.scene();
    const Vec2 offset =
        Vec2(axis(Key::left, Key::right), axis(Key::up, Key::down) * (scene.view().y_up ? -1 : 1)) * distance;
    if (offset == Vec2()) {
        return;
    }
    document.step("Nudge", [&] {
        for (const Entity entity : document.selection().roots()) {
            const Entity parent = scene.parent(entity);
            if (const auto to_parent = parent ? scene.world(parent).inverse() : Affine()) {
                Transform moved = scene.transform(entity);
                moved.position = tidy(moved.position + Vec3(to_parent->apply_offset(offset)));
                document.set_transform(entity, moved);
            }
        }
    });
}

// clang-format off
constexpr std::array<std::array<const char*, 2>, 15> gestures{{
    {"Click", "Select. Again: what is behind it"},
    {"Shift or Ctrl + click", "Add to the selection, or take from it"},
    {"Drag", "Move the selection, or select with a box"},
    {"Ctrl in a drag", "Snap, or don't"},
    {"Esc in a drag", "Put it back"},
    {"Arrow keys", "Nudge by 1; with Shift, by the grid"},
    {"Wheel", "Zoom"},
    {"Middle drag, Space + drag", "Pan"},
    {"Right drag, Alt + drag", "Pan in 2D, orbit in 3D; with Shift, spin"},
    {"Right click", "Create something there"},
    {"Q, W, E, R", "Pivot, move, rotate, scale"},
    {"Drag a file to the scene", "Add it; onto a sprite, set its texture"},
    {"Drag a row between rows", "Reorder: lower rows are in front"},
    {"Drag a row onto a row", "Make it a child"},
    {"Double-click a row", "Look at it"}}};
// clang-format on

} // namespace

std::vector<Command> Workbench::file_commands() {
    return {{"New…", [this] { session_.create(); }, ctrl(Key::n)},
            {"Open…", [this] { session_.open(); }, ctrl(Key::o)},
            {},
            {"Save", [this] { session_.save(); }, ctrl(Key::s)},
            {"Save as…", [this] { session_.save_as(); }, ctrl(Key::s, true)},
            {"Revert to the file", [this] { session_.revert(); }},
            {},
            {"Quit", [this] { session_.leave(); }, ctrl(Key::q)}};
}

std::vector<Command> Workbench::edit_commands() {
    Document& open = document();
    Selection& selection = open.selection();
    const bool any = !selection.empty();
    const bool shown = any && open.scene().enabled(selection.primary());
    const auto copy = [&] { ImGui::SetClipboardText(open.copy(selection.entities()).c_str()); };
    const auto cut = [&, copy] {
        copy();
        open.remove(selection.entities());
    };
    const auto paste = [&] {
        const char* text = ImGui::GetClipboardText();
        if (text == nullptr || *text == '\0') {
            throw Error("there is nothing to paste");
        }
        open.paste(text, selection.empty() ? Entity() : open.scene().parent(selection.primary()));
    };
    const bool timeline_deletes = bottom_tab_ == timeline_tab && timeline_->wants_delete();
    return {
        {with_step("Undo", open.undo_name()), [&] { open.undo(); }, ctrl(Key::z), !open.undo_name().empty()},
        {with_step("Redo", open.redo_name()), [&] { open.redo(); }, ctrl(Key::y), !open.redo_name().empty()},
        {},
        {"Cut", cut, ctrl(Key::x), any},
        {"Copy", copy, ctrl(Key::c), any},
        {"Paste", paste, ctrl(Key::v)},
        {"Duplicate", [&] { open.duplicate(selection.entities()); }, ctrl(Key::d), any},
        {"Delete", [&] { open.remove(selection.entities()); }, Shortcut{Key::del}, any && !timeline_deletes},
        {},
        {"Rename", [&] { outliner_->rename(open); }, Shortcut{Key::f2}, any},
        {shown || !any ? "Hide" : "Show", [&, shown] { open.set_enabled(selection.entities(), !shown); },
         Shortcut{Key::h}, any},
        {},
        {"Select all", [&] { selection.set(open.scene().children()); }, ctrl(Key::a)},
        {"Select none", [&] { selection.clear(); }, Shortcut{Key::escape}, any}};
}

std::vector<Command> Workbench::view_commands() {
    const auto flag = [](const char* label, bool& on, std::optional<Shortcut> key = {}) {
        return Command{label, [&on] { on = !on; }, key, true, on};
    };
    const auto tool = [&](const char* label, Tool value, Key key) {
        return Command{label, [this, value] { viewport_.manipulator.tool = value; }, Shortcut{key}, true,
                       viewport_.manipulator.tool == value};
    };
    const auto tab = [&](const char* label, int value, Key key) {
        return Command{label, [this, value] { viewport_.tab = value; }, Shortcut{key}, true,
                       viewport_.tab == value};
    };
    EditorCamera& camera = viewport_.camera;
    return {tab("Scene view", ViewportPanel::scene_tab, Key::digit_1),
            tab("Game view", ViewportPanel::game_tab, Key::digit_2),
            {"3D", [&] { camera.set_3d(!camera.in_3d()); }, Shortcut{Key::digit_3}, true, camera.in_3d()},
            {"Look at the selection", [this] { viewport_.focus(); }, Shortcut{Key::f}},
            {"Actual size", [&] { camera.set_zoom(1); }, Shortcut{Key::digit_0}},
            {},
            tool("Pivot tool", Tool::select, Key::q),
            tool("Move tool", Tool::move, Key::w),
            tool("Rotate tool", Tool::rotate, Key::e),
            tool("Scale tool", Tool::scale, Key::r),
            flag("Snap", viewport_.manipulator.snapping.on, Shortcut{Key::s}),
            {},
            flag("Grid", viewport_.grid, Shortcut{Key::g}),
            flag("Gizmos", viewport_.gizmos, Shortcut{Key::g, false, true}),
            flag("Ambient darkness", viewport_.lighting.ambient, Shortcut{Key::l}),
            flag("Post effects", viewport_.lighting.post_effects),
            {},
            flag("Mouse and keys", help_, Shortcut{Key::f1})};
}

void Workbench::draw_transport() {
    Document& open = document();
    const bool free = !had_popup_ && !ImGui::GetIO().WantTextInput;
    const bool key = free && pressed(Key::f5);
    ImGui::SetCursorPosX(
        std::max(ImGui::GetCursorPosX(), static_cast<float>(layout_.middle.center().x) - lines(4)));
    if (toggle_button(open.playing() ? "▮▮ Pause###play" : "▶ Play###play", open.playing(),
                      "Play or pause (F5)") ||
        (key && !ImGui::GetIO().KeyShift)) {
        attempt(open, [&] { open.playing() ? open.pause() : open.play(); });
    }
    ImGui::BeginDisabled(open.stopped());
    if (toggle_button("■ Stop", false, "Go back to the start (Shift+F5)") ||
        (key && ImGui::GetIO().KeyShift)) {
        attempt(open, [&] { open.stop(); });
    }
    ImGui::EndDisabled();
    if (!open.stopped()) {
        ImGui::TextDisabled("%.2f s", open.time());
    }
    const std::string name = open.path().filename().string() + (open.dirty() ? "  ●" : "");
    ImGui::SetCursorPosX(std::max(
        ImGui::GetCursorPosX(), ImGui::GetWindowWidth() - ImGui::CalcTextSize(name.c_str()).x - lines(0.8)));
    ImGui::TextDisabled("%s", name.c_str());
    show_help(open.path().string() + (open.dirty() ? "\nThere are unsaved changes." : ""));
}

void Workbench::draw_menus() {
    had_popup_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) || session_.dialogs().open();
    if (had_popup_ && !session_.dialogs().open() && !ImGui::GetIO().WantTextInput && pressed(Key::escape)) {
        ImGui::ClosePopupToLevel(0, true);
    }
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    const bool shown = ImGui::BeginMainMenuBar();
    ImGui::PopStyleVar();
    if (!shown) {
        return;
    }
    const auto menu = [&](const char* label, const std::function<void()>& items) {
        if (ImGui::BeginMenu(label)) {
            items();
            ImGui::EndMenu();
        }
    };
    menu("File", [&] { draw_commands(document(), file_commands()); });
    menu("Edit", [&] { draw_commands(document(), edit_commands()); });
    menu("Create", [&] { draw_create_items(document(), {.position = viewport_.landing()}); });
    menu("View", [&] { draw_commands(document(), view_commands()); });
    draw_transport();
    ImGui::EndMainMenuBar();
}

void Workbench::follow_keys() {
    const ImGuiIO& io = ImGui::GetIO();
    if (had_popup_ || ImGui::IsAnyMouseDown()) {
        return;
    }
    // A field that is being typed in has every key but those that save, open and quit.
    follow_shortcuts(document(), file_commands());
    if (io.WantTextInput || ImGui::IsAnyItemActive()) {
        return;
    }
    follow_shortcuts(document(), edit_commands());
    follow_shortcuts(document(), view_commands());
    follow_shortcuts(document(),
                     std::array{Command{"Redo", [this] { document().redo(); }, ctrl(Key::z, true)}});
    if (!outliner_->focused()) {
        attempt(document(),
                [&] { nudge(document(), io.KeyShift ? viewport_.manipulator.snapping.grid : 1); });
    }
}

void Workbench::draw_help() {
    if (!help_) {
        return;
    }
    ImGui::SetNextWindowPos(im(layout_.middle.center()), ImGuiCond_Appearing, {0.5F, 0.5F});
    if (ImGui::Begin("Mouse and keys", &help_,
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse)) {
        for (const auto& [gesture, effect] : gestures) {
            ImGui::TextDisabled("%s", gesture);
            ImGui::SameLine(lines(13));
            ImGui::TextUnformatted(effect);
        }
    }
    ImGui::End();
}

} // namespace diorama::editor
