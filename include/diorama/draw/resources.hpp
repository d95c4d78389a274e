#pragma once

#include <diorama/draw/material.hpp>
#include <diorama/draw/texture.hpp>
#include <diorama/image/image.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

namespace internal::draw {
class Store;
}

/// Owns textures and materials, for any number of renderers of any backend. It belongs to the thread that
/// builds frames. A Frame keeps what it drew with, so changing or destroying a texture while that frame is
/// being rendered on another thread is safe. Every call throws Error on a stale handle.
class Resources {
public:
    Resources();
    ~Resources();
    Resources(const Resources&) = delete;
    Resources& operator=(const Resources&) = delete;

    /// Copies `image` into a new texture.
    TextureId add_texture(const Image& image, Sampler sampler = {});

    /// Overwrites the part of a texture whose top-left texel is (x, y). Its regions follow.
    void update_texture(TextureId texture, const Image& patch, int x = 0, int y = 0);

    /// Gives a texture a new picture of any size, which sprites, chunks and grids then show. Of a frame that
    /// it has become too small for, the part that is left is drawn, and such a region keeps its last picture.
    void replace_texture(TextureId texture, const Image& image);

    /// Destroys a texture and its regions.
    void destroy(TextureId texture);

    [[nodiscard]] bool contains(TextureId texture) const;
    [[nodiscard]] bool contains(MaterialId material) const;

    /// In texels; for a region, before trimming.
    [[nodiscard]] Size size(TextureId texture) const;

    /// A texture and its regions share one sampler.
    [[nodiscard]] Sampler sampler(TextureId texture) const;
    void set_sampler(TextureId texture, Sampler sampler);

    /// A texture and its regions share their maps. A map of another size than the texture is an Error.
    [[nodiscard]] TextureMaps maps(TextureId texture) const;
    void set_maps(TextureId texture, TextureMaps maps);

    /// Names a part of a texture. The result draws as a texture of its own and lasts as long as `atlas`.
    TextureId add_region(TextureId atlas, std::string name, const Region& region);

    [[nodiscard]] std::optional<TextureId> find_region(TextureId atlas, std::string_view name) const;

    /// As find_region(), but a missing name is an Error.
    [[nodiscard]] TextureId region(TextureId atlas, std::string_view name) const;

    /// In the order they were added.
    [[nodiscard]] std::vector<std::string> region_names(TextureId atlas) const;

    /// Memory held by all texels.
    [[nodiscard]] std::size_t texture_bytes() const;

    /// Throws Error, naming it, for a uniform that the shader does not declare or declares as another type.
    MaterialId add_material(const Material& material);

    /// The reference lasts until a material is added, changed or destroyed.
    [[nodiscard]] const Material& material(MaterialId id) const;

    /// The built-in materials cannot be changed or destroyed.
    void set_material(MaterialId id, const Material& material);
    void destroy(MaterialId id);

    /// Changes one uniform of a material for the draws that follow.
    void set_uniform(MaterialId id, std::string_view name, const UniformValue& value);

private:
    friend class internal::draw::Store;
    std::shared_ptr<internal::draw::Store> store_;
};

} // namespace diorama
