#include "browser/placing.hpp"

#include "browser/listing.hpp"

#include <diorama/content/animation.hpp>
#include <diorama/content/sheet.hpp>
#include <diorama/content/text.hpp>
#include <diorama/io/file_kind.hpp>
#include <diorama/scene/scene_tile_map.hpp>

#include <algorithm>

namespace diorama::editor {
namespace {

/// The scene's own texture for the file where it has one, since that has its filter and its maps.
TextureId texture_for(Document& document, const std::filesystem::path& file) {
    const TextureId plain = document.assets().texture(file);
    for (const Named<TextureId>& named : document.scene().textures()) {
        if (document.assets().file(named.id) == document.assets().file(plain)) {
            return named.id;
        }
    }
    return plain;
}

template <class T>
void require(Document& document, Entity entity, std::string_view component) {
    if (document.scene().find<T>(entity) == nullptr) {
        document.add_component({&entity, 1}, component);
    }
}

void give_picture(Document& document, const std::filesystem::path& file, FileKind kind, Entity entity) {
    const TextureId texture = texture_for(document, file);
    const auto sheet = sheet_of(document.scene().resources(), texture);
    const Entities one(&entity, 1);
    require<Sprite>(document, entity, "sprite");
    // A frame or a clip of the old picture means nothing in the new one.
    document.set_json(one, {"sprite", "frame"}, "");
    if (document.draft().has(entity, {"animation", "clip"})) {
        document.remove_component(one, "animation");
    }
    document.set(entity, "sprite.texture", texture);
    if (kind == FileKind::aseprite && !sheet->clips.empty() && sheet->clips.front().frames.size() > 1) {
        require<Animation>(document, entity, "animation");
        document.set(entity, "animation.clip", sheet->clips.front().name);
    } else if (kind == FileKind::atlas && !sheet->frames.empty()) {
        show_named_frame(document, entity, sheet->frames.front().name);
    }
}

void give(Document& document, const std::filesystem::path& file, FileKind kind, Entity entity) {
    if (kind == FileKind::map) {
        // Loading it first refuses a broken map, which would otherwise go in as a marker.
        static_cast<void>(document.assets().tile_map(file));
        require<SceneTileMap>(document, entity, "tilemap");
        document.set(entity, "tilemap.file", file);
    } else if (kind == FileKind::font) {
        const Font font = document.assets().font(file);
        require<Text>(document, entity, "text");
        document.set(entity, "text.font", font);
    } else {
        give_picture(document, file, kind, entity);
    }
}

} // namespace

Entity place_entity(Document& document, std::string_view component, const Spot& place) {
    const std::string name(component.empty() ? "entity" : component);
    Entity made;
    document.step("Create " + name, [&] {
        made = document.create(name, place.parent, place.before);
        document.set_transform(made, {.position = place.position});
        if (!component.empty()) {
            document.add_component({&made, 1}, component);
        }
    });
    return made;
}

Entity place_file(Document& document, const std::filesystem::path& file, const Spot& place) {
    const FileKind kind = file_kind(file);
    if (std::error_code unknown;
        kind == FileKind::scene && std::filesystem::equivalent(file, document.path(), unknown)) {
        throw Error(file.string(), {}, "a scene cannot be a prefab of itself");
    }
    Entity made;
    document.step("Add " + file.filename().string(), [&] {
        made = kind == FileKind::scene ? document.create_prefab(file, place.parent, place.before)
                                       : document.create(file.stem().string(), place.parent, place.before);
        document.set_transform(made, {.position = place.position});
        if (kind != FileKind::scene) {
            give(document, file, kind, made);
        }
    });
    return made;
}

bool looks_like_picture(const std::filesystem::path& file) {
    const std::optional<FileKind> kind = kind_by_name(file);
    return kind == FileKind::image || kind == FileKind::aseprite || kind == FileKind::atlas;
}

void give_file(Document& document, const std::filesystem::path& file, Entity entity) {
    const FileKind kind = file_kind(file);
    if (kind == FileKind::scene) {
        place_file(document, file, {.parent = entity});
        return;
    }
    document.step("Use " + file.filename().string(), [&] {
        give(document, file, kind, entity);
        document.selection().set(entity);
    });
}

void show_named_frame(Document& document, Entity entity, const std::string& name) {
    const Field as_text{.type = FieldType::text};
    document.set_json({&entity, 1}, {"sprite", "frame"}, document.draft().spell(as_text, name));
}

} // namespace diorama::editor
