#include "document/document.hpp"

#include "document/keys.hpp"
#include "document/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace diorama::editor {
namespace {

/// Takes off the last bits that turning and scaling leave, so that 40 is not saved as 39.99999999999999.
double tidy(double value) {
    return std::abs(value) < 1e6 ? std::round(value * 1e9) / 1e9 + 0.0 : value;
}

Vec3 tidy(Vec3 point) {
    return {tidy(point.x), tidy(point.y), tidy(point.z)};
}

/// The Transform nearest to a place, which is all of it unless that is sheared. It mirrors as `like` does.
Transform transform_of(const Affine& place, const Transform& like) {
    const Vec2 across = place.x_axis * (like.scale.x < 0 ? -1 : 1);
    const double length = std::hypot(across.x, across.y);
    if (length == 0) {
        return {tidy(place.position), like.rotation, like.scale};
    }
    const double turned = angle_of(across).degrees();
    const double old = like.rotation.degrees();
    return {tidy(place.position),
            degrees(tidy(old + std::remainder(turned - old, 360))),
            {tidy(std::copysign(length, like.scale.x)),
             tidy((across.x * place.y_axis.y - across.y * place.y_axis.x) / length)}};
}

/// The first of the file's own among the children of `parent`, from `child` on.
Entity own_from(const SceneDraft& draft, Entity parent, Entity child) {
    if (!child || draft.id(child) != 0) {
        return child;
    }
    const std::vector<Entity> children = draft.scene().children(parent);
    const auto found = std::find_if(std::ranges::find(children, child), children.end(),
                                    [&](Entity other) { return draft.id(other) != 0; });
    return found == children.end() ? Entity() : *found;
}

void require_own(const SceneDraft& draft, Entity parent) {
    if (parent && draft.id(parent) == 0) {
        throw Error("nothing can go inside a prefab's copy; open the prefab's own file to change it");
    }
}

std::string file_of_one(std::string_view name, std::string_view members = {}) {
    const std::string named = name.empty() ? "" : "\"name\": " + quoted_text(name);
    return fmt::format(R"({{"diorama": 1, "entities": [{{{}{}{}}}]}})", named,
                       named.empty() || members.empty() ? "" : ", ", members);
}

} // namespace

/// Those of the file's own that are not under another of them, in the sequence.
std::vector<Entity> Document::roots_of(Entities entities) const {
    std::vector<SceneDraft::Id> ids;
    for (const Entity entity : entities) {
        if (const SceneDraft::Id id = draft_.id(entity); id != 0) {
            ids.push_back(id);
        }
    }
    std::ranges::sort(ids);
    std::vector<Entity> roots;
    const std::function<void(Entity)> search = [&](Entity parent) {
        for (const Entity child : scene().children(parent)) {
            if (std::ranges::binary_search(ids, draft_.id(child))) {
                roots.push_back(child);
            } else if (roots.size() < ids.size()) {
                search(child);
            }
        }
    };
    search({});
    return roots;
}

void Document::insert(std::string name, std::string_view text, Entity parent, Entity before) {
    require_own(draft_, parent);
    step(std::move(name),
         [&] { selection_.set(draft_.insert(text, parent, own_from(draft_, parent, before))); });
}

Entity Document::create(std::string_view name, Entity parent, Entity before) {
    insert("Create", file_of_one(name), parent, before);
    return selection_.primary();
}

Entity Document::create_prefab(const std::filesystem::path& file, Entity parent, Entity before) {
    const std::string reference =
        "\"prefab\": " + quoted_text(std::filesystem::absolute(file).generic_string());
    insert("Create", file_of_one(file.stem().string(), reference), parent, before);
    return selection_.primary();
}

void Document::rename(Entity entity, std::string_view name) {
    step("Rename",
         [&] { set_json({&entity, entity ? 1U : 0U}, {"name"}, name.empty() ? "" : quoted_text(name)); });
}

