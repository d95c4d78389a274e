#include "scene/tables.hpp"

#include "core/text.hpp"
#include "scene/lights.hpp"
#include "scene/particles.hpp"
#include "scene/shapes.hpp"
#include "scene/table_parts.hpp"

#include <diorama/draw/material.hpp>
#include <diorama/scene/scene_tile_map.hpp>
#include <diorama/scene/still.hpp>

#include <algorithm>

namespace diorama::internal::scene {
namespace {

constexpr Words sort_words{"z", "y", "top_down", "isometric", "depth"};
// clang-format off
constexpr Words ease_words{
    "linear", "step", "smoothstep",
    "in_sine", "out_sine", "in_out_sine", "in_quad", "out_quad", "in_out_quad",
    "in_cubic", "out_cubic", "in_out_cubic", "in_quart", "out_quart", "in_out_quart",
    "in_quint", "out_quint", "in_out_quint", "in_expo", "out_expo", "in_out_expo",
    "in_circ", "out_circ", "in_out_circ", "in_back", "out_back", "in_out_back",
    "in_elastic", "out_elastic", "in_out_elastic", "in_bounce", "out_bounce", "in_out_bounce"};
// clang-format on
constexpr Words blend_words{"alpha", "additive", "multiply", "opaque"};
constexpr Words filter_words{"auto", "nearest", "linear", "mipmap"};
constexpr Words wrap_words{"clamp", "repeat", "mirror"};

/// The fields that every drawable has.
template <class T>
std::vector<Field> style_fields() {
    return ComponentType::of<T>(
               "", "",
               {{"layer", &T::layer, "The layer that it draws on.", as_layer},
                {"order", &T::order, "Higher is in front, within a layer."},
                {"color", &T::color, "Multiplies colour and alpha."},
                {"material", &T::material, "How it is shaded, and meets what is under it."},
                {"custom", &T::custom, "Four numbers that its shader reads as dio_Custom."},
                {"space", &T::space, "What its position is measured in; the layer's by default.",
                 space_words},
                {"parallax", &T::parallax, "Multiplies the layer's parallax."},
                {"lit", &T::lit,
                 "Whether light falls on it, where its layer is lit; by default, "
                 "unless it is additive, multiplies or is in view space."},
                {"masked", &T::masked, "Which side of a mask it keeps.", {"none", "inside", "outside"}},
                {"sort_offset", &T::sort_offset, "Added to its position for sorting."},
                {"sort_key", &T::sort_key, "Replaces the layer's key, with a number or with y."}})
        .fields;
}

ComponentType transform() {
    return ComponentType::of<Transform>(
        "transform", "Scales, then rotates, then moves, within the parent.",
        {{"position", &Transform::position, "Where it is; higher z is nearer."},
         {"rotation", &Transform::rotation, "Degrees, turning +x toward +y."},
         {"scale", &Transform::scale, "A negative one mirrors, about the position."}});
}

ComponentType sprite() {
    using T = Sprite;
    ComponentType table = checked<T>(ComponentType::of<T>(
        "sprite", "A textured rectangle.",
        {{"texture", &T::texture, "None draws a white rectangle."},
         {"frame", &T::frame, "The texels shown, or a region's name; all by default."},
         {"frame_origin",
          &T::frame_origin,
          "The corner of the texture that the frame's y is counted from.",
          {"top_left", "bottom_left"}},
         {"size", &T::size,
          "In world units, before the scale; the frame's by default, or 100 with no texture.", not_negative},
         {"pivot", &T::pivot, "The fraction of the size that sits at the position."},
         {"flip_x", &T::flip_x, "Mirrors the picture left to right, within its rectangle."},
         {"flip_y", &T::flip_y, "Mirrors the picture top to bottom, within its rectangle."},
         {"uv_offset", &T::uv_offset, "Slides the picture, in frames."},
         {"uv_scale", &T::uv_scale, "How many frames the rectangle spans."},
         {"tile_size", &T::tile_size, "Repeats the frame at this size, from the top-left; 0 does not.",
          not_negative},
         {"tile_spacing", &T::tile_spacing, "The gap between copies.", not_negative},
         {"slice", &T::slice, "Nine-slice borders, in texels. It beats tile_size."},
         {"slice_fill", &T::slice_fill, "How a nine-slice's edges and centre fill.", {"stretch", "tile"}},
         {"facing", &T::facing, "Whether it stands up to face a tilted camera.", {"plane", "camera"}}}));
    std::ranges::move(style_fields<T>(), std::back_inserter(table.fields));
    return table;
}

ComponentType animation() {
    using T = Animation;
    return checked<T>(with_grid<T>(ComponentType::of<T>(
        "animation", "Drives the sprite's frame, from a grid or a clip.",
        {{"frame_size", &T::frame_size, "Of one cell, in texels.", not_negative},
         {"clip", &T::clip, "A tag, or the prefix of numbered regions, in place of a grid."},
         {"duration", &T::duration, "Seconds to show every frame once; 1, or the clip's own.", positive},
         {"speed", &T::speed, "Multiplies time; a negative one runs backward."},
         {"loop", &T::loop, "What happens at the end; it loops, or does as its clip says.", loop_words},
         {"playing", &T::playing, "False holds its time."}})));
}

ComponentType tilemap() {
    using T = SceneTileMap;
    return checked<T>(drawable<T>(ComponentType::of<T>(
        "tilemap", "A tile map, with its top-left corner at the position.",
        {{"file", &T::file, "A Tiled map or an LDtk project."},
         {"level", &T::level, "The name of an LDtk level; the first by default."},
         {"layers", &T::layers, "The scene layer for each map layer that is named."},
         {"shadow_height", &T::shadow_height, "Of the tiles of shadow_layers; endless by default.",
          not_negative},
         {"shadow_layers", &T::shadow_layers, "The map's layers whose tiles cast shadows."}})));
}

ComponentType camera() {
    using T = SceneCamera;
    return checked<T>(ComponentType::of<T>(
        "camera", "Shows the world around the position.",
        {{"active", &T::active, "Whether it may draw."},
         {"priority", &T::priority, "The highest in each viewport draws; viewports stack by it."},
         {"viewport", &T::viewport, "The fraction of the view that it fills."},
         {"layers", &T::layers, "The first and last layer that it draws; all by default."},
         {"background", &T::background, "What it clears to; the view's by default."},
         {"zoom", &T::zoom, "View units to a world unit.", positive},
         {"min_zoom", &T::min_zoom, "The least zoom.", positive},
         {"max_zoom", &T::max_zoom, "The greatest zoom.", positive},
         {"target", &T::target, "The entity that it follows."},
         {"follow_sharpness", &T::follow_sharpness, "Higher catches up sooner; 0 snaps.", not_negative},
         {"dead_zone", &T::dead_zone, "A size, in world units, that the target roams freely in.",
          not_negative},
         {"look_ahead", &T::look_ahead, "Seconds of the target's velocity to lead by."},
         {"bounds", &T::bounds, "The world rectangle that what is seen stays in."},
         {"pixel_snap", &T::pixel_snap, "Keeps its shift to whole device pixels."},
         {"projection", &T::projection, "Whether height changes size.", {"orthographic", "perspective"}},
         {"fov", &T::fov, "The vertical field of view, in degrees.", {0, 180, true}},
         {"pitch", &T::pitch, "Degrees by which the top of the picture recedes."},
         {"yaw", &T::yaw, "Degrees by which the left of the picture recedes."},
         {"near", &T::near_plane, "Perspective clips what is nearer.", positive},
         {"far", &T::far_plane, "Clips what is farther: 10000 by default, or if orthographic z = ±1000.",
          positive},
         {"shake", &T::shake, "The farthest that the picture is thrown, in view units.", not_negative},
         {"shake_rotation", &T::shake_rotation, "The farthest that it is turned, in degrees.", not_negative},
         {"shake_frequency", &T::shake_frequency, "Throws a second.", {0, 1000}},
         {"shake_duration", &T::shake_duration, "Seconds to die away; 0 never does.", not_negative},
         {"shake_seed", &T::shake_seed, "Chooses one shake of many."}}));
}

ComponentType still() {
    return ComponentType::of<Still>(
        "still", "Indexes a subtree that seldom changes, so only what is seen costs time.", {});
}

ComponentType group() {
    return ComponentType::of<Group>("group", "Makes all that the subtree draws one run in the order.",
                                    {{"layer", &Group::layer, "The layer of the whole run.", as_layer},
                                     {"order", &Group::order, "The order of the whole run."},
                                     {"sort", &Group::sort, "How its members sort.", sort_words}});
}

ComponentType mask() {
    return ComponentType::of<Mask>(
        "mask", "Makes the sprite clip other drawables instead of painting.",
        {{"alpha_cutoff", &Mask::alpha_cutoff, "0 clips to the box; more, to alpha that reaches it.", {0, 1}},
         {"until", &Mask::until, "The last layer and order that it reaches; no end by default."},
         {"combine", &Mask::combine, "How it joins the mask before it.", {"replace", "union", "intersect"}}});
}

ComponentType hit_area() {
    using T = HitArea;
    return checked<T>(
        ComponentType::of<T>("hit_area", "A shape that picking uses in place of the box.",
                             {{"type", &T::type, "The kind of shape.", {"rect", "circle", "polygon"}},
                              {"size", &T::size, "Of a rect, or a circle's diameter.", not_negative},
                              {"pivot", &T::pivot, "The fraction of the size that sits at the position."},
                              {"points", &T::points, "A polygon's corners."}}));
}

ComponentType tweens() {
    return checked<Tweens>(ComponentType::of<Tweens>(
        "tweens", "Drives fields of other components by keys. It may be just its list.",
        {{"list", &Tweens::list, "Applied in order."}}));
}

/// Makes setting one field set another too. Rows are applied in order, so a later one can still differ.
void also_set(Field& both, const Field& other) {
    both.set = [first = both.set, second = other.set](void* owner, const FieldValue& value) {
        first(owner, value);
        second(owner, value);
    };
}

} // namespace

void add_style_fields(ComponentType& table, Style* (*style_of)(void*)) {
    for (Field& field : style_fields<Style>()) {
        field.get = [style_of, get = field.get](const void* owner) {
            return get(style_of(const_cast<void*>(owner)));
        };
        field.set = [style_of, set = field.set](void* owner, const FieldValue& value) {
            set(style_of(owner), value);
        };
        table.fields.push_back(std::move(field));
    }
}

std::vector<ComponentType> built_in_components() {
    // clang-format off
    return {
        transform(),
        sprite(),
        animation(),
        tilemap(),
        trail_table(),
        mesh_table(),
        shape_table(),
        particles_table(),
        text_table(),
        light_table(),
        caster_table(),
        camera(),
        group(),
        mask(),
        hit_area(),
        still(),
        tweens(),
    };
    // clang-format on
}

std::optional<MaterialId> built_in_material(std::string_view name) {
    for (std::size_t i = 0; i < blend_words.size(); ++i) {
        if (core::equal_ignoring_case(name, blend_words.begin()[i])) {
            return static_cast<Blend>(i);
        }
    }
    return std::nullopt;
}

} // namespace diorama::internal::scene

