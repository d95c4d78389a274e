#include "scene/table_parts.hpp"
#include "scene/tables.hpp"

#include <diorama/content/text.hpp>

namespace diorama::internal::scene {

ComponentType text_table() {
    using T = Text;
    ComponentType table = drawable<T>(ComponentType::of<T>(
        "text", "Lines of text, with the top of the first at the position.",
        {{"text", &T::text, "What it says."},
         {"font", &T::font, "A font's file, or a list of them to try in turn; the built-in font by default."},
         {"font_size", &T::font_size, "The em, in units; by default a bitmap font's own, else 16.", positive},
         {"scale", &T::scale, "Multiplies the font's size, but not the spacings or wrap_width.",
          not_negative},
         {"align", &T::align, "Which point of each line is at the position.", {"left", "center", "right"}},
         {"spacing", &T::spacing, "Units added between characters; any but 0 turns off optional ligatures."},
         {"line_spacing", &T::line_spacing, "Units added between lines."},
         {"wrap_width", &T::wrap_width, "The widest that a line may be; 0 does not wrap.", not_negative},
         {"facing", &T::facing, "Whether it stands up to face a tilted camera.", {"plane", "camera"}}}));
    table.check = [](const void* text, const Scene& /*scene*/, Entity /*entity*/) {
        static_cast<void>(static_cast<const T*>(text)->measure());
    };
    return table;
}

} // namespace diorama::internal::scene
