#include "viewport/viewport_panel.hpp"

#include "browser/placing.hpp"
#include "shell/controls.hpp"
#include "shell/create_menu.hpp"
#include "viewport/gizmos.hpp"

#include <diorama/imgui/backend.hpp>
#include <diorama/scene/draw_through.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace diorama::editor {
namespace {

struct Screen {
    const char* name;
    Vec2 size; ///< In logical pixels.
};

/// The first is the scene's own size, where it has one.
const std::array<Screen, 6> screens{{{"Design size", {1280, 720}},
                                     {"16:9", {1920, 1080}},
                                     {"4:3", {1024, 768}},
                                     {"21:9", {2560, 1080}},
                                     {"Square", {1080, 1080}},
                                     {"Portrait", {1080, 1920}}}};

Vec2 screen_size(const View& view, int screen) {
    return screen == 0 && view.size != Vec2() ? view.size : screens.at(screen).size;
}

Size whole(Vec2 size) {
    const auto side = [](double length) {
        return static_cast<int>(std::clamp<double>(std::round(length), 1, 8192));
    };
    return {side(size.x), side(size.y)};
}

bool navigating() {
    return ImGui::GetIO().KeyAlt || ImGui::IsKeyDown(static_cast<int>(Key::space));
}

void gap() {
    ImGui::SameLine(0, lines(1));
}

} // namespace

void ViewportPanel::start_afresh() {
    manipulator.let_go();
    drawn_ = false;
    focusing_ = true;
}

Output ViewportPanel::game_output(const Document& document) const {
    const View& view = document.scene().view();
    const Vec2 size = screen_size(view, screen_);
    // In hundredths, so that `diorama render --scale` can be given the same. Pixel art stays in whole blocks.
    const double fit = std::min(room_.x / size.x, room_.y / size.y);
    const double scale = fit >= 1 && (view.pixel_art || view.integer)
                             ? std::floor(fit)
                             : std::max(std::floor(fit * 100), 1.0) / 100;
    return {whole(size * scale), scale};
}

Vec2 ViewportPanel::landing(std::optional<Vec2> window_pixel) const {
    const Projector projector(camera.viewport());
    const bool on_scene = window_pixel && tab == scene_tab && area_.contains(*window_pixel);
    const Vec2 point = (on_scene ? projector.to_plane(*window_pixel - area_.min()) : std::nullopt)
                           .value_or(camera.position());
    return manipulator.snapping.place(point, projector.units_per_pixel(point));
}

Pointer ViewportPanel::pointer() const {
    const ImGuiIO& io = ImGui::GetIO();
    return {vec(io.MousePos) - area_.min() + Vec2(0.5, 0.5), io.KeyShift, io.KeyCtrl};
}

void ViewportPanel::draw_scene_tools() {
    const auto tool = [&](const char* label, Tool value, const char* help) {
        manipulator.tool = toggle_button(label, manipulator.tool == value, help) ? value : manipulator.tool;
        ImGui::SameLine(0, 0);
    };
    tool("Pivot", Tool::select, "Select, and drag a sprite's pivot (Q)");
    tool("Move", Tool::move, "Move (W)");
    tool("Rotate", Tool::rotate, "Rotate (E)");
    tool("Scale", Tool::scale, "Scale (R)");
    gap();
    Snapping& snapping = manipulator.snapping;
    snapping.on =
        snapping.on !=
        toggle_button("Snap", snapping.on,
                      "Snap to the grid, 15° and tenths (S). Hold Ctrl in a drag for the opposite.");
    ImGui::SameLine(0, lines(0.2));
    ImGui::SetNextItemWidth(lines(2.8));
    constexpr std::array range{0.01, 65536.0};
    ImGui::DragScalar("##grid", ImGuiDataType_Double, &snapping.grid, 0.1F, range.data(), &range[1],
                      snapping.grid == std::floor(snapping.grid) ? "%.0f" : "%.2f",
                      ImGuiSliderFlags_AlwaysClamp);
    snapping.grid = snapping.grid >= range[0] ? snapping.grid : 1;
    show_help("The grid's step, in world units");
    if (tab != scene_tab) {
        return;
    }
    gap();
    if (toggle_button("2D", !camera.in_3d(), "Look straight at the scene (3)")) {
        camera.set_3d(false);
    }
    ImGui::SameLine(0, 0);
    if (toggle_button("3D", camera.in_3d(),
                      "Look in perspective (3). Drag with the right button to orbit.")) {
        camera.set_3d(true);
    }
    gap();
    ImGui::TextDisabled("%.0f%%", camera.zoom() * 100);
}

