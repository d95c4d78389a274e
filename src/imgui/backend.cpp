#include <diorama/imgui/backend.hpp>

#include "imgui/font.hpp"
#include "imgui/input_queue.hpp"
#include "imgui/painter.hpp"
#include "imgui/theme.hpp"

#include <diorama/app/app.hpp>
#include <diorama/core/error.hpp>
#include <diorama/core/file.hpp>

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <utility>

namespace diorama {

using namespace internal;

namespace {

constexpr double least_font_size = 4;
constexpr double most_font_size = 128;

Cursor cursor_for(ImGuiMouseCursor wanted) {
    static_assert(ImGuiMouseCursor_COUNT == 9);
    constexpr std::array cursors{Cursor::arrow,
                                 Cursor::text,
                                 Cursor::move,
                                 Cursor::resize_vertical,
                                 Cursor::resize_horizontal,
                                 Cursor::resize_rising,
                                 Cursor::resize_falling,
                                 Cursor::hand,
                                 Cursor::not_allowed};
    return cursors.at(std::max(wanted, 0));
}

} // namespace

struct ImGuiBackend::State {
    State(Resources& owner, const ImGuiOptions& chosen, double first_scale);
    ~State();
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    void set_scale(double wanted);
    void share_clipboard();

    /// Closes what an exception, or a frame that was never drawn, has left open. ImGui would abort.
    void abandon_frame();

    Resources& resources;
    App* app = nullptr;
    ImGuiOptions options;
    std::string font_file;
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context{ImGui::CreateContext(),
                                                                   ImGui::DestroyContext};
    imgui::Painter painter;
    imgui::InputQueue input;
    TextureId font;
    double scale = 1;
    bool in_frame = false;
    std::chrono::steady_clock::time_point last_frame = std::chrono::steady_clock::now();
    std::string pasted; ///< ImGui keeps a pointer to it.
};

ImGuiBackend::State::State(Resources& owner, const ImGuiOptions& chosen, double first_scale)
    : resources(owner), options(chosen), font_file(chosen.font.empty() ? "" : read_file(chosen.font)),
      painter(owner, chosen.layer) {
    if (!(options.font_size >= least_font_size && options.font_size <= most_font_size)) {
        throw Error(fmt::format("font_size is {}; it must be from {} to {}", options.font_size,
                                least_font_size, most_font_size));
    }
    ImGui::SetCurrentContext(context.get());
    ImGuiIO& io = context->IO;
    io.IniFilename = nullptr;
    io.BackendPlatformName = io.BackendRendererName = "diorama";
    io.BackendFlags |= ImGuiBackendFlags_HasMouseCursors | ImGuiBackendFlags_RendererHasVtxOffset;
    imgui::InputQueue::map_keys(io);
    imgui::apply_theme(context->Style);
    set_scale(first_scale);
}

ImGuiBackend::State::~State() {
    ImGuiContext* const current = ImGui::GetCurrentContext();
    ImGui::SetCurrentContext(context.get());
    abandon_frame();
    ImGui::SetCurrentContext(current);
    resources.destroy(font);
}

void ImGuiBackend::State::set_scale(double wanted) {
    ImFontAtlas& atlas = *context->IO.Fonts;
    const TextureId old = font;
    try {
        font = resources.add_texture(
            imgui::bake_font(atlas, options.font.empty() ? imgui::built_in_font() : font_file,
                             std::clamp(options.font_size * wanted, least_font_size, 2 * most_font_size)),
            Filter::linear);
    } catch (const Error& error) {
        throw Error(options.font.string(), "", error.cause());
    }
    if (old) {
        resources.destroy(old);
    }
    atlas.SetTexID(imgui::to_imgui(font));
    context->Style.ScaleAllSizes(static_cast<float>(wanted / scale));
    scale = wanted;
}

void ImGuiBackend::State::share_clipboard() {
    ImGuiIO& io = context->IO;
    io.ClipboardUserData = this;
    io.GetClipboardTextFn = [](void* self) {
        State& state = *static_cast<State*>(self);
        return (state.pasted = state.app->clipboard()).c_str();
    };
    io.SetClipboardTextFn = [](void* self, const char* text) {
        static_cast<State*>(self)->app->set_clipboard(text);
    };
}

void ImGuiBackend::State::abandon_frame() {
    if (std::exchange(in_frame, false)) {
        ImGui::ErrorCheckEndFrameRecover(nullptr);
        ImGui::EndFrame();
    }
}

ImGuiBackend::ImGuiBackend(App& app, const ImGuiOptions& options)
    : state_(std::make_unique<State>(app.resources(), options, app.frame().output().scale)) {
    state_->app = &app;
    state_->share_clipboard();
}

ImGuiBackend::ImGuiBackend(Resources& resources, const ImGuiOptions& options)
    : state_(std::make_unique<State>(resources, options, 1)) {}

ImGuiBackend::~ImGuiBackend() = default;

void ImGuiBackend::begin_frame() {
    App* app = state_->app;
    if (app == nullptr) {
        throw Error("this ImGuiBackend has no App: give begin_frame() the output, the time and the events");
    }
    // The App's clock drops long waits, and two clicks on either side of one are no double click.
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<double> elapsed = now - std::exchange(state_->last_frame, now);
    begin_frame(app->frame().output(), elapsed.count(), app->input().events());
}

void ImGuiBackend::begin_frame(const Output& output, double dt, std::span<const InputEvent> events) {
    [[maybe_unused]] const Viewport throws_for_a_bad_output(output, {});
    if (!(dt >= 0 && std::isfinite(dt))) {
        throw Error(
            fmt::format("the time since the last frame is {} s; it must be finite and not negative", dt));
    }
    ImGui::SetCurrentContext(state_->context.get());
    state_->abandon_frame();
    if (output.scale != state_->scale) {
        state_->set_scale(output.scale);
    }
    ImGuiIO& io = state_->context->IO;
    io.DisplaySize = {static_cast<float>(output.size.width), static_cast<float>(output.size.height)};
    io.DeltaTime = static_cast<float>(std::clamp(dt, 1e-6, 3600.0));
    state_->input.feed(events, io);
    ImGui::NewFrame();
    state_->in_frame = true;
}

void ImGuiBackend::draw(Frame& frame) {
    if (!std::exchange(state_->in_frame, false)) {
        throw Error("ImGuiBackend::draw() needs a begin_frame() before it");
    }
    ImGui::SetCurrentContext(state_->context.get());
    ImGui::Render();
    if (state_->app != nullptr &&
        (state_->context->IO.ConfigFlags & ImGuiConfigFlags_NoMouseCursorChange) == 0) {
        state_->app->set_cursor(cursor_for(ImGui::GetMouseCursor()));
    }
    state_->painter.paint(*ImGui::GetDrawData(), *state_->context->IO.Fonts, frame);
}

bool ImGuiBackend::wants_mouse() const {
    return state_->context->IO.WantCaptureMouse;
}

bool ImGuiBackend::wants_keyboard() const {
    return state_->context->IO.WantCaptureKeyboard;
}

bool ImGuiBackend::busy() const {
    const ImGuiIO& io = state_->context->IO;
    return !state_->input.empty() ||
           std::ranges::count(io.MouseDown, true) + std::ranges::count(io.KeysDown, true) > 0;
}

void* ImGuiBackend::texture(TextureId texture) {
    return imgui::to_imgui(texture);
}

} // namespace diorama
