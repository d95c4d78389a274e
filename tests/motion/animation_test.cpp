#include "io/scene_fixture.hpp"
#include "support/allocations.hpp"
#include "support/backends.hpp"

#include <diorama/content/sheet.hpp>

#include <cmath>
#include <numbers>

namespace diorama::test {
namespace {

/// Gives an atlas three regions of one texel, and clips of them that last 50, 200 and 100 ms.
void add_clips(Resources& resources, TextureId atlas) {
    std::vector<ClipFrame> frames;
    for (const double duration : {0.05, 0.2, 0.1}) {
        const int x = static_cast<int>(frames.size());
        frames.push_back({resources.add_region(atlas, std::to_string(x), {{x, 0, 1, 1}}), duration});
    }
    using enum ClipDirection;
    set_sheet(resources, atlas,
              {.clips = {{"forward", frames},
                         {"reverse", frames, reverse},
                         {"ping_pong", frames, ping_pong},
                         {"ping_pong_reverse", frames, ping_pong_reverse},
                         {"twice", frames, forward, 2},
                         {"thrice", frames, ping_pong, 3}}});
}

/// Frame i has a red of 100 i.
TextureId timed_sheet(Resources& resources) {
    Image image({3, 1}, {0, 0, 0, 255});
    image(1, 0).r = 100;
    image(2, 0).r = 200;
    const TextureId atlas = resources.add_texture(image);
    add_clips(resources, atlas);
    return atlas;
}

DIORAMA_PICTURE_SUITE(ClipTiming);

TEST_P(ClipTiming, IsTheClipsOwnAtEveryRate) {
    // One digit for each 50 ms of a cycle.
    const std::vector<std::pair<std::string, std::string>> cycles{{"forward", "0111122"},
                                                                  {"reverse", "2211110"},
                                                                  {"ping_pong", "01111221111"},
                                                                  {"ping_pong_reverse", "22111101111"}};
    const TextureId atlas = timed_sheet(resources);
    for (const int rate : {30, 144}) {
        Scene scene(resources);
        for (const auto& [clip, cycle] : cycles) {
            const Entity entity = scene.create();
            scene.add(entity,
                      Sprite{.texture = atlas, .position = {static_cast<double>(scene.size()) - 0.5, 0.5}});
            scene.add(entity, Animation{.clip = clip});
        }
        for (int step = 1; step <= rate * 3 / 2; ++step) {
            scene.step(1.0 / rate);
            Frame frame(resources, {.size = {4, 1}});
            scene.draw(frame);
            const Image picture = render(frame);
            for (int i = 0; i < 4; ++i) {
                const std::string& cycle = cycles[i].second;
                ASSERT_NEAR(picture(i, 0).r, (cycle[step * 20 / rate % cycle.size()] - '0') * 100,
                            within().levels)
                    << cycles[i].first << " at step " << step << " of " << rate;
            }
        }
    }
}

/// A digit for each frame that began, and a stop for the finish.
std::string told(const Animation& animation) {
    std::string text;
    for (const AnimationEvent event : animation.events) {
        text += event.kind == AnimationEvent::Kind::finish ? '.' : static_cast<char>('0' + event.frame);
    }
    return text;
}

class Playback : public SceneFileTest {
protected:
    std::string run(Animation& animation, double seconds, int steps = 1) {
        std::string text;
        for (int step = 0; step < steps; ++step) {
            animation.step(seconds / steps, sprite, resources);
            text += told(animation);
        }
        return text;
    }

