#include "renderers/sdl_canvas.hpp"

#include <diorama/core/angle.hpp>

#include <cmath>

namespace diorama::bench {
namespace {

/// One SDL_RenderGeometry for each run of blits that share a texture, premultiplied and tinted by vertex.
class Sdl2Gl final : public Contender {
public:
    explicit Sdl2Gl(const PeerScene& scene) : scene_(scene) {
        for (const Image& image : scene.textures) {
            textures_.push_back(canvas_.add_texture(Argb(image, Alpha::premultiplied), scene.smooth));
        }
        const auto byte = [](float value) { return static_cast<Uint8>(std::lround(value * 255)); };
        for (const Color tint : scene.tints) {
            tints_.push_back(
                {byte(tint.r * tint.a), byte(tint.g * tint.a), byte(tint.b * tint.a), byte(tint.a)});
        }
    }

    void draw() override {
        canvas_.clear(scene_.background);
        const Cell* last = nullptr;
        for (const Blit& blit : scene_.blits()) {
            const Cell& cell = scene_.cells[blit.cell];
            if (last != nullptr && (cell.texture != last->texture || cell.opaque != last->opaque)) {
                send(*last);
            }
            add_quad(cell, blit);
            last = &cell;
        }
        if (last != nullptr) {
            send(*last);
        }
        SDL_RenderFlush(canvas_.renderer());
        gl_finish_();
    }

    std::optional<Image> picture() override { return canvas_.picture(); }

private:
    void add_quad(const Cell& cell, const Blit& blit) {
        const Vec2 texels = scene_.textures[cell.texture].size().vec();
        const Rect part(cell.part);
        const Vec2 size = part.size() * scene_.zoom;
        const Vec2 center = Vec2(blit.x, blit.y) + size / 2;
        const Vec2 across = degrees(blit.degrees).direction() * blit.scale;
        const Vec2 down(-across.y, across.x);
        const auto point = [](Vec2 v) {
            return SDL_FPoint{static_cast<float>(v.x), static_cast<float>(v.y)};
        };
        for (const Vec2 corner : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
            const Vec2 offset = (corner - Vec2(0.5, 0.5)) * size;
            vertices_.push_back({point(center + across * offset.x + down * offset.y), tints_[blit.tint],
                                 point((part.min() + corner * part.size()) / texels)});
        }
    }

    void send(const Cell& cell) {
        const int quads = static_cast<int>(vertices_.size() / 4);
        for (int first = static_cast<int>(indices_.size() / 6) * 4; first < quads * 4; first += 4) {
            indices_.insert(indices_.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
        }
        SDL_Texture* texture = textures_[cell.texture];
        SDL_SetTextureBlendMode(texture, cell.opaque ? SDL_BLENDMODE_NONE : over_);
        SDL_RenderGeometry(canvas_.renderer(), texture, vertices_.data(), quads * 4, indices_.data(),
                           quads * 6);
        vertices_.clear();
    }

    const PeerScene& scene_;
    SdlCanvas canvas_{"opengl", scene_.screen};
    void (*gl_finish_)() = reinterpret_cast<void (*)()>(SDL_GL_GetProcAddress("glFinish"));
    SDL_BlendMode over_ = SDL_ComposeCustomBlendMode(
        SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ONE,
        SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    std::vector<SDL_Texture*> textures_;
    std::vector<SDL_Color> tints_;
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
};

} // namespace

void enter_sdl2_gl(Match& match, const PeerScene& scene) {
    match.enter({.renderer = "sdl2-gl", .threads = 0}, [&] { return std::make_unique<Sdl2Gl>(scene); });
}

} // namespace diorama::bench
