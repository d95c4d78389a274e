#ifdef HELLO_PROGRAM

#include "desktop.hpp"
#include "support/pictures.hpp"

namespace diorama {
namespace {

TEST(Examples, HelloDrawsItsHeroUnderThePointer) {
    test::Desktop desktop;
    const std::filesystem::path program = HELLO_PROGRAM;
    const Image hero = load_image(program.parent_path() / "hero.png");
    test::Process hello({program}, program.parent_path());
    ASSERT_TRUE(test::eventually([&] { return !hello.running() || !desktop.shown().size().empty(); }));
    ASSERT_TRUE(hello.running()) << hello.output();

    // The view of 320 by 180 at scale 2.
    desktop.xdotool("windowsize WINDOW 640 360 windowmove WINDOW 0 0 mousemove 200 100");
    Image expected({640, 360}, {0, 0, 0, 255});
    for (int y = 0; y < hero.height(); ++y) {
        for (int x = 0; x < hero.width(); ++x) {
            if (hero(x, y).a != 0) {
                test::paint(expected, {200 - hero.width() + 2 * x, 100 - hero.height() + 2 * y, 2, 2},
                            hero(x, y));
            }
        }
    }
    EXPECT_TRUE(test::eventually([&] { return desktop.shown() == expected; }))
        << test::same_picture(desktop.shown(), expected).message();
    desktop.click_close();
    EXPECT_EQ(hello.wait(), 0) << hello.output();
}

#ifdef DIORAMA_HAS_VULKAN
TEST(Examples, VulkanLoopPresentsToItsOwnWindow) {
    test::Desktop desktop;
    test::Process game({VULKAN_LOOP_PROGRAM});
    const auto drawn = [&] {
        const Image picture = desktop.shown();
        return !picture.size().empty() && picture(5, 5) == Pixel{0x14, 0x18, 0x2b, 255} &&
               picture(picture.width() / 2, picture.height() / 2) == Pixel{0xff, 0xcf, 0x5c, 255};
    };
    ASSERT_TRUE(test::eventually([&] { return !game.running() || drawn(); }));
    ASSERT_TRUE(game.running()) << game.output();
    desktop.click_close();
    EXPECT_EQ(game.wait(), 0) << game.output();
}
#endif

} // namespace
} // namespace diorama

#endif
