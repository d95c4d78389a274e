#pragma once

#include "io/json.hpp"

#include <diorama/scene/component_types.hpp>

#include <functional>
#include <span>

/// How the scene file spells the values that need nothing else to make sense. Readers throw Error.
namespace diorama::internal::io {

/// Throws the Error that says what `json` should have been.
[[noreturn]] void expected(std::string_view what, const Json& json);

/// The value of a key in an object, or null.
const Json* member(const Json& object, std::string_view key);

/// Requires an object whose keys are all among `extra` and the fields of `table`, which may be null.
void check_keys(const Json& object, const ComponentType* table, std::span<const std::string_view> extra);

/// Calls `read` for each item of a list, or each member of an object, and adds the place to any Error.
void for_each_item(const Json& list, const std::function<void(const Json&)>& read);
void for_each_member(const Json& object, const std::function<void(const std::string&, const Json&)>& read);

/// Calls `read` if the object has the key, and adds the key to the place of any Error.
void if_member(const Json& object, std::string_view key, const std::function<void(const Json&)>& read);

bool read_boolean(const Json& json);
const std::string& read_text(const Json& json);

Color read_color(const Json& json);

/// In hex where that is exact.
Json write_color(Color color);

/// A whole number, which may be written as 16.0.
int read_integer(const Json& json, int least = std::numeric_limits<int>::min(),
                 int most = std::numeric_limits<int>::max());

/// Any kind of field that does not refer to a layer, file, texture, material or entity, and is not tweens.
FieldValue read_plain(const Field& field, const Json& json);
Json write_plain(const Field& field, const FieldValue& value);

std::vector<TweenKey> read_keys(const Json& json);
Json write_keys(const std::vector<TweenKey>& keys, FieldType type);

/// The double that is written with the fewest digits and becomes the same float.
double shortest(float value);

} // namespace diorama::internal::io
