#include "stage.hpp"

#include <cmath>

namespace diorama::test {
namespace {

/// With a field of 90 degrees on this output, the camera stands 32 units away at a zoom of 1.
constexpr Size output{72, 64};
constexpr double distance = 32;

Camera tilted(double pitch, double yaw = 0) {
    return {.projection = Projection::perspective,
            .fov = degrees(90),
            .pitch = degrees(pitch),
            .yaw = degrees(yaw)};
}

/// Where the ray through a screen point meets the plane at height z, for a camera that is only pitched.
std::optional<Vec2> ground_at(Vec2 point, double pitch, double z) {
    const double sine = std::sin(degrees(pitch).radians());
    const double cosine = std::cos(degrees(pitch).radians());
    const Vec2 offset = point - output.vec() / 2;
    const Vec3 eye(0, distance * sine, distance * cosine);
    const Vec3 ray(offset.x, offset.y * cosine - distance * sine, -offset.y * sine - distance * cosine);
    const double steps = (z - eye.z) / ray.z;
    return steps > 0 ? std::optional((eye + ray * steps).xy()) : std::nullopt;
}

using Perspective = Stage;
DIORAMA_ON_EVERY_BACKEND(Perspective);

TEST_P(Perspective, ShowsZZeroAsTheOrthographicCameraWouldAtAnyFieldAndZoom) {
    const Sprite sprite{.texture = add(confetti({9, 7})), .position = {3, -2}, .scale = {2, 2}};
    for (const double fov : {20, 60, 120}) {
        Camera camera{.position = {1, 1}, .rotation = degrees(90), .zoom = 2, .fov = degrees(fov)};
        const Image flat = draw(output, {sprite}, {}, camera);
        camera.projection = Projection::perspective;
        EXPECT_TRUE(same_picture(draw(output, {sprite}, {}, camera), flat, within())) << fov;
    }
}

TEST_P(Perspective, ScalesASpriteByTheDistanceOverWhatIsLeftOfIt) {
    const Image image = confetti({4, 4});
    Sprite sprite{.texture = add(image), .position = {2, -4, 16}, .scale = {2, 2}, .pivot = {0, 0}};
    EXPECT_TRUE(same_picture(draw(output, {sprite}, {}, tilted(0)),
                             pasted(Image(output), enlarged(image, 4), 40, 24), within()));
    sprite.position.z = -32;
    EXPECT_TRUE(
        same_picture(draw(output, {sprite}, {}, tilted(0)), pasted(Image(output), image, 37, 30), within()));
}

TEST_P(Perspective, TexturesAreRightAtEveryPixelOfAPitchedOrYawedPlaneThatPassesTheCamera) {
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        const Texels texels{lace({10, 10}), filter};
        const Sprite floor{
            .texture = add(texels), .position = {3, 5, -4}, .rotation = degrees(20), .scale = {14, 14}};
        for (const double angle : {25, 60}) {
            const Rule pitched = [&](Vec2 point) {
                const std::optional<Vec2> ground = ground_at(point, angle, -4);
                return ground ? sprite_at(floor, texels, *ground) : Shade{};
            };
            EXPECT_TRUE(
                follows(draw(output, {floor}, {}, tilted(angle)), pitched, but_for_edges(1), 2 * subpixel))
                << angle;
            // Yaw is pitch with x and y exchanged.
            const Rule yawed = [&](Vec2 point) {
                const Vec2 offset = point - output.vec() / 2;
                const std::optional<Vec2> ground =
                    ground_at(Vec2(offset.y, offset.x) + output.vec() / 2, angle, -4);
                return ground ? sprite_at(floor, texels, {ground->y, ground->x}) : Shade{};
            };
            EXPECT_TRUE(
                follows(draw(output, {floor}, {}, tilted(0, angle)), yawed, but_for_edges(1), 2 * subpixel))
                << angle;
        }
    }
}

TEST_P(Perspective, NearAndFarCutAPlanePixelByPixel) {
    Camera camera = tilted(50);
    camera.near_plane = 25;
    camera.far_plane = 60;
    const Rule rule = [](Vec2 point) {
        const std::optional<Vec2> ground = ground_at(point, 50, 0);
        const double away = ground ? distance - ground->y * std::sin(degrees(50).radians()) : 0;
        return shade_of(away >= 25 && away <= 60 ? white : clear);
    };
    EXPECT_TRUE(follows(draw(output, {{.size = Vec2(1e4, 1e4)}}, {}, camera), rule, {}, subpixel));
    const std::vector<Sprite> unseen{{.position = {0, 0, 31.5}},
                                     {.position = {0, 0, 32}},
                                     {.position = {0, 0, 40}},
                                     {.position = {0, 0, -9990}, .scale = {99, 99}}};
    EXPECT_TRUE(same_picture(draw(output, unseen, {}, tilted(0)), Image(output)));
}

TEST_P(Perspective, ASpriteThatFacesTheCameraStandsUndistortedOnItsPosition) {
    const Image image = confetti({6, 10});
    const TextureId texture = add(image);
    for (const bool y_up : {false, true}) {
        const Sprite sprite{
            .texture = texture, .scale = {2, 2}, .pivot = {0.5, y_up ? 0 : 1}, .facing = Facing::camera};
        for (const Camera& camera : {tilted(0), tilted(60), tilted(40, -30), Camera{}}) {
            EXPECT_TRUE(same_picture(draw(output, {sprite}, {.y_up = y_up}, camera),
                                     pasted(Image(output), enlarged(image, 2), 30, 12), within()));
        }
    }
}

class DepthLayers : public Stage {
protected:
    DepthLayers() { frame.layers()[layer::entities].sort = Sort::depth; }

