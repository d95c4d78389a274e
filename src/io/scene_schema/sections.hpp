#pragma once

#include "io/scene_schema/forms.hpp"

#include <diorama/scene/component_types.hpp>

/// The objects of a scene file, and the keys of each: those of its table, and those that it reads by itself.
namespace diorama::internal::io {

struct SectionKey {
    std::string name;
    std::string help;
    Form form;
    Json initial; ///< Null when no value says what leaving it out does.
    bool required = false;
};

struct Section {
    std::string name;
    std::string help;
    std::vector<SectionKey> keys;
    Json rules = Json::object(); ///< More of its schema: which keys go together.
};

/// The top of the file.
Section file_section();

/// Those that a section_form() can name. The entity's has no components.
std::vector<Section> named_sections(const ComponentTypes& types);

/// Without `enabled`.
Section component_section(const ComponentType& table);

/// The keys that every drawable has.
Section drawable_section();

/// The key that every component has.
SectionKey enabled_key();

} // namespace diorama::internal::io
