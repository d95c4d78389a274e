#include "io/ldtk/node.hpp"
#include "io/sheets/import.hpp"
#include "io/sheets/sheet_tags.hpp"
#include "io/tiled/element.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <utility>

/// TexturePacker's hash, array and multi-pack forms, and Aseprite's sheets, which add to them.
namespace diorama::internal::io {
namespace {

namespace fs = std::filesystem;
using ldtk::Document;
using ldtk::Node;

constexpr int most_packs = 4096;

Size read_size(const Node& node) {
    return node ? Size{node["w"].whole(0), node["h"].whole(0)} : Size();
}

PixelRect read_rect(const Node& node) {
    return {node["x"].whole(), node["y"].whole(), node["w"].whole(0), node["h"].whole(0)};
}

Vec2 read_point(const Node& node) {
    return {node["x"].number(), node["y"].number()};
}

/// Aseprite counts its inner padding, which is the same on every side, as part of a frame.
PixelRect without_padding(const PixelRect& frame, Size kept) {
    const int extra = frame.width - kept.width;
    const bool padded = !kept.empty() && extra > 0 && extra % 2 == 0 && frame.height - kept.height == extra;
    return padded && frame.fits({limits::picture_side, limits::picture_side})
               ? PixelRect{frame.x + extra / 2, frame.y + extra / 2, kept.width, kept.height}
               : frame;
}

Region read_region(const Node& node) {
    Region region{read_rect(node["frame"])};
    const Node kept = node["spriteSourceSize"];
    region.stored = without_padding(region.stored, {kept["w"].whole(0, 0), kept["h"].whole(0, 0)});
    // As in Phaser and PixiJS, a frame that says that it is not trimmed is the whole picture.
    if (node["trimmed"].flag(true) && node["sourceSize"]) {
        region.size = read_size(node["sourceSize"]);
        region.trim_left = kept["x"].whole(-limits::picture_side, 0);
        region.trim_top = kept["y"].whole(-limits::picture_side, 0);
    }
    // For a cell of its grid, Aseprite gives the place on the canvas, which is no trim.
    if (region.size.empty() || (node["duration"] && region.size == region.stored.size())) {
        region = {region.stored, Turn::none, region.stored.size()};
    }
    // The frame has the upright picture's width and height, however it lies.
    if (node["rotated"].flag(false)) {
        region.turn = Turn::clockwise;
        std::swap(region.stored.width, region.stored.height);
    }
    return region;
}

Piece read_frame(const Node& node, std::string name, std::size_t page) {
    Piece piece{std::move(name), page, read_region(node)};
    if (const double milliseconds = node["duration"].number(0); milliseconds > 0) {
        piece.duration = milliseconds / 1000;
    }
    if (const Node pivot = node["anchor"] ? node["anchor"] : node["pivot"]) {
        piece.pivot = read_point(pivot);
    }
    if (const Node sides = node["borders"]) {
        piece.slice = {sides["left"].whole(), sides["top"].whole(), sides["right"].whole(),
                       sides["bottom"].whole()};
    } else if (const Node center = node["scale9Borders"]) {
        piece.slice = borders_around(read_rect(center), piece.region.size);
    }
    return piece;
}

ClipDirection read_direction(const Node& node) {
    constexpr std::array words{"forward", "reverse", "pingpong", "pingpong_reverse"};
    const auto* const found = std::ranges::find_if(words, [&](auto word) { return !node || node.is(word); });
    if (found == words.end()) {
        node.fail("it must be forward, reverse, pingpong or pingpong_reverse");
    }
    return static_cast<ClipDirection>(found - words.begin());
}

class JsonReader {
public:
    JsonReader(const SheetContext& context, SheetDraft& draft) : context_(context), draft_(draft) {}

    void read(std::string_view text) {
        const fs::path first = draft_.file;
        files_ = {first.lexically_normal()};
        const Document document(text, first);
        read_pack(document);
        draft_.listed = draft_.pieces.size();
        read_aseprite_notes(document);
        for (std::size_t next = 1; next < files_.size(); ++next) {
            const fs::path file = files_[next];
            std::string bytes;
            try {
                bytes = context_.read(file);
            } catch (const Error& error) {
                throw Error(first.string(), "meta.related_multi_packs", error.what());
            }
            draft_.file = file;
            read_pack(Document(bytes, file));
        }
        draft_.file = first;
        add_animations();
    }

private:
    void read_pack(const Document& document) {
        const Node root = document.root();
        const Node meta = root["meta"];
        if (!root["frames"] && !root["textures"].items().empty()) {
            for (const Json& page : document.json().at("textures")) {
                read_page(document, page, Node(document, page));
            }
        } else {
            read_page(document, document.json(), meta);
        }
        if (const Node animations = root["animations"]) {
            static_cast<void>(animations[""]); // Refuses what is not an object.
            for (const auto& [name, list] : document.json().at("animations").items()) {
                std::vector<std::string>& frames = animations_[name];
                // Each pack lists either the whole of an animation, or its own part.
                std::vector<std::string> own;
                for (const Node& item : Node(document, list).items()) {
                    own.emplace_back(item.text());
                }
                if (own != frames) {
                    frames.insert(frames.end(), own.begin(), own.end());
                }
            }
        }
        for (const Node& related : meta["related_multi_packs"].items()) {
            const fs::path file = context_.find(draft_.file.parent_path(), related.text()).lexically_normal();
            if (std::ranges::count(files_, file) == 0) {
                files_.push_back(file);
            }
            if (std::ssize(files_) > most_packs) {
                related.fail(fmt::format("the atlas is past the limit of {} packs", most_packs));
            }
        }
    }