namespace diorama {

using namespace internal;

using namespace scene;

const ComponentType& view_table() {
    static const ComponentType table = ComponentType::of<View>(
        "view", "The design size, and how it is shown at any output size.",
        {{"size", &View::size, "In view units; the output's by default.", not_negative},
         {"scale",
          &View::scale,
          "How the design size meets the output.",
          {"fit", "expand", "crop", "fixed_width", "fixed_height", "none"}},
         {"integer", &View::integer, "Rounds the scale down to a whole number, at least 1; crop rounds up."},
         {"pixel_art", &View::pixel_art, "Draws on the grid of view units, then enlarges."},
         {"background", &View::background, "Fills the view."},
         {"bars", &View::bars, "Fills the bars."},
         {"y_up", &View::y_up, "Makes world +y point up."}});
    return table;
}

const ComponentType& layer_table() {
    static const ComponentType table = ComponentType::of<Layer>(
        "layer", "The settings of one layer.",
        {{"visible", &Layer::visible, "Whether it is drawn."},
         {"space", &Layer::space, "What positions on it are measured in.", space_words},
         {"lit", &Layer::lit, "Whether light falls on it; by default, in world space below 500."},
         {"parallax", &Layer::parallax, "0 stays with the camera, 1 with the world."},
         {"parallax_origin", &Layer::parallax_origin, "Where the camera is when parallax shifts nothing."},
         {"sort", &Layer::sort, "What is in front, among draws of one order.", sort_words}});
    return table;
}

const ComponentType& sampler_table() {
    static const ComponentType table = [] {
        ComponentType type = ComponentType::of<Sampler>(
            "texture", "A picture, and how it is read.",
            {{"filter", &Sampler::min_filter,
              "Sets both filters; auto is nearest under pixel_art, else linear.", filter_words},
             {"min_filter", &Sampler::min_filter, "Where a pixel covers more than a texel.", filter_words},
             {"mag_filter", &Sampler::mag_filter, "Where a texel covers more than a pixel.", filter_words},
             {"wrap", &Sampler::wrap_x, "Sets both wraps, which apply within the sprite's frame.",
              wrap_words},
             {"wrap_x", &Sampler::wrap_x, "What shows where u leaves 0 to 1.", wrap_words},
             {"wrap_y", &Sampler::wrap_y, "What shows where v leaves 0 to 1.", wrap_words}});
        also_set(type.fields[0], *type.find("mag_filter"));
        also_set(type.fields[3], *type.find("wrap_y"));
        return type;
    }();
    return table;
}

const ComponentType& material_table() {
    static const ComponentType table = ComponentType::of<Material>(
        "material", "How a draw is shaded, and meets what is under it.",
        {{"blend", &Material::blend, "How its pixels meet those under them.", blend_words},
         {"alpha_cutoff",
          &Material::alpha_cutoff,
          "The opaque blend drops pixels of less alpha, after the shader.",
          {0, 1}}});
    return table;
}

const ComponentType& effect_table() {
    static const ComponentType table = ComponentType::of<Effect>(
        "effect", "Shaders run over a layer.",
        {{"scope", &Effect::scope, "Whether what is under the layer is taken in.", {"below", "layer"}}});
    return table;
}

const ComponentType& tween_table() {
    static const ComponentType table = ComponentType::of<Tween>(
        "tween", "Drives one field by keys.",
        {{"property", &Tween::property, "A component and its field, such as sprite.color."},
         {"ease", &Tween::ease, "How the value goes from key to key.", ease_words},
         {"loop", &Tween::loop, "What happens after the last key.", loop_words}});
    return table;
}

} // namespace diorama
