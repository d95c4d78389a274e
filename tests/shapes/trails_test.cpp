#include "coverage.hpp"
#include "io/scene_fixture.hpp"
#include "support/allocations.hpp"
#include "support/primaries.hpp"

#include <diorama/content/trail.hpp>
#include <diorama/draw/shape.hpp>
#include <diorama/render/pick.hpp>
#include <diorama/scene/scene_mesh.hpp>

#include <numbers>

namespace diorama::test {
namespace {

Image four_colours() {
    Image image({2, 2});
    std::ranges::copy(std::array{red, green, blue, white}, image.pixels().begin());
    return image;
}

class Ribbons : public PictureTest {
protected:
    /// A depth layer under perspective shows z = 0 as it is, but by way of triangles.
    Image picture(std::span<const RibbonPoint> points, TextureId texture = {}, bool deep = false) {
        Frame frame(resources, {.size = {64, 48}});
        frame.layers()[layer::entities].sort = Sort::depth;
        frame.set_camera(
            {.position = {32, 24}, .projection = deep ? Projection::perspective : Projection::orthographic});
        frame.draw_ribbon({points, texture});
        return render(frame);
    }
};
DIORAMA_ON_EVERY_BACKEND(Ribbons);

TEST_P(Ribbons, CoverTheirTrueAreaDownToAHair) {
    for (const double width : {12.0, 0.3}) {
        const std::array<RibbonPoint, 3> taper{{{{6, 8}, width}, {{26, 23}, width / 2}, {{46, 38}, 0}}};
        EXPECT_NEAR(painted_area(picture(taper)), 25 * width, width / 4);
        std::vector<RibbonPoint> arc;
        for (int angle = 0; angle <= 180; angle += 6) {
            arc.push_back({Vec2(32, 10) + degrees(angle).direction() * 24, width});
        }
        const double area = std::numbers::pi * 24 * width;
        EXPECT_NEAR(painted_area(picture(arc)), area, area / 100);
    }
}

TEST_P(Ribbons, TurnAnyCornerWithNoGapSpikeOrDarkerPatch) {
    const Vec2 corner(40, 20);
    for (const int turn : {20, 90, -135, 172, 180}) {
        for (const int steps : {1, 9}) {
            const Vec2 in(1, 0);
            const Vec2 out = degrees(turn).direction();
            std::vector<RibbonPoint> points;
            for (int i = -steps; i <= steps; ++i) {
                points.push_back({corner + (i < 0 ? in * 30 : out * 18) * i / steps, 12, half_white});
            }
            const auto inside = [&](Vec2 pixel) {
                const Vec2 p = pixel - corner;
                const auto along = [&](Vec2 leg, double reach) {
                    return dot(p, leg) >= 0 && dot(p, leg) < reach && std::abs(cross(p, leg)) < 6;
                };
                return along(-in, 30) || along(out, 18) || length(p) < 6;
            };
            const Image drawn = picture(points);
            EXPECT_EQ(highest_alpha(drawn), 128) << turn;
            // Two edges that cross inside a pixel add up there.
            EXPECT_TRUE(same_picture(drawn, sampled(drawn.size(), inside, 0.5),
                                     {within(sampling_error).levels, turn == 20 ? 0 : 0.003}))
                << turn << " in " << steps;
        }
    }
}

TEST_P(Ribbons, BlendColourWithStraightAlphaAndKeepTheEarlierPartInFront) {
    const std::array<RibbonPoint, 2> fade{{{{0.5, 10}, 8, {1, 0, 0, 1}}, {{60.5, 10}, 8, {0, 0, 1, 0}}}};
    EXPECT_TRUE(same_pixel(picture(fade)(12, 10), {204, 0, 51, 204}, within(1)));
    const std::array<RibbonPoint, 5> loop{{{{4, 20}, 6, {1, 0, 0}},
                                           {{50, 20}, 6, {1, 0, 0}},
                                           {{50, 40}, 6, {0, 0, 1}},
                                           {{30, 40}, 6, {0, 0, 1}},
                                           {{30, 4}, 6, {0, 0, 1}}}};
    const Image crossed = picture(loop);
    EXPECT_EQ(crossed(30, 20), red);
    EXPECT_EQ(crossed(30, 10), blue);
}

TEST_P(Ribbons, ShowATextureAsASpriteOfTheSamePlaceDoes) {
    for (const Sampler sampler : {Sampler(Filter::nearest, Wrap::mirror), Sampler(Filter::linear),
                                  Sampler(Filter::linear, Filter::linear, Wrap::repeat, Wrap::clamp)}) {
        const TextureId texture = resources.add_texture(four_colours(), sampler);
        Frame frame(resources, {.size = {64, 48}});
        frame.draw({.texture = texture, .position = {32, 24}, .size = Vec2(48, 16), .uv_scale = {3, 1}});
        const Image sprite = render(frame);
        const std::array<RibbonPoint, 3> points{
            {{{8, 24}, 16, {}, 0}, {{24, 24}, 16, {}, 1}, {{56, 24}, 16, {}, 3}}};
        EXPECT_TRUE(same_picture(picture(points, texture), sprite, within(1)));
        // A sliver's far corner is a sixteenth of a pixel past the centre that its uv is for.
        EXPECT_TRUE(same_picture(picture(points, texture, true), sprite, within(2)));
    }
}

TEST_P(Ribbons, ShowATextureThatTheFrameDraws) {
    const TextureId texture = resources.add_texture(four_colours());
    Frame frame(resources, {.size = {8, 8}});
    frame.add_target(texture).draw({.color = {0, 0, 1}});
    const std::array<RibbonPoint, 2> points{{{{0, 4}, 8, {}, 0}, {{8, 4}, 8, {}, 1}}};
    frame.draw_ribbon({points, texture});
    EXPECT_TRUE(same_picture(render(frame), Image({8, 8}, blue), within()));
}

TEST_P(Ribbons, AreTheSameInADepthLayer) {
    const std::array<RibbonPoint, 4> points{{{{5, 5}, 2, {1, 0, 0}},
                                             {{50, 12}, 14, {1, 1, 0}},
                                             {{20, 30}, 9, {0, 1, 1}},
                                             {{60, 40}, 0, {0, 0, 1}}}};
    EXPECT_TRUE(same_picture(picture(points, {}, true), picture(points), within(2)));
}

class Trails : public PictureTest {
protected:
    /// An entity that goes from (10, 20) to the right at 100 units a second, for a second.
    Trail& add_runner(Trail trail) {
        runner = scene.create("runner");
        scene.add<Tweens>(
            runner, {{{.property = "transform.position", .keys = {{0, Vec2(10, 20)}, {1, Vec2(110, 20)}}}}});
        return scene.add(runner, std::move(trail));
    }

