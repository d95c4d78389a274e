#include "playing.hpp"
#include "runner/runner.hpp"
#include "support/errors.hpp"

#include <cmath>

namespace diorama::test {
namespace {

using runner::Level;
using runner::Phase;
using runner::World;

const std::filesystem::path source = DIORAMA_SOURCE_DIR "/examples/runner";
const std::filesystem::path recording = source / "to_the_lighthouse.input";

class SideScroller : public Playing<runner::Runner> {
protected:
    [[nodiscard]] const World& world() const { return game->world(); }
    [[nodiscard]] Vec2 feet() const { return world().hero.body.position; }

    /// The pixel whose top-left corner shows a whole point of the world.
    static Cell pixel_of(const Frame& frame, Vec2 point) {
        const Vec2 seen = point - frame.cameras().front().position + Vec2(160, 90);
        return {static_cast<int>(std::lround(seen.x)), static_cast<int>(std::lround(seen.y))};
    }

    /// The frame without its particles and its HUD, which could be over anything.
    Frame bare() {
        Frame frame = described();
        frame.layers()[layer::effects].visible = false;
        frame.layers()[layer::overlay].visible = false;
        return frame;
    }

    [[nodiscard]] const runner::Enemy* just_hit() const {
        const auto found = std::ranges::find(world().enemies, 1.0, &runner::Enemy::flash);
        return found == world().enemies.end() ? nullptr : &*found;
    }
};

TEST_F(SideScroller, PlaysToTheEndingFromItsRecordingAndStartsAgain) {
    const std::string text = read_file(recording);
    start(text.substr(text.find('\n')) + "key enter down\nframes 2\n");
    const std::string map = read_file(source / "level.txt");
    const auto gems = static_cast<std::size_t>(std::ranges::count(map, '*') + std::ranges::count(map, '+'));
    const Vec2 first = feet();

    std::array<int, 6> events{};
    const auto happened = [&](runner::Event::Kind kind) { return events[static_cast<std::size_t>(kind)]; };
    while (happened(runner::Event::Kind::firework) < 3 && game->run_frame()) {
        for (const runner::Event& event : world().events) {
            ++events[static_cast<std::size_t>(event.kind)];
        }
    }
    ASSERT_EQ(world().phase, Phase::won);
    EXPECT_EQ(world().hero.hearts, 3);
    EXPECT_EQ(std::ranges::count(events, 0), 0) << "every kind of thing happens on the way";
    EXPECT_EQ(world().collected, happened(runner::Event::Kind::gem));
    EXPECT_EQ(world().collected + world().gems.size(), gems);

    ASSERT_TRUE(play_until([&] { return world().phase == Phase::playing; }));
    EXPECT_EQ(feet(), first);
    EXPECT_EQ(world().gems.size(), gems);
}

TEST_F(SideScroller, RunsJumpsAndDashesByGamepad) {
    start("frames 1\ngamepad 0 south down\nframes 60\ngamepad 0 left_x 1\nframes 20\n"
          "gamepad 0 west down\nframes 1\n");
    const double ground = feet().y;
    double top = ground;
    for (int frame = 0; frame < 61; ++frame) {
        play(1);
        top = std::min(top, feet().y);
    }
    // 315 pixels a second, less 15 each step.
    EXPECT_NEAR(ground - top, 315 * 22 / 2.0 / 60, 1e-9);
    EXPECT_EQ(feet().y, ground);
    play(20);
    EXPECT_NEAR(world().hero.body.velocity.x, 120, 1e-9);
    play(1);
    EXPECT_EQ(world().hero.body.velocity.x, 300);
}

TEST_F(SideScroller, MovesEachBackdropByItsParallax) {
    start_from(recording);
    ASSERT_TRUE(play_until([&] { return feet().x > 1300; }));
    Frame frame = described();
    for (const std::int32_t index : {89, 90, 100, 200, 300, 310, 400, 410, 500}) {
        frame.layers()[index].visible = false;
    }
    const Image picture = cpu.render(frame);
    const Image cliffs = load_image(source / "art/cliffs.png");
    const Vec2 shift = (frame.cameras().front().position - Vec2(160, 90)) * Vec2(0.45, 0.3) - Vec2(0, 9);
    int seen = 0;
    for (int y = 20; y < 110; ++y) {
        for (int x = 0; x < 320; ++x) {
            const Pixel texel = cliffs(static_cast<int>(std::lround(x + shift.x) % cliffs.width()),
                                       static_cast<int>(std::lround(y + shift.y)));
            ASSERT_TRUE(texel.a < 255 || same_pixel(picture(x, y), texel)) << x << ", " << y;
            seen += texel.a / 255;
        }
    }
    EXPECT_GT(seen, 500);
    EXPECT_EQ(picture(160, 0), load_image(source / "art/sky.png")(160, 0));
}

TEST_F(SideScroller, FlashesWhatIsHitWithoutEndingTheBatch) {
    start_from(recording);
    ASSERT_TRUE(play_until([&] { return just_hit() != nullptr; }));
    const Vec2 belly = just_hit()->body.position - Vec2(0, 5);
    const Frame frame = bare();
    const Cell at = pixel_of(frame, belly);
    EXPECT_EQ(cpu.render(frame)(at.x, at.y), (Pixel{255, 255, 255, 255}));

    // With nothing else on their layer but the trails, which are under them.
    const std::span<const BatchInfo> batches = cpu.batches();
    const auto actors =
        std::ranges::find(batches.rbegin(), batches.rend(), layer::entities, &BatchInfo::layer);
    ASSERT_NE(actors, batches.rend());
    const Rect view = frame.viewport().visible_bounds();
    const auto in_view = std::ranges::count_if(world().gems, [&](Vec2 gem) { return view.contains(gem); }) +
                         std::ranges::count_if(world().enemies, [&](const runner::Enemy& enemy) {
                             return view.contains(enemy.body.position);
                         });
    EXPECT_GE(in_view, 3);
    EXPECT_GE(actors->draws, static_cast<std::size_t>(in_view + 1));
}

TEST_F(SideScroller, ShowsTheCaveOnlyAroundAHeroWhoIsInIt) {
    start_from(recording);
    const Image rock = load_image(source / "art/rock.png");
    // How much of a cell is solid rock: the sheet's last column, laid half a tile up and to the left.
    const auto walled = [&](Cell cell) {
        const Frame frame = bare();
        const Image picture = cpu.render(frame);
        int count = 0;
        for (int y = cell.y * 16; y < cell.y * 16 + 16; ++y) {
            for (int x = cell.x * 16; x < cell.x * 16 + 16; ++x) {
                const int row = (x + 8) / 16 % 4 + (y + 8) / 16 % 4 * 4;
                const Cell at = pixel_of(frame, {x, y});
                count += picture(at.x, at.y) == rock(15 * 16 + (x + 8) % 16, row * 16 + (y + 8) % 16);
            }
        }
        return count;
    };
    ASSERT_TRUE(play_until([&] { return feet().x > 54 * 16; }));
    EXPECT_EQ(walled({57, 8}), 256);
    ASSERT_TRUE(play_until([&] { return feet().x > 61 * 16; }));
    EXPECT_EQ(walled({62, 8}), 0);
    EXPECT_EQ(walled({67, 8}), 256) << "the hole's radius is 72";
}

TEST_F(SideScroller, BendsAndTintsWhatIsUnderWater) {
    start("frames 40\n");
    play(30);
    Frame frame = bare();
    const Image wet = cpu.render(frame);
    frame.layers()[410].visible = false;
    const Image dry = cpu.render(frame);

    // water.glsl, below its reflections and threads of light.
    const Vec2 corner = frame.cameras().front().position - Vec2(160, 90);
    const double t = frame.time();
    int bent = 0;
    for (int y = static_cast<int>(222 - corner.y); y < 178; ++y) {
        for (int x = 2; x < 318; ++x) {
            const Vec2 at = corner + Vec2(x, y);
            const double swell =
                0.8 * std::sin(at.x * 0.11 + t * 2.2) + 0.6 * std::sin(at.x * 0.047 - t * 1.4);
            const double deep = std::min((at.y - Level::sea - std::round(swell)) / 56, 1.0);
            const Pixel behind = dry(x + static_cast<int>(std::lround(1.3 * std::sin(at.y * 0.35 + t * 3))),
                                     y + static_cast<int>(std::lround(0.7 * std::sin(at.x * 0.13 - t * 2))));
            ASSERT_NEAR(wet(x, y).r, behind.r * 0.76 + std::lerp(0.25, 0.08, deep) * 0.24 * 255, 1)
                << x << ", " << y;
            bent += behind != dry(x, y);
        }
    }
    EXPECT_GT(bent, 300);
}

#ifdef DIORAMA_HAS_VULKAN
TEST_F(SideScroller, LooksTheSameOnVulkan) {
    start_from(recording);
    ASSERT_TRUE(play_until([&] { return just_hit() != nullptr; }));
    EXPECT_TRUE(vulkan_agrees());
    ASSERT_TRUE(play_until([&] { return feet().x > 61 * 16; }));
    EXPECT_TRUE(vulkan_agrees());
}
#endif

void run(World& world, const Level& level, const runner::Controls& controls, int steps) {
    for (int step = 0; step < steps; ++step) {
        world.step(controls, level, 1.0 / 60);
    }
}

TEST(SideScrollerRules, LoseAHeartAtEachTouchOfAnUrchinUntilTheGameIsLost) {
    const Level level("#@#.L\n#.#.#\n#.#.#\n#U#.#\n#####");
    World world(level);
    for (const int hearts : {2, 1, 0}) {
        EXPECT_EQ(world.phase, Phase::playing);
        run(world, level, {}, hearts == 2 ? 60 : 95); // It is safe for 90 steps, after a freeze of 4.
        EXPECT_EQ(world.hero.hearts, hearts);
    }
    EXPECT_EQ(world.phase, Phase::lost);
}

TEST(SideScrollerRules, LetAHeroJumpThroughAPlankAndStandOnIt) {
    const Level level("\xef\xbb\xbf......\r\n.=....\r\n.@...L\r\n######\r\n");
    World world(level);
    run(world, level, {.jump = true, .rise = true}, 5);
    run(world, level, {.rise = true}, 60);
    EXPECT_EQ(world.hero.body.position, Vec2(24, 16));
}

TEST(SideScrollerRules, RefuseALevelWithNoHero) {
    EXPECT_TRUE(fails_with([] { Level(""); }, {"level.txt", "one hero"}));
}

} // namespace
} // namespace diorama::test
