#include "support/pictures.hpp"

#include <first_game/game.hpp>

#include <gtest/gtest.h>

namespace diorama::test {
namespace {

std::optional<std::string> read_art(const std::string& name) {
    return read_file(DIORAMA_SOURCE_DIR "/examples/first_game/" + name);
}

class FirstGame : public ::testing::Test {
protected:
    void play(int frames) {
        for (int i = 0; i < frames; ++i) {
            app.run_frame({.update = [&](double dt) { game.update(dt); },
                           .draw = [&](Frame& frame) { game.draw(frame); }});
        }
    }

    App app{{.view = {.size = {320, 180}, .pixel_art = true},
             .size = {640, 360},
             .headless = true,
             .files = {.read = read_art},
             .backend = Backend::cpu}};
    Game game{app};
};

TEST_F(FirstGame, CatchesTheFireflyAsInTheManualsPicture) {
    app.send(KeyEvent{.key = Key::right, .down = true});
    play(70);
    EXPECT_EQ(game.caught, 1);
    EXPECT_NEAR(game.fox.position.x, 160 + 90 * 70 / 60.0, 1e-6);
    EXPECT_EQ(game.score.text, "Caught 1   Time 10");
    EXPECT_TRUE(
        same_picture(app.screenshot(), load_image(DIORAMA_SOURCE_DIR "/docs/images/first_game_5.png")));
}

TEST_F(FirstGame, KeepsTheFoxInViewAndFacingItsWay) {
    app.send(KeyEvent{.key = Key::left});
    app.send(KeyEvent{.key = Key::up});
    play(180);
    EXPECT_EQ(game.fox.position, Vec3(8, 28));
    EXPECT_TRUE(game.fox.flip_x);
}

TEST_F(FirstGame, CountsNothingOnceTimeIsUpUntilSpaceIsPressed) {
    play(601);
    app.send(KeyEvent{.key = Key::right});
    play(70);
    EXPECT_EQ(game.score.text, "Caught 0   Space plays again");
    app.send(KeyEvent{.key = Key::space});
    play(1);
    EXPECT_EQ(game.score.text, "Caught 0   Time 10");
}

} // namespace
} // namespace diorama::test
