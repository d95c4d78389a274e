#include "renderers/sdl_canvas.hpp"

namespace diorama::bench {
namespace {

/// Each cell is a texture of its own for each tint, tinted and enlarged beforehand: SDL's vector blitter
/// takes neither a colour nor a scale.
class Sdl2 : public Contender {
public:
    explicit Sdl2(const PeerScene& scene) : scene_(scene) {
        for (const Color tint : scene.tints) {
            for (const Cell& cell : scene.cells) {
                const Argb texels(scene.textures[cell.texture].crop(cell.part), Alpha::straight, tint,
                                  scene.zoom);
                SDL_Texture* texture = canvas_.add_texture(texels, scene.smooth);
                SDL_SetTextureBlendMode(texture, cell.opaque && tint.a == 1 ? SDL_BLENDMODE_NONE
                                                                            : SDL_BLENDMODE_BLEND);
                sources_.push_back({texture, texels.size});
            }
        }
    }

    void draw() override {
        canvas_.clear(scene_.background);
        queue_blits();
        SDL_RenderFlush(renderer());
    }

    std::optional<Image> picture() override { return canvas_.picture(); }

protected:
    [[nodiscard]] SDL_Renderer* renderer() const { return canvas_.renderer(); }

    void queue_blits() {
        for (const Blit& blit : scene_.blits()) {
            const Source& source = sources_[blit.tint * scene_.cells.size() + blit.cell];
            if (!scene_.smooth) {
                const SDL_Rect place{static_cast<int>(blit.x), static_cast<int>(blit.y), source.size.width,
                                     source.size.height};
                SDL_RenderCopy(renderer(), source.texture, nullptr, &place);
                continue;
            }
            const auto width = static_cast<float>(source.size.width);
            const auto height = static_cast<float>(source.size.height);
            const float inset = (1 - blit.scale) / 2;
            const SDL_FRect place{blit.x + width * inset, blit.y + height * inset, width * blit.scale,
                                  height * blit.scale};
            SDL_RenderCopyExF(renderer(), source.texture, nullptr, &place, blit.degrees, nullptr,
                              SDL_FLIP_NONE);
        }
    }

private:
    struct Source {
        SDL_Texture* texture;
        Size size;
    };

    const PeerScene& scene_;
    SdlCanvas canvas_{"software", scene_.screen};
    std::vector<Source> sources_;
};

/// The queue has to be emptied sometime: that is done off the clock, and clipped to one pixel to be quick.
class Sdl2Queue final : public Sdl2 {
public:
    explicit Sdl2Queue(const PeerScene& scene) : Sdl2(scene) {
        const SDL_Rect pixel{0, 0, 1, 1};
        SDL_RenderSetClipRect(renderer(), &pixel);
    }

    void draw() override { queue_blits(); }
    void rest() override { SDL_RenderFlush(renderer()); }
    std::optional<Image> picture() override { return std::nullopt; }
};

} // namespace

void enter_sdl2(Match& match, const PeerScene& scene) {
    match.enter({"sdl2"}, [&] { return std::make_unique<Sdl2>(scene); });
}

void enter_sdl2_queue(Match& match, const PeerScene& scene) {
    match.enter({"sdl2"}, [&] { return std::make_unique<Sdl2Queue>(scene); });
}

} // namespace diorama::bench
