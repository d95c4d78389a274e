#include "app/desktop.hpp"
#include "support/pictures.hpp"

#include <diorama/core/file.hpp>

namespace diorama::test {
namespace {

/// Whether the window shows a square of 80 pixels, turned by any angle about `centre`, and nothing else.
bool shows_square(const Image& picture, Vec2 centre) {
    for (int y = 0; y < picture.height(); y += 3) {
        for (int x = 0; x < picture.width(); x += 3) {
            const double distance = length(Vec2(x + 0.5, y + 0.5) - centre);
            if ((distance < 39.9 && picture(x, y) != Pixel{0xff, 0xcf, 0x5c, 255}) ||
                (distance > 56.7 && picture(x, y) != Pixel{0x14, 0x18, 0x2b, 255})) {
                return false;
            }
        }
    }
    return picture.size() == Size{640, 360};
}

TEST(SdlLoop, MovesItsSquareToEachClick) {
    Desktop desktop;
    Process program({SDL_LOOP_PROGRAM});
    const auto comes_to = [&](Vec2 centre) {
        return eventually([&] { return !program.running() || shows_square(desktop.shown(), centre); }) &&
               program.running();
    };
    ASSERT_TRUE(comes_to({320, 180})) << program.output();
    for (const auto& [x, y] : {std::pair(100, 80), {560, 300}, {20, 340}}) {
        desktop.point_at(x, y);
        // SDL drops a click that comes with the focus.
        ASSERT_TRUE(eventually([&, centre = Vec2(x, y)] {
            desktop.xdotool("click 1");
            return shows_square(desktop.shown(), centre);
        })) << x
            << ", " << y;
    }
    desktop.click_close();
    EXPECT_EQ(program.wait(), 0) << program.output();
}

TEST(SdlLoop, SaysSoWhenItGetsNoWindow) {
    const Variable driver("SDL_VIDEODRIVER", "none");
    Process program({SDL_LOOP_PROGRAM});
    EXPECT_EQ(program.wait(), 1);
    EXPECT_NE(program.output().find("found no window"), std::string::npos) << program.output();
}

TEST(SdlLoop, IsThirtyLinesAtMost) {
    EXPECT_LE(std::ranges::count(read_file(DIORAMA_SOURCE_DIR "/examples/sdl_loop.cpp"), '\n'), 30);
}

} // namespace
} // namespace diorama::test