    Image picture(double blend = 1) {
        Frame frame(resources, {.size = {128, 40}});
        scene.draw(frame, blend);
        return render(frame);
    }

    Image picture_at(double time) {
        scene.advance_to(time);
        return picture();
    }

    Scene scene{resources};
    Entity runner;
};
DIORAMA_ON_EVERY_BACKEND(Trails);

TEST_P(Trails, TakeWidthAndColourFromEachPlacesAge) {
    add_runner({.start_color = {1, 0, 0}, .end_color = {0, 0, 1, 0}});
    const Image drawn = picture_at(0.805);
    // The head is at 90.5 and the tail 50 behind it, so this column is two fifths of the way.
    EXPECT_TRUE(same_pixel(drawn(70, 20), {153, 0, 102, 153}, within(1)));
    EXPECT_NEAR(painted_area(drawn.crop({70, 0, 1, 40})), 12 * 0.6, 0.05);
    EXPECT_EQ(drawn(91, 20).a, 0);
    EXPECT_EQ(drawn(39, 20).a, 0);
}

TEST_P(Trails, StartWhereTheEntityDoesAndShrinkSmoothlyBetweenPoints) {
    add_runner({.min_distance = 17, .start_width = 10, .end_width = 10, .end_color = {}});
    for (int i = 0; i < 44; ++i) {
        const double time = i * 0.037;
        const double length = 100 * std::max(0.0, std::min(time, 1.0) - std::max(time - 0.5, 0.0));
        EXPECT_NEAR(painted_area(picture_at(time)), 10 * length, 0.1) << time;
    }
}

TEST_P(Trails, AreDrawnBetweenStepsAsTheirEntityIs) {
    add_runner({.start_width = 10, .end_width = 10, .end_color = {}});
    for (int i = 0; i < 8; ++i) {
        scene.step(0.1);
    }
    const Image drawn = picture(0.5);
    EXPECT_NEAR(painted_area(drawn), 500, 0.1);
    EXPECT_EQ(drawn(35, 20).a, 255);
    EXPECT_EQ(drawn(84, 20).a, 255);
}

TEST_P(Trails, FadeInPlaceWhenNotEmittingAndLeaveAGap) {
    Trail& trail = add_runner({.time = 5, .start_width = 10, .end_width = 10, .end_color = {}});
    scene.advance_to(0.3);
    trail.emitting = false;
    EXPECT_NEAR(painted_area(picture_at(0.6)), 300, 0.1);
    trail.emitting = true;
    const Image drawn = picture_at(1);
    // The new strip starts at the next step.
    EXPECT_NEAR(painted_area(drawn), 300 + 1000 * (0.4 - 1.0 / 60), 0.1);
    EXPECT_EQ(drawn(55, 20).a, 0);
    EXPECT_EQ(painted_area(picture_at(1e7)), 0);
}

TEST_P(Trails, SetOffAtFullWidthAfterARestAndAreClearedByATeleport) {
    const Entity parent = scene.create();
    scene.transform(parent).position = {10, 20};
    scene.add<Trail>(scene.create({}, parent), {.time = 1, .start_width = 10, .end_color = {}});
    for (int i = 0; i < 32; ++i) {
        scene.transform(parent).position.x += i < 30 ? 0 : 20;
        scene.step(0.1);
    }
    EXPECT_NEAR(painted_area(picture()), 40 * 9, 0.5);
    scene.transform(parent).position.x = 100;
    scene.teleport(parent);
    scene.step(0.1);
    EXPECT_EQ(painted_area(picture()), 0);
}

TEST_P(Trails, StretchTheirTextureFromHeadToTail) {
    add_runner({.start_width = 10,
                .end_width = 10,
                .end_color = {},
                .texture = resources.add_texture(four_colours(), Filter::nearest)});
    const Image drawn = picture_at(0.2);
    // The way from head to tail is toward -x, so the picture is half turned.
    EXPECT_EQ(drawn(20, 22), red);
    EXPECT_EQ(drawn(19, 22), green);
    EXPECT_EQ(drawn(28, 17), blue);
}

TEST(TrailSteps, AllocateNothingOnceSteady) {
    const Resources resources;
    Scene scene(resources);
    const Entity entity = scene.create();
    scene.add<Trail>(entity);
    scene.add<Shape>(entity, {.type = ShapeType::polygon, .points = {{0, 0}, {5, 0}, {0, 5}}});
    scene.add<SceneMesh>(entity, {.points = {{0, 0}, {5, 0}, {0, 5}}});
    Frame frame(resources);
    const auto run = [&] {
        for (int i = 0; i < 100; ++i) {
            scene.transform(entity).position.x += 3;
            scene.step(1.0 / 60);
            frame.clear();
            scene.draw(frame);
        }
    };
    run();
    EXPECT_EQ(count_allocations(run), 0U);
}

class MeshComponents : public PictureTest {};
DIORAMA_ON_EVERY_BACKEND(MeshComponents);

TEST_P(MeshComponents, ShowTheirTextureUprightWithOrWithoutUvs) {
    const TextureId texture = resources.add_texture(four_colours(), Filter::nearest);
    for (const bool y_up : {false, true}) {
        Scene scene(resources);
        scene.view().y_up = y_up;
        SceneMesh& mesh = scene.add<SceneMesh>(
            scene.create(),
            {.points = {{0, 0}, {2, 0}, {2, 2}, {0, 2}}, .indices = {0, 1, 2, 0, 2, 3}, .texture = texture});
        const auto picture = [&] {
            Frame frame(resources, {.size = {2, 2}});
            scene.draw(frame);
            return render(frame);
        };
        EXPECT_TRUE(same_picture(picture(), four_colours()));
        mesh.uvs.assign(4, {0.75, 0.75});
        mesh.colors.assign(4, {1, 1, 0});
        mesh.style.color = {0, 1, 1};
        EXPECT_TRUE(same_picture(picture(), Image({2, 2}, green)));
        mesh.colors.pop_back();
        EXPECT_TRUE(fails_with(picture, {"colors", "4 points", "has 3"}));
    }
}

using ShapesInFiles = SceneFileTest;

TEST_F(ShapesInFiles, LoadAndSaveEveryKey) {
    const Scene scene = parse(file_of(R"({"name": "all",
        "shape": {"type": "Rounded_Rect", "size": 30, "pivot": [0, 1], "corner_radius": 4, "points": [[1, 2]],
                  "fill_color": "#f00", "stroke": 2.5, "stroke_color": "#00ff0080", "layer": "decals"},
        "mesh": {"points": [[0, 0], [4, 0], [0, 4]], "uvs": [[0, 0], [1, 0], [0, 1]], "indices": [2, 1.0, 0],
                 "colors": ["#f00", [0, 1, 0], "#0000ff80"], "texture": "art/hero.png", "order": 3},
        "trail": {"time": 2, "min_distance": 1, "emitting": false, "start_width": 3, "end_width": 4,
                  "start_color": "#00f", "end_color": "#0f0", "texture": "art/hero.png", "material": "additive"}})"));
    const Scene copy = parse(text_of(scene));
    const Entity all = copy.find("all");
    EXPECT_EQ(copy.get<Shape>(all), (Shape{ShapeType::rounded_rect,
                                           {30, 30},
                                           {0, 1},
                                           4,
                                           {{1, 2}},
                                           {1, 0, 0},
                                           2.5,
                                           Color::rgba(0x00ff0080),
                                           {.layer = layer::decals}}));
    const TextureId hero = assets.texture(folder / "art/hero.png");
    EXPECT_EQ(copy.get<SceneMesh>(all), (SceneMesh{{{0, 0}, {4, 0}, {0, 4}},
                                                   {{0, 0}, {1, 0}, {0, 1}},
                                                   {{1, 0, 0}, {0, 1, 0}, Color::rgba(0x0000ff80)},
                                                   {2, 1, 0},
                                                   hero,
                                                   {.order = 3}}));
    const auto& trail = copy.get<Trail>(all);
    EXPECT_EQ(std::tie(trail.time, trail.min_distance, trail.emitting, trail.start_width, trail.end_width),
              std::tuple(2, 1, false, 3, 4));
    EXPECT_EQ(std::tie(trail.start_color, trail.end_color, trail.texture, trail.style.material),
              std::tuple(Color(0, 0, 1), Color(0, 1, 0), hero, MaterialId(Blend::additive)));
}

TEST_F(ShapesInFiles, AreRefusedByThePlaceThatIsWrong) {
    const auto mesh = [](const std::string& more) {
        return file_of(R"({"mesh": {"points": [[0, 0], [1, 0], [0, 1], [1, 1]], )" + more + "}}");
    };
    EXPECT_TRUE(refuses(file_of(R"({"shape": {"type": "polygon", "points": [[0, 0], [1, 1]]}})"),
                        {"level.json", "entities[0].shape.points", "3 points", "has 2"}));
    EXPECT_TRUE(refuses(file_of(R"({"shape": {"type": "line"}})"), {"shape.points", "2 points"}));
    EXPECT_TRUE(refuses(file_of(R"({"shape": {"type": "star"}})"), {"shape.type", "capsule"}));
    EXPECT_TRUE(refuses(file_of(R"({"shape": {"stroke": -1}})"), {"shape.stroke"}));
    EXPECT_TRUE(refuses(file_of(R"({"trail": {"time": -1}})"), {"trail.time"}));
    EXPECT_TRUE(
        refuses(mesh(R"("indices": [0, 1, 4])"), {"entities[0].mesh.indices[2]", "is 4", "4 points"}));
    EXPECT_TRUE(refuses(mesh(R"("indices": [0, -1, 2])"), {"mesh.indices[1]", "-1"}));
    EXPECT_TRUE(refuses(mesh(R"("indices": [0, 1])"), {"mesh.indices", "three", "has 2"}));
    EXPECT_TRUE(refuses(mesh(R"("order": 1)"), {"mesh.points", "three", "has 4"}));
    EXPECT_TRUE(refuses(mesh(R"("uvs": [[0, 0]])"), {"mesh.uvs", "4 points", "has 1"}));
    EXPECT_TRUE(refuses(mesh(R"("colors": ["#fff", "red"])"), {"mesh.colors[1]", "red"}));
}

TEST_F(ShapesInFiles, AreTweenedAndPickedAndGiveWayToAHitArea) {
    Scene scene = parse(file_of(R"(
        {"name": "disc", "shape": {"type": "circle"},
         "tweens": [{"property": "shape.size", "keys": [[0, 0], [1, 40]]}]},
        {"name": "sail", "mesh": {"points": [[0, 0], [30, 0], [0, 30]]}},
        {"name": "button", "shape": {}, "hit_area": {"size": 4}})"));
    Frame frame(resources, {.size = {64, 64}});
    scene.advance_to(0.5);
    scene.draw(frame);
    const auto names_at = [&](Vec2 point) {
        std::string names;
        for (const Entity entity : scene.entities(pick(frame, point, PickBy::alpha))) {
            names += scene.name(entity) + ' ';
        }
        return names;
    };
    EXPECT_EQ(names_at({1, 1}), "button sail disc ");
    EXPECT_EQ(names_at({8, 1}), "sail disc ");
    EXPECT_EQ(names_at({12, 1}), "sail ");
    EXPECT_EQ(names_at({20, 20}), "");
}

} // namespace
} // namespace diorama::test
