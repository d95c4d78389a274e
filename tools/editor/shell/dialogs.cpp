#include "shell/dialogs.hpp"

#include "shell/controls.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

namespace diorama::editor {
namespace {

bool begin_dialog(const std::string& title, const char* id) {
    const std::string name = title + id;
    if (!ImGui::IsPopupOpen(name.c_str())) {
        ImGui::OpenPopup(name.c_str());
    }
    ImGui::SetNextWindowPos(im(vec(ImGui::GetIO().DisplaySize) * Vec2(0.5, 0.42)), ImGuiCond_Always,
                            {0.5F, 0.5F});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {lines(1), lines(0.8)});
    const bool begun = ImGui::BeginPopupModal(name.c_str(), nullptr,
                                              ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    return begun;
}

/// `key` presses it too, though not the stroke that opened the dialog.
bool answer_button(const std::string& label, bool first, std::optional<Key> key) {
    ImGui::PushStyleColor(ImGuiCol_Button, first ? selected_color : ImGui::GetColorU32(ImGuiCol_Button));
    const bool clicked = ImGui::Button(
        label.c_str(), {std::max(lines(5.5), ImGui::CalcTextSize(label.c_str()).x + lines(1.4)), 0});
    ImGui::PopStyleColor();
    ImGui::SameLine();
    return clicked || (key && !ImGui::IsWindowAppearing() && pressed(*key));
}

} // namespace

void Dialogs::ask(std::string title, std::string text, std::vector<Answer> answers) {
    questions_.push_back({std::move(title), std::move(text), std::move(answers)});
}

void Dialogs::choose_file(std::string title, std::string verb, const std::filesystem::path& start,
                          Chosen chosen) {
    choice_ = Choice{std::move(title), std::move(verb), std::move(chosen), start.filename().string()};
    enter(start.parent_path());
}

void Dialogs::enter(const std::filesystem::path& folder) {
    choice_->folder = (folder / "").lexically_normal().parent_path();
    choice_->entries = list_folder(choice_->folder);
    std::erase_if(choice_->entries, [](const Listed& entry) {
        return !entry.folder && kind_by_name(entry.path) != FileKind::scene;
    });
    if (choice_->folder.has_relative_path()) {
        choice_->entries.insert(choice_->entries.begin(), {choice_->folder.parent_path(), "..", true});
    }
}

std::optional<std::function<void()>> Dialogs::draw_question() {
    const Question& question = questions_.front();
    ImGui::PushTextWrapPos(lines(28));
    ImGui::TextUnformatted(question.text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::Dummy({0, lines(0.4)});
    std::optional<std::function<void()>> action;
    for (const Answer& answer : question.answers) {
        const bool first = &answer == &question.answers.front();
        if (answer_button(answer.label, first, first ? std::optional(Key::enter) : std::nullopt) ||
            (!answer.action && pressed(Key::escape))) {
            action = answer.action;
        }
    }
    if (action) {
        questions_.pop_front();
    }
    return action;
}

std::optional<std::function<void()>> Dialogs::draw_choice() {
    Choice& choice = *choice_;
    const float width = lines(30);
    ImGui::PushTextWrapPos(width);
    ImGui::TextDisabled("%s", choice.folder.string().c_str());
    ImGui::PopTextWrapPos();
    const bool appearing = ImGui::IsWindowAppearing();
    std::optional<Listed> opened;
    ImGui::BeginChild("files", {width, lines(15)}, true);
    for (const Listed& entry : choice.entries) {
        // Drawn apart from the item, where "##" in a name would be a part of its ID.
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        ImGui::PushID(entry.name.c_str());
        if (ImGui::Selectable("##entry", entry.name == choice.name, ImGuiSelectableFlags_AllowDoubleClick)) {
            choice.name = entry.folder ? choice.name : entry.name;
            opened = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) ? std::optional(entry) : std::nullopt;
        }
        ImGui::PopID();
        ImGui::GetWindowDrawList()->AddText(corner,
                                            entry.folder ? accent_color : ImGui::GetColorU32(ImGuiCol_Text),
                                            (entry.name + (entry.folder ? "/" : "")).c_str());
    }
    ImGui::EndChild();
    ImGui::SetNextItemWidth(width);
    if (appearing) {
        ImGui::SetKeyboardFocusHere();
    }
    const bool entered =
        ImGui::InputTextWithHint("##name", "A name, or a path", &choice.name,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    const bool confirmed = (answer_button(choice.verb, true, {}) || entered) && !choice.name.empty();
    const bool cancelled = answer_button("Cancel", false, Key::escape);

    std::filesystem::path path = opened ? opened->path : choice.folder / choice.name;
    if (std::error_code unknown; (opened || confirmed) && std::filesystem::is_directory(path, unknown)) {
        choice.name = opened ? choice.name : "";
        enter(path);
    } else if (opened || confirmed || cancelled) {
        path += path.has_extension() ? "" : ".json";
        const std::function<void()> action = [chosen = choice.chosen, path] {
            chosen(path.lexically_normal());
        };
        choice_.reset();
        return cancelled ? nullptr : action;
    }
    return std::nullopt;
}

void Dialogs::draw() {
    const bool asking = !questions_.empty();
    if (!open() || !(asking ? begin_dialog(questions_.front().title, "###question")
                            : begin_dialog(choice_->title, "###file"))) {
        return;
    }
    const std::optional<std::function<void()>> action = asking ? draw_question() : draw_choice();
    if (action) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    try {
        if (action && *action) {
            (*action)();
        }
    } catch (const Error& error) {
        ask("That did not work", error.what(), {{"OK", {}}});
    }
}

} // namespace diorama::editor
