#pragma once

#include <diorama/content/animation.hpp>
#include <diorama/content/sheet_sprite.hpp>
#include <diorama/io/assets.hpp>

namespace runner {

using namespace diorama;

/// The game's pictures. All that are small are in one atlas, made by `diorama pack`, where numbered names
/// such as run_0.png are a clip.
class Art {
public:
    Art(Assets& assets, std::filesystem::path folder)
        : assets_(&assets), folder_(std::move(folder)), atlas_(texture("sprites.json")) {}

    [[nodiscard]] Resources& resources() const { return assets_->resources(); }
    [[nodiscard]] TextureId atlas() const { return atlas_; }

    [[nodiscard]] TextureId texture(const char* file) const { return assets_->texture(folder_ / file); }
    [[nodiscard]] Shader shader(const char* file) const { return assets_->shader(folder_ / file); }
    [[nodiscard]] Font font(const char* file) const { return assets_->font(folder_ / file); }

    /// One picture of the atlas.
    [[nodiscard]] TextureId still(std::string_view name) const {
        return frame_named(resources(), atlas_, name);
    }

    /// The picture that a clip of the atlas shows after it has played for a time.
    [[nodiscard]] TextureId playing(std::string_view name, double seconds) const {
        const Clip& clip = sheet_of(resources(), atlas_)->clip(name);
        return clip.frames[Animation{.time = seconds}.index(clip)].texture;
    }

private:
    Assets* assets_;
    std::filesystem::path folder_;
    TextureId atlas_;
};

} // namespace runner
