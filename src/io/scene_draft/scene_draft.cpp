#include "io/scene_draft/draft.hpp"

#include "io/scene_draft/restyle.hpp"
#include "io/scene_file/layout.hpp"

#include <diorama/core/error.hpp>
#include <diorama/io/scene_file.hpp>
#include <diorama/scene/any_component.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>
#include <unordered_set>

namespace diorama {

using namespace internal;

using namespace io;
namespace fs = std::filesystem;

namespace {

/// Hands out names that nothing else has, by numbering them: "tree", "tree 2", "tree 3".
class Namer {
public:
    void reserve(const std::string& name) { taken_.insert(name); }

    std::string take(const std::string& wanted) {
        const std::size_t space = wanted.find_last_not_of("0123456789");
        const bool numbered = space != std::string::npos && space + 1 < wanted.size() && wanted[space] == ' ';
        const std::string stem = numbered ? wanted.substr(0, space) : wanted;
        std::string name = wanted;
        while (!taken_.insert(name).second) {
            name = fmt::format("{} {}", stem, 2 + tried_[stem]++);
        }
        return name;
    }

private:
    std::unordered_set<std::string> taken_;
    std::map<std::string, int> tried_;
};

using Names = std::set<std::pair<Mention, std::string>>;

VisitMention noting(Names& names) {
    return [&names](Mention kind, const std::string& text) { names.emplace(kind, text); };
}

std::string text_at(const Json& object, std::string_view key) {
    const Json* value = find_member(object, key);
    return value != nullptr && value->is_string() ? value->get<std::string>() : "";
}

void respell_in(Json& root, const ComponentTypes& types, Mention kind,
                const std::map<std::string, std::string>& names) {
    visit_file(root, types, [&](Mention found, std::string& text) {
        if (const auto name = found == kind ? names.find(text) : names.end(); name != names.end()) {
            text = name->second;
        }
    });
}

/// Numbers the names that are taken: those at the top, and below them those that something refers to.
void number_names(Json& root, Draft& draft) {
    const ComponentTypes& types = draft.stage.scene().types();
    Namer namer;
    draft.outline.walk(0, [&](Id id) { namer.reserve(text_at(draft.outline.json(id), "name")); });
    Names mentioned;
    Json settings = draft.outline.json(0);
    visit_file(settings, types, noting(mentioned));
    visit_file(root, types, noting(mentioned));
    for (const Id id : draft.stage.linked()) {
        Json entity = draft.outline.json(id);
        visit_entity(entity, types, noting(mentioned));
    }
    std::map<std::string, std::string> renamed;
    const std::function<void(Json&, bool)> number = [&](Json& list, bool top) {
        for (Json& entity : list) {
            const std::string name = text_at(entity, "name");
            if (!name.empty() && (top || mentioned.contains({Mention::entity, name}))) {
                entity["name"] = renamed[name] = namer.take(name);
            }
            if (Json* children = find_member(entity, "children")) {
                number(*children, false);
            }
        }
    };
    number(root["entities"], true);
    respell_in(root, types, Mention::entity, renamed);
}

/// The file that one of the `textures` is of, however it is spelt.
fs::path file_of(const Json& entry, const fs::path& folder) {
    return (folder / (entry.is_string() ? entry.get<std::string>() : text_at(entry, "file")))
        .lexically_normal();
}

/// Gives another key to each of the textures whose key means another file here.
void number_textures(Json& root, Draft& draft) {
    const Json* own = find_member(draft.outline.json(0), "textures");
    Json* textures = find_member(root, "textures");
    if (own == nullptr || textures == nullptr || !textures->is_object()) {
        return;
    }
    const fs::path folder = draft.path.parent_path();
    std::map<std::string, std::string> renamed;
    Json result = Json::object();
    for (const auto& [key, entry] : textures->get_ref<Json::object_t&>()) {
        std::string name = key;
        const auto clashes = [&, &mine = entry, &first = key] {
            const Json* other = find_member(*own, name);
            return (other != nullptr && file_of(*other, folder) != file_of(mine, folder)) ||
                   (name != first && textures->contains(name));
        };
        for (int number = 2; clashes(); ++number) {
            name = fmt::format("{}_{}", key, number);
        }
        result[renamed[key] = name] = entry;
    }
    *textures = std::move(result);
    respell_in(root, draft.stage.scene().types(), Mention::texture, renamed);
}

/// Adds the textures, materials and layers that the draft has no such key or name for.
void merge_settings(const Json& root, Draft& draft) {
    const auto section = [&](const char* key, Json empty) -> Json& {
        Json& settings = draft.change(0);
        if (const Json* old = find_member(settings, key); old == nullptr || old->type() != empty.type()) {
            put_member(settings, key, std::move(empty), file_keys);
        }
        return settings[key];
    };
    for (const char* key : {"textures", "materials"}) {
        const Json entries = root.value(key, Json());
        for (auto entry = entries.begin(); entries.is_object() && entry != entries.end(); ++entry) {
            const Json* own = find_member(draft.outline.json(0), key);
            if (own == nullptr || !own->contains(entry.key())) {
                section(key, Json::object())[entry.key()] = *entry;
            }
        }
    }
    for (const Json& layer : root.value("layers", Json())) {
        const std::string name = text_at(layer, "name");
        if (!name.empty() && !draft.stage.scene().layers().find(name)) {
            section("layers", Json::array()).push_back(layer);
        }
    }
}

/// The layers, textures and materials of `settings` that are in `used`, or that those use in turn.
void copy_used(const Json& settings, Names used, const Layers& layers, Json& root) {
    for (const auto& [kind, name] : used) {
        const std::optional<std::int32_t> index = kind == Mention::layer ? layers.find(name) : std::nullopt;
        if (index && !Layers().find(name)) {
            root["layers"].push_back({{"name", name}, {"index", *index}});
        }
    }
    for (const auto& [key, kind] :
         {std::pair("materials", Mention::material), {"textures", Mention::texture}}) {
        Json entries = settings.value(key, Json());
        for (auto entry = entries.begin(); entries.is_object() && entry != entries.end(); ++entry) {
            if (used.contains({kind, entry.key()})) {
                root[key][entry.key()] = *entry;
                visit_shading(*entry, noting(used));
            }
        }
    }
}

} // namespace

Draft::Draft(const fs::path& file, Assets& loader, const ComponentTypes& types)
    : path(real_folder(file) / file.filename()), assets(loader), stage(outline, path, assets, types),
      entity_keys{"name", "enabled", "prefab"} {
    for (const auto& type : stage.scene().types().all()) {
        entity_keys.emplace_back(type->name);
    }
    entity_keys.insert(entity_keys.end(), {"data", "children"});
}

Id Draft::id(Entity entity) const {
    const Id found = stage.id(entity);
    if (found == 0) {
        throw Error("the entity is not one of the file's own");
    }
    return found;
}

void Draft::place(Id id, const Position& to) {
    outline.place(id, to);
    stage.placed(id);
}

Json& Draft::change(Id id) {
    stage.changed(id);
    return outline.change(id);
}

SceneDraft::SceneDraft(std::string text, const fs::path& path, Assets& assets, const ComponentTypes& types)
    : draft_(std::make_unique<Draft>(path, assets, types)) {
    Json root = parse_outline(text, path);
    for (const Id id :
         draft_->outline.take_over(std::move(root), std::make_shared<std::string>(std::move(text)))) {
        draft_->outline.place(id, {0});
    }
    draft_->outline.take_journal();
    reload();
}

SceneDraft::~SceneDraft() = default;
SceneDraft::SceneDraft(SceneDraft&&) noexcept = default;
SceneDraft& SceneDraft::operator=(SceneDraft&&) noexcept = default;

Scene& SceneDraft::scene() {
    return draft_->stage.scene();
}

const Scene& SceneDraft::scene() const {
    return draft_->stage.scene();
}

std::string SceneDraft::text(const fs::path& path) const {
    return deferred_text(path)();
}

std::function<std::string()> SceneDraft::deferred_text(const fs::path& path) const {
    return [snapshot = draft_->outline.snapshot(), model = draft_->outline.model(), types = scene().types(),
            from = draft_->path.parent_path(), to = real_folder(path)] {
        Json root = snapshot.join("entities");
        if (from != to) {
            rebase(root, types, from, to);
        }
        return restyle(root, parse_scene_json(*model, {}), *model);
    };
}

std::size_t SceneDraft::count_comments(std::string_view text) {
    return io::count_comments(text);
}

std::vector<SceneDraft::Problem> SceneDraft::problems() const {
    return draft_->stage.problems();
}

std::span<const SceneDraft::Problem> SceneDraft::problems(Entity entity) const {
    return draft_->stage.problems(entity);
}

Id SceneDraft::id(Entity entity) const {
    return draft_->stage.id(entity);
}

Entity SceneDraft::entity(Id id) const {
    return draft_->stage.entity(id);
}

Entity SceneDraft::owner(Entity entity) const {
    while (scene().contains(entity) && id(entity) == 0) {
        entity = scene().parent(entity);
    }
    return scene().contains(entity) ? entity : Entity();
}

std::uint64_t SceneDraft::tree_revision() const {
    return draft_->stage.tree_revision();
}

std::vector<Entity> SceneDraft::insert(std::string_view text, Entity parent, Entity before) {
    const Position to{draft_->id_or_top(parent), draft_->id_or_top(before)};
    Json root = parse_outline(text, {});
    settle();
    rebase(root, scene().types(), draft_->path.parent_path(), draft_->path.parent_path());
    number_names(root, *draft_);
    number_textures(root, *draft_);
    std::vector<Id> ids;
    for (Json& object : root["entities"]) {
        draft_->place(ids.emplace_back(draft_->outline.adopt(std::move(object))), to);
    }
    merge_settings(root, *draft_);
    settle();
    std::vector<Entity> made(ids.size());
    std::ranges::transform(ids, made.begin(), [&](Id id) { return entity(id); });
    return made;
}

std::string SceneDraft::extract(std::span<const Entity> entities) const {
    Json list = Json::array();
    Names used;
    for (const Entity entity : entities) {
        list.push_back(draft_->outline.snapshot(draft_->id(entity)).join("children"));
        visit_entity(list.back(), scene().types(), noting(used));
    }
    Json root = {{"diorama", scene_format}};
    copy_used(draft_->outline.json(0), std::move(used), scene().layers(), root);
    root["entities"] = std::move(list);
    rebase(root, scene().types(), draft_->path.parent_path(), {});
    return lay_out(root);
}

void SceneDraft::remove(std::span<const Entity> entities) {
    std::vector<Id> ids(entities.size());
    std::ranges::transform(entities, ids.begin(), [&](Entity entity) { return draft_->id(entity); });
    settle();
    for (const Id id : ids) {
        if (entity(id)) {
            draft_->place(id, {});
        }
    }
    for (const Id id : draft_->stage.linked()) {
        for (const auto& type : scene().types().all()) {
            const void* component = find_component(scene(), entity(id), *type);
            for (const Field& field :
                 component != nullptr ? std::span(type->fields) : std::span<const Field>()) {
                const FieldValue value =
                    field.type == FieldType::entity ? field.get(component) : FieldValue();
                if (const auto* other = std::get_if<Entity>(&value);
                    other != nullptr && *other && !scene().contains(*other)) {
                    set_json(entity(id), {type->name, field.name}, {});
                }
            }
        }
    }
}

void SceneDraft::move(Entity entity, Entity parent, Entity before) {
    draft_->place(draft_->id(entity), {draft_->id_or_top(parent), draft_->id_or_top(before)});
}

void SceneDraft::settle() {
    draft_->references.reset();
    draft_->stage.settle();
}

bool SceneDraft::edited() const {
    return draft_->outline.edited();
}

SceneDraft::Edit SceneDraft::take_edit() {
    std::vector<Patch> patches = draft_->outline.take_journal();
    return patches.empty() ? nullptr : std::make_shared<std::vector<Patch>>(std::move(patches));
}

SceneDraft::Edit SceneDraft::undo(const Edit& edit) {
    if (edited()) {
        throw Error("there are changes since that edit, which must be taken and undone first");
    }
    for (const Patch& patch : (edit ? std::span(*edit) : std::span<const Patch>()) | std::views::reverse) {
        draft_->outline.apply(patch);
        if (patch.position) {
            draft_->stage.placed(patch.id);
        } else {
            draft_->stage.changed(patch.id);
        }
    }
    settle();
    return take_edit();
}

void SceneDraft::replace(std::string text, const fs::path& path) {
    Json root = parse_outline(text, path);
    if (const fs::path from = real_folder(path); from != draft_->path.parent_path()) {
        rebase(root, scene().types(), from, draft_->path.parent_path());
    }
    while (!draft_->outline[0].children.empty()) {
        draft_->place(draft_->outline[0].children.back(), {});
    }
    draft_->change(0);
    for (const Id id :
         draft_->outline.take_over(std::move(root), std::make_shared<std::string>(std::move(text)))) {
        draft_->place(id, {0});
    }
}

void SceneDraft::rewind() {
    draft_->stage.rewind();
}

void SceneDraft::refresh() {
    draft_->references.reset();
    draft_->stage.refresh();
}

void SceneDraft::reload() {
    draft_->references.reset();
    draft_->stage.reload();
}

bool SceneDraft::outdated() const {
    return draft_->stage.outdated();
}

} // namespace diorama
