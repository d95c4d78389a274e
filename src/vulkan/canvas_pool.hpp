#pragma once

#include "vulkan/canvas.hpp"

namespace diorama::internal::vulkan {

/// Scratch canvases, which passes of one size take turns with and later frames use again.
class CanvasPool {
public:
    /// Starts a frame, and frees the canvases that have long been idle.
    void begin(Flight& flight);

    /// For a picture that `pass` draws and no pass after `last_reader` reads. Passes ask in their order.
    Canvas& take(Size size, std::size_t pass, std::size_t last_reader);

private:
    struct Slot {
        Canvas canvas;
        Size size;                 ///< Of this frame's pictures in it; empty while it has had none.
        std::size_t free_from = 0; ///< The first pass that may draw into it again.
        int idle_frames = 0;
    };

    Slot& find(Size size, std::size_t pass);

    std::list<Slot> slots_;
};

} // namespace diorama::internal::vulkan
