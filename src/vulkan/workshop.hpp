#pragma once

#include "vulkan/encoder.hpp"
#include "vulkan/geometry.hpp"
#include "vulkan/sheets.hpp"
#include "vulkan/swapchain.hpp"
#include "vulkan/uprights.hpp"

namespace diorama::internal::vulkan {

/// All that frames leave on the device for later ones. After a failure it cannot be trusted, since uploads
/// may have been recorded and never run: the backend then starts again with a new one.
class Workshop {
public:
    Workshop(const Device& device, Pipelines& pipelines, int threads);
    ~Workshop();
    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;

    /// Draws its own picture, and shows it in the window if there is one.
    void draw(const plan::Plan& plan, Swapchain* window);
    void draw(const plan::Plan& plan, const plan::Target& target);

    [[nodiscard]] bool has_picture() const { return !own_.size().empty(); }
    void read(const plan::Target& target) { read(own_, target); }

    void finish();

    [[nodiscard]] const plan::Traffic& traffic() const { return traffic_; }

private:
    Flight& record(const plan::Plan& plan, Canvas* output);
    Flight& next_flight();
    void wait(Flight& flight);
    void read(const Canvas& canvas, const plan::Target& target);

    const Device& device_;
    Pipelines& pipelines_;
    Memory memory_;
    std::array<Flight, 2> flights_;
    std::size_t turn_ = 0;
    Flight reader_;
    Buffer read_back_;
    Buffer quad_indices_;
    Textures textures_;
    Inks inks_;
    Sheets sheets_{inks_};
    Geometry geometry_;
    Uprights uprights_;
    Shadings shadings_{device_, textures_};
    Lights lights_{device_, memory_, pipelines_, textures_};
    Canvases canvases_;
    Canvas own_;
    plan::Traffic traffic_;
};

} // namespace diorama::internal::vulkan
