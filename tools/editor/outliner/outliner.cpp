#include "outliner/outliner.hpp"

#include "panels/panels.hpp"
#include "shell/controls.hpp"
#include "shell/create_menu.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace diorama::editor {
namespace {

/// From a row's left edge to its arrow, and to its name.
double arrow_indent(int depth) {
    return lines(0.2) + static_cast<double>(lines(0.9)) * depth;
}

double name_indent(int depth) {
    return arrow_indent(depth) + lines(1.1);
}

bool shown(const Scene& scene, Entity entity) {
    return !entity || (scene.enabled(entity) && shown(scene, scene.parent(entity)));
}

Entity next_sibling(const Scene& scene, Entity entity) {
    const std::vector<Entity> siblings = scene.children(scene.parent(entity));
    const auto next = std::ranges::find(siblings, entity) + 1;
    return next != siblings.end() ? *next : Entity();
}

void draw_eye(ImDrawList& list, Vec2 centre, bool open, ImU32 color) {
    const double unit = lines(1) / 15.0;
    for (const double side : {-1.0, 1.0}) {
        if (open || side > 0) {
            list.AddBezierQuadratic(im(centre + Vec2(-6, 0) * unit), im(centre + Vec2(0, 7.5 * side) * unit),
                                    im(centre + Vec2(6, 0) * unit), color, static_cast<float>(unit), 6);
        }
    }
    if (open) {
        list.AddCircleFilled(im(centre), static_cast<float>(2 * unit), color);
    }
}

/// Brings more rows into reach while something is dragged near the top or the bottom.
void scroll_for_drag() {
    if (ImGui::GetDragDropPayload() == nullptr ||
        !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
        return;
    }
    const float y = ImGui::GetIO().MousePos.y - ImGui::GetWindowPos().y;
    const float past = y - std::clamp(y, lines(1), std::max(ImGui::GetWindowHeight() - lines(1), lines(1)));
    if (past != 0) {
        ImGui::SetScrollY(ImGui::GetScrollY() + past * 60 * std::min(ImGui::GetIO().DeltaTime, 0.05F));
    }
}

} // namespace

void Outliner::rename(const Document& document) {
    renaming_ = document.selection().primary();
    name_ = renaming_ ? document.scene().name(renaming_) : "";
    name_needs_focus_ = true;
    followed_ = {};
    if (!rows_.find(renaming_)) {
        search_.clear();
    }
}

void Outliner::follow_selection(const Document& document, double row_height) {
    const Entity primary = document.selection().primary();
    if (std::exchange(followed_, primary) == primary || !primary) {
        return;
    }
    rows_.reveal(document, primary);
    rows_.update(document, search_);
    if (const auto index = rows_.find(primary)) {
        const double top = static_cast<double>(*index) * row_height;
        const double lowest = top + row_height - ImGui::GetWindowHeight();
        ImGui::SetScrollY(static_cast<float>(std::min(std::max<double>(ImGui::GetScrollY(), lowest), top)));
    }
}

void Outliner::follow_keys(Document& document, std::span<const Row> rows) {
    const int step = (pressed(Key::down, true) ? 1 : 0) - (pressed(Key::up, true) ? 1 : 0);
    const Entity primary = document.selection().primary();
    if (step != 0 && !rows.empty()) {
        const auto now = rows_.find(primary);
        auto next = now ? static_cast<std::ptrdiff_t>(*now) + step : 0;
        // A prefab's copies cannot be selected.
        while (next >= 0 && next < std::ssize(rows) && document.draft().id(rows[next].entity) == 0) {
            next += step;
        }
        if (next >= 0 && next < std::ssize(rows)) {
            choose(document, rows, next);
        }
    } else if (primary && (pressed(Key::left) || pressed(Key::right))) {
        rows_.set_unfolded(document, primary, pressed(Key::right));
    }
}

void Outliner::choose(Document& document, std::span<const Row> rows, std::size_t index) {
    const ImGuiIO& io = ImGui::GetIO();
    Selection& selection = document.selection();
    const Entity entity = rows[index].entity;
    const auto from =
        io.KeyShift ? rows_.find(selection.contains(anchor_) ? anchor_ : selection.primary()) : std::nullopt;
    if (from) {
        std::vector<Entity> range;
        for (std::size_t i = *from; i != index; i = i < index ? i + 1 : i - 1) {
            range.push_back(rows[i].entity);
        }
        range.push_back(entity);
        anchor_ = range.front();
        selection.set(range);
        return;
    }
    anchor_ = entity;
    if (io.KeyCtrl) {
        selection.toggle(entity);
    } else {
        selection.set(entity);
    }
}