void ViewportPanel::draw_game_tools(const Document& document) {
    ImGui::SetNextItemWidth(lines(7.5));
    if (ImGui::BeginCombo("##screen", screens.at(screen_).name)) {
        for (int i = 0; i < std::ssize(screens); ++i) {
            screen_ = ImGui::Selectable(screens.at(i).name, i == screen_) ? i : screen_;
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    edit_in_game_ =
        edit_in_game_ != toggle_button("Handles", edit_in_game_, "Select and drag in this view too");
    gap();
    if (edit_in_game_) {
        draw_scene_tools();
    } else {
        const Vec2 size = screen_size(document.scene().view(), screen_);
        ImGui::TextDisabled("%g × %g at %.0f%%", size.x, size.y, game_output(document).scale * 100);
    }
}

void ViewportPanel::claim(const Rect& area) {
    area_ = area;
    ImGui::SetCursorScreenPos(im(area.min()));
    ImGui::InvisibleButton("picture", im(area.size()),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle |
                               ImGuiButtonFlags_MouseButtonRight);
    hovered_ = ImGui::IsItemHovered();
    active_ = ImGui::IsItemActive();
}

void ViewportPanel::move_camera(Document& document) {
    const ImGuiIO& io = ImGui::GetIO();
    const Vec2 now = pointer().position;
    Scene& scene = document.scene();
    // A scene's cameras go to their targets when it is first drawn, so this waits for that.
    if (!std::exchange(drawn_, true)) {
        return;
    }
    const bool resized = std::exchange(design_size_, scene.view().size) != scene.view().size;
    if (std::exchange(focusing_, false) || resized) {
        std::optional<Camera> main;
        scene.each<const SceneCamera>([&](Entity entity, const SceneCamera& settings) {
            if (settings.active && (!main || settings.priority < main->priority)) {
                main = camera_of(scene, entity);
                main->projection = Projection::orthographic;
            }
        });
        camera.show(Sight(scene, camera.viewport())
                        .bounds(resized ? Entities() : document.selection().entities())
                        .value_or(box_around(game_outline(scene, game_output(document), main))));
    }
    if (hovered_ && io.MouseWheel != 0) {
        camera.zoom_about(now, std::exp2(io.MouseWheel / 4));
    }
    if (hovered_ && io.MouseWheelH != 0) {
        camera.pan(now, now + Vec2(io.MouseWheelH * lines(3), 0));
    }
    const bool left = ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (!active_ || (left && (manipulator.pressed() || !navigating()))) {
        return;
    }
    if (camera.in_3d() && (left ? io.KeyAlt : ImGui::IsMouseDown(ImGuiMouseButton_Right))) {
        camera.orbit(vec(io.MouseDelta), io.KeyShift);
    } else {
        camera.pan(now - vec(io.MouseDelta), now);
    }
}

void ViewportPanel::continue_drag(Document& document, const Sight& sight) {
    if (!manipulator.pressed()) {
        return;
    }
    try {
        if (pressed(Key::escape)) {
            manipulator.cancel(document);
        } else if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            manipulator.drag(document, sight, pointer());
        } else {
            manipulator.release(document, sight, pointer());
        }
    } catch (const Error& error) {
        manipulator.cancel(document);
        document.report(error);
    }
}

void ViewportPanel::take_press(Document& document, const Sight& sight) {
    if (!hovered_ || !ImGui::IsMouseClicked(ImGuiMouseButton_Left) || navigating()) {
        return;
    }
    Scene& scene = document.scene();
    const Vec2 pixel = pointer().position;
    std::vector<Entity> under = gizmos ? icons_at(scene, sight, pixel, scale_) : std::vector<Entity>();
    std::ranges::copy(picture_.under(scene, pixel), std::back_inserter(under));
    if (gizmos) {
        std::ranges::copy(outlines_at(scene, sight, pixel), std::back_inserter(under));
    }
    manipulator.press(document, sight, pointer(), under);
}

void ViewportPanel::take_drop(Document& document, const Sight& sight, Sketch& sketch) {
    if (!ImGui::BeginDragDropTarget()) {
        return;
    }
    const std::optional<DraggedFile> file = dragged_file();
    ImGui::EndDragDropTarget();
    const Vec2 pixel = pointer().position;
    const auto point = sight.world().to_plane(pixel);
    if (!file || !point) {
        return;
    }
    Entity target;
    if (const std::vector<Entity> under = picture_.under(document.scene(), pixel);
        !under.empty() && looks_like_picture(file->path) && document.draft().id(under.front()) != 0 &&
        document.scene().find<Sprite>(under.front()) != nullptr) {
        // What fills much of the panel is a backdrop, which things are dropped in front of.
        const Quad outline = sight.outline(under.front()).value_or(Quad());
        const Vec2 share = box_around(outline).size() / area_.size();
        const bool replace = (std::max(share.x, share.y) < 0.5) != ImGui::GetIO().KeyShift;
        if (replace) {
            target = under.front();
            sketch.loop(outline, accent_color, 2);
        }
        const std::string name = entity_label(document, under.front());
        sketch.label(Vec2(8, 8) * scale_,
                     (replace ? "Sets the texture of " + name + ". Hold Shift for a new sprite."
                              : "Makes a new sprite. " +
                                    std::string(ImGui::GetIO().KeyShift ? "Let go of" : "Hold") +
                                    " Shift to set the texture of " + name + ".")
                         .c_str(),
                     IM_COL32_WHITE);
    }
    if (file->dropped) {
        const Vec2 position = manipulator.snapping.place(*point, sight.world().units_per_pixel(*point));
        attempt(document, [&] {
            if (target) {
                give_file(document, file->path, target);
            } else {
                place_file(document, file->path, {.position = position});
            }
        });
        ImGui::SetWindowFocus();
    }
}

void ViewportPanel::draw_context_menu(Document& document) {
    const ImGuiIO& io = ImGui::GetIO();
    if (hovered_ && ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
        io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Right] < lines(1)) {
        menu_position_ = landing(vec(io.MousePos));
        ImGui::OpenPopup("create");
    }
    if (ImGui::BeginPopup("create")) {
        ImGui::TextDisabled("Create here");
        draw_create_items(document, {.position = menu_position_});
        ImGui::EndPopup();
    }
}

