#include "io/ldtk/project.hpp"

#include "core/text.hpp"

#include <diorama/core/limits.hpp>
#include <diorama/draw/resources.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace diorama::internal::io::ldtk {
namespace {

std::map<int, Node> by_uid(const Node& definitions) {
    std::map<int, Node> found;
    for (const Node& definition : definitions.items()) {
        found.emplace(definition["uid"].whole(), definition);
    }
    return found;
}

Node definition_in(const std::map<int, Node>& definitions, const Node& instance, const char* key) {
    const auto found = definitions.find(instance[key].whole(-1, -1));
    return found != definitions.end() ? found->second : instance["(definition)"]; // No file has that key.
}

} // namespace

Project::Project(const Document& document, const MapContext& map_context)
    : context(map_context), root(document.root()), folder(document.path().parent_path()),
      layers_(by_uid(root["defs"]["layers"])), entities_(by_uid(root["defs"]["entities"])) {
    list_levels();
    read_tilesets();
}

void Project::list_levels() {
    const auto add = [&](const Node& owner, const std::string& prefix) {
        constexpr double gap = 48; // As the editor lays them out.
        const bool row = owner["worldLayout"].is("LinearHorizontal");
        const bool linear = row || owner["worldLayout"].is("LinearVertical");
        double along = 0;
        for (const Node& level : owner["levels"].items()) {
            by_iid_.emplace(level["iid"].text(), levels_.size());
            levels_.emplace_back(prefix + std::string(level["identifier"].text()), level);
            if (linear) {
                lined_up_.emplace(levels_.back().first, row ? Vec2(along, 0) : Vec2(0, along));
                along += level[row ? "pxWid" : "pxHei"].whole(0, 0) + gap;
            }
        }
    };
    add(root, "");
    const std::vector<Node> worlds = root["worlds"].items();
    for (const Node& world : worlds) {
        add(world, worlds.size() > 1 ? fmt::format("{:.200}/", world["identifier"].text()) : "");
    }
    if (levels_.empty()) {
        root.fail("the project has no levels");
    }
}

std::vector<std::string> Project::level_names() const {
    std::vector<std::string> names;
    names.reserve(levels_.size());
    for (const auto& [name, level] : levels_) {
        names.push_back(name);
    }
    return names;
}

std::pair<std::string, Node> Project::level(std::string_view name) const {
    if (const auto found = by_iid_.find(name); name.empty() || found != by_iid_.end()) {
        return levels_[name.empty() ? 0 : found->second];
    }
    const auto listed = [](const auto& levels) {
        std::string list;
        for (const auto& level : levels) {
            list += fmt::format("{}\"{}\"", list.empty() ? "" : ", ", level.first);
        }
        return list;
    };
    for (const bool exact : {true, false}) {
        const auto same = [&](std::string_view text) {
            return exact ? text == name : core::equal_ignoring_case(text, name);
        };
        std::vector<std::pair<std::string, Node>> matches;
        std::ranges::copy_if(levels_, std::back_inserter(matches), [&](const auto& level) {
            return same(level.first) || same(level.second["identifier"].text());
        });
        if (matches.size() == 1) {
            return matches.front();
        }
        if (!matches.empty()) {
            root.fail(fmt::format("the level \"{}\" could be any of {}", name, listed(matches)));
        }
    }
    root.fail(fmt::format("the project has no level \"{}\"; it has {}", name, listed(levels_)));
}

std::string Project::level_name(std::string_view iid) const {
    const auto found = by_iid_.find(iid);
    return found == by_iid_.end() ? "" : levels_[found->second].first;
}

Vec3 Project::world_position(const std::string& name, const Node& entry) const {
    const auto found = lined_up_.find(name);
    return {found != lined_up_.end() ? found->second
                                     : Vec2(entry["worldX"].number(0), entry["worldY"].number(0)),
            entry["worldDepth"].number(0)};
}

void Project::read_tilesets() {
    std::vector<Tileset> sets;
    std::int64_t next_id = 1;
    for (const Node& definition : root["defs"]["tilesets"].items()) {
        Sheet& sheet = sheets_[definition["uid"].whole()];
        if (definition["relPath"].text().empty()) {
            continue;
        }
        try {
            sets.push_back(read_tileset(definition));
        } catch (const Error& error) {
            sheet.failure = error;
            continue;
        }
        sheet.first_id = sets.back().first_id = static_cast<std::uint32_t>(next_id);
        next_id += sets.back().grid->area();
        if (next_id > std::numeric_limits<std::uint32_t>::max()) {
            definition.fail("the tilesets are past the limit of 2^32 tile numbers");
        }
    }
    tilesets_ = Tilesets(context.resources, std::move(sets));
}

Tileset Project::read_tileset(const Node& definition) const {
    const int side = definition["tileGridSize"].whole(1);
    Tileset set{.name = std::string(definition["identifier"].text()),
                .texture =
                    load(definition["relPath"], [&](const auto& file) { return context.texture(file, {}); }),
                .tile_size = {side, side},
                .margin = definition["padding"].whole(0, 0),
                .spacing = definition["spacing"].whole(0, 0)};
    // Tiles are numbered by the size that the picture had when the project was saved, and the last of a row
    // or column may be cut short.
    const Size size = context.resources.size(set.texture);
    const auto count = [&](const char* key, int actual) {
        const std::int64_t room =
            std::min(definition[key].whole(0, actual), limits::picture_side) - 2LL * set.margin;
        const std::int64_t step = std::int64_t{side} + set.spacing;
        return static_cast<int>(std::max<std::int64_t>(1, (room + step - 1) / step));
    };
    set.grid = {count("pxWid", size.width), count("pxHei", size.height)};
    for (const Node& entry : definition["customData"].items()) {
        set.tiles[entry["tileId"].whole(0)].properties.items = {
            {"data", {std::string(entry["data"].text())}}};
    }
    for (const Node& tag : definition["enumTags"].items()) {
        for (const Node& tile : tag["tileIds"].items()) {
            set.tiles[tile.whole(0)].tags.push_back(fmt::format("{:.200}", tag["enumValueId"].text()));
        }
    }
    return set;
}

const Tileset* Project::tileset(const Node& uid) const {
    if (!uid) {
        return nullptr;
    }
    const auto found = sheets_.find(uid.whole());
    if (found == sheets_.end()) {
        uid.fail(fmt::format("the project has no tileset with the uid {}", uid.whole()));
    }
    if (found->second.failure) {
        throw Error(*found->second.failure);
    }
    return tilesets_.tileset_of(found->second.first_id);
}

TextureId Project::texture(const Node& uid) const {
    const auto found = sheets_.find(uid.whole());
    const Tileset* set = found != sheets_.end() ? tilesets_.tileset_of(found->second.first_id) : nullptr;
    return set != nullptr ? set->texture : TextureId();
}

void Project::warn_of_failures() const {
    for (const auto& [uid, sheet] : sheets_) {
        if (sheet.failure) {
            context.warn(fmt::format("{} (the level draws nothing from it)", sheet.failure->what()));
        }
    }
}

Node Project::layer_definition(const Node& layer) const {
    return definition_in(layers_, layer, "layerDefUid");
}

Node Project::entity_definition(const Node& entity) const {
    return definition_in(entities_, entity, "defUid");
}

} // namespace diorama::internal::io::ldtk
