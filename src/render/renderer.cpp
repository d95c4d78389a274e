#include <diorama/render/renderer.hpp>

#include "core/thread_pool.hpp"
#include "cpu/backend.hpp"
#include "image/premultiply.hpp"
#include "plan/caster_view.hpp"
#include "plan/debug_views.hpp"
#include "plan/planner.hpp"
#include "render/choose_backend.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <bit>
#include <chrono>

namespace diorama {

using namespace internal;

namespace {

using Clock = std::chrono::steady_clock;

double milliseconds(Clock::duration time) {
    return std::chrono::duration<double, std::milli>(time).count();
}

plan::Target checked_target(const PixelBuffer& buffer, Size wanted) {
    if (buffer.size != wanted) {
        throw Error(fmt::format("the pixel buffer is {} x {}, but the frame draws {} x {}", buffer.size.width,
                                buffer.size.height, wanted.width, wanted.height));
    }
    const std::size_t row_bytes = std::size_t{4} * wanted.width;
    const std::size_t pitch = buffer.pitch == 0 ? row_bytes : buffer.pitch;
    if (pitch < row_bytes || pitch % 4 != 0) {
        throw Error(fmt::format("the pixel buffer's pitch is {}, but must be a multiple of 4 and at least {}",
                                pitch, row_bytes));
    }
    if (buffer.pixels == nullptr || std::bit_cast<std::uintptr_t>(buffer.pixels) % 4 != 0) {
        throw Error("the pixel buffer's pixels must not be null, and must be aligned to 4 bytes");
    }
    return {static_cast<std::uint32_t*>(buffer.pixels), pitch / 4, buffer.format == PixelFormat::bgra};
}

} // namespace

std::string_view to_string(Backend backend) {
    constexpr std::array<std::string_view, 4> names{"auto", "cpu", "vulkan", "null"};
    return names.at(static_cast<std::size_t>(backend));
}

struct Renderer::State {
    explicit State(const RendererOptions& options) : chosen(render::choose_backend(options)) {
        planner.set_threads(core::thread_count(options.threads));
    }

    void draw(const Frame& frame, const std::optional<plan::Target>& target) {
        const Clock::time_point start = Clock::now();
        const draw::FrameData& data = draw::FrameData::of(frame);
        planner.set_always_lit(debug_view == DebugView::light || debug_view == DebugView::normals);
        planner.set_skips_sheets(debug_view == DebugView::none && chosen.executor->skips_unseen_texels());
        plan::Plan& plan =
            planner.plan(data, debug_view == DebugView::none || debug_view == DebugView::batches ||
                                   debug_view == DebugView::casters);
        if (debug_view == DebugView::overdraw) {
            plan::show_overdraw(plan);
        } else if (debug_view == DebugView::batches) {
            plan::show_batches(plan);
        } else if (debug_view == DebugView::light) {
            plan::show_light(plan);
        } else if (debug_view == DebugView::normals) {
            plan::show_normals(plan);
        } else if (debug_view == DebugView::casters) {
            caster_view.show(data, plan);
        }
        batches.clear();
        for (const plan::Batch& batch : plan.batches) {
            if (batch.draws > 0) {
                batches.push_back({batch.draws, batch.layer, batch.ended});
            }
        }
        const Clock::time_point planned = Clock::now();
        if (target) {
            chosen.executor->execute(plan, *target);
        } else {
            picture = {};
            chosen.executor->execute(plan);
            picture = data.output.drawn().size();
        }
        const plan::Traffic traffic = chosen.executor->traffic();
        stats = {.sprites = plan.sprites,
                 .culled = plan.culled,
                 .batches = batches.size(),
                 .passes = plan.passes.size(),
                 .plan_ms = milliseconds(planned - start),
                 .draw_ms = milliseconds(Clock::now() - planned),
                 .gpu_ms = traffic.gpu_ms,
                 .texture_bytes = data.bindings.texture_bytes(),
                 .uploaded_bytes = traffic.uploaded_bytes,
                 .streamed_bytes = traffic.streamed_bytes};
    }

    render::Chosen chosen;
    plan::Planner planner;
    plan::CasterView caster_view;
    DebugView debug_view = DebugView::none;
    Stats stats;
    std::vector<BatchInfo> batches;
    std::vector<std::uint32_t> texels; ///< On their way to a texture.
    Size picture;                      ///< Of the renderer's own; empty when there is none.
};

Renderer::Renderer(const RendererOptions& options) : state_(std::make_unique<State>(options)) {}

Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;

void Renderer::draw(const Frame& frame) {
    state_->draw(frame, std::nullopt);
}

void Renderer::draw(const Frame& frame, const PixelBuffer& target) {
    state_->draw(frame, checked_target(target, frame.output().drawn().size()));
}

void Renderer::draw(const Frame& frame, Resources& resources, TextureId texture) {
    draw::Store& store = *draw::Store::of(resources);
    const Size size = store.whole_texture(texture, "draw into").size;
    if (const Size drawn = frame.output().drawn().size(); drawn != size) {
        throw Error(fmt::format("the texture is {} x {}, but the frame draws {} x {}", size.width,
                                size.height, drawn.width, drawn.height));
    }
    state_->texels.assign(static_cast<std::size_t>(size.area()), 0);
    draw(frame, {.pixels = state_->texels.data(), .size = size});
    store.overwrite(texture, state_->texels);
}

Image Renderer::render(const Frame& frame) {
    draw(frame);
    return read();
}

Image Renderer::read() {
    if (state_->picture.empty()) {
        throw Error("there is no picture to read: the renderer has not drawn a frame of its own");
    }
    static_assert(sizeof(Pixel) == 4 && std::endian::native == std::endian::little);
    Image result(state_->picture);
    state_->chosen.executor->read(
        {reinterpret_cast<std::uint32_t*>(result.pixels().data()), static_cast<std::size_t>(result.width())});
    for (Pixel& pixel : result.pixels()) {
        if (pixel.a != 255) {
            pixel = image::unpremultiply(std::bit_cast<std::uint32_t>(pixel));
        }
    }
    return result;
}

void Renderer::finish() {
    state_->chosen.executor->finish();
}

void Renderer::set_vsync(bool on) {
    state_->chosen.executor->set_vsync(on);
}

void Renderer::set_debug_view(DebugView view) {
    state_->debug_view = view;
}

const Stats& Renderer::stats() const {
    return state_->stats;
}

std::span<const BatchInfo> Renderer::batches() const {
    return state_->batches;
}

Backend Renderer::backend() const {
    return state_->chosen.backend;
}

std::string Renderer::device() const {
    return state_->chosen.executor->name();
}

int Renderer::threads() const {
    return state_->chosen.executor->threads();
}

std::vector<std::string> Renderer::instruction_sets() {
    return cpu::instruction_sets();
}

} // namespace diorama
