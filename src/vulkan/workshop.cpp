#include "vulkan/workshop.hpp"

#include "vulkan/barrier.hpp"
#include "vulkan/painter.hpp"

namespace diorama::internal::vulkan {
namespace {

/// A larger picture comes back a band at a time.
constexpr std::size_t most_read_bytes = std::size_t{64} << 20;

void copy_row(const std::byte* bgra, std::span<std::uint32_t> row, bool keep_order) {
    std::memcpy(row.data(), bgra, row.size_bytes());
    if (!keep_order) {
        for (std::uint32_t& pixel : row) {
            pixel = (pixel & 0xff00ff00) | (pixel & 0xff) << 16 | (pixel >> 16 & 0xff);
        }
    }
}

} // namespace

Workshop::Workshop(const Device& device, Pipelines& pipelines, int threads)
    : device_(device), pipelines_(pipelines), memory_(device),
      flights_{{{device, memory_, pipelines.bindings()}, {device, memory_, pipelines.bindings()}}},
      reader_(device, memory_, pipelines.bindings()), textures_(device, memory_),
      geometry_(device, memory_, inks_), uprights_(threads) {}

Workshop::~Workshop() {
    // A lost device counts as idle.
    device_.vk.DeviceWaitIdle(device_.handle);
}

void Workshop::wait(Flight& flight) {
    flight.wait();
    traffic_.gpu_ms = flight.milliseconds().value_or(traffic_.gpu_ms);
}

Flight& Workshop::next_flight() {
    Flight& flight = flights_[turn_++ % flights_.size()];
    wait(flight);
    return flight;
}

void Workshop::finish() {
    for (std::size_t i = 0; i < flights_.size(); ++i) {
        next_flight();
    }
}

Flight& Workshop::record(const plan::Plan& plan, Canvas* output) {
    Flight& flight = next_flight();
    flight.begin();
    if (quad_indices_.size == 0) {
        quad_indices_ = Encoder::make_quad_indices(memory_, flight);
    }
    const std::size_t uploaded_before = flight.uploaded_bytes();
    pipelines_.forget_the_dead(flight);
    canvases_.assign(plan, output, flight);
    textures_.update(plan, canvases_, flight);
    shadings_.begin(plan, flight);
    const std::size_t light_bytes = lights_.begin(plan, flight);
    geometry_.begin(plan, flight);
    sheets_.survey(plan);

    Encoder encoder(device_, pipelines_, flight, plan, textures_, shadings_, lights_, quad_indices_);
    Painter painter(encoder, geometry_, inks_, uprights_, sheets_, lights_);
    for (std::size_t i = 0; i < plan.passes.size(); ++i) {
        const plan::Pass& pass = plan.passes[i];
        Canvas& canvas = canvases_.of(i);
        const bool depth_stencil = needs_depth_stencil(plan, pass);
        const Attachments attachments = depth_stencil ? Attachments::color_and_depth : Attachments::color;
        lights_.prepare(i, encoder);
        encoder.begin_pass(
            pass, canvas.prepare(pass.region.size(), attachments, device_, memory_, pipelines_, flight),
            depth_stencil);
        painter.paint(pass);
        encoder.end_pass();
        if (i + 1 == plan.passes.size()) {
            barrier(device_.vk, flight.drawing(), canvas.color().handle, use::sampled, use::copy_from);
        }
    }
    traffic_.uploaded_bytes = flight.uploaded_bytes() - uploaded_before - light_bytes;
    traffic_.streamed_bytes = flight.stream().bytes_written() + flight.blocks().bytes_written() + light_bytes;
    return flight;
}

void Workshop::draw(const plan::Plan& plan, Swapchain* window) {
    Flight& flight = record(plan, &own_);
    if (window != nullptr) {
        window->submit_and_show(flight, own_.color().handle, own_.size());
    } else {
        flight.submit();
    }
}

void Workshop::draw(const plan::Plan& plan, const plan::Target& target) {
    record(plan, nullptr).submit();
    read(canvases_.of(plan.passes.size() - 1), target);
}

void Workshop::read(const Canvas& canvas, const plan::Target& target) {
    const auto [width, height] = canvas.size();
    const std::size_t row_bytes = std::size_t{4} * width;
    const int band = std::min(height, static_cast<int>(most_read_bytes / row_bytes));
    if (read_back_.size < band * row_bytes) {
        read_back_ =
            memory_.make_buffer(band * row_bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT, Access::host_reads);
    }
    for (int top = 0; top < height; top += band) {
        const int rows = std::min(band, height - top);
        const VkBufferImageCopy copy{.imageSubresource = color_layers(),
                                     .imageOffset = {0, top, 0},
                                     .imageExtent = extent_3d({width, rows})};
        reader_.begin();
        device_.vk.CmdCopyImageToBuffer(reader_.drawing(), canvas.color().handle, use::copy_from.layout,
                                        read_back_.handle, 1, &copy);
        barrier(device_.vk, reader_.drawing(), use::copy_to, use::host_reads);
        reader_.submit();
        reader_.wait();
        for (int row = 0; row < rows; ++row) {
            copy_row(read_back_.mapped + row * row_bytes,
                     {target.pixels + (top + row) * target.stride, static_cast<std::size_t>(width)},
                     target.bgra);
        }
    }
    finish();
}

} // namespace diorama::internal::vulkan
