#include "browser/content_browser.hpp"

#include "browser/thumbnail.hpp"
#include "panels/panels.hpp"
#include "shell/controls.hpp"

#include <diorama/draw/resources.hpp>
#include <diorama/imgui/backend.hpp>

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace diorama::editor {
namespace {

constexpr double picture_lines = 4.3;
constexpr double tile_lines = 6.2;

void draw_folder(ImDrawList& list, const Rect& area) {
    const auto at = [&](double x, double y) { return im(area.min() + area.size() * Vec2(x, y)); };
    list.AddRectFilled(at(0.1, 0.2), at(0.48, 0.4), IM_COL32(96, 112, 138, 255), lines(0.2));
    list.AddRectFilled(at(0.1, 0.3), at(0.9, 0.84), IM_COL32(118, 136, 166, 255), lines(0.2));
}

/// Centred, or cut short with an ellipsis.
void draw_name(const std::string& name, const Rect& area) {
    const ImVec2 size = ImGui::CalcTextSize(name.c_str());
    const Vec2 corner = area.min() + Vec2(std::floor(std::max(area.width - size.x, 0.0) / 2), 0);
    const ImVec2 end = im(area.max());
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), im(corner), end, end.x, end.x, name.c_str(),
                              name.c_str() + name.size(), &size);
}

} // namespace

ContentBrowser::~ContentBrowser() {
    forget_previews();
}

void ContentBrowser::forget_previews() {
    for (const auto& [name, preview] : previews_) {
        if (preview.texture) {
            resources_.destroy(preview.texture);
        }
    }
    previews_.clear();
}

void ContentBrowser::go_to(const std::filesystem::path& folder) {
    next_folder_ = folder;
    unfinished_ = true;
}

bool ContentBrowser::watch(double seconds) {
    since_listing_ += seconds;
    if (since_listing_ < 1) {
        return false;
    }
    since_listing_ = 0;
    return std::exchange(entries_, list_folder(folder_)) != entries_;
}

const ContentBrowser::Preview* ContentBrowser::preview_of(const Document& document, const Listed& entry) {
    Preview& preview = previews_[entry.name];
    const auto side = static_cast<int>(lines(picture_lines));
    if (preview.side == side && preview.changed == entry.changed) {
        return &preview;
    }
    if (seconds_left_ <= 0) {
        unfinished_ = true;
        return nullptr;
    }
    const auto start = std::chrono::steady_clock::now();
    Thumbnail made = make_thumbnail(entry.path, side, document.scene().types());
    if (preview.texture) {
        resources_.destroy(preview.texture);
    }
    preview = {entry.changed, side,
               made.picture.size().empty() ? TextureId() : resources_.add_texture(made.picture),
               std::move(made.caption), made.broken};
    seconds_left_ -= std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return &preview;
}

void ContentBrowser::draw_picture(const Listed& entry, const Preview* preview, const Rect& area) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (entry.folder) {
        draw_folder(list, area);
        return;
    }
    const bool shown = preview != nullptr && preview->texture;
    const std::string extension = entry.path.extension().string();
    const Vec2 size =
        shown ? resources_.size(preview->texture).vec() : vec(ImGui::CalcTextSize(extension.c_str()));
    const Vec2 exact = area.center() - size / 2;
    const Rect place({std::floor(exact.x), std::floor(exact.y)}, size);
    list.AddRectFilled(im(area.min()), im(area.max()), IM_COL32(48, 52, 60, 255));
    if (shown) {
        list.AddImage(ImGuiBackend::texture(preview->texture), im(place.min()), im(place.max()));
    } else {
        list.AddText(im(place.min()),
                     preview != nullptr && preview->broken ? error_color
                                                           : ImGui::GetColorU32(ImGuiCol_TextDisabled),
                     extension.c_str());
    }
}

