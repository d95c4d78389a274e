#pragma once

#include "document/document.hpp"

#include <optional>

/// The commands on an entity's tweens. A tween is known by its place in the entity's list.
namespace diorama::editor {

/// A component's table and one of its fields. Throws Error when "component.field" is not one.
struct Property {
    Property(const ComponentTypes& types, std::string_view name);

    const ComponentType* type;
    const Field* field;
};

/// A field's value as a key's; none for a kind that cannot be keyed. A position leaves out a z of 0.
std::optional<TweenValue> key_value(const FieldValue& value);

/// Something to start from in a field that is empty. A size or a frame is that of the entity's sprite.
FieldValue first_value(const Field& field);
FieldValue first_value(const Document& document, Entity entity, const Field& field);

/// As the file has them.
std::vector<Tween> tweens_of(const Document& document, Entity entity);

/// With none, the component goes.
void set_tweens(Document& document, Entity entity, const std::vector<Tween>& tweens);

/// Puts a key in its place in time, in the place of one that is already there. Returns that place.
std::size_t put_key(Tween& tween, const TweenKey& key);

/// Keys the value that a field has at the playhead, starting a tween for it if there is none.
void add_key(Document& document, Entity entity, std::string_view property);

/// Returns the key's new place among its tween's.
std::size_t move_key(Document& document, Entity entity, std::size_t tween, std::size_t key, double time);

/// A tween goes with its last key.
void delete_key(Document& document, Entity entity, std::size_t tween, std::size_t key);

} // namespace diorama::editor
