#include "orbit/orbit.hpp"
#include "playing.hpp"

#include <cmath>

namespace diorama::test {
namespace {

class Orbiting : public Playing<orbit::Orbit> {
protected:
    /// Where a point is seen, by the rule for a perspective camera.
    [[nodiscard]] Vec2 seen(Vec3 point) const {
        const Camera& camera = game->camera();
        const double distance = 180 / camera.zoom / std::tan(camera.fov.radians() / 2);
        const Vec2 flat = rotated(point.xy(), -camera.rotation);
        const Vec2 tilt = camera.pitch.direction();
        const double depth = distance - flat.y * tilt.y - point.z * tilt.x;
        return Vec2(320, 180) +
               Vec2(flat.x, flat.y * tilt.x - point.z * tilt.y) * (camera.zoom * distance / depth);
    }

    [[nodiscard]] Pixel at(const Image& picture, Vec3 point) const {
        return picture(static_cast<int>(seen(point).x), static_cast<int>(seen(point).y));
    }

    [[nodiscard]] double turned() const { return game->camera().rotation.degrees(); }
};

TEST_F(Orbiting, TurnsByItselfUnlessKeysOrADragTurnIt) {
    start("frames 60\nkey right down\nframes 30\nkey right up\npointer 100 100\nframes 1\n"
          "mouse left down\npointer 160 140\nframes 1\nmouse left up\nframes 130\n");
    play(60);
    EXPECT_NEAR(turned(), 15, 1e-6);
    play(30);
    EXPECT_NEAR(turned(), 15 + 45, 1e-6);
    play(2);
    EXPECT_NEAR(turned(), 15 + 45 + 30, 1e-6);
    EXPECT_NEAR(game->camera().pitch.degrees(), 58 - 20, 1e-6);
    play(119);
    EXPECT_NEAR(turned(), 90, 1e-6) << "it waits for two seconds";
    play(10);
    EXPECT_GT(turned(), 90.1);
}

TEST_F(Orbiting, PutsTheTowerInFrontOfTheFireFromBehind) {
    start("pointer 0 0\nmouse left down\nframes 1\npointer 360 0\nframes 2\n");
    constexpr Vec3 flame(0, 0, 5);
    constexpr Vec3 spire(0, -76, 69.5);
    constexpr Pixel gold{0xff, 0xd8, 0x70, 255};
    play(1);
    const Image front = cpu.render(described());
    EXPECT_EQ(at(front, spire), gold);
    EXPECT_EQ(at(front, flame).r, 255);

    play(1);
    ASSERT_NEAR(turned(), 180, 1e-6);
    const Image back = cpu.render(described());
    EXPECT_EQ(at(back, spire), gold);
    const Image tower = load_image(DIORAMA_SOURCE_DIR "/examples/orbit/art/tower.png");
    EXPECT_NE(std::ranges::find(tower.pixels(), at(back, flame)), tower.pixels().end());
}

TEST_F(Orbiting, LightsTheGroundByItsDistanceFromTheFire) {
    start("key left down\nframes 21\n");
    play(20);
    Frame frame = described();
    frame.layers()[layer::entities].visible = false;
    const Image picture = cpu.render(frame);
    const Image ground = load_image(DIORAMA_SOURCE_DIR "/examples/orbit/art/ground.png");
    const double t = frame.time();
    const double intensity =
        1.6 + std::cos(degrees(t * 630).radians()) * std::sin(degrees(t * 270).radians()) / 8;

    // Texels that no lantern, wisp or shadow reaches. Blue is the one channel that stays below white.
    for (int y = -7; y < 7; ++y) {
        for (int x = -7; x < 7; ++x) {
            const Vec2 centre(x + 0.5, y + 0.5);
            const double light =
                0xb0 / 255.0 + 0x40 / 255.0 * intensity * std::pow(1 - length(centre) / 150, 2);
            const Vec2 in_pixel = seen(centre) - Vec2(std::floor(seen(centre).x), std::floor(seen(centre).y));
            if (std::abs(in_pixel.y - 0.5) < 0.25) { // Otherwise the pixel's centre may be on the next texel.
                EXPECT_NEAR(at(picture, centre).b, ground(112 + x, 112 + y).b * light, 1.5) << x << ", " << y;
            }
        }
    }
}

#ifdef DIORAMA_HAS_VULKAN
TEST_F(Orbiting, LooksTheSameOnVulkan) {
    start("key right down\nframes 26\n");
    play(25);
    EXPECT_TRUE(vulkan_agrees());
}
#endif

} // namespace
} // namespace diorama::test
