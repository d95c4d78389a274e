#include "vulkan/canvas_pool.hpp"

#include <algorithm>

namespace diorama::internal::vulkan {

void CanvasPool::begin(Flight& flight) {
    // An effect that is switched off and on again within this many frames finds its pictures still there.
    constexpr int patience = 120;
    for (Slot& slot : slots_) {
        slot.size = {};
        if (++slot.idle_frames > patience) {
            slot.canvas.retire(flight);
        }
    }
    slots_.remove_if([](const Slot& slot) { return slot.idle_frames > patience; });
}

CanvasPool::Slot& CanvasPool::find(Size size, std::size_t pass) {
    // The best has held this size in this frame. The next best has room for it from an earlier one.
    const auto is_free = [&](const Slot& slot) { return slot.size == size && slot.free_from <= pass; };
    const auto fits = [&](const Slot& slot) { return slot.size.empty() && slot.canvas.fits(size); };
    auto found = std::ranges::find_if(slots_, is_free);
    found = found != slots_.end() ? found : std::ranges::find_if(slots_, fits);
    // One that the frame before did not use either can be remade, so a window that grows leaves no trail.
    const auto is_spare = [](const Slot& slot) { return slot.size.empty() && slot.idle_frames > 1; };
    found = found != slots_.end() ? found : std::ranges::find_if(slots_, is_spare);
    return found != slots_.end() ? *found : slots_.emplace_back();
}

Canvas& CanvasPool::take(Size size, std::size_t pass, std::size_t last_reader) {
    Slot& slot = find(size, pass);
    slot.size = size;
    slot.free_from = last_reader + 1;
    slot.idle_frames = 0;
    return slot.canvas;
}

} // namespace diorama::internal::vulkan
