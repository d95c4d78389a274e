#include "stage.hpp"

#include <cmath>

namespace diorama::test {
namespace {

class Cameras : public Stage {
protected:
    Image through(const std::vector<Camera>& cameras) {
        frame.set_cameras(cameras);
        return render(frame);
    }

    /// Paints the world red around x = 0, green around x = 1000 and blue around x = 2000.
    void paint_lands() {
        frame.draw(block({-100, -100, 200, 200}, red));
        frame.draw(block({900, -100, 200, 200}, green));
        frame.draw(block({1900, -100, 200, 200}, blue));
    }

    Frame frame{resources, {.size = {4, 2}}};
};
DIORAMA_ON_EVERY_BACKEND(Cameras);

TEST_P(Cameras, ThePositionIsTheCentreAndTheWorldTurnsAgainstTheRotation) {
    const Texels texels{confetti({9, 7})};
    const Sprite sprite{.texture = add(texels), .position = {103, -48}, .scale = {2, 2}};
    for (const bool y_up : {false, true}) {
        for (const double angle : {0.0, 90.0, 27.0}) {
            const Camera camera{.position = {100, -50}, .rotation = degrees(angle), .zoom = 1.5};
            const Rule rule = [&](Vec2 point) {
                const Vec2 offset = (point - Vec2(40, 30)) / (2 * camera.zoom) * Vec2(1, y_up ? -1 : 1);
                const Vec2 right(std::cos(camera.rotation.radians()), std::sin(camera.rotation.radians()));
                return sprite_at(sprite, texels,
                                 camera.position + right * offset.x + Vec2(-right.y, right.x) * offset.y,
                                 y_up);
            };
            EXPECT_TRUE(follows(draw({80, 60}, {sprite}, {.size = {40, 30}, .y_up = y_up}, camera), rule,
                                within(), subpixel))
                << angle << y_up;
        }
    }
}

TEST_P(Cameras, TheHighestPriorityDrawsAndTheLaterOnATie) {
    paint_lands();
    EXPECT_TRUE(same_picture(through({{.priority = 1}, {.position = {1000, 0}}}), Image({4, 2}, red)));
    EXPECT_TRUE(same_picture(through({{}, {.position = {1000, 0}}, {.position = {2000, 0}, .priority = -1}}),
                             Image({4, 2}, green)));
    EXPECT_EQ(frame.viewport().camera()->position, Vec2(1000, 0));
}

TEST_P(Cameras, ViewportsStackByPriorityAndEachHidesWhatIsUnderIt) {
    paint_lands();
    const Image actual = through({{.position = {2000, 0}, .priority = 2, .viewport = {0.25, 0, 0.5, 0.5}},
                                  {.position = {5000, 0}, .priority = 3, .viewport = {0, 0.5, 0.25, 0.5}},
                                  {.position = {5000, 0},
                                   .priority = 3,
                                   .viewport = {0.75, 0.5, 0.25, 0.5},
                                   .background = colors::white},
                                  {.viewport = {0, 0, 0.5, 1}},
                                  {.position = {1000, 0}, .viewport = {0.5, 0, 0.5, 1}}});
    EXPECT_TRUE(same_picture(actual, sketch({"rbbg", ".rgw"})));
    EXPECT_EQ(frame.viewport_at({1.5, 0.5}).camera()->position, Vec2(2000, 0));
    EXPECT_EQ(frame.viewport_at({2.5, 1.5}).camera()->position, Vec2(1000, 0));
}

TEST_P(Cameras, AViewportIsCentredOnItsCameraWithinTheBars) {
    frame.set_output({.size = {28, 8}});
    frame.set_view({.size = {10, 4}, .background = color_of(green)});
    frame.draw(block({0, 0, 1, 1}, red));
    const Image view = filled(Image({28, 8}, black), {4, 0, 20, 8}, green);
    EXPECT_TRUE(
        same_picture(through({{.viewport = {0.6, 0.5, 0.4, 0.5}}}), filled(view, {20, 6, 2, 2}, red)));
    EXPECT_EQ(frame.viewport().pixels(), (PixelRect{16, 4, 8, 4}));
}

TEST_P(Cameras, SplitViewportsMeetWithoutAGapAtAnyWidth) {
    paint_lands();
    for (const bool pixel_art : {false, true}) {
        for (int width = 30; width < 37; ++width) {
            frame.set_output({.size = {width, 3}});
            frame.set_view({.size = {13, 1}, .scale = ScaleMode::fixed_width, .pixel_art = pixel_art});
            const Image actual =
                through({{.viewport = {0, 0, 1.0 / 3, 1}}, {.viewport = {1.0 / 3, 0, 2.0 / 3, 1}}});
            EXPECT_TRUE(same_picture(actual, Image({width, 3}, red))) << width << ", " << pixel_art;
        }
    }
}

TEST_P(Cameras, EachDrawsItsOwnLayersWhileViewSpaceIsDrawnOnceOverAll) {
    frame.draw(block({-9, -9, 18, 18}, red, {.layer = 1}));
    frame.draw(block({-9, -9, 18, 18}, green, {.layer = 2}));
    frame.draw(block({-9, -9, 18, 18}, blue, {.layer = 3}));
    frame.draw(block({1, 0, 2, 1}, white, {.layer = layer::overlay, .space = Space::view}));
    EXPECT_TRUE(same_picture(through({{.viewport = {0, 0, 0.5, 1}, .layers = {1, 1}},
                                      {.viewport = {0.5, 0, 0.5, 1}, .layers = {-5, 2}}}),
                             sketch({"rwwg", "rrgg"})));
}

TEST_P(Cameras, AnOrthographicOneClipsOutsidePlusAndMinusFar) {
    for (int x = 0; x < 4; ++x) {
        Sprite sprite = block({x - 2, -1, 1, 2}, red);
        sprite.position.z = std::array{-1001, -999, 999, 1001}[x];
        frame.draw(sprite);
    }
    EXPECT_TRUE(same_picture(through({{}}), sketch({".rr.", ".rr."})));
    EXPECT_TRUE(same_picture(through({{.far_plane = 2000}}), Image({4, 2}, red)));
}

TEST_P(Cameras, PixelSnapKeepsTheShiftToWholeDevicePixels) {
    const Image image = confetti({8, 8});
    const Sprite sprite{.texture = add(image, Filter::linear), .scale = {0.25, 0.25}, .pivot = {0, 0}};
    for (const Size size : {Size{40, 40}, Size{41, 43}}) {
        for (const double at : {0.0, 0.1, 0.3, 0.61, -1.3}) {
            const Camera camera{.position = {at, at}, .zoom = 2, .pixel_snap = true};
            const View view{.size = size.vec() / 2};
            const Vec2 corner = *Viewport({.size = size}, view, camera).world_to_screen({0, 0});
            EXPECT_NEAR(corner.x, size.width / 2.0 - at * 4, 0.5 + 1e-9);
            const Image expected = pasted(Image(size), image, static_cast<int>(std::lround(corner.x)),
                                          static_cast<int>(std::lround(corner.y)));
            EXPECT_TRUE(same_picture(draw(size, {sprite}, view, camera), expected, within())) << at;
        }
    }
}

Camera random_camera(Dice& dice) {
    return {.position = dice.point(-500, 500),
            .rotation = degrees(dice.among({0.0, dice.real(0, 360)})),
            .zoom = dice.real(0.5, 2),
            .viewport = dice.among({Rect(0, 0, 1, 1), Rect(0.25, 0.2, 0.75, 0.7)}),
            .pixel_snap = dice.one_in(4),
            .projection = dice.among({Projection::orthographic, Projection::perspective}),
            .pitch = degrees(dice.real(0, 35)),
            .yaw = degrees(dice.real(-20, 20))};
}

View random_view(Dice& dice) {
    return {.size = {40, 30},
            .scale = static_cast<ScaleMode>(dice.whole(0, 5)),
            .integer = dice.one_in(3),
            .bars = colors::transparent,
            .y_up = dice.one_in(2)};
}

TEST_P(Cameras, ConversionsNameThePointThatEachPixelShows) {
    const Texels texels{confetti({12, 12})};
    const TextureId texture = add(texels);
    Dice dice(12);
    for (int round = 0; round < 40; ++round) {
        const Output output{.size = {dice.whole(50, 90), dice.whole(40, 70)},
                            .scale = dice.among({1.0, 2.0})};
        const View view = random_view(dice);
        const Camera camera = random_camera(dice);
        const Vec2 factor = dice.among({Vec2(1, 1), dice.point(0, 1.5)});
        const Viewport viewport = Viewport(output, view, camera).with_parallax(factor);
        const Sprite sprite{.texture = texture,
                            .position = {camera.position * factor, dice.real(-4, 4)},
                            .scale = {3, 3},
                            .parallax = factor};
        frame = Frame(resources, output, view);
        frame.draw(sprite);
        const Rule rule = [&](Vec2 point) {
            const std::optional<Vec2> world = viewport.screen_to_world(point, sprite.position.z);
            return world && Rect(viewport.pixels()).contains(point)
                       ? sprite_at(sprite, texels, *world, view.y_up)
                       : Shade{};
        };
        EXPECT_TRUE(follows(through({camera}), rule, but_for_edges(), 2 * subpixel)) << round;
    }
}

TEST(Conversions, GoThereAndBackAndVisibleBoundsHugWhatIsSeen) {
    Dice dice(13);
    for (int round = 0; round < 200; ++round) {
        const Viewport viewport({.size = {dice.whole(50, 90), dice.whole(40, 70)}}, random_view(dice),
                                random_camera(dice));
        const Rect pixels(viewport.pixels());
        const double z = dice.real(-3, 3);
        const Vec2 point = pixels.min() + pixels.size() * dice.point(0.1, 0.9);
        const std::optional<Vec2> world = viewport.screen_to_world(point, z);
        ASSERT_TRUE(world) << round;
        EXPECT_LT(length(*viewport.world_to_screen({*world, z}) - point), 1e-6) << round;
        EXPECT_LT(length(viewport.view_to_screen(*viewport.world_to_view({*world, z})) - point), 1e-6)
            << round;
        EXPECT_LT(length(*viewport.view_to_world(viewport.screen_to_view(point), z) - *world), 1e-6) << round;
        EXPECT_TRUE(viewport.visible_bounds(z).contains(*world)) << round;
    }
    const Viewport turned({.size = {80, 40}}, {.size = {40, 20}},
                          Camera{.position = {100, 50}, .rotation = degrees(90), .zoom = 2});
    EXPECT_EQ(turned.visible_bounds(), Rect(95, 40, 10, 20));
}

TEST(Conversions, TheBarsLieOutsideTheView) {
    const Viewport viewport({.size = {60, 20}}, {.size = {20, 10}});
    EXPECT_EQ(viewport.screen_to_view({4, 6}), Vec2(-3, 3));
    EXPECT_EQ(viewport.screen_to_world({56, 6}), Vec2(23, 3));
    EXPECT_EQ(viewport.view_pixels(), (PixelRect{10, 0, 40, 20}));
}

TEST(Conversions, PerspectiveFindsNoPointAboveTheHorizonOrBehindTheCamera) {
    const Viewport viewport({.size = {100, 100}}, {},
                            Camera{.projection = Projection::perspective, .pitch = degrees(75)});
    // The horizon is 15 degrees up: 50 tan(15) / tan(30) = 23.2 pixels above the centre.
    EXPECT_FALSE(viewport.screen_to_world({50, 26}));
    EXPECT_TRUE(viewport.screen_to_world({50, 29}));
    EXPECT_FALSE(viewport.world_to_screen({0, 500}));
    EXPECT_TRUE(std::isfinite(viewport.visible_bounds().height));
}

} // namespace
} // namespace diorama::test