void Document::duplicate(Entities entities) {
    const std::vector<Entity> originals = roots_of(entities);
    if (originals.empty()) {
        return;
    }
    step("Duplicate", [&] {
        // The copies of one parent's children follow the last of those.
        std::map<std::uint32_t, Entity> last;
        for (const Entity original : originals) {
            last[scene().parent(original).index] = original;
        }
        for (auto& [index, entity] : last) {
            const std::vector<Entity> siblings = scene().children(scene().parent(entity));
            const auto next = std::ranges::find(siblings, entity) + 1;
            entity = next == siblings.end() ? Entity() : own_from(draft_, scene().parent(entity), *next);
        }
        const std::vector<Entity> copies = draft_.insert(draft_.extract(originals));
        for (std::size_t i = 0; i < copies.size(); ++i) {
            const Entity parent = scene().parent(originals[i]);
            draft_.move(copies[i], parent, last[parent.index]);
        }
        selection_.set(copies);
    });
}

void Document::remove(Entities entities) {
    step("Delete", [&] { draft_.remove(roots_of(entities)); });
}

void Document::set_enabled(Entities entities, bool enabled) {
    step(enabled ? "Show" : "Hide",
         [&] { set_json(having(entities, "transform"), {"enabled"}, enabled ? "" : "false"); });
}

void Document::move(Entities entities, Entity parent, Entity before) {
    require_own(draft_, parent);
    const std::vector<Entity> moved = roots_of(entities);
    const std::optional<Affine> into = parent ? scene().world(parent).inverse() : Affine();
    std::vector<std::optional<Affine>> changes;
    for (const Entity entity : moved) {
        const Entity old = scene().parent(entity);
        changes.push_back(old == parent || !into
                              ? std::nullopt
                              : std::optional(*into * (old ? scene().world(old) : Affine())));
    }
    step("Move in the tree", [&] {
        // From the last, each ahead of the next, so that `before` may be one of them.
        Entity next = own_from(draft_, parent, before);
        for (std::size_t i = moved.size(); i-- > 0;) {
            draft_.move(moved[i], parent, next);
            next = moved[i];
            if (changes[i] && *changes[i] != Affine()) {
                keep_in_place(moved[i], *changes[i]);
            }
        }
    });
}

/// `change` takes the old parent's coordinates to the new one's. The keys of its tweens go through it too.
void Document::keep_in_place(Entity entity, const Affine& change) {
    const ComponentType& type = *scene().types().find("transform");
    Transform old;
    for (const Field& field : type.fields) {
        field.set(&old, draft_.get(entity, type, field));
    }
    const Transform now = transform_of(change * Affine(old), old);
    for (const Field& field : type.fields) {
        if (field.get(&now) != field.get(&old)) {
            draft_.set(entity, type, field, field.get(&now));
        }
    }
    std::vector<Tween> tweens = tweens_of(*this, entity);
    const bool mirrored = change.x_axis.x * change.y_axis.y < change.x_axis.y * change.y_axis.x;
    for (Tween& tween : tweens) {
        for (TweenKey& key : tween.keys) {
            const auto [x, second, z, unused] = key.value.parts;
            const double y = key.value.count > 1 ? second : x;
            if (tween.property == "transform.position") {
                const Vec3 point = tidy(change.apply({x, y, z}));
                key.value = key.value.count == 3 ? TweenValue(point) : TweenValue(point.xy());
            } else if (tween.property == "transform.rotation") {
                key.value = tidy(now.rotation.degrees() + (x - old.rotation.degrees()) * (mirrored ? -1 : 1));
            } else if (tween.property == "transform.scale" && now.scale != old.scale) {
                key.value =
                    transform_of(change * Affine({{}, old.rotation, {x, y}}), {{}, now.rotation, {x, y}})
                        .scale;
            }
        }
    }
    if (const ComponentType& list = *scene().types().find("tweens"); !tweens.empty()) {
        draft_.set(entity, list, list.fields.front(), tweens);
    }
}

std::string Document::copy(Entities entities) const {
    return draft_.extract(roots_of(entities));
}

void Document::paste(std::string_view text, Entity parent, Entity before) {
    try {
        insert("Paste", text, parent, before);
    } catch (const Error& error) {
        throw Error(fmt::format("cannot paste that: {}", error.what()));
    }
}

} // namespace diorama::editor
