#include "view.hpp"

#include "commands.hpp"
#include "printing.hpp"
#include "view_camera.hpp"
#include "view_document.hpp"
#include "view_panels.hpp"

#include <diorama/app/app.hpp>
#include <diorama/core/error.hpp>
#include <diorama/image/codec.hpp>
#include <diorama/io/file_kind.hpp>

// Not core.h: Clang and GCC name the code behind format_to differently, so libfmt's copy does not link.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <iterator>
#include <limits>
#include <utility>

namespace diorama::cli {

namespace {

constexpr double notches_to_double = 4;
constexpr double pan_speed = 600; // Logical pixels a second.
constexpr double notice_seconds = 4;

TextureId add_checkers(Resources& resources) {
    Image checkers({2, 2}, {0x26, 0x2a, 0x35, 255});
    checkers(1, 0) = checkers(0, 1) = {0x30, 0x35, 0x42, 255};
    return resources.add_texture(checkers, Filter::nearest);
}

/// The first of NAME-1.png, NAME-2.png and so on that is not in the current folder.
std::filesystem::path free_name(const std::filesystem::path& file) {
    for (int number = 1;; ++number) {
        std::filesystem::path name = fmt::format("{}-{}.png", file.stem().string(), number);
        std::error_code unreadable;
        if (!exists(symlink_status(name, unreadable))) {
            return name;
        }
    }
}

class Viewer {
public:
    Viewer(App& app, std::filesystem::path file)
        : app_(app), input_(app.input()), file_(std::move(file)), name_(file_.filename().string()),
          document_(file_, app.assets()), panels_(app.resources()), checkers_(add_checkers(app.resources())) {
    }

    void update(double dt) {
        if (std::exchange(posed_, false)) {
            save_screenshot();
        }
        notice_left_ -= app_.clock().unscaled_delta();
        document_.follow_files(app_.clock().time() - dt);
        if (dt > 0) {
            document_->step(dt);
        }
        control_time();
        control_layers();
        control_window();
    }

    void draw(Frame& frame) {
        document_->draw(frame);
        if (document_->kind() != "scene") {
            frame_picture(frame);
        } else if (!frame.viewport().camera()) {
            document_->mention_layers(frame.layers());
        }
        if (input_.pressed(Key::digit_0) || input_.pressed(Key::home)) {
            camera_.reset();
        }
        camera_.apply(frame);
        control_camera(frame);

        // The screenshot is of this frame, which is drawn without the viewer's own panels.
        posed_ = input_.pressed(Key::f12);
        if (!posed_) {
            draw_panels(frame);
        }
    }

private:
    /// Symbols go by what was typed, since their keys differ from layout to layout.
    [[nodiscard]] int typed(char symbol) const {
        return static_cast<int>(std::ranges::count(input_.text(), symbol));
    }

    void control_time() {
        Clock& clock = app_.clock();
        if (input_.pressed(Key::space)) {
            clock.set_paused(!clock.paused());
        }
        for (int step = typed('.'); step > 0; --step) {
            clock.single_step();
        }
        clock.set_time_scale(
            std::clamp(std::ldexp(clock.time_scale(), typed(']') - typed('[')), 1.0 / 16, 16.0));
    }

    void control_layers() {
        for (std::size_t row = 0; row < std::min<std::size_t>(document_.layers().size(), 9); ++row) {
            if (input_.pressed(static_cast<Key>(static_cast<std::size_t>(Key::digit_1) + row))) {
                toggle_layer(document_.layers().size() - 1 - row);
            }
        }
        if (input_.pressed(MouseButton::left)) {
            const Vec2 pressed_at = input_.mouse_screen() - input_.mouse_drag(MouseButton::left);
            const auto row = ViewPanels::layer_at(pressed_at, app_.frame().output(), document_.layers());
            press_was_on_list_ = row && show_panels_ && show_layers_;
            if (press_was_on_list_) {
                toggle_layer(*row);
            }
        }
    }

    void toggle_layer(std::size_t index) {
        try {
            document_.toggle_layer(index);
        } catch (const Error& error) {
            notice_ = error.what();
            notice_left_ = notice_seconds;
        }
    }

    void control_window() {
        show_panels_ ^= input_.pressed(Key::tab);
        show_layers_ ^= input_.pressed(Key::f2);
        show_help_ ^= input_.pressed(Key::f1) || typed('?') > 0;
        show_counters_ ^= input_.pressed(Key::f3);
        if (input_.pressed(Key::f4)) {
            cycle_debug_view({DebugView::overdraw, DebugView::batches});
        }
        if (input_.pressed(Key::f6)) {
            cycle_debug_view({DebugView::light, DebugView::normals, DebugView::casters});
        }
        app_.set_overlay_visible(show_counters_ || (show_panels_ && app_.debug_view() == DebugView::batches));
        if (input_.pressed(Key::f11)) {
            app_.set_fullscreen(!app_.fullscreen());
        }
        if (input_.pressed(Key::escape) && !std::exchange(show_help_, false)) {
            app_.quit();
        }
    }

