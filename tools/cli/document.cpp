#include "document.hpp"

#include "font_document.hpp"
#include "map_document.hpp"
#include "scene_document.hpp"
#include "sheet_document.hpp"

#include <diorama/core/limits.hpp>
#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/io/assets.hpp>
#include <diorama/io/file_kind.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace diorama::cli {
namespace {

class ImageDocument final : public Document {
public:
    ImageDocument(const std::filesystem::path& path, Assets& assets)
        : texture_(assets.texture(path, Filter::nearest)), size_(assets.resources().size(texture_)) {}

    [[nodiscard]] std::string_view kind() const override { return "image"; }
    [[nodiscard]] Size size() const override { return size_; }

    void draw(Frame& frame) override {
        show_whole(frame, size_);
        frame.draw(Sprite{.texture = texture_, .pivot = {0, 0}});
    }

    void set_visible(std::string_view layer, bool /*visible*/) override {
        throw Error(fmt::format("an image has no layers, and so no \"{}\"", layer));
    }

    void show_only(std::span<const std::string> layers) override {
        for (const std::string& layer : layers) {
            set_visible(layer, true);
        }
    }

private:
    TextureId texture_;
    Size size_;
};

} // namespace

void show_whole(Frame& frame, Size size) {
    frame.set_view({.size = size.vec(), .bars = colors::transparent});
    frame.set_cameras({});
}

Size natural_size(Vec2 size) {
    if (!(size.x <= limits::output_side && size.y <= limits::output_side)) {
        throw Error(fmt::format("its picture of {} x {} pixels is past the limit of {} pixels a side, or {} "
                                "with --region",
                                size.x, size.y, limits::picture_side, limits::output_side));
    }
    const auto whole = [](double side) { return static_cast<int>(std::lround(std::max(1.0, side))); };
    return {whole(size.x), whole(size.y)};
}

std::unique_ptr<Document> open_document(const std::filesystem::path& path, Assets& assets,
                                        const Selection& selection) {
    return on_behalf_of(path, [&]() -> std::unique_ptr<Document> {
        const FileKind kind = file_kind(path);
        if (kind != FileKind::map && !selection.level.empty()) {
            throw Error(
                fmt::format("only an LDtk project has levels, so there is no \"{}\"", selection.level));
        }
        if (kind != FileKind::aseprite && kind != FileKind::atlas && !selection.frame.empty()) {
            throw Error(fmt::format("only an Aseprite file or an atlas has frames, so there is no \"{}\"",
                                    selection.frame));
        }
        switch (kind) {
        case FileKind::aseprite:
        case FileKind::atlas:
            return open_sheet(path, kind == FileKind::aseprite, selection.frame, assets);
        case FileKind::image:
            return std::make_unique<ImageDocument>(path, assets);
        case FileKind::map:
            return open_map(path, selection.level, assets);
        case FileKind::font:
            return open_font(path, assets);
        case FileKind::scene:
            break;
        }
        return open_scene(path, assets);
    });
}

} // namespace diorama::cli