void Outliner::offer_drag(Document& document, Entity entity) const {
    if (document.draft().id(entity) == 0 || !ImGui::BeginDragDropSource()) {
        return;
    }
    const Entities dragged =
        document.selection().contains(entity) ? document.selection().entities() : Entities(&entity, 1);
    ImGui::SetDragDropPayload(entities_payload, dragged.data(), dragged.size_bytes(), ImGuiCond_Once);
    if (dragged.size() == 1) {
        ImGui::TextUnformatted(entity_label(document, entity).c_str());
    } else {
        ImGui::Text("%zu entities", dragged.size());
    }
    ImGui::EndDragDropSource();
}

/// Takes a drop on the last item, to go to `place` or, if it is a file, into `onto`. `mark` shows where.
void Outliner::take_drop(Document& document, Spot place, Entity onto, const Rect& mark) {
    const ImGuiPayload* payload =
        ImGui::AcceptDragDropPayload(entities_payload, ImGuiDragDropFlags_AcceptPeekOnly);
    const std::optional<DraggedFile> file = dragged_file();
    if (payload == nullptr && !file) {
        return;
    }
    ImGui::GetForegroundDrawList()->AddRect(im(mark.min()), im(mark.max()), accent_color, 0, 0, lines(0.13));
    if (payload != nullptr && payload->IsDelivery()) {
        std::vector<Entity> moved(payload->DataSize / sizeof(Entity));
        std::memcpy(moved.data(), payload->Data, moved.size() * sizeof(Entity));
        // Letting go of a row where it was taken up changes nothing.
        if (!onto || std::ranges::find(moved, onto) == moved.end()) {
            command_ = [this, &document, moved, place] {
                document.move(moved, place.parent, place.before);
                document.selection().set(moved);
                followed_ = {};
            };
        }
    } else if (file && file->dropped && onto) {
        command_ = [&document, path = file->path, onto] { give_file(document, path, onto); };
    } else if (file && file->dropped) {
        place.position = place.parent ? Vec2() : landing_;
        command_ = [&document, path = file->path, place] { place_file(document, path, place); };
    }
}

void Outliner::take_row_drop(Document& document, const Row& row, const Rect& area) {
    if (document.draft().id(row.entity) == 0 || !ImGui::BeginDragDropTarget()) {
        return;
    }
    const Scene& scene = document.scene();
    const double part = (ImGui::GetIO().MousePos.y - area.y) / area.height;
    const double left = area.x + name_indent(row.depth);
    const auto rule = [&](double y) { return Rect(left, y, area.max().x - left, 1); };
    if (part < 0.28) {
        take_drop(document, {scene.parent(row.entity), row.entity}, {}, rule(area.y));
    } else if (part > 0.72 && !(row.has_children && rows_.unfolded(document, row.entity))) {
        take_drop(document, {scene.parent(row.entity), next_sibling(scene, row.entity)}, {},
                  rule(area.max().y));
    } else {
        take_drop(document, {row.entity}, row.entity, area);
    }
    ImGui::EndDragDropTarget();
}

void Outliner::draw_label(const Document& document, const Row& row, const Rect& area, bool hovered) const {
    const Scene& scene = document.scene();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool selected = document.selection().contains(row.entity);
    if (selected || hovered) {
        list.AddRectFilled(im(area.min()), im(area.max()),
                           selected ? selected_color : ImGui::GetColorU32(ImGuiCol_Header));
    }
    const ImU32 dim = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    const double top = area.y + std::floor((area.height - lines(1)) / 2);
    if (row.has_children) {
        ImGui::RenderArrow(&list, im({area.x + arrow_indent(row.depth), top + lines(0.15)}), dim,
                           rows_.unfolded(document, row.entity) ? ImGuiDir_Down : ImGuiDir_Right, 0.7F);
    }
    const bool own = document.draft().id(row.entity) != 0;
    const ImU32 color = !document.draft().problems(row.entity).empty() ? error_color
                        : !own || !shown(scene, row.entity)            ? dim
                        : document.draft().has(row.entity, {"prefab"}) ? IM_COL32(150, 195, 255, 255)
                                                                       : ImGui::GetColorU32(ImGuiCol_Text);
    const ImVec2 end = im(area.max() - Vec2(area.height, 0));
    const std::string label = entity_label(document, row.entity);
    const ImVec2 size = ImGui::GetFont()->CalcTextSizeA(lines(1), FLT_MAX, 0, label.c_str());
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::RenderTextEllipsis(&list, im({area.x + name_indent(row.depth), top}), end, end.x, end.x,
                              label.c_str(), label.c_str() + label.size(), &size);
    ImGui::PopStyleColor();
    if (own && (hovered || !scene.enabled(row.entity))) {
        draw_eye(list, area.max() - Vec2(area.height, area.height) / 2, scene.enabled(row.entity),
                 ImGui::GetColorU32(ImGuiCol_Text));
    }
}

