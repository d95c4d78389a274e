#include "browser/frame_picker.hpp"

#include "browser/placing.hpp"
#include "shell/controls.hpp"

#include <diorama/content/animation.hpp>
#include <diorama/content/sheet.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/imgui/backend.hpp>

#include <array>
#include <numeric>

namespace diorama::editor {
namespace {

/// The texture that the selected sprite names, or none.
TextureId selected_texture(const Document& document) {
    const Entity entity = document.selection().primary();
    if (!entity || !document.draft().has(entity, {"sprite", "texture"})) {
        return {};
    }
    const FieldValue value = document.get(entity, "sprite.texture");
    return std::holds_alternative<TextureId>(value) ? std::get<TextureId>(value) : TextureId();
}

bool has_named_frame(const Document& document, Entity entity) {
    return document.draft().json(entity, {"sprite", "frame"}).starts_with('"');
}

void draw_names(Document& document, Entity entity, const Sheet& sheet) {
    const Resources& resources = document.scene().resources();
    const auto* sprite = document.scene().find<Sprite>(entity);
    const TextureId shown =
        sprite != nullptr && has_named_frame(document, entity) ? sprite->texture : TextureId();
    const double side = lines(2.4);
    const SheetFrame* chosen = nullptr;
    ImGui::BeginChild("names");
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(sheet.frames.size()));
    while (rows.Step()) {
        for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
            const SheetFrame& frame = sheet.frames[row];
            const Vec2 corner = vec(ImGui::GetCursorScreenPos());
            ImGui::PushID(row);
            chosen = ImGui::Selectable("##frame", frame.texture == shown, 0, im({0, side})) ? &frame : chosen;
            ImGui::PopID();
            const Vec2 texels = resources.size(frame.texture).vec();
            const Vec2 size = texels * (side / std::max(texels.x, texels.y));
            ImDrawList& list = *ImGui::GetWindowDrawList();
            list.AddImage(ImGuiBackend::texture(frame.texture), im(corner), im(corner + size));
            list.AddText(im(corner + Vec2(side + lines(0.6), lines(0.7))), ImGui::GetColorU32(ImGuiCol_Text),
                         frame.name.c_str());
        }
    }
    ImGui::EndChild();
    if (chosen != nullptr) {
        attempt(document, [&] { show_named_frame(document, entity, chosen->name); });
    }
}

void draw_cell_lines(ImDrawList& list, const FrameGrid& grid, Vec2 corner, double zoom) {
    if (std::min(grid.cell.width, grid.cell.height) * zoom < 4 || grid.count().empty()) {
        return;
    }
    const Rect all(grid.texels({0, 0, grid.count().width, grid.count().height}));
    const auto rule = [&](Vec2 from, Vec2 to) {
        list.AddRectFilled(im(corner + from * zoom), im(corner + to * zoom + Vec2(1, 1)),
                           IM_COL32(255, 255, 255, 70));
    };
    for (int i = 0; i < std::max(grid.count().width, grid.count().height); ++i) {
        const Rect cell(grid.texels({i, i, 1, 1}));
        for (const Vec2 edge : {cell.min(), cell.max()}) {
            if (i < grid.count().width) {
                rule({edge.x, all.y}, {edge.x, all.max().y});
            }
            if (i < grid.count().height) {
                rule({all.x, edge.y}, {all.max().x, edge.y});
            }
        }
    }
}

void animate(Document& document, Entity entity, const FrameGrid& grid, const PixelRect& run) {
    document.step("Animate", [&] {
        const Entities one(&entity, 1);
        document.set_json(one, {"sprite", "frame"}, "");
        if (document.scene().find<Animation>(entity) == nullptr) {
            document.add_component(one, "animation");
        }
        document.set(entity, "animation.clip", std::string());
        document.set(entity, "animation.frame_size", grid.cell.vec());
        // Frames run on into the next row, so several rows are played from the first cell to the last.
        const int frames = (run.height - 1) * grid.count().width + run.width;
        for (const auto& [field, value] : {std::pair{"row", run.y},
                                           {"first", run.x},
                                           {"frames", frames},
                                           {"margin", grid.margin},
                                           {"spacing", grid.spacing}}) {
            document.set(entity, std::string("animation.") + field, static_cast<double>(value));
        }
    });
}

} // namespace

void FramePicker::draw_button(const Document& document) {
    ImGui::BeginDisabled(!selected_texture(document));
    if (ImGui::Button("Pick a frame…")) {
        open_ = true;
        ImGui::SetWindowFocus("Frame picker");
    }
    ImGui::EndDisabled();
}

void FramePicker::start_on(const Document& document, Entity entity, TextureId texture) {
    const Scene& scene = document.scene();
    const Size size = scene.resources().size(texture);
    const auto* sprite = scene.find<Sprite>(entity);
    const auto* animation = scene.find<Animation>(entity);
    // A strip is most often of squares, and a square sheet of cells of 16.
    const int side = size.width == size.height ? std::min(size.width, 16) : std::gcd(size.width, size.height);
    grid_ = {size, side >= 8 ? Size{side, side} : size};
    if (animation != nullptr && !animation->frame_size.empty()) {
        grid_ = {size, animation->frame_size, animation->margin, animation->spacing};
    } else if (sprite != nullptr && sprite->frame) {
        grid_.cell = sprite->frame->size();
    }
    way_ = sheet_of(scene.resources(), texture)->frames.size() > 1 ? by_name
           : way_ == by_name                                       ? by_grid
                                                                   : way_;
    texture_ = texture;
    zoom_ = 0;
    run_.reset();
}

