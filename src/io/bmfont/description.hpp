#pragma once

#include "io/tiled/element.hpp"

#include <diorama/content/bitmap_font.hpp>

#include <functional>
#include <map>

namespace diorama::internal::io::bmfont {

/// One line of the text form, or what stands for it in another: "info", "common", "page", "char" and so on.
using Record = tiled::Element;

/// What a BMFont file says, before its pages are read.
struct Description {
    struct Page {
        std::string file;
        std::string place;
    };

    BitmapFont font;           ///< With no pages; each glyph has its page's id.
    std::map<int, Page> pages; ///< By id.
    std::vector<int> channels; ///< For each glyph: 1 blue, 2 green, 4 red, 8 alpha, or more for all.
    bool packed = false;       ///< Each channel holds glyphs of its own.
    bool outlined = false; ///< A lone channel holds the outline in its lower half, the glyph in its upper.
    bool smooth = true;
    bool has_outline =
        true; ///< Without one, BMFont stores plain coverage whatever the channel is said to hold.

    /// Records of other kinds are passed over.
    void add(const Record& record);
};

/// Reads any of the four forms. Errors give `file`.
Description describe(std::string_view bytes, const std::filesystem::path& file);

/// Each form's reader fills in `record`, which has only its file, for one record after another.
using Visit = std::function<void(const Record& record)>;
void read_text(std::string_view text, Record& record, const Visit& visit);
void read_binary(std::string_view bytes, Record& record, const Visit& visit);
void read_json(std::string_view text, Record& record, const Visit& visit);
void read_xml(std::string_view text, Record& record, const Visit& visit);

/// Gives a description its pages, turned into what BitmapFont holds. `images` are by the pages' ids.
BitmapFont with_pages(Description description, const std::map<int, Image>& images);

} // namespace diorama::internal::io::bmfont
