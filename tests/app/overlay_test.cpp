#include "app/frame_history.hpp"
#include "support/allocations.hpp"
#include "support/backends.hpp"

#include <diorama/app/debug_font.hpp>
#include <diorama/app/overlay.hpp>

#include <algorithm>

namespace diorama {

using namespace internal;

namespace {

class Readout : public test::PictureTest {
protected:
    Image write(std::string_view text, double scale = 1) {
        const Vec2 size = DebugFont::measure(text, {.scale = scale});
        Frame frame(resources,
                    {.size = {static_cast<int>(size.x), static_cast<int>(size.y)}, .scale = scale});
        font.draw(frame, text, {0, 0});
        renderer().set_debug_view(DebugView::none);
        return render(frame);
    }

    /// Whether the bright pixels somewhere in `picture` spell `text`.
    bool says(const Image& picture, std::string_view text, double scale = 1) {
        const Image words = write(text, scale);
        const auto matches_at = [&](int left, int top) {
            for (int y = words.height() / 2, rows = 0; rows < words.height();
                 ++rows, y = (y + 1) % words.height()) {
                for (int x = 0; x < words.width(); ++x) {
                    if ((words(x, y).a != 0) != (picture(left + x, top + y).g > 128)) {
                        return false;
                    }
                }
            }
            return true;
        };
        for (int top = 0; top + words.height() <= picture.height(); ++top) {
            for (int left = 0; left + words.width() <= picture.width(); ++left) {
                if (matches_at(left, top)) {
                    return true;
                }
            }
        }
        return false;
    }

    DebugFont font{resources};
};
DIORAMA_ON_EVERY_BACKEND(Readout);

TEST_P(Readout, HasADifferentGlyphForEachPrintableCharacter) {
    std::vector<Image> glyphs{write("é")};
    for (char letter = ' '; letter <= '~'; ++letter) {
        const Image glyph = write({&letter, 1});
        EXPECT_EQ(std::ranges::count(glyphs, glyph), 0) << letter;
        glyphs.push_back(glyph);
    }
}

TEST_P(Readout, ShowsOneBoxForEachCharacterBeyondAscii) {
    EXPECT_EQ(write("aé語🙂b"), write("a\x01\x01\x01"
                                      "b"));
}

TEST_P(Readout, MeasuresLinesWithEitherEnding) {
    EXPECT_EQ(DebugFont::measure("ab\r\nwxyz\nc", {}), Vec2(4 * 7, 3 * 15));
}

TEST_P(Readout, GrowsInWholeBlocksWithTheDisplaysScale) {
    const Image small = write("Hg");
    const Image large = write("Hg", 1.75);
    ASSERT_EQ(large.size(), (Size{28, 30}));
    for (int y = 0; y < large.height(); ++y) {
        for (int x = 0; x < large.width(); ++x) {
            ASSERT_EQ(large(x, y), small(x / 2, y / 2));
        }
    }
}

TEST_P(Readout, FreesItsTexture) {
    const std::size_t before = resources.texture_bytes();
    {
        const Overlay overlay(resources);
    }
    EXPECT_EQ(resources.texture_bytes(), before);
}

TEST_P(Readout, ShowsTheCountersThatWereRecorded) {
    Overlay overlay(resources, "a title");
    overlay.record({.frame_ms = 20, .build_ms = 1.5}, {.sprites = 12345,
                                                       .culled = 678,
                                                       .batches = 91,
                                                       .passes = 2,
                                                       .plan_ms = 0.25,
                                                       .draw_ms = 3.75,
                                                       .gpu_ms = 0.5,
                                                       .texture_bytes = 3 << 20});
    Frame frame(resources, {.size = {240, 280}}, {.size = {10, 10}, .y_up = true});
    overlay.draw(frame);
    const Image picture = render(frame);
    for (const char* line : {"a title", "50 fps                20.00 ms", "build                  1.50 ms",
                             "plan                   0.25 ms", "draw                   3.75 ms",
                             "gpu                    0.50 ms", "sprites                  12345",
                             "culled                     678", "batches                     91",
                             "passes                       2", "textures               3.0 MiB"}) {
        EXPECT_TRUE(says(picture, line)) << line;
    }
    EXPECT_FALSE(says(picture, "12346"));
}

TEST_P(Readout, ListsWhyBatchesEndedAndCountsThoseThatDoNotFit) {
    std::vector<BatchInfo> batches(16, {.draws = 42, .layer = -7, .ended = "material"});
    batches.resize(19, {.ended = "mask"});
    batches.resize(24, {.ended = "clip"});
    Frame frame(resources, {.size = {240, 600}});
    Overlay(resources).draw(frame, batches);
    const Image picture = render(frame);
    EXPECT_TRUE(says(picture, "-7     42          material"));
    EXPECT_TRUE(says(picture, "3 more              mask"));
    EXPECT_TRUE(says(picture, "5 more              clip"));
}

TEST_P(Readout, StaysReadableAndUncountedUnderADebugView) {
    const Overlay overlay(resources);
    for (const DebugView view : {DebugView::overdraw, DebugView::batches}) {
        Frame frame(resources, {.size = {480, 560}, .scale = 2});
        frame.draw({.position = {100, 100}});
        overlay.draw(frame);
        renderer().set_debug_view(view);
        const Image picture = render(frame);
        EXPECT_EQ(renderer().stats().sprites, 1);
        EXPECT_EQ(renderer().batches().size(), 1);
        EXPECT_TRUE(says(picture, "sprites", 2));
    }
}

TEST_P(Readout, StaysReadableOverTheWhiteOfHeavyOverdrawInPixelArt) {
    Frame frame(resources, {.size = {240, 280}}, {.size = {60, 70}, .pixel_art = true});
    for (int layer = 0; layer < 40; ++layer) {
        frame.draw_rect({0, 0, 60, 70}, {.color = colors::white.with_alpha(0.5)});
    }
    Overlay(resources).draw(frame);
    renderer().set_debug_view(DebugView::overdraw);
    EXPECT_TRUE(says(render(frame), "sprites"));
}

TEST_P(Readout, WrapsALongTitleBetweenWords) {
    Frame frame(resources, {.size = {240, 280}});
    Overlay(resources, "vulkan A Graphics Card With Extraordinary Names").draw(frame);
    const Image picture = render(frame);
    EXPECT_TRUE(says(picture, "vulkan A Graphics Card With   \nExtraordinary Names"));
}

TEST_P(Readout, AllocatesNothingInASteadyFrame) {
    Overlay overlay(resources, "a title that is too long for one line");
    const std::vector<BatchInfo> batches(20, {.draws = 1, .ended = "material"});
    Frame frame(resources);
    const auto run = [&] {
        for (std::size_t count = 0; count < app::FrameHistory::length; ++count) {
            frame.clear();
            overlay.record({.frame_ms = 16, .build_ms = 1}, {.sprites = 1000, .plan_ms = 1, .draw_ms = 1});
            overlay.draw(frame, batches);
        }
    };
    run();
    EXPECT_EQ(test::count_allocations(run), 0);
}

TEST(FrameHistory, ShowsTheMeanOfTheLastWholeQuarterSecond) {
    app::FrameHistory history;
    history.add({.frame = 10, .build = 9});
    for (const double build : {1, 2, 3, 6}) {
        EXPECT_EQ(history.mean().build, 9);
        history.add({.frame = 70, .build = build});
    }
    EXPECT_EQ(history.mean().build, 3);
    EXPECT_EQ(history[app::FrameHistory::length - 1].build, 6);
    EXPECT_EQ(history.longest_frame(), 70);
}

} // namespace
} // namespace diorama
