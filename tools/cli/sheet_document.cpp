#include "sheet_document.hpp"

#include <diorama/content/animation.hpp>
#include <diorama/content/sheet.hpp>
#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/io/assets.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

namespace diorama::cli {
namespace {

class SheetDocument final : public Document {
public:
    SheetDocument(std::filesystem::path path, bool aseprite, std::string frame, Assets& assets)
        : path_(std::move(path)), aseprite_(aseprite), frame_(std::move(frame)), assets_(assets) {
        load({.sampler = Filter::nearest});
    }

    [[nodiscard]] std::string_view kind() const override { return aseprite_ ? "aseprite" : "atlas"; }
    [[nodiscard]] Size size() const override { return size_; }

    void step(double seconds) override { playing_.time += seconds; }
    void advance_to(double seconds, const Output& /*output*/) override { playing_.time = seconds; }

    void draw(Frame& frame) override {
        show_whole(frame, size_);
        frame.draw(Sprite{.texture = clip_.frames[playing_.index(clip_)].texture, .pivot = {0, 0}});
    }

    [[nodiscard]] std::vector<DocumentLayer> layers() const override {
        std::vector<DocumentLayer> list;
        list.reserve(file_.layers.size());
        for (const SheetLayer& layer : file_.layers) {
            list.push_back({layer.name, layer.visible});
        }
        return list;
    }

    [[nodiscard]] std::vector<NameList> lists() const override {
        std::vector<NameList> lists{{"frames"}, {"clips"}, {"regions"}};
        for (const SheetFrame& frame : sheet_->frames) {
            lists[lists[0].names.size() < file_.frames ? 0 : 2].names.push_back(frame.name);
        }
        for (const Clip& clip : sheet_->clips) {
            lists[1].names.push_back(clip.name);
        }
        lists.resize(lists[2].names.empty() ? 2 : 3);
        return lists;
    }

    void set_visible(std::string_view layer, bool visible) override {
        SheetOptions options = options_;
        options.layers.push_back({std::string(layer), visible});
        load(std::move(options));
    }

    void show_only(std::span<const std::string> layers) override {
        load({.sampler = Filter::nearest, .only_layers = {layers.begin(), layers.end()}});
    }

private:
    /// Layers are flattened as the file is read, so each choice of them reads it again.
    void load(SheetOptions options) {
        Resources& resources = assets_.resources();
        const SheetFile old = std::exchange(file_, assets_.sheet(path_, options));
        for (const TextureId page : old.texture != file_.texture ? old.pages : std::vector<TextureId>()) {
            resources.destroy(page);
        }
        options_ = std::move(options);
        sheet_ = sheet_of(resources, file_.texture);
        clip_ = chosen();
        size_ = {};
        for (const ClipFrame& frame : clip_.frames) {
            const Size size = resources.size(frame.texture);
            size_ = {std::max(size_.width, size.width), std::max(size_.height, size.height)};
        }
    }

    /// An Aseprite file's frame plays on through the others; any other picture stays.
    [[nodiscard]] Clip from_frame(std::size_t first) const {
        const std::size_t count = aseprite_ && first < file_.frames ? file_.frames : 1;
        Clip clip;
        for (std::size_t step = 0; step < count; ++step) {
            const SheetFrame& frame = sheet_->frames[count == 1 ? first : (first + step) % count];
            clip.frames.push_back({frame.texture, frame.duration});
        }
        return clip;
    }

    [[nodiscard]] Clip chosen() const {
        if (frame_.empty()) {
            return aseprite_ ? from_frame(0) : Clip{.frames = {{file_.texture}}};
        }
        const std::vector<SheetFrame>& frames = sheet_->frames;
        if (const SheetFrame* named = sheet_->find_frame(frame_)) {
            return from_frame(named - frames.data());
        }
        std::size_t index = 0;
        const char* const end = frame_.data() + frame_.size();
        const auto [stop, error] = std::from_chars(frame_.data(), end, index);
        if (stop == end && error == std::errc() && index < (aseprite_ ? file_.frames : frames.size())) {
            return from_frame(index);
        }
        if (const auto clip = std::ranges::find(sheet_->clips, frame_, &Clip::name);
            clip != sheet_->clips.end()) {
            return *clip;
        }
        throw Error(fmt::format("there is no frame, region or clip \"{}\"; it has {} frames, counted from 0, "
                                "which diorama info lists",
                                frame_, file_.frames));
    }

    std::filesystem::path path_;
    bool aseprite_;
    std::string frame_;
    Assets& assets_;
    SheetOptions options_;
    SheetFile file_;
    std::shared_ptr<const Sheet> sheet_;
    Clip clip_;
    Animation playing_;
    Size size_;
};

} // namespace

std::unique_ptr<Document> open_sheet(const std::filesystem::path& path, bool aseprite,
                                     const std::string& frame, Assets& assets) {
    return std::make_unique<SheetDocument>(path, aseprite, frame, assets);
}

} // namespace diorama::cli