    static Sprite slab(Pixel pixel, double z, Blend blend = Blend::opaque, std::int16_t order = 0) {
        return {.position = {0, 0, z},
                .size = Vec2(900, 900),
                .color = color_of(pixel),
                .order = order,
                .material = blend};
    }

    Image show(const std::vector<Sprite>& sprites, const Camera& camera) {
        frame.clear();
        frame.set_camera(camera);
        frame.draw(sprites);
        return render(frame);
    }

    /// Looking straight down, by either projection, and from two sides.
    const std::vector<Camera> cameras{Camera{}, tilted(0), tilted(25), tilted(10, -15)};
    Frame frame{resources, {.size = output}};
};
DIORAMA_ON_EVERY_BACKEND(DepthLayers);

TEST_P(DepthLayers, TheNearerWinsAndOrderOnlySettlesEqualDepths) {
    for (const Camera& camera : cameras) {
        for (const Blend blend : {Blend::opaque, Blend::alpha}) {
            EXPECT_TRUE(same_picture(show({slab(red, 2, blend, -9), slab(blue, 1, Blend::opaque, 9)}, camera),
                                     Image(output, red)));
            EXPECT_TRUE(same_picture(show({slab(red, 2, Blend::opaque, -9), slab(blue, 1, blend, 9)}, camera),
                                     Image(output, red)));
            EXPECT_TRUE(same_picture(show({slab(red, 1, blend, 1), slab(blue, 1, Blend::opaque, 0)}, camera),
                                     Image(output, red)));
            EXPECT_TRUE(same_picture(show({slab(red, 1, Blend::opaque, 1), slab(blue, 1, blend, 0)}, camera),
                                     Image(output, red)));
        }
    }
}

TEST_P(DepthLayers, TranslucentDrawsArePaintedFarToNearAndHideNothing) {
    const Pixel near{255, 0, 0, 128};
    const Pixel far{0, 255, 0, 128};
    const Pixel expected = pixel_of(blended(shade_of(near), blended(shade_of(far), shade_of(blue))));
    for (const Camera& camera : cameras) {
        const Image actual = show({slab(near, 3, Blend::alpha), slab(white, -1, Blend::additive),
                                   slab(far, 2, Blend::alpha, 5), slab(blue, 0)},
                                  camera);
        EXPECT_TRUE(same_picture(actual, Image(output, expected), within()));
    }
}

TEST_P(DepthLayers, PixelsUnderTheCutoffWriteNoDepth) {
    Sprite sieve = slab(white, 5);
    sieve.texture = add(Image({2, 2}, {255, 255, 255, 100}));
    for (const Camera& camera : cameras) {
        EXPECT_TRUE(same_picture(show({sieve, slab(red, 0, Blend::alpha)}, camera), Image(output, red)));
    }
}

TEST_P(DepthLayers, EachStartsWithEmptyDepthAndOtherLayersIgnoreIt) {
    Sprite later = slab(red, -5);
    later.layer = layer::effects;
    for (const Sort sort : {Sort::depth, Sort::z}) {
        frame.layers()[layer::effects].sort = sort;
        for (const Camera& camera : cameras) {
            EXPECT_TRUE(same_picture(show({later, slab(blue, 5)}, camera), Image(output, red)));
        }
    }
}

TEST_P(DepthLayers, AStandingSpriteIsCutWhereItPassesThroughAFloor) {
    for (const Blend blend : {Blend::opaque, Blend::alpha}) {
        const Sprite post{
            .size = Vec2(8, 20), .facing = Facing::camera, .color = color_of(red), .material = blend};
        EXPECT_TRUE(same_picture(show({post, slab(green, 0)}, tilted(30)),
                                 filled(Image(output, green), {32, 22, 8, 10}, red)));
    }
}

TEST_P(DepthLayers, SpritesInOnePlaneNeverFlicker) {
    Dice dice(17);
    std::vector<Sprite> sprites(40);
    for (Sprite& sprite : sprites) {
        sprite = {.position = {dice.point(-30, 30), 3.7},
                  .rotation = degrees(dice.real(0, 360)),
                  .size = dice.point(10, 90),
                  .color = dice.color().with_alpha(1),
                  .order = dice.among<std::int16_t>({0, 0, 1}),
                  .material = dice.among({Blend::opaque, Blend::opaque, Blend::alpha})};
    }
    for (int round = 0; round < 12; ++round) {
        Camera camera = tilted(dice.real(0, 75), dice.real(-40, 40));
        camera.position = dice.point(-9, 9);
        frame.layers()[layer::entities].sort = Sort::z;
        const Image painted_in_order = show(sprites, camera);
        frame.layers()[layer::entities].sort = Sort::depth;
        EXPECT_TRUE(same_picture(show(sprites, camera), painted_in_order)) << round;
    }
}

TEST_P(DepthLayers, ShufflingOpaqueSpritesLeavesThePictureAloneFromAnyAngle) {
    Dice dice(18);
    const TextureId texture = add(blob({12, 12}), Filter::linear);
    std::vector<Sprite> sprites;
    sprites.reserve(50);
    for (int i = 0; i < 50; ++i) {
        sprites.push_back({.texture = texture,
                           .position = {dice.point(-25, 25), i * 0.3 - 8},
                           .rotation = degrees(dice.real(0, 360)),
                           .scale = dice.point(0.5, 2),
                           .facing = dice.among({Facing::plane, Facing::camera}),
                           .color = dice.color().with_alpha(1),
                           .material = Blend::opaque});
    }
    for (int round = 0; round < 16; ++round) {
        Camera camera = round == 0 ? Camera{} : tilted(dice.real(-80, 80), dice.real(-80, 80));
        camera.rotation = degrees(dice.real(0, 360));
        const Image first = show(sprites, camera);
        ASSERT_NE(first, Image(output));
        dice.shuffle(sprites);
        EXPECT_TRUE(same_picture(show(sprites, camera), first)) << round;
    }
}

} // namespace
} // namespace diorama::test
