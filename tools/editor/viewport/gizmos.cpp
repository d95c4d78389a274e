#include "viewport/gizmos.hpp"

#include <diorama/content/particles.hpp>
#include <diorama/draw/caster.hpp>
#include <diorama/draw/light.hpp>
#include <diorama/scene/draw_through.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::editor {
namespace {

constexpr ImU32 x_color = IM_COL32(240, 96, 96, 255);
constexpr ImU32 y_color = IM_COL32(120, 210, 100, 255);
constexpr ImU32 z_color = IM_COL32(98, 160, 245, 255);
constexpr ImU32 selection_color = IM_COL32(255, 170, 60, 255);
constexpr ImU32 camera_color = IM_COL32(215, 220, 235, 255);
constexpr ImU32 light_color = IM_COL32(255, 225, 130, 255);
constexpr ImU32 caster_color = IM_COL32(180, 140, 255, 255);
constexpr ImU32 mask_color = IM_COL32(90, 220, 220, 255);
constexpr ImU32 hit_color = IM_COL32(120, 230, 140, 255);
constexpr ImU32 shade_color = IM_COL32(20, 22, 26, 190);
constexpr double icon_radius = 10;

/// More outlines than this would be a blur, and a slow one.
constexpr int most_outlines = 500;

ImU32 faded(ImU32 color, ImU32 alpha) {
    return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

std::vector<Vec2> ellipse(const Rect& box, double from = 0, double to = 360) {
    constexpr int sides = 48;
    std::vector<Vec2> points;
    for (int i = 0; i <= sides; ++i) {
        points.push_back(box.center() + degrees(from + (to - from) * i / sides).direction() * box.size() / 2);
    }
    return points;
}

std::vector<Vec2> area_outline(bool round, Vec2 size, Vec2 pivot) {
    const Rect box(-pivot * size, size);
    const Quad corners = corners_of(box);
    return round ? ellipse(box) : std::vector<Vec2>(corners.begin(), corners.end());
}

std::vector<Vec2> outline_of(const Scene& /*scene*/, Entity /*entity*/, const HitArea& area) {
    return area.type == HitAreaType::polygon
               ? area.points
               : area_outline(area.type == HitAreaType::circle, area.size, area.pivot);
}

std::vector<Vec2> outline_of(const Scene& scene, Entity entity, const Caster& caster) {
    if (caster.type == CasterType::polygon) {
        return caster.points;
    }
    const auto* sprite = scene.find<Sprite>(entity);
    const bool fitted = sprite != nullptr && (!caster.size || caster.type == CasterType::sprite);
    return area_outline(caster.type == CasterType::circle,
                        fitted ? drawn_size(*sprite, scene.resources())
                               : caster.size.value_or(Vec2(100, 100)),
                        caster.pivot.value_or(fitted ? sprite->pivot : Vec2(0.5, 0.5)));
}

std::vector<Vec2> outline_of(const Scene& scene, Entity entity, const Mask& /*mask*/) {
    const auto* sprite = scene.find<Sprite>(entity);
    return sprite != nullptr ? area_outline(false, drawn_size(*sprite, scene.resources()), sprite->pivot)
                             : std::vector<Vec2>();
}

template <class T>
void draw_outlines(Sketch& sketch, Document& document, const Sight& sight, ImU32 color) {
    Scene& scene = document.scene();
    int left = most_outlines;
    scene.each<const T>([&](Entity entity, const T& component) {
        const bool selected = document.selection().primary() == entity;
        if (left > 0 || selected) {
            const Projector projector = sight.projector(entity);
            const Affine world = scene.world(entity);
            left -= sketch.shows(projector.to_screen(world.position).value_or(Vec2(-1e9, 0))) ? 1 : 0;
            sketch.loop(projector, world, outline_of(scene, entity, component),
                        faded(color, selected ? 255 : 130));
        }
    });
}

template <class T>
void add_outlines_at(Scene& scene, const Sight& sight, Vec2 pixel, std::vector<Entity>& found) {
    scene.each<const T>([&](Entity entity, const T& component) {
        const Affine world = scene.world(entity);
        const auto point = sight.projector(entity).to_plane(pixel, world.position.z);
        const auto to_local = world.inverse();
        if (point && to_local &&
            contains(outline_of(scene, entity, component), to_local->apply(*point).xy())) {
            found.push_back(entity);
        }
    });
}

void draw_reach(Sketch& sketch, const Projector& projector, const Affine& world, const Light& light) {
    const Vec2 aim = world.x_axis == Vec2() ? Vec2(1, 0) : world.x_axis / length(world.x_axis);
    const Affine place(aim, {-aim.y, aim.x}, world.position);
    if (light.type == LightType::directional) {
        const Vec2 pixel = Vec2(1, 1) * projector.units_per_pixel(world.position) * sketch.scale();
        for (const double aside : {-14.0, 0.0, 14.0}) {
            sketch.line(projector, place.apply(Vec2(16, aside) * pixel),
                        place.apply(Vec2(110, aside) * pixel), light_color);
        }
        return;
    }
    const double half = light.type == LightType::spot ? light.cone.degrees() / 2 : 180;
    for (const double radius : {light.radius, light.radius * light.inner}) {
        std::vector<Vec2> points = ellipse({-radius, -radius, 2 * radius, 2 * radius}, -half, half);
        if (half < 180) {
            points.emplace_back();
        }
        sketch.loop(projector, place, points, faded(light_color, radius == light.radius ? 220 : 110));
    }
}

void draw_lights(Sketch& sketch, Document& document, const Sight& sight) {
    int left = most_outlines;
    document.scene().each<const Light>([&](Entity entity, const Light& light) {
        const Affine world = document.scene().world(entity);
        if (left > 0 && document.selection().contains(entity)) {
            draw_reach(sketch, sight.projector(entity), world, light);
        }
        if (const auto centre = sight.origin(entity); centre && sketch.shows(*centre) && left-- > 0) {
            sketch.disc(*centre, icon_radius, shade_color);
            sketch.disc(*centre, 3.5, light_color);
            for (int angle = 0; angle < 360; angle += 45) {
                const Vec2 ray = degrees(angle).direction() * sketch.scale();
                sketch.line(*centre + ray * 5.5, *centre + ray * 8, light_color);
            }
        }
    });
}

void draw_emitters(Sketch& sketch, Scene& scene, const Sight& sight) {
    scene.each<const Particles>([&](Entity entity, const Particles& /*particles*/) {
        if (const auto centre = sight.origin(entity)) {
            sketch.disc(*centre, icon_radius, shade_color);
            for (const Vec2 dot : {Vec2(-4, 2), Vec2(0, -4), Vec2(4, 1), Vec2(0, 5)}) {
                sketch.disc(*centre + dot * sketch.scale(), 1.7, mask_color);
            }
        }
    });
}

void draw_cameras(Sketch& sketch, Document& document, const Sight& sight, const Output& game) {
    Scene& scene = document.scene();
    bool any_active = false;
    scene.each<const SceneCamera>([&](Entity entity, const SceneCamera& settings) {
        any_active = any_active || settings.active;
        const bool selected = document.selection().contains(entity);
        const Camera camera = camera_of(scene, entity);
        sketch.loop(sight.world(), {}, game_outline(scene, game, camera),
                    selected ? selection_color : faded(camera_color, settings.active ? 170 : 70));
        if (selected) {
            sketch.loop(sight.world(), {},
                        corners_of({camera.position - settings.dead_zone / 2, settings.dead_zone}),
                        hit_color);
            sketch.loop(sight.world(), {}, corners_of(settings.bounds.value_or(Rect())), z_color);
        }
        if (const auto centre = sight.origin(entity); centre && sketch.shows(*centre)) {
            const auto at = [&](double x, double y) { return *centre + Vec2(x, y) * sketch.scale(); };
            sketch.disc(*centre, icon_radius, shade_color);
            sketch.fill({at(-6, -4), Vec2(8, 8) * sketch.scale()}, camera_color);
            sketch.fill_triangle(at(1, 0), at(7, -4), at(7, 4), camera_color);
        }
    });
    if (!any_active) {
        sketch.loop(sight.world(), {}, game_outline(scene, game, {}), faded(camera_color, 170));
    }
}

ImU32 color_of(Grip grip) {
    switch (grip) {
    case Grip::move_x:
    case Grip::scale_x:
        return x_color;
    case Grip::move_y:
    case Grip::scale_y:
        return y_color;
    case Grip::move_z:
    case Grip::turn:
        return z_color;
    case Grip::radius:
        return light_color;
    default:
        return selection_color;
    }
}

void draw_knob(Sketch& sketch, const Handles& handles, const Handles::Knob& knob, ImU32 color) {
    const double unit = sketch.scale();
    const Vec2 out = (knob.point - handles.centre) / handles.reach * unit;
    const auto square = [&](double half) {
        return Rect(knob.point - Vec2(half, half) * unit, Vec2(half, half) * 2 * unit);
    };
    // Each part lies on a dark one, to be seen over art of its own colour.
    if (knob.stalk) {
        sketch.line(handles.centre + out * 9, knob.point - out * 4, shade_color, 4);
        sketch.line(handles.centre + out * 9, knob.point - out * 4, color, 2);
    }
    if (knob.grip == Grip::pivot) {
        sketch.ring(knob.point, 7, shade_color, 4);
        sketch.ring(knob.point, 7, color, 2);
        sketch.disc(knob.point, 2, color);
    } else if (knob.grip == Grip::radius) {
        sketch.disc(knob.point, 5.5, shade_color);
        sketch.disc(knob.point, 4, color);
    } else if (knob.grip == Grip::move) {
        sketch.loop(corners_of(square(6)), shade_color, 4);
        sketch.loop(corners_of(square(6)), color, 2);
    } else if (knob.grip <= Grip::move_z) {
        const Vec2 aside = Vec2(-out.y, out.x) * 5.5;
        sketch.fill_triangle(knob.point + out * 9, knob.point - out * 9 + aside * 1.3,
                             knob.point - out * 9 - aside * 1.3, shade_color);
        sketch.fill_triangle(knob.point + out * 6, knob.point - out * 8 + aside, knob.point - out * 8 - aside,
                             color);
    } else {
        sketch.fill(square(6), shade_color);
        sketch.fill(square(5), color);
    }
}

} // namespace

void draw_grid(Sketch& sketch, const Projector& projector, Vec2 centre, double step) {
    constexpr int strong = 4;
    const double pixel = projector.units_per_pixel(centre);
    while (step < pixel * sketch.scale() * (projector.perspective() ? 28 : 12)) {
        step *= 2;
    }
    const double reach = length(sketch.size()) * pixel * (projector.perspective() ? 0.8 : 0.5);
    const auto count = static_cast<int>(reach / step) + 1;
    const Vec2 middle(std::round(centre.x / step), std::round(centre.y / step));
    for (int i = -count; i <= count; ++i) {
        for (const Vec2 across : {Vec2(1, 0), Vec2(0, 1)}) {
            const double number = dot(middle, across) + i;
            const ImU32 color = number == 0
                                    ? faded(across.x == 0 ? x_color : y_color, 110)
                                    : IM_COL32(150, 158, 175, std::fmod(number, strong) == 0 ? 48 : 22);
            const Vec2 point = (middle + across * i) * step;
            const Vec2 half = Vec2(across.y, across.x) * (count * step);
            sketch.line(projector, point - half, point + half, color);
        }
    }
}

Quad game_outline(const Scene& scene, const Output& game, const std::optional<Camera>& camera) {
    const Viewport viewport(game, scene.view(), camera);
    Quad quad = corners_of(Rect(viewport.pixels()));
    const Vec2 middle = (quad[0] + quad[2]) / 2;
    for (Vec2& corner : quad) {
        // A corner above the horizon is drawn in until it meets the ground.
        std::optional<Vec2> point = viewport.screen_to_world(corner);
        for (int tries = 0; !point && tries < 32; ++tries) {
            corner = middle + (corner - middle) * 0.8;
            point = viewport.screen_to_world(corner);
        }
        corner = point.value_or(camera.value_or(Camera{}).position);
    }
    return quad;
}

void draw_gizmos(Sketch& sketch, Document& document, const Sight& sight, const Output& game) {
    draw_outlines<Caster>(sketch, document, sight, caster_color);
    draw_outlines<Mask>(sketch, document, sight, mask_color);
    draw_outlines<HitArea>(sketch, document, sight, hit_color);
    draw_cameras(sketch, document, sight, game);
    draw_emitters(sketch, document.scene(), sight);
    draw_lights(sketch, document, sight);
}

std::vector<Entity> icons_at(Scene& scene, const Sight& sight, Vec2 pixel, double scale) {
    std::vector<Entity> found;
    const auto test = [&](Entity entity, const auto& /*component*/) {
        if (const auto centre = sight.origin(entity);
            centre && length(*centre - pixel) <= icon_radius * scale) {
            found.push_back(entity);
        }
    };
    scene.each<const Light>(test);
    scene.each<const Particles>(test);
    scene.each<const SceneCamera>(test);
    return found;
}

std::vector<Entity> outlines_at(Scene& scene, const Sight& sight, Vec2 pixel) {
    std::vector<Entity> found;
    add_outlines_at<Mask>(scene, sight, pixel, found);
    add_outlines_at<Caster>(scene, sight, pixel, found);
    return found;
}

void draw_selection(Sketch& sketch, const Document& document, const Sight& sight) {
    std::vector<std::pair<Quad, bool>> outlines;
    int left = most_outlines;
    const bool few = std::ranges::all_of(document.selection().entities(), [&](Entity root) {
        return sight.each_shown(root, [&](Entity entity, const Affine& world) {
            if (const auto quad = sight.outline(entity, world)) {
                outlines.emplace_back(*quad, entity == root);
            } else if (const auto point = sight.origin(entity); point && entity == root) {
                const Vec2 half = Vec2(3, 3) * sketch.scale();
                outlines.emplace_back(corners_of({*point - half, half * 2}), true);
            }
            return --left > 0;
        });
    });
    if (few) {
        for (const auto& [quad, chosen] : outlines) {
            sketch.loop(quad, faded(selection_color, chosen ? 255 : 130));
        }
    } else if (const auto bounds = sight.bounds(document.selection().entities())) {
        sketch.loop(sight.world(), {}, corners_of(*bounds), selection_color);
    }
}

void draw_handles(Sketch& sketch, const Handles& handles, Grip lit) {
    const auto color = [&](Grip grip) { return grip == lit ? IM_COL32_WHITE : color_of(grip); };
    if (!handles.ring.empty()) {
        sketch.loop(handles.ring, shade_color, 4);
        sketch.loop(handles.ring, color(Grip::turn), 2);
        sketch.disc(handles.centre, 2.5, color(Grip::turn));
    }
    for (const Handles::Knob& knob : handles.knobs) {
        if (sketch.shows(knob.point)) {
            draw_knob(sketch, handles, knob, color(knob.grip));
        }
    }
}

} // namespace diorama::editor
