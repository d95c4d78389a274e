#pragma once

#include "vulkan/canvas.hpp"

namespace diorama::vulkan {

/// Gives each pass of a plan a Canvas. Passes of one size take turns with one, once nothing more reads it.
class Canvases {
public:
    /// The last pass draws into `output`, unless that is null. Canvases that have long been idle are freed.
    void assign(const plan::Plan& plan, Canvas* output, Flight& flight);

    [[nodiscard]] Canvas& of(std::size_t pass) const { return *by_pass_[pass]; }

private:
    struct Slot {
        Canvas canvas;
        Size size;                 ///< Of this frame's pictures in it; empty while it has had none.
        std::size_t free_from = 0; ///< The first pass that may draw into it again.
        int idle_frames = 0;
    };

    void find_readers(const plan::Plan& plan);
    Slot& take(Size size, std::size_t pass);

    std::list<Slot> slots_;
    std::vector<Canvas*> by_pass_;
    std::vector<std::size_t> last_readers_; ///< By pass; itself if no pass reads it.
};

} // namespace diorama::vulkan