void FramePicker::draw_grid_settings(Document& document, Entity entity) {
    std::array cell{grid_.cell.width, grid_.cell.height};
    const auto labelled = [](const char* label, double width) {
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted(label);
        ImGui::SameLine();
        ImGui::SetNextItemWidth(lines(width));
    };
    const int most = std::max(grid_.texture.width, grid_.texture.height);
    labelled("Cell", 6);
    bool changed = ImGui::DragInt2("##cell", cell.data(), 0.2F, 1, most, "%d", ImGuiSliderFlags_AlwaysClamp);
    grid_.cell = {std::max(cell[0], 1), std::max(cell[1], 1)};
    for (const auto& [label, value] : {std::pair{"Margin", &grid_.margin}, {"Spacing", &grid_.spacing}}) {
        ImGui::SameLine();
        labelled(label, 2.4);
        ImGui::PushID(label);
        changed =
            ImGui::DragInt("##gap", value, 0.1F, 0, most, "%d", ImGuiSliderFlags_AlwaysClamp) || changed;
        ImGui::PopID();
    }
    if (changed) {
        run_.reset();
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(!run_ || run_->size().area() < 2);
    if (ImGui::Button("Animate")) {
        attempt(document, [&] { animate(document, entity, grid_, *run_); });
    }
    ImGui::EndDisabled();
    show_help("Drag across some cells, then play them in turn");
}

void FramePicker::follow_drag(Document& document, Entity entity, const FrameGrid& grid, Vec2 texel) {
    if (ImGui::IsItemActivated() && !grid.count().empty()) {
        pressed_ = texel;
        document.begin_gesture("Pick frame");
    }
    if (!pressed_) {
        return;
    }
    if (!ImGui::IsItemActive() || !document.in_gesture()) {
        pressed_.reset();
        document.end_gesture();
        return;
    }
    const PixelRect cells = grid.cells_between(*pressed_, texel);
    run_ = way_ == by_grid ? std::optional(cells) : std::nullopt;
    attempt(document, [&] {
        document.set_json({&entity, 1}, {"sprite", "frame_origin"}, "");
        document.set(entity, "sprite.frame", grid.texels(cells));
    });
}

void FramePicker::draw_sheet(Document& document, Entity entity, TextureId texture) {
    const Vec2 room = vec(ImGui::GetContentRegionAvail()) / grid_.texture.vec();
    const double fit = std::max(std::min(room.x, room.y), 0.01);
    const double zoom = zoom_ > 0 ? zoom_ : fit >= 1 ? std::floor(fit) : fit;
    ImGui::BeginChild("sheet", {}, false, ImGuiWindowFlags_HorizontalScrollbar);
    const Rect area(vec(ImGui::GetCursorScreenPos()), grid_.texture.vec() * zoom);
    ImGui::InvisibleButton("texels", im(area.size()));
    const FrameGrid grid = way_ == by_grid ? grid_ : FrameGrid{grid_.texture};
    follow_drag(document, entity, grid, (vec(ImGui::GetIO().MousePos) - area.min()) / zoom);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    draw_chequers(list, area);
    list.AddImage(ImGuiBackend::texture(texture), im(area.min()), im(area.max()));
    if (way_ == by_grid) {
        draw_cell_lines(list, grid, area.min(), zoom);
    }
    if (const auto* sprite = document.scene().find<Sprite>(entity);
        sprite != nullptr && (run_ || sprite->frame)) {
        Rect frame(run_ ? grid_.texels(*run_) : *sprite->frame);
        if (!run_ && sprite->frame_origin == FrameOrigin::bottom_left) {
            frame.y = grid_.texture.height - frame.max().y;
        }
        list.AddRect(im(area.min() + frame.min() * zoom), im(area.min() + frame.max() * zoom), accent_color,
                     0, 0, lines(0.13));
    }
    ImGui::EndChild();
}

void FramePicker::draw_contents(Document& document, Entity entity, TextureId texture) {
    const Resources& resources = document.scene().resources();
    if (texture != texture_ || resources.size(texture) != grid_.texture) {
        start_on(document, entity, texture);
    }
    const auto sheet = sheet_of(resources, texture);
    if (sheet->frames.empty()) {
        tabs({"Grid", "Rectangle"}, way_);
    } else {
        tabs({"Grid", "Rectangle", "Named"}, way_);
    }
    ImGui::SameLine(0, lines(1));
    if (ImGui::Button("Whole texture")) {
        run_.reset();
        attempt(document, [&] { document.set_json({&entity, 1}, {"sprite", "frame"}, ""); });
    }
    if (way_ == by_name) {
        draw_names(document, entity, *sheet);
        return;
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderFloat("##zoom", &zoom_, 0, 16, zoom_ > 0 ? "Zoom %.0f×" : "Zoom to fit",
                       ImGuiSliderFlags_AlwaysClamp);
    if (way_ == by_grid) {
        draw_grid_settings(document, entity);
    }
    draw_sheet(document, entity, texture);
}

void FramePicker::draw(Document& document) {
    if (!open_) {
        return;
    }
    const Vec2 screen = vec(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowSize({lines(30), lines(19)}, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowPos(im(screen * Vec2(0.72, 1) - Vec2(0, lines(2))), ImGuiCond_FirstUseEver, {1, 1});
    if (ImGui::Begin("Frame picker", &open_, ImGuiWindowFlags_NoCollapse)) {
        if (const TextureId texture = selected_texture(document)) {
            draw_contents(document, document.selection().primary(), texture);
        } else {
            show_hint("Select a sprite that has a texture.");
        }
    }
    ImGui::End();
}

} // namespace diorama::editor