void Outliner::draw_name_entry(Document& document, Entity entity, const Rect& area) {
    ImGui::SetNextItemWidth(static_cast<float>(area.width));
    if (std::exchange(name_needs_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::InputText("##name", &name_, ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemDeactivated()) {
        renaming_ = {};
        command_ = [&document, entity, name = name_] { document.rename(entity, name); };
    }
}

void Outliner::draw_row(Document& document, std::span<const Row> rows, std::size_t index, const Rect& area) {
    const Row& row = rows[index];
    const Entity entity = row.entity;
    const bool clicked = ImGui::InvisibleButton("row", im(area.size()));
    const bool hovered = ImGui::IsItemHovered();
    const double x = ImGui::GetIO().MousePos.x - area.x;
    if (ImGui::IsItemActivated()) {
        pressed_ = {};
        if (row.has_children && x < name_indent(row.depth)) {
            rows_.set_unfolded(document, entity, !rows_.unfolded(document, entity));
        } else if (x >= area.width - area.height) {
            command_ = [&document, entity] {
                document.set_enabled({&entity, 1}, !document.scene().enabled(entity));
            };
        } else {
            double_clicked_ = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
            pressed_ = entity;
        }
    }
    // Selecting waits for the release, so that a row can be dragged to a field of another entity.
    if (clicked && pressed_ == entity && ImGui::GetDragDropPayload() == nullptr) {
        choose(document, rows, index);
        followed_ = document.selection().primary();
    }
    if (hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
        if (!document.selection().contains(entity)) {
            document.selection().set(entity);
        }
        menu_wanted_ = true;
    }
    if (const auto problems = document.draft().problems(entity); !problems.empty()) {
        show_help(problems.front().message);
    }
    if (pressed_ == entity) {
        offer_drag(document, entity);
    }
    take_row_drop(document, row, area);
    draw_label(document, row, area, hovered);
}

void Outliner::draw(Document& document, Vec2 landing, const std::function<void()>& edit_items) {
    landing_ = landing;
    if (ImGui::Button("+ Create")) {
        ImGui::OpenPopup("create");
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##search", "Search", &search_);

    ImGui::BeginChild("rows");
    focused_ = ImGui::IsWindowFocused();
    const double height = ImGui::GetFrameHeight();
    if (focused_ && !ImGui::GetIO().WantTextInput) {
        follow_keys(document, rows_.update(document, search_));
    }
    follow_selection(document, height);
    scroll_for_drag();
    const std::vector<Row>& rows = rows_.update(document, search_);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const double width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()), static_cast<float>(height));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Rect area(vec(ImGui::GetCursorScreenPos()), {width, height});
            ImGui::PushID(static_cast<int>(rows[i].entity.index));
            if (rows[i].entity == renaming_) {
                draw_name_entry(document, renaming_, area);
            } else {
                draw_row(document, rows, i, area);
            }
            ImGui::PopID();
        }
    }
    const Rect below(vec(ImGui::GetCursorScreenPos()),
                     {width, std::max<double>(ImGui::GetContentRegionAvail().y, height)});
    if (ImGui::InvisibleButton("below", im(below.size()))) {
        document.selection().clear();
    }
    const bool create_wanted = ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right);
    if (ImGui::BeginDragDropTarget()) {
        take_drop(document, {}, {}, {below.min(), {width, 1}});
        ImGui::EndDragDropTarget();
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();

    if (command_) {
        attempt(document, std::exchange(command_, nullptr));
    }
    draw_menus(document, create_wanted, edit_items);
}

void Outliner::draw_menus(Document& document, bool create_wanted, const std::function<void()>& edit_items) {
    if (std::exchange(menu_wanted_, false) || create_wanted) {
        ImGui::OpenPopup(create_wanted ? "create" : "row");
    }
    if (ImGui::BeginPopup("create")) {
        draw_create_items(document, {.position = landing_});
        ImGui::EndPopup();
    }
    if (ImGui::BeginPopup("row")) {
        if (ImGui::BeginMenu("Create a child")) {
            draw_create_items(document, {.parent = document.selection().primary()});
            ImGui::EndMenu();
        }
        ImGui::Separator();
        edit_items();
        ImGui::EndPopup();
    }
}

} // namespace diorama::editor
