#include "app/process.hpp"
#include "support/backends.hpp"
#include "support/folder.hpp"
#include "village/game.hpp"

#include <diorama/content/text.hpp>
#include <diorama/draw/light.hpp>

#include <cmath>

namespace diorama::test {
namespace {

using village::place_of;

constexpr Size view{384, 216};
const std::filesystem::path whole_game = DIORAMA_SOURCE_DIR "/examples/village/to_the_bonfire.input";

/// The game, headless. Frames are only planned; picture() draws the ones that a test looks at.
struct Play {
    static AppOptions options(const std::filesystem::path& replay, const std::filesystem::path& record) {
        return {.size = view,
                .headless = true,
                .record = record,
                .replay = replay,
                .live_reload = false,
                .backend = Backend::null,
                .log = fail_on_error};
    }

    explicit Play(const std::filesystem::path& replay = {}, const std::filesystem::path& record = {})
        : app(options(replay, record)) {}

    void run(int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            ASSERT_TRUE(game.run_frame());
        }
    }

    void tap(Key key) {
        app.send(KeyEvent{key});
        app.send(KeyEvent{key, false});
        run(1);
    }

    void click(Vec2 world) {
        app.send(PointerEvent{screen(world)});
        app.send(ButtonEvent{});
        app.send(ButtonEvent{.down = false});
        run(1);
    }

    /// Puts the player somewhere, with the camera on it.
    void jump_to(Vec2 place) {
        scene().transform(player()).position = place;
        scene().teleport(player());
        scene().teleport(scene().find("camera"));
        run(2);
    }

    Image picture(Backend backend = Backend::cpu) {
        Frame frame(app.resources(), {.size = view});
        scene().draw(frame);
        return Renderer({.backend = backend, .validate = true, .log = fail_on_error}).render(frame);
    }

    Scene& scene() { return game.evening().level().scene; }
    Entity player() { return game.evening().level().player; }
    Vec2 place(std::string_view name) { return place_of(scene(), scene().find(name)); }
    std::string text(std::string_view name) { return scene().get<Text>(scene().find(name)).text; }

    /// At this size a pixel is a world unit, and the camera is at the centre.
    Vec2 screen(Vec2 world) { return world - place("camera") + view.vec() / 2; }

    Pixel at(const Image& image, Vec2 world) {
        return image(static_cast<int>(screen(world).x), static_cast<int>(screen(world).y));
    }

    /// Leaves only the ambient light, at this colour, and no fireflies.
    void flatten_light(Color ambient) {
        scene().ambient() = ambient;
        scene().set_enabled(scene().find("fireflies"), false);
        scene().each<Light>([](Entity, Light& light) { light.intensity = 0; });
    }

