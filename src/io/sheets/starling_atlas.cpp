#include "io/sheets/import.hpp"
#include "io/tiled/element.hpp"

#include <algorithm>
#include <limits>

namespace diorama::internal::io {
namespace {

Region read_region(const tiled::Element& element) {
    constexpr int least = -std::numeric_limits<int>::max();
    // The width and height are those in the image, and the frame's corner is counted from the kept part's.
    Region region{{element.whole("x", 0, 0), element.whole("y", 0, 0), element.whole("width", 0),
                   element.whole("height", 0)},
                  element.flag("rotated", false) ? Turn::clockwise : Turn::none,
                  {element.whole("frameWidth", 0, 0), element.whole("frameHeight", 0, 0)}};
    if (!region.size.empty()) {
        region.trim_left = -element.whole("frameX", least, 0);
        region.trim_top = -element.whole("frameY", least, 0);
    }
    return region;
}

} // namespace

void import_starling_atlas(std::string_view text, SheetDraft& draft) {
    tiled::Element root = tiled::root_element(draft.file, "TextureAtlas");
    tiled::read_xml(text, root);
    if (root.name != "TextureAtlas") {
        root.fail("a Starling atlas starts with <TextureAtlas>");
    }
    const std::size_t page = draft.load_page(root.text("imagePath"),
                                             {root.whole("width", 0, 0), root.whole("height", 0, 0)}, true);
    // Adobe Animate gives a pivot, in pixels, only to the first of a run of numbered frames.
    std::map<std::string_view, Vec2> pivots;
    for (const tiled::Element& element : root.children) {
        if (element.name != "SubTexture") {
            draft.warn(element.place,
                       "<" + element.name + "> is not a Starling <SubTexture>, and is left out");
            continue;
        }
        const std::string_view name = element.text("name");
        draft.add({std::string(name), page, read_region(element)}, element.place);
        if (element.flag("flipX", false) || element.flag("flipY", false)) {
            draft.warn(element.place, "flipX and flipY are not Starling's, and the region is not flipped");
        }
        const std::string_view run = name.substr(0, name.find_last_not_of("0123456789") + 1);
        const bool own = !element.text("pivotX").empty() || !element.text("pivotY").empty();
        if (own) {
            pivots[run] = {element.number("pivotX", 0), element.number("pivotY", 0)};
        }
        if (const auto pivot = pivots.find(run); pivot != pivots.end() && (own || run != name)) {
            Piece& piece = draft.pieces.back();
            piece.pivot =
                Vec2(pivot->second.x / piece.region.size.width, pivot->second.y / piece.region.size.height);
        }
    }
    draft.listed = draft.pieces.size();
}

} // namespace diorama::internal::io