    /// `holder` has the frames, and `about` the image.
    void read_page(const Document& document, const Json& holder, const Node& about) {
        const Node frames = Node(document, holder)["frames"];
        if (!frames || !holder.at("frames").is_structured()) {
            frames.fail("an atlas needs a list or an object of frames");
        }
        const bool alone = &holder == &document.json() || document.json().at("textures").size() == 1;
        const std::size_t page = draft_.load_page(about["image"].text(), read_size(about["size"]), alone);
        const Json& all = holder.at("frames");
        bool polygons = false;
        for (auto item = all.begin(); item != all.end(); ++item) {
            const Node node(document, *item);
            std::string name = all.is_object() ? item.key() : std::string(node["filename"].text());
            draft_.add(read_frame(node, std::move(name), page), "frames");
            polygons = polygons || static_cast<bool>(node["triangles"]);
        }
        if (polygons) {
            draft_.warn("frames", "polygon outlines are not used, so a region may show its neighbours");
        }
    }

    void read_aseprite_notes(const Document& document) {
        const Node meta = document.root()["meta"];
        std::vector<Tag> tags;
        for (const Node& tag : meta["frameTags"].items()) {
            const Json& json = document.json().at("meta").at("frameTags").at(tags.size());
            tags.push_back({std::string(tag["name"].text()), static_cast<std::size_t>(tag["from"].whole(0)),
                            static_cast<std::size_t>(tag["to"].whole(0)), read_direction(tag["direction"]),
                            read_repeat(tag["repeat"], json)});
        }
        draft_.add_tags(tags_in_sheet(tags, draft_));
        draft_.numbered = tags.empty();
        std::vector<KeyedSlice> slices;
        for (const Node& node : meta["slices"].items()) {
            KeyedSlice& slice = slices.emplace_back(KeyedSlice{std::string(node["name"].text())});
            for (const Node& key : node["keys"].items()) {
                slice.keys.push_back({static_cast<std::size_t>(key["frame"].whole(0)),
                                      read_rect(key["bounds"]),
                                      key["center"] ? std::optional(read_rect(key["center"])) : std::nullopt,
                                      key["pivot"] ? std::optional(read_point(key["pivot"])) : std::nullopt});
            }
        }
        draft_.add_slices(std::move(slices));
    }

    /// Aseprite writes this number as a string.
    static int read_repeat(const Node& repeat, const Json& tag) {
        if (!repeat || !tag.at("repeat").is_string()) {
            return repeat.whole(0, 0);
        }
        const double count = tiled::parse_number(repeat.text()).value_or(-1);
        if (count < 0 || count > 65535) {
            repeat.fail("it must be a number from 0 to 65535");
        }
        return static_cast<int>(count);
    }

    void add_animations() {
        for (const auto& [name, frames] : animations_) {
            PieceRun run{name};
            for (const std::string& frame : frames) {
                if (const std::optional<std::size_t> index = draft_.find(frame)) {
                    run.pieces.push_back(*index);
                } else {
                    draft_.warn(
                        "animations",
                        fmt::format(R"("{:.200}" goes without "{:.200}", which is no frame)", name, frame));
                }
            }
            if (!run.pieces.empty()) {
                draft_.add(std::move(run));
            }
        }
    }

    const SheetContext& context_;
    SheetDraft& draft_;
    std::vector<fs::path> files_; ///< Packs name each other, so each is read once.
    std::map<std::string, std::vector<std::string>> animations_;
};

} // namespace

bool is_json_atlas(std::string_view text, const fs::path& path) {
    // A scene or a map can be large, so it is parsed here only when it has an atlas's words.
    const auto mentions = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
    if (!mentions("\"frames\"") || !(mentions("\"meta\"") || mentions("\"w\""))) {
        return false;
    }
    const Json json = parse_json(text, path.string(), 2 * limits::nesting);
    return !json.contains("diorama") &&
           (json.contains("frames") || (json.contains("textures") && json.at("textures").is_array()));
}

void import_json_atlas(std::string_view text, const SheetContext& context, SheetDraft& draft) {
    JsonReader(context, draft).read(text);
}

} // namespace diorama::internal::io
