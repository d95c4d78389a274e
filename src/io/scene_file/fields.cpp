#include "io/scene_file/fields.hpp"

#include "core/place.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace diorama::internal::io {

void read_fields(const Json& object, const ComponentType& table, void* target,
                 std::span<const std::string_view> extra, const ReadValue& read) {
    check_keys(object, &table, extra);
    for (const Field& field : table.fields) {
        if (const Json* json = member(object, field.name)) {
            const FieldValue value = core::at(field.name, [&] {
                return field.optional && json->is_null() ? FieldValue() : read(field, *json);
            });
            field.check(value);
            field.set(target, value);
        }
    }
}

void write_fields(Json& object, const ComponentType& table, const void* source, void* defaults,
                  const WriteValue& write) {
    for (const Field& field : table.fields) {
        FieldValue value = field.get(source);
        field.check(value);
        if (value == field.get(defaults)) {
            continue;
        }
        // A float's 0.1 is a long number as a double. The short one will do if the field cannot tell.
        const double* number = std::get_if<double>(&value);
        if (number != nullptr && field.type == FieldType::number && std::abs(*number) < 1e30) {
            const double brief = shortest(static_cast<float>(*number));
            field.set(defaults, brief);
            value = field.get(defaults) == value ? brief : *number;
        }
        field.set(defaults, value);
        object[field.name] =
            value.index() == 0 ? Json() : core::at(field.name, [&] { return write(field, value); });
    }
}

} // namespace diorama::internal::io
