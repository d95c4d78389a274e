#pragma once

#include "panels/rows.hpp"

namespace diorama::editor {

/// The nine presets for the selected sprites' pivots, and an entry in pixels or as a fraction, for Details.
class PivotRows {
public:
    void draw(Document& document);

private:
    void draw_presets(Edits& edits, const Sprite& sprite) const;
    void draw_entry(Edits& edits, const Sprite& sprite);

    /// `value` is a fraction, or with `in_pixels` is measured in each sprite's own texels.
    void set(Edits& edits, Vec2 value, bool in_pixels) const;

    bool in_pixels_ = true;
    bool keep_in_place_ = true;
};

} // namespace diorama::editor