    /// Shows a map or an image whole, over checkers, at a whole multiple of its size when it is enlarged.
    void frame_picture(Frame& frame) {
        const Vec2 size = document_->size().vec();
        const Output& output = frame.output();
        // Once the user has moved it, a resize shows more or less of it instead.
        if (!camera_.moved()) {
            const Vec2 room = output.size.vec() / size;
            const double fit = std::min(room.x, room.y);
            fit_ = fit >= 1 ? std::floor(fit) : fit;
        }
        frame.set_view({.scale = ScaleMode::none, .background = Color::rgb(0x161922)});
        frame.set_camera({.position = size / 2, .zoom = fit_ / output.scale});
        if (document_->kind() == "image") {
            const double pair = 16 * output.scale / fit_;
            frame.draw({.texture = checkers_,
                        .size = size,
                        .pivot = {0, 0},
                        .tile_size = {pair, pair},
                        .layer = std::numeric_limits<std::int32_t>::min()});
        }
    }

    void control_camera(Frame& frame) {
        const Vec2 pointer = input_.mouse_screen();
        const Vec2 centre = Rect(frame.viewport().pixels()).center();
        const Vec2 dragged = input_.mouse_drag(MouseButton::middle) +
                             (press_was_on_list_ ? Vec2{} : input_.mouse_drag(MouseButton::left));
        if (dragged != Vec2{}) {
            camera_.drag(frame, pointer - dragged, pointer);
        }
        const auto held = [&](Key key) { return input_.down(key) || input_.pressed(key) ? 1 : 0; };
        if (const Vec2 way{held(Key::right) - held(Key::left), held(Key::down) - held(Key::up)};
            way != Vec2{}) {
            const double pixels = pan_speed * frame.output().scale * app_.clock().unscaled_delta();
            camera_.drag(frame, centre + way * pixels, centre);
        }
        if (const double notches = input_.wheel().y; notches != 0) {
            camera_.zoom_about(frame, pointer, std::exp2(notches / notches_to_double));
        }
        if (const int notches = typed('+') + typed('=') - typed('-'); notches != 0) {
            camera_.zoom_about(frame, centre, std::exp2(notches / notches_to_double));
        }
    }

    void draw_panels(Frame& frame) {
        if (show_panels_) {
            write_status(frame);
            panels_.status(frame, status_, notice_left_ > 0 ? std::string_view(notice_) : mode(), "F1 help");
            if (show_layers_) {
                panels_.layers(frame, document_.layers());
            }
        }
        if (show_help_) {
            panels_.help(frame);
        }
    }

    void write_status(const Frame& frame) {
        const Viewport viewport = frame.viewport();
        const bool is_scene = document_->kind() == "scene";
        const double zoom = viewport.camera().value_or(Camera{}).zoom * (is_scene ? 1 : viewport.scale());
        const Clock& clock = app_.clock();
        status_.clear();
        const auto out = std::back_inserter(status_);
        fmt::format_to(out, "{}   {:.0f}%   {:.2f} s", name_, zoom * 100, clock.time());
        if (clock.time_scale() != 1) {
            fmt::format_to(out, " x{}", clock.time_scale());
        }
        const Vec2 pointer = input_.mouse_world();
        fmt::format_to(out, "{}   {:.1f}, {:.1f}", clock.paused() ? " paused" : "", pointer.x, pointer.y);
    }

    /// Goes to the next of some views, and from the last back to the picture.
    void cycle_debug_view(std::initializer_list<DebugView> views) {
        const DebugView* now = std::ranges::find(views, app_.debug_view());
        const DebugView* next = now == views.end() ? views.begin() : now + 1;
        app_.set_debug_view(next == views.end() ? DebugView::none : *next);
    }

    [[nodiscard]] std::string_view mode() const {
        constexpr std::array<std::string_view, 6> names{"",      "overdraw", "batches",
                                                        "light", "normals",  "casters"};
        return names.at(static_cast<std::size_t>(app_.debug_view()));
    }

    void save_screenshot() {
        const Image picture = app_.screenshot();
        try {
            const std::filesystem::path name = free_name(file_);
            save_png(picture, name);
            notice_ = "saved " + name.string();
            std::puts(printable(name.string()).c_str());
            std::fflush(stdout);
        } catch (const Error& error) {
            notice_ = error.what();
            report(Severity::error, notice_);
        }
        notice_left_ = notice_seconds;
    }

    App& app_;
    const Input& input_;
    std::filesystem::path file_;
    std::string name_;
    ViewDocument document_;
    ViewCamera camera_;
    ViewPanels panels_;
    TextureId checkers_;
    double fit_ = 1; ///< Device pixels to a pixel of a map or an image, before the user's zoom.

    bool show_panels_ = true;
    bool show_layers_ = true;
    bool show_help_ = false;
    bool show_counters_ = false;
    bool press_was_on_list_ = false;
    bool posed_ = false;
    std::string status_;
    std::string notice_;
    double notice_left_ = 0;
};

} // namespace

int run_view(const ViewOptions& options) {
    // A mistyped name is reported before any window opens.
    static_cast<void>(file_kind(options.file));
    App app(options.app);
    Viewer viewer(app, options.file);
    app.set_title(printable(options.file.filename().string()) + " - Diorama");
    app.run(
        {.update = [&](double dt) { viewer.update(dt); }, .draw = [&](Frame& frame) { viewer.draw(frame); }});
    return exit_success;
}

} // namespace diorama::cli
