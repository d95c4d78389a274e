#pragma once

#include "vulkan/canvas_pool.hpp"

namespace diorama::internal::vulkan {

/// Gives each pass of a plan a Canvas. It is lent to a later pass once nothing more reads it.
class Canvases {
public:
    /// The last pass draws into `output`, unless that is null.
    void assign(const plan::Plan& plan, Canvas* output, Flight& flight);

    [[nodiscard]] Canvas& of(std::size_t pass) const { return *by_pass_[pass]; }

private:
    void find_readers(const plan::Plan& plan);

    CanvasPool pool_;
    std::vector<Canvas*> by_pass_;
    std::vector<std::size_t> last_readers_; ///< By pass; itself if no pass reads it.
};

} // namespace diorama::internal::vulkan
