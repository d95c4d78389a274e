#include "shell/messages.hpp"

#include "shell/controls.hpp"

#include <imgui_internal.h>

#include <ranges>

namespace diorama::editor {
namespace {

constexpr std::size_t most_messages = 200;

ImU32 color_of(Severity severity) {
    return severity == Severity::error     ? error_color
           : severity == Severity::warning ? warning_color
                                           : ImGui::GetColorU32(ImGuiCol_TextDisabled);
}

void draw_wrapped(const std::string& text, Severity severity) {
    ImGui::PushStyleColor(ImGuiCol_Text, color_of(severity));
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

} // namespace

void Messages::add(Severity severity, std::string_view text) {
    const std::lock_guard lock(mutex_);
    if (messages_.empty() || messages_.back().text != text) {
        if (messages_.size() == most_messages) {
            messages_.erase(messages_.begin());
        }
        messages_.push_back({severity, std::string(text)});
    }
    fresh_for_ = severity == Severity::info ? 4 : 12;
    ++revision_;
}

std::uint64_t Messages::update(double seconds) {
    const std::lock_guard lock(mutex_);
    if (fresh_for_ > 0) {
        fresh_for_ -= seconds;
        revision_ += fresh_for_ <= 0 ? 1 : 0;
    }
    return revision_;
}

bool Messages::draw_latest(float width) {
    const std::lock_guard lock(mutex_);
    if (fresh_for_ <= 0 || messages_.empty() || width < 1) {
        return false;
    }
    const std::string& text = messages_.back().text;
    const std::string line = text.substr(0, text.find('\n'));
    const bool clicked = ImGui::InvisibleButton("message", {width, lines(1)});
    const ImVec2 end = ImGui::GetItemRectMax();
    ImGui::PushStyleColor(ImGuiCol_Text, color_of(messages_.back().severity));
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), ImGui::GetItemRectMin(), end, end.x, end.x,
                              line.c_str(), line.c_str() + line.size(), nullptr);
    ImGui::PopStyleColor();
    return clicked;
}

std::size_t Messages::problem_count(const Document& document) {
    const std::uint64_t now = document.revision() + document.assets().revision();
    if (problems_at_ != now) {
        problems_ = document.draft().problems();
        problems_at_ = now;
    }
    return problems_.size() + document.assets().errors().size();
}

void Messages::draw_panel(Document& document) {
    if (problem_count(document) == 0) {
        ImGui::TextDisabled("The scene has no problems.");
    }
    for (const Error& error : document.assets().errors()) {
        draw_wrapped(error.what(), Severity::error);
    }
    for (const SceneDraft::Problem& problem : problems_ | std::views::take(most_messages)) {
        const bool placed = document.scene().contains(problem.entity);
        draw_wrapped((placed ? entity_label(document, problem.entity) : "Settings") + ": " + problem.message,
                     Severity::error);
        if (placed && ImGui::IsItemHovered()) {
            ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
            if (ImGui::IsItemClicked()) {
                document.selection().set(problem.entity);
            }
        }
    }
    const std::lock_guard lock(mutex_);
    if (messages_.empty()) {
        return;
    }
    ImGui::Separator();
    if (ImGui::SmallButton("Clear the messages")) {
        messages_.clear();
    }
    for (const Message& message : messages_ | std::views::reverse) {
        draw_wrapped(message.text, message.severity);
    }
}

} // namespace diorama::editor