    TextureId atlas = timed_sheet(resources);
    Sprite sprite{atlas};
};

TEST_F(Playback, TellsOfEveryFrameAndTheFinishHoweverLongTheSteps) {
    const std::vector<std::pair<Animation, std::string>> cases{
        {{.clip = "forward"}, "012012012"},
        {{.clip = "forward", .speed = -1}, "021021021"},
        {{.clip = "twice"}, "012012."},
        {{.clip = "twice", .loop = Loop::loop}, "012012012"},
        {{.clip = "thrice", .speed = 2}, "0121012."},
        {{.clip = "reverse", .loop = Loop::once}, "210."},
        {{.clip = "ping_pong", .loop = Loop::once}, "01210."},
        {{.clip = "reverse", .loop = Loop::ping_pong}, "21012101"},
        {{.clip = "forward", .duration = 1.5}, "012"},
        {{.frame_size = {1, 1}, .frames = 3, .loop = Loop::once}, "012."},
        {{.frame_size = {1, 1}, .loop = Loop::once}, "0."}};
    for (const auto& [start, expected] : cases) {
        for (const int steps : {1, 7, 144}) {
            Animation animation = start;
            sprite = {atlas};
            EXPECT_EQ(run(animation, 1, steps), expected) << start.clip << " in " << steps;
            EXPECT_EQ(animation.finished(), expected.back() == '.');
        }
    }
}

TEST_F(Playback, CountsTheEventsOfAVastStepWithoutMemory) {
    Animation animation{.clip = "forward"};
    EXPECT_EQ(count_allocations([&] { animation.step(0.35e9 + 0.1, sprite, resources); }), 0U);
    EXPECT_EQ(animation.events.size(), 3'000'000'002);
    EXPECT_EQ(sprite.texture, resources.region(atlas, "1"));
}

TEST_F(Playback, PausesSeeksAndPlaysAgain) {
    Animation animation{.clip = "forward", .loop = Loop::once};
    EXPECT_EQ(run(animation, 0.1), "01");
    animation.pause();
    EXPECT_EQ(run(animation, 5), "");
    animation.play("forward");
    EXPECT_EQ(run(animation, 0.15), "2");
    animation.seek(0);
    EXPECT_EQ(run(animation, 0.01), "0");
    EXPECT_EQ(run(animation, 9, 3), "12.");
    animation.play();
    EXPECT_EQ(run(animation, 9), "012.");
    animation.speed = -1;
    EXPECT_EQ(run(animation, 0.11), "1");
    EXPECT_EQ(run(animation, 9, 3), "0.");
    animation.play();
    EXPECT_EQ(run(animation, 9), "210.");
    animation.speed = 1;
    animation.play("reverse");
    EXPECT_EQ(run(animation, 0.1), "21");
}

TEST_F(Playback, InASceneShowsEachEventOnceToASystemOrElseToTheCaller) {
    for (const bool with_system : {false, true}) {
        Scene scene(resources);
        const Entity entity = scene.create();
        scene.add(entity, sprite);
        const Animation& animation = scene.add(entity, Animation{.clip = "twice"});
        std::string text;
        if (with_system) {
            scene.add_system(Phase::late_update, [&](Scene&, double) { text += told(animation); });
        }
        Frame frame(resources);
        for (const double moment : {0.0, 0.051, 0.401, 0.402, 2.0, 3.0}) {
            scene.draw(frame);
            scene.advance_to(moment);
            text += with_system ? "" : told(animation);
        }
        EXPECT_EQ(text, "012012.") << with_system;
    }
}

TEST_F(Playback, MakesClipsOfNumberedRegionsInTheOrderOfTheirNumbers) {
    const TextureId packed = resources.add_texture(Image({1, 1}));
    const auto add = [&](const char* name) {
        return ClipFrame{resources.add_region(packed, name, {{0, 0, 1, 1}})};
    };
    const ClipFrame ten = add("hero/run_10.png");
    const ClipFrame nine = add("hero/run_009.png");
    const ClipFrame fast = add("hero/run_fast (1).png");
    add("logo.png");
    EXPECT_EQ(sheet_of(resources, packed)->clips,
              (std::vector<Clip>{{"hero/run", {nine, ten}}, {"hero/run_fast", {fast}}}));
    const ClipFrame zero = add("hero/run0");
    EXPECT_EQ(sheet_of(resources, ten.texture)->clip("hero/run_").frames, (std::vector{zero, nine, ten}));
}

TEST_F(Playback, RefusesClipsThatCannotPlay) {
    Animation animation{.clip = "jump"};
    EXPECT_TRUE(fails_with([&] { run(animation, 1); }, {"\"jump\"", "\"forward\""}));
    EXPECT_TRUE(fails_with([&] { set_sheet(resources, atlas, {.clips = {{"a"}}}); }, {"\"a\"", "no frames"}));
    EXPECT_TRUE(fails_with([&] { set_sheet(resources, atlas, {.clips = {{"a", {{atlas, -1}}}}}); },
                           {"duration", "-1"}));
}

TEST_F(Playback, SavesAClipAsItWasLoaded) {
    add_clips(resources, assets.texture(folder / "art/hero.png"));
    const std::string text =
        file_of(R"({"sprite": {"texture": "art/hero.png"}, "animation": {"clip": "twice"}})");
    Scene scene = parse(text);
    scene.step(0.1);
    EXPECT_EQ(text_of(scene), text_of(parse(text)));
    EXPECT_TRUE(refuses(file_of(R"({"sprite": {"texture": "art/hero.png"}, "animation": {"clip": "fly"}})"),
                        {"entities[0].animation.clip", "\"fly\""}));
}

double falling_ball(double t) {
    const double x = t * 2.75;
    return x < 1     ? x * x
           : x < 2   ? std::pow(x - 1.5, 2) + 0.75
           : x < 2.5 ? std::pow(x - 2.25, 2) + 0.9375
                     : std::pow(x - 2.625, 2) + 0.984375;
}

TEST(Easings, FollowTheirFormulas) {
    using std::numbers::pi;
    const auto in = [](int curve, double t, bool halved) {
        const double back = 1.70158 * (halved ? 1.525 : 1);
        const double period = halved ? 0.45 : 0.3;
        return std::array{1 - std::cos(t * pi / 2),
                          std::pow(t, 2),
                          std::pow(t, 3),
                          std::pow(t, 4),
                          std::pow(t, 5),
                          std::exp2(10 * t - 10),
                          1 - std::sqrt(1 - t * t),
                          t * t * ((back + 1) * t - back),
                          -std::exp2(10 * t - 10) * std::sin((t - 1 - period / 4) * 2 * pi / period),
                          1 - falling_ball(1 - t)}[curve];
    };
    for (int number = 0; number < 30; ++number) {
        const auto ease = static_cast<Ease>(static_cast<int>(Ease::in_sine) + number);
        const int curve = number / 3;
        EXPECT_EQ(eased(ease, 0), 0);
        EXPECT_EQ(eased(ease, 1), 1);
        for (int percent = 1; percent < 100; ++percent) {
            const double t = percent / 100.0;
            const double both = t < 0.5 ? in(curve, 2 * t, true) / 2 : 1 - in(curve, 2 - 2 * t, true) / 2;
            const std::array expected{in(curve, t, false), 1 - in(curve, 1 - t, false), both};
            ASSERT_NEAR(eased(ease, t), expected[number % 3], 1e-12) << number << " at " << t;
        }
    }
    EXPECT_EQ(eased(Ease::smoothstep, 0.25), 0.15625);
}

TEST(Easings, GoByTheUsualSpellings) {
    for (const char* name : {"in_out_quad", "easeInOutQuad", "ease-in-out-quad", "QUAD_IN_OUT",
                             "Quadratic.InOut", "Quad.easeInOut", "ease in out", "ease"}) {
        EXPECT_EQ(parse_ease(name), Ease::in_out_quad) << name;
    }
    EXPECT_EQ(parse_ease("sineIn"), Ease::in_sine);
    EXPECT_EQ(parse_ease("inQuint"), Ease::in_quint);
    EXPECT_EQ(parse_ease("bounce"), Ease::out_bounce);
    for (const char* name : {"", "cubic", "out_in_quad", "in_quad_cubic", "wobble"}) {
        EXPECT_EQ(parse_ease(name), std::nullopt) << name;
    }
}

using EasedTweens = SceneFileTest;

TEST_F(EasedTweens, LoadAsTheyAreSavedAndNameTheNearestToAnUnknownEasing) {
    for (int number = 0; number <= static_cast<int>(Ease::in_out_bounce); ++number) {
        const Tweens tweens{{{"transform.rotation", {{0, 0}}, static_cast<Ease>(number)}}};
        Scene scene(resources);
        scene.add(scene.create("it"), tweens);
        const Scene copy = parse(text_of(scene));
        EXPECT_EQ(copy.get<Tweens>(copy.find("it")), tweens);
    }
    EXPECT_TRUE(refuses(
        file_of(R"({"tweens": [{"property": "transform.scale", "keys": [[0, 1]], "ease": "out_bonce"}]})"),
        {"tweens[0].ease", "out_bonce", "\"out_bounce\""}));
}

TEST_F(EasedTweens, OvershootOnlyAsFarAsTheFieldAllows) {
    Scene scene = parse(file_of(R"({"name": "it", "sprite": {}, "camera": {}, "tweens": [
        {"property": "transform.rotation", "keys": [[0, 0], [1, 100]], "ease": "easeInBack"},
        {"property": "sprite.size", "keys": [[0, 0], [1, 100]], "ease": "easeInBack"},
        {"property": "sprite.color", "keys": [[0, "#f00"], [1, "#0f0"]], "ease": "easeInBack"},
        {"property": "camera.zoom", "keys": [[0, 1], [1, 100]], "ease": "easeInBack"}]})"));
    const Entity it = scene.find("it");
    scene.step(0.5);
    EXPECT_NEAR(scene.transform(it).rotation.degrees(), 25 * (0.5 - 0.5 * 1.70158), 1e-9);
    EXPECT_EQ(scene.get<Sprite>(it).size, Vec2());
    EXPECT_EQ(scene.get<Sprite>(it).color, Color(1, 0, 0));
    EXPECT_GT(scene.get<SceneCamera>(it).zoom, 0);
    EXPECT_FALSE(scene.get<Tweens>(it).list[0].finished());
    scene.step(0.5);
    EXPECT_TRUE(scene.get<Tweens>(it).list[0].finished());
}

} // namespace
} // namespace diorama::test
