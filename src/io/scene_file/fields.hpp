#pragma once

#include "io/scene_file/values.hpp"

#include <nlohmann/json.hpp>

namespace diorama::internal::io {

using ReadValue = std::function<FieldValue(const Field& field, const Json& json)>;
using WriteValue = std::function<Json(const Field& field, const FieldValue& value)>;

/// Sets the fields that `object` gives, in the table's order. `extra` are its other allowed keys.
void read_fields(const Json& object, const ComponentType& table, void* target,
                 std::span<const std::string_view> extra = {}, const ReadValue& read = read_plain);

/// Adds to `object` the fields in which `source` differs from `defaults`, which is changed to match.
void write_fields(Json& object, const ComponentType& table, const void* source, void* defaults,
                  const WriteValue& write = write_plain);

} // namespace diorama::internal::io
