#pragma once

#include "panels/rows.hpp"

namespace diorama::editor {

/// The entities that Details is showing.
struct Subjects {
    explicit Subjects(const Selection& selection);

    Entity primary;
    /// Those that are compared with it: all of a small selection, and a spread of a large one.
    std::vector<Entity> sample;
};

/// The row, or rows, of one field. What is done there is done to the whole selection.
void draw_field(Edits& edits, const Subjects& subjects, const ComponentType& type, const Field& field);

} // namespace diorama::editor