void ViewportPanel::show_picture() const {
    ImGui::GetWindowDrawList()->AddImage(ImGuiBackend::texture(picture_.texture()), im(area_.min()),
                                         im(area_.max()));
    if (!picture_.failure().empty()) {
        const std::string text = "The scene cannot be drawn.\n" + picture_.failure();
        ImGui::GetWindowDrawList()->AddText(nullptr, 0, im(area_.min() + Vec2(lines(1), lines(1))),
                                            error_color, text.c_str(), nullptr,
                                            static_cast<float>(area_.width) - lines(2));
    }
}

void ViewportPanel::draw_tools_over(Document& document, const Sight& sight, Sketch& sketch) {
    take_press(document, sight);
    draw_selection(sketch, document, sight);
    if (const auto handles = manipulator.handles(document, sight)) {
        draw_handles(sketch, *handles,
                     manipulator.pressed() ? manipulator.grip()
                     : hovered_            ? handles->grip_at(pointer().position)
                                           : Grip::none);
    }
    if (const auto box = manipulator.box()) {
        sketch.fill(*box, IM_COL32(98, 160, 245, 40));
        sketch.loop(corners_of(*box), accent_color);
    }
    pointed_at_ = hovered_ ? sight.world().to_plane(pointer().position) : std::nullopt;
    take_drop(document, sight, sketch);
}

void ViewportPanel::draw_scene(Document& document, Frame& window) {
    claim({vec(ImGui::GetCursorScreenPos()), room_});
    camera.set_picture({whole(room_), scale_}, document.scene().view());
    move_camera(document);
    const Viewport eye = camera.viewport();
    const Sight sight(document.scene(), eye);
    continue_drag(document, sight);
    const Output game = game_output(document);
    picture_.draw(window, document, game, eye, lighting);
    {
        Sketch sketch(area_, scale_);
        sketch.fill({{}, room_}, IM_COL32(30, 32, 38, 255));
        show_picture();
        if (grid) {
            draw_grid(sketch, sight.world(), camera.position(), manipulator.snapping.grid);
        }
        if (gizmos) {
            draw_gizmos(sketch, document, sight, game);
        }
        if (document.scene().size() == 0) {
            sketch.label(Vec2(8, 8) * scale_,
                         "Drag a picture here from Content, or right-click to create something.",
                         ImGui::GetColorU32(ImGuiCol_TextDisabled));
        }
        draw_tools_over(document, sight, sketch);
    }
    draw_context_menu(document);
}

void ViewportPanel::draw_game(Document& document, Frame& window) {
    const Output game = game_output(document);
    const Vec2 margin = (room_ - game.size.vec()) / 2;
    claim({vec(ImGui::GetCursorScreenPos()) + Vec2(std::floor(margin.x), std::floor(margin.y)),
           game.size.vec()});
    picture_.draw(window, document, game);
    Sketch sketch(area_, scale_);
    sketch.fill({{}, area_.size()}, IM_COL32_BLACK);
    show_picture();
    if (edit_in_game_) {
        const Sight sight(document.scene(), picture_.viewport());
        draw_tools_over(document, sight, sketch);
        continue_drag(document, sight);
    }
}

void ViewportPanel::draw(Document& document, Frame& window) {
    scale_ = window.output().scale;
    manipulator.reach = 72 * scale_;
    manipulator.snapping.whole_units = document.scene().view().pixel_art;
    pointed_at_.reset();
    const int shown = tab;
    tabs({"Scene", "Game"}, tab);
    gap();
    if (shown == scene_tab) {
        draw_scene_tools();
    } else {
        draw_game_tools(document);
    }
    // The picture runs to the panel's edges.
    const Vec2 corner(ImGui::GetWindowPos().x, ImGui::GetItemRectMax().y + lines(0.35));
    room_ = whole(vec(ImGui::GetWindowPos()) + vec(ImGui::GetWindowSize()) - corner).vec();
    ImGui::SetCursorScreenPos(im(corner));
    ImGui::PushClipRect(im(corner), im(corner + room_), false);
    if (shown == scene_tab) {
        draw_scene(document, window);
    } else {
        draw_game(document, window);
    }
    ImGui::PopClipRect();
}

} // namespace diorama::editor
