#pragma once

#include <diorama/core/checked_pointer.hpp>
#include <diorama/core/transform.hpp>
#include <diorama/draw/group.hpp>
#include <diorama/draw/hit_area.hpp>
#include <diorama/draw/mask.hpp>
#include <diorama/draw/mesh.hpp>
#include <diorama/draw/sprite.hpp>
#include <diorama/draw/viewport.hpp>

#include <cstdint>
#include <span>

namespace diorama {

class CasterSet;
class Resources;
class SpriteChunk;
class TileGrid;
struct Caster;
struct Effect;
struct EffectPass;
struct Light;
struct Ribbon;
struct Shape;

namespace internal::draw {
struct FrameData;
}

/// The description of one picture, which any Renderer can draw. Keep one and clear() it for each picture:
/// it then allocates nothing. Each call copies what it is given, and throws Error at once when that is wrong.
/// Build and clear it on the thread that owns its Resources; any thread may render it in between.
class Frame {
public:
    explicit Frame(const Resources& resources, const Output& output = {}, const View& view = {});
    ~Frame();
    Frame(Frame&&) noexcept;
    Frame& operator=(Frame&&) noexcept;

    /// Forgets the draws, lights, casters, effects and targets. The settings below stay.
    void clear();

    [[nodiscard]] const Output& output() const;
    void set_output(const Output& output);

    [[nodiscard]] const View& view() const;
    void set_view(const View& view);

    [[nodiscard]] const Layers& layers() const;
    [[nodiscard]] Layers& layers();

    /// With no camera, the world from (0, 0) to the design size is centred in the view.
    [[nodiscard]] std::span<const Camera> cameras() const;
    void set_cameras(std::span<const Camera> cameras);
    void set_camera(const Camera& camera) { set_cameras({&camera, 1}); }

    /// The light that every lit pixel gets. White, as at the start, leaves the picture as it is.
    [[nodiscard]] Color ambient() const;
    void set_ambient(Color ambient);

    /// Seconds, which shaders read as dio_Time.
    [[nodiscard]] double time() const;
    void set_time(double seconds);

    /// The conversions of the main camera: the one that draws the bottom viewport.
    [[nodiscard]] Viewport viewport() const;

    /// The conversions of the camera that is seen at a screen point; the main one's outside them all.
    [[nodiscard]] Viewport viewport_at(Vec2 screen_point) const;

    /// Whether something within `bounds` and drawn in this style might be seen through any camera.
    [[nodiscard]] bool visible(const Rect& bounds, const Style& style = {}) const;

    void draw(const Sprite& sprite);
    void draw(const Sprite& sprite, const Affine& parent);
    void draw(std::span<const Sprite> sprites);

    /// Many copies of a few sprites: the fastest way to draw what moves. It is fastest of all when the
    /// kinds differ in no Style field but colour, and the instances are unturned, unscaled and at one height.
    void draw(std::span<const Sprite> kinds, std::span<const Instance> instances);

    /// Lets that call share a very long span between threads of the frame's own. 1 at first; 0 is one a core.
    void set_threads(int threads);
    [[nodiscard]] int threads() const;

    /// The frame shares a retained thing as it is now, so it may be changed or destroyed afterward.
    void draw(const SpriteChunk& chunk, const Affine& place = {});
    void draw(const TileGrid& grid, const Affine& place = {}, const Style& style = {.layer = layer::terrain});
    void draw(const Mesh& mesh, const Affine& place = {}, const Style& style = {});

    /// Triangles that differ from frame to frame. They sort as one thing, at `place`.
    void draw_triangles(const Triangles& triangles, const Affine& place = {}, const Style& style = {});

    /// These two are antialiased.
    void draw_shape(const Shape& shape, const Affine& place = {});
    void draw_ribbon(const Ribbon& ribbon, const Affine& place = {});

    void draw_rect(const Rect& rect, const Style& style = {});

    /// A line with square ends at its two points, `width` units across.
    void draw_line(Vec2 from, Vec2 to, double width = 1, const Style& style = {});

    /// A border just inside the rectangle.
    void draw_rect_outline(const Rect& rect, double width = 1, const Style& style = {});

    /// A closed line centred on the polygon's edges, with mitred corners that are cut off when very sharp.
    void draw_polygon_outline(std::span<const Vec2> points, double width = 1, const Style& style = {});

    /// Draws up to the matching end_group() are the group's members. Groups nest.
    void begin_group(const Group& group, Vec3 position = {});
    void end_group();

    /// Adds a sprite that paints nothing and clips other draws.
    void add_mask(const Sprite& sprite, const Mask& mask = {}, const Affine& parent = {});

    /// A light at `place`, facing its +x. It reaches the lit draws, whenever they were added.
    void add_light(const Light& light, const Affine& place);

    /// Something that blocks lights and paints nothing. A set is retained, as a chunk is.
    void add_caster(const Caster& caster, const Affine& place);
    void add_caster(const CasterSet& casters, const Affine& place = {});

    /// Runs an effect on a layer, after lighting, in place of any that the layer was given before.
    void set_effect(std::int32_t layer, const Effect& effect);

    /// Runs a pass over the finished picture, bars and screen space included, after those given before.
    void add_post(const EffectPass& pass);

    /// A frame of the texture's size, which is drawn before this one and stands in for the texture's own
    /// texels throughout it. It starts with these layers and this time, and lasts until clear().
    Frame& add_target(TextureId texture, const View& view = {});

    /// Makes a texture, throughout this frame, a camera's picture of this frame's world, at one unit of the
    /// camera's view to a texel.
    void add_camera_target(TextureId texture, const Camera& camera);

    /// Draws from here on are reported by pick() under this number. 0, as at the start, is never reported.
    void set_tag(std::uint64_t tag);

    /// Adds a shape that paints nothing, and that pick() reports as if it had been drawn.
    void add_hit_area(const HitArea& area, const Affine& place = {}, const Style& style = {});

private:
    friend struct internal::draw::FrameData;
    detail::CheckedUnique<internal::draw::FrameData> data_;
};

} // namespace diorama
