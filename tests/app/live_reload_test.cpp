#include "process.hpp"
#include "support/primaries.hpp"

#include <diorama/app/app.hpp>
#include <diorama/image/codec.hpp>
#include <diorama/io/scene_file.hpp>

#include <gtest/gtest.h>

#include <map>

namespace diorama {
namespace {

using test::blue;
using test::red;

/// A game whose files are in an archive of its own, in a window of SDL's dummy driver.
class LiveReload : public ::testing::Test {
protected:
    AppOptions options() {
        return {.size = {200, 120},
                .files = {.read = [this](const std::string& name) { return files.at(name).first; },
                          .version = [this](const std::string& name) { return files.at(name).second; }},
                .backend = Backend::cpu,
                .threads = 1,
                .log = [this](Severity, std::string_view line) { logged += line; }};
    }

    void save(const std::string& name, std::string bytes) { files[name] = {std::move(bytes), ++saves}; }

    void save_scene(const std::string& color) {
        save("level.json",
             R"({"diorama": 1, "entities": [{"name": "hero", "sprite": {"color": ")" + color + "\"}}]}");
    }

    test::Variable driver{"SDL_VIDEODRIVER", "dummy"};
    test::Variable bus{"DBUS_SESSION_BUS_ADDRESS", "disabled:"};
    std::map<std::string, std::pair<std::string, std::uint64_t>> files;
    std::uint64_t saves = 0;
    std::string logged;
};

TEST_F(LiveReload, ShowsTheOldTextureAndAMessageAndThenTheNewOne) {
    save("hero.png", encode_png(Image({4, 4}, red)));
    App app(options());
    const Sprite hero{.texture = app.assets().texture("hero.png"), .pivot = {0, 0}};
    const auto comes_to = [&](const std::function<bool(const Image&)>& condition) {
        return test::eventually([&] {
            return app.run_frame({.draw = [&](Frame& frame) { frame.draw(hero); }}) &&
                   condition(app.screenshot());
        });
    };
    const auto has_message = [](const Image& picture) { return picture(0, 80).a == 255; };
    save("hero.png", "\x89PNG");
    EXPECT_TRUE(comes_to([&](const Image& picture) { return has_message(picture) && picture(3, 3) == red; }));
    EXPECT_TRUE(logged.starts_with("hero.png: ")) << logged;
    save("hero.png", encode_png(Image({9, 9}, blue)));
    EXPECT_TRUE(
        comes_to([&](const Image& picture) { return !has_message(picture) && picture(8, 8) == blue; }));
}

TEST_F(LiveReload, GoesBackToTheOldShaderWhenTheNewOneNeverEnds) {
    const auto save_shader = [&](const std::string& body) {
        save("a.glsl", "vec4 effect(vec4 c, Image tex, vec2 uv, vec2 at) { " + body + " }");
    };
    save_shader("return vec4(1, 0, 0, 1);");
    App app(options());
    const Sprite dot{.size = {1, 1},
                     .pivot = {0, 0},
                     .material = app.resources().add_material({.shader = app.assets().shader("a.glsl")})};
    const GameLoop loop{.draw = [&](Frame& frame) { frame.draw(dot); }};
    save_shader("while (c.a > 0.0) { c.r = sin(c.r + at.x); } return c;");
    ASSERT_TRUE(test::eventually([&] { return app.run_frame(loop) && !app.assets().errors().empty(); }));
    EXPECT_TRUE(logged.starts_with("a.glsl: the shader ran past the limit")) << logged;
    ASSERT_TRUE(app.run_frame(loop));
    EXPECT_EQ(app.screenshot()(0, 0), red);

    save_shader("return vec4(0, 0, 1, 1);");
    EXPECT_TRUE(test::eventually([&] { return app.run_frame(loop) && app.screenshot()(0, 0) == blue; }));
    EXPECT_TRUE(app.assets().errors().empty());
}

TEST_F(LiveReload, ReplacesASceneOnlyWhenTheGameHasNoCodeOrIsReadyForIt) {
    save_scene("#fff");
    App app(options());
    Scene scene = load_scene("level.json", app.assets());
    const auto comes_to = [&](const GameLoop& loop, Pixel color) {
        return test::eventually(
            [&] { return app.run_frame(scene, loop) && app.screenshot()(1, 1) == color; });
    };
    save_scene("#f00");
    EXPECT_TRUE(comes_to({}, red));

    Entity hero = scene.find("hero");
    GameLoop loop{.update = [&](double) { scene.transform(hero).position.z = 1; }};
    save_scene("#00f");
    EXPECT_TRUE(test::eventually([&] { return app.run_frame(scene, loop) && outdated(scene); }));
    EXPECT_NE(logged.find("scene_reloaded"), std::string::npos);
    EXPECT_TRUE(comes_to(loop, red));
    loop.scene_reloaded = [&](Scene& fresh) { hero = fresh.find("hero"); };
    EXPECT_TRUE(comes_to(loop, blue));
}

} // namespace
} // namespace diorama
