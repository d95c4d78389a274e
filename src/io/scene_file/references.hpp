#pragma once

#include "io/json.hpp"
#include "io/scene_file/origins.hpp"

#include <diorama/io/assets.hpp>

#include <optional>

namespace diorama::internal::io {

/// The folder that a file is really in: ".." climbs from there, not from a link to it.
std::filesystem::path real_folder(const std::filesystem::path& file);

/// Whether a "$schema" is a path from its file's folder, and not a URL or an absolute path.
bool is_relative_schema(std::string_view text);

/// The words by which a file being saved refers to layers, files, textures, materials and entities. A texture
/// or material that needs a key and has none is given one.
class References {
public:
    References(const Scene& scene, const std::filesystem::path& path, const Assets& assets);

    [[nodiscard]] Json layer(std::int32_t index) const;
    [[nodiscard]] std::string path(const std::filesystem::path& file) const;
    std::string texture(TextureId texture);
    [[nodiscard]] Json font(const Font& font) const;
    std::string material(MaterialId material);
    std::string entity(Entity entity);

    /// A field's value, whatever it refers to.
    Json value(const Field& field, const FieldValue& held);

    /// The atlas that an entity's texture is a region of, and its name there; none for a whole texture.
    [[nodiscard]] std::optional<Named<TextureId>> region(TextureId texture, Entity entity) const;

    /// The file's `layers`, `materials` and `textures`, in this order, once all other references have been
    /// made.
    Json layers();
    Json materials();
    Json textures();

private:
    [[nodiscard]] const CameraTexture* filmed(TextureId texture) const;
    [[nodiscard]] std::string file_of(TextureId texture) const;

    const Scene& scene_;
    const Assets& assets_;
    std::filesystem::path folder_;
    std::vector<Named<TextureId>> textures_;
    std::vector<Named<MaterialId>> materials_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::string>
        texture_paths_; ///< By index and generation.
    std::optional<EntityNames> names_;
};

} // namespace diorama::internal::io
