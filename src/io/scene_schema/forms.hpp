#pragma once

#include "io/json.hpp"

#include <diorama/scene/field.hpp>

#include <nlohmann/json.hpp>

#include <span>

/// How values are written in a scene file. It mirrors the readers in scene_file, and a test holds it to them.
namespace diorama::internal::io {

/// The ways to write one value, said for people and for a validator.
struct Form {
    std::string words; ///< Markdown.
    Json schema;
};

/// A word that a Form uses, and what it stands for.
struct Term {
    std::string_view word;
    std::string_view meaning;
};

std::span<const Term> terms();

/// The schemas that the forms refer to, other than those of sections.
Json shared_schemas();

/// Of a field, with its range and its words.
Form form_of(const Field& field);
Form form_of(FieldType type);

/// An object with the keys of the section of that name.
Form section_form(std::string_view name);

Form list_of(const Form& item);
Form by_name(const Form& item);
Form either(const Form& first, const Form& second);
Form or_null(Form form);

/// A built-in shader's name or a path.
Form shader_form();

/// One of these easings, in any of the spellings that parse_ease() knows.
Form ease_form(const std::vector<std::string>& words);

/// A tween's keys.
Form keys_form();

} // namespace diorama::internal::io