    App app;
    village::Game game{app};
};

Image art(const std::string& name) {
    return load_image(village::game_file("art/" + name + ".png"));
}

TEST(Village, IsPlayedToItsEndingFromARecording) {
    Play play(whole_game);
    std::vector<std::string> story;
    const auto note = [&](const std::string& event) {
        if (std::ranges::find(story, event) == story.end()) {
            story.push_back(event);
        }
    };
    while (play.game.run_frame()) {
        play.scene().each<const village::Lamp>([&](Entity entity, const village::Lamp& lamp) {
            if (lamp.lit) {
                note(play.scene().name(entity));
            }
        });
        if (play.game.evening().selected()) {
            note(play.text("speaker") + ": " + play.text("speech"));
        }
    }
    EXPECT_EQ(story, (std::vector<std::string>{"Gate lamp", "Pond lamp", "Farm lamp", "Orchard lamp",
                                               "Hill lamp", "Clover: Carrot soup for everyone tonight!",
                                               "Square lamp", "Bonfire"}));
    EXPECT_TRUE(play.scene().enabled(play.scene().find("ending")));
    for (const Entity villager : play.game.evening().level().villagers) {
        const Vec2 end = play.scene().get<village::Villager>(villager).route.back();
        EXPECT_LT(length(place_of(play.scene(), villager) - end), 0.01) << play.scene().name(villager);
    }

    // The HUD is not lit, so each of its six icons shows the very texel in the middle of a burning lamp.
    const Image picture = play.picture();
    for (int icon = 0; icon < 6; ++icon) {
        EXPECT_EQ(picture(15 + 10 * icon + 3, 19 + 4), art("hud")(24 + 3, 4)) << icon;
    }
#ifdef DIORAMA_HAS_VULKAN
    EXPECT_TRUE(same_picture(play.picture(Backend::vulkan), picture, {.levels = 2}));
#endif
}

TEST(Village, RepeatsExactlyFromWhatItRecorded) {
    const Folder folder;
    Image last;
    {
        Play live({}, folder / "live.input");
        live.app.send(GamepadAxisEvent{.value = 0.77});
        live.run(40);
        live.app.send(GamepadAxisEvent{.value = 0});
        live.click(live.place("Willow") - Vec2(0, 12));
        live.run(20);
        ASSERT_EQ(live.game.evening().progress().lit, 1);
        ASSERT_TRUE(live.game.evening().selected());
        last = live.picture();
    }
    Play again(folder / "live.input");
    again.run(61);
    EXPECT_TRUE(same_picture(again.picture(), last));
    EXPECT_FALSE(again.game.run_frame());
}

TEST(Village, WalksAtItsSpeedUntilAWallAndThenSlides) {
    Play play;
    play.jump_to({344, 240});
    play.app.send(KeyEvent{Key::w});
    play.run(10);
    EXPECT_NEAR(play.place("Fen").y, 240 - 72 * 10 / 60.0, 1e-9);
    // The inn's footprint ends at y = 208, and the player's feet reach 2 up.
    play.run(60);
    EXPECT_NEAR(play.place("Fen").y, 210.6, 0.61);
    play.app.send(KeyEvent{Key::d});
    play.run(20);
    EXPECT_NEAR(play.place("Fen").x, 344 + 72 * std::sqrt(0.5) * 20 / 60, 1e-9);
    EXPECT_GE(play.place("Fen").y, 210);
}

TEST(Village, SortsThePlayerAmongTheTiles) {
    // The stall's tile is in the cell (13, 19), so its 64 x 64 picture starts here and it sorts at y = 320.
    constexpr Vec2 stall{13 * 16 - 24, 20 * 16 - 64 + 3};
    constexpr Vec2 spot{216.5, 307.5};
    Play play;
    play.flatten_light(colors::white);
    play.jump_to({216, 309});
    EXPECT_EQ(
        play.at(play.picture(), spot - Vec2(0, 20)),
        art("props")(static_cast<int>(spot.x - stall.x), 128 + static_cast<int>(spot.y - 20 - stall.y)));
    // The head is the picture's second row, and its 24 x 32 cell stands on the player's position.
    play.jump_to({216, 326});
    EXPECT_EQ(play.at(play.picture(), spot), art("fox")(12, 32 + 32 - 19));
}

TEST(Village, LightsTheGroundByTheRuleExceptInShadow) {
    Play play;
    play.jump_to({366, 420});
    ASSERT_EQ(play.game.evening().progress().lit, 1);
    play.run(30);
    play.flatten_light(colors::white);
    const Image plain = play.picture();
    play.flatten_light(colors::black);
    const Entity flame = play.scene().get<village::Lamp>(play.scene().find("Gate lamp")).flame;
    play.scene().get<Light>(flame).intensity = 1;
    const Image lit = play.picture();

    // The lamp is at (376, 420). Its red is full, its radius 96 and its falloff 1.5.
    constexpr Vec2 open{344.5, 400.5};
    const double strength = std::pow(1 - length(open - Vec2(376, 420)) / 96, 1.5);
    EXPECT_NEAR(play.at(lit, open).r, play.at(plain, open).r * strength, 1);
    EXPECT_GT(play.at(lit, open).r, 40);
    // The player is 12 tall and the flame 32, so its far side, 14.5 away, throws a shadow out to 23.2.
    EXPECT_EQ(play.at(lit, {355.5, 420.5}).r, 0);
    EXPECT_GT(play.at(lit, {349.5, 420.5}).r, 40);
}

TEST(Village, OutlinesTheWholeOfWhoeverIsClickedAndNothingInside) {
    Play play;
    play.run(2);
    const Vec2 start = play.place("Fen");
    play.click(play.place("Willow") - Vec2(0, 12));
    ASSERT_EQ(play.game.evening().selected(), play.scene().find("Willow"));
    play.run(5);
    EXPECT_EQ(play.place("Fen"), start);
    EXPECT_EQ(play.text("speaker"), "Willow");

    // With nothing behind her, she is all that is not the background.
    play.scene().set_enabled(play.scene().find("map"), false);
    play.scene().layers()[layer::decals].visible = false;
    play.scene().layers()["hud"].visible = false;
    play.flatten_light(colors::white);
    const Image picture = play.picture();
    constexpr Pixel rim{0xff, 0xf4, 0xc0, 255};
    constexpr Pixel night{0x0c, 0x0e, 0x24, 255};
    int rim_pixels = 0;
    for (int y = -28; y < 2; ++y) {
        for (int x = -13; x < 13; ++x) {
            const auto is_hers = [&](Vec2 offset) {
                const Pixel pixel = play.at(picture, play.place("Willow") + Vec2(x, y) + offset);
                return pixel != rim && pixel != night;
            };
            const bool beside = is_hers({1, 0}) || is_hers({-1, 0}) || is_hers({0, 1}) || is_hers({0, -1});
            const bool is_rim = play.at(picture, play.place("Willow") + Vec2(x, y)) == rim;
            EXPECT_EQ(is_rim, beside && !is_hers({})) << x << ", " << y;
            rim_pixels += is_rim ? 1 : 0;
        }
    }
    EXPECT_GT(rim_pixels, 60);
}

TEST(Village, TalksByKeyOrPadAndWalksToAClick) {
    Play play;
    play.jump_to({380, 450});
    play.tap(Key::space);
    EXPECT_EQ(play.game.evening().selected(), play.scene().find("Willow"));
    play.app.send(GamepadButtonEvent{});
    play.run(1);
    EXPECT_FALSE(play.game.evening().selected());
    play.click({340, 440});
    play.run(40);
    EXPECT_LT(length(play.place("Fen") - Vec2(340, 440)), 1);
}

TEST(Village, KeepsTheBonfireForLastAndRestartsOnlyAfterIt) {
    Play play;
    const Vec2 start = play.place("Fen");
    play.jump_to(play.place("Bonfire") + Vec2(0, 12));
    EXPECT_FALSE(play.game.evening().progress().won);
    for (const char* lamp : {"Gate", "Pond", "Farm", "Orchard", "Hill", "Square"}) {
        play.jump_to(play.place(std::string(lamp) + " lamp") + Vec2(0, 8));
        play.tap(Key::r);
    }
    EXPECT_EQ(play.text("goal"), "Now the bonfire");
    play.jump_to(play.place("Bonfire") + Vec2(0, 12));
    EXPECT_TRUE(play.game.evening().progress().won);
    play.tap(Key::r);
    play.run(1);
    EXPECT_EQ(play.game.evening().progress().lit, 0);
    EXPECT_EQ(play.place("Fen"), start);
    play.app.send(KeyEvent{Key::escape});
    EXPECT_FALSE(play.game.run_frame());
}

TEST(Village, RunsAsAProgramFromAnyFolder) {
    const Folder folder;
    Process program({VILLAGE_PROGRAM, "--headless", "--backend", "cpu", "--replay", whole_game, "--frames",
                     "3", "--screenshot", "shot.png"},
                    folder.path());
    ASSERT_EQ(program.wait(), 0) << program.output();
    // The recording's window is three times the view.
    EXPECT_EQ(load_image(folder / "shot.png")(3 * (15 + 3), 3 * (19 + 4)), art("hud")(16 + 3, 4));
}

} // namespace
} // namespace diorama::test