/// Returns whether it was double-clicked.
bool ContentBrowser::draw_tile(const Document& document, const Listed& entry) {
    const double side = lines(picture_lines);
    const double margin = lines(0.25);
    const Rect tile(vec(ImGui::GetCursorScreenPos()), {lines(tile_lines), side + lines(1) + 3 * margin});
    const Preview* preview = entry.folder ? nullptr : preview_of(document, entry);
    ImGui::PushID(entry.name.c_str());
    const bool clicked =
        ImGui::InvisibleButton("tile", im(tile.size())) && ImGui::GetDragDropPayload() == nullptr;
    ImGui::PopID();
    const bool hovered = ImGui::IsItemHovered();
    if (hovered) {
        ImGui::GetWindowDrawList()->AddRectFilled(im(tile.min()), im(tile.max()),
                                                  ImGui::GetColorU32(ImGuiCol_HeaderHovered), lines(0.2));
    }
    if (!entry.folder && ImGui::BeginDragDropSource()) {
        const std::string path = entry.path.string();
        ImGui::SetDragDropPayload(file_payload, path.data(), path.size());
        ImGui::TextUnformatted(entry.name.c_str());
        ImGui::EndDragDropSource();
    } else if (preview != nullptr) {
        show_help(entry.name + "\n" + preview->caption);
    }
    draw_picture(entry, preview,
                 {tile.min() + Vec2(std::floor((tile.width - side) / 2), margin), {side, side}});
    draw_name(entry.name, {tile.x + margin, tile.y + side + 2 * margin, tile.width - 2 * margin, lines(1)});
    // On the release, since the second press may be the start of another drag.
    return clicked && ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] == 2;
}

void ContentBrowser::draw_path(const Document& document) {
    const std::filesystem::path home = document.path().parent_path();
    ImGui::BeginDisabled(!folder_.has_relative_path());
    if (ImGui::Button("↑ Up")) {
        go_to(folder_.parent_path());
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::BeginDisabled(folder_ == home);
    if (ImGui::Button("Scene's folder")) {
        go_to(home);
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::SetNextItemWidth(lines(10));
    ImGui::InputTextWithHint("##search", "Search", &search_);
    ImGui::SameLine();
    ImGui::TextDisabled("%s", folder_.lexically_proximate(home.parent_path()).string().c_str());
}

void ContentBrowser::draw(const Document& document,
                          const std::function<void(const std::filesystem::path&)>& add) {
    if (next_folder_) {
        folder_ = *std::exchange(next_folder_, std::nullopt);
        entries_ = list_folder(folder_);
        search_.clear();
        forget_previews();
    }
    seconds_left_ = 0.008;
    draw_path(document);
    std::vector<const Listed*> shown;
    for (const Listed& entry : entries_) {
        if (mentions(entry.name, search_) && entry.path != document.path()) {
            shown.push_back(&entry);
        }
    }
    ImGui::BeginChild(ImGui::GetID(folder_.string().c_str()));
    if (shown.empty()) {
        show_hint(search_.empty()
                      ? "Images, Aseprite files, atlases, maps, fonts and scenes in this folder show here."
                      : "No name here has that in it.");
    }
    const auto across =
        static_cast<std::size_t>(std::max(ImGui::GetContentRegionAvail().x / lines(tile_lines), 1.0F));
    const Listed* chosen = nullptr;
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>((shown.size() + across - 1) / across));
    while (rows.Step()) {
        for (std::size_t i = rows.DisplayStart * across; i < std::min(rows.DisplayEnd * across, shown.size());
             ++i) {
            if (i % across != 0) {
                ImGui::SameLine(0, 0);
            }
            chosen = draw_tile(document, *shown[i]) ? shown[i] : chosen;
        }
    }
    ImGui::EndChild();
    if (chosen != nullptr && chosen->folder) {
        go_to(chosen->path);
    } else if (chosen != nullptr) {
        add(chosen->path);
    }
}

} // namespace diorama::editor
