#pragma once

#include "io/ldtk/node.hpp"
#include "io/map_context.hpp"

#include <diorama/content/tileset.hpp>
#include <diorama/core/error.hpp>

#include <map>

namespace diorama::internal::io::ldtk {

/// What the levels of a project share: their list, and the definitions of tilesets and layers.
class Project {
public:
    Project(const Document& document, const MapContext& map_context);

    /// With its world's name and a '/' before each, when there are several worlds.
    [[nodiscard]] std::vector<std::string> level_names() const;

    /// A level's entry, by its name or iid; the first when that is empty. Throws Error unless one matches.
    [[nodiscard]] std::pair<std::string, Node> level(std::string_view name) const;

    /// Empty when no level has that iid.
    [[nodiscard]] std::string level_name(std::string_view iid) const;

    /// Where a level's corner lies in its world, given its name and entry.
    [[nodiscard]] Vec3 world_position(const std::string& name, const Node& entry) const;

    [[nodiscard]] const Tilesets& tilesets() const { return tilesets_; }

    /// The tileset that a uid names; null when it has no file. Throws the Error that loading it gave.
    [[nodiscard]] const Tileset* tileset(const Node& uid) const;

    /// Its texture; none when it has no file or could not be loaded.
    [[nodiscard]] TextureId texture(const Node& uid) const;

    /// Logs the tilesets that could not be loaded and were not needed.
    void warn_of_failures() const;

    /// The definitions of a layer and of an entity; missing when there is none.
    [[nodiscard]] Node layer_definition(const Node& layer) const;
    [[nodiscard]] Node entity_definition(const Node& entity) const;

    /// Runs `load` on the file that a value names, from the project's folder. An error tells of both files.
    template <class Load>
    auto load(const Node& reference, Load&& action) const {
        const std::string_view text = reference.text();
        try {
            return action(context.find(folder, text));
        } catch (const Error& error) {
            reference.fail(error.what());
        }
    }

    const MapContext& context;
    const Node root;
    const std::filesystem::path folder;

private:
    struct Sheet {
        std::uint32_t first_id = 0; ///< 0 when it has no texture.
        std::optional<Error> failure;
    };

    void list_levels();
    void read_tilesets();
    [[nodiscard]] Tileset read_tileset(const Node& definition) const;

    std::vector<std::pair<std::string, Node>> levels_;
    std::map<std::string_view, std::size_t> by_iid_;
    std::map<std::string, Vec2> lined_up_; ///< By name, the corners that a linear world does not save.
    std::map<int, Sheet> sheets_;          ///< By uid, as are the definitions.
    std::map<int, Node> layers_;
    std::map<int, Node> entities_;
    Tilesets tilesets_;
};

} // namespace diorama::internal::io::ldtk
