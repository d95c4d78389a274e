#pragma once

#include "plan/plan.hpp"
#include "vulkan/canvases.hpp"
#include "vulkan/shader_data.hpp"
#include "vulkan/shelves.hpp"

#include <unordered_map>

namespace diorama::internal::vulkan {

/// The device's copies of Pictures: small ones on the pages of one array image, large ones on their own.
class Textures {
public:
    Textures(const Device& device, Memory& memory) : device_(device), memory_(memory) {}

    /// Frees the copies of pictures that have died, and uploads what the plan uses and the device lacks.
    void update(const plan::Plan& plan, const Canvases& canvases, Flight& flight);

    /// These are by Look::texture, and hold until the next update().
    [[nodiscard]] std::span<const shader::Texture> table() const { return table_; }
    /// For a texture that is `alone`. For plan::none it is an image to bind and never read.
    [[nodiscard]] const Image& lone_image(std::uint32_t texture) const {
        return texture == plan::none ? placeholder_ : *own_images_[texture];
    }

    /// Where a look's texels lie, to be read as `texture` says.
    [[nodiscard]] shader::Frame frame_of(const draw::Look& look, const plan::Texture& texture) const;

    /// For all of a picture, read with its `mag`.
    [[nodiscard]] shader::Frame whole_frame(std::uint32_t index, plan::Texture texture) const;

    [[nodiscard]] const Image& pages() const { return pages_; }

private:
    struct Copy {
        std::weak_ptr<const draw::Picture> owner;
        std::optional<std::uint64_t> version; ///< Nothing until it is first uploaded.
        std::optional<Spot> spot;
        Image image; ///< When it has no spot.
    };

    void forget_the_dead(const plan::Plan& plan, Flight& flight);
    Copy& place(const plan::Texture& texture);
    void grow_pages(Flight& flight);
    void upload(const draw::Picture& picture, Copy& copy, Flight& flight);
    Image make_image(Size size, int layers);

    const Device& device_;
    Memory& memory_;
    std::unordered_map<std::uint64_t, Copy> copies_; ///< By identity.
    Shelves shelves_;
    Size page_size_{1, 1}; ///< What the pages must hold.
    int page_count_ = 1;
    Image pages_;
    bool pages_open_ = false; ///< They are ready for use::copy_to.
    Image placeholder_;
    std::vector<shader::Texture> table_;
    std::vector<const Image*> own_images_;
    std::vector<std::pair<const draw::Picture*, Copy*>> outdated_;
};

} // namespace diorama::internal::vulkan
