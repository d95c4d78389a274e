#include "support/allocations.hpp"
#include "support/backends.hpp"
#include "support/errors.hpp"
#include "text/fonts.hpp"

#include <diorama/render/pick.hpp>

#include <cmath>

namespace diorama::test {
namespace {

Transform at(double x, double y) {
    return {.position = {x, y}};
}

/// In pixels.
double ink_area(const Image& image) {
    double sum = 0;
    for (const Pixel pixel : image.pixels()) {
        sum += pixel.a / 255.0;
    }
    return sum;
}

std::ptrdiff_t soft_pixels(const Image& image) {
    return std::ranges::count_if(image.pixels(), [](Pixel pixel) { return pixel.a > 4 && pixel.a < 251; });
}

/// 'A' is a square of 8 in a frame of 16, in lines of 16. One distance rounds its corners; three do not.
Font distance_font(GlyphEncoding encoding) {
    Image page({16, 16});
    const auto byte = [](double inside) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(127.5 + inside * 31, 0.0, 255.0)));
    };
    for (int y = 0; y < 16; ++y) {
        for (int x = 0; x < 16; ++x) {
            const Vec2 inside(4 - std::abs(x - 7.5), 4 - std::abs(y - 7.5));
            page(x, y) = {byte(inside.x), byte(inside.y), 0, byte(std::min(inside.x, inside.y))};
        }
    }
    return Font({.line_height = 16,
                 .baseline = 12,
                 .pages = {page},
                 .glyphs = {{U'A', 0, {0, 0, 16, 16}, {}, 16}},
                 .encoding = encoding,
                 .distance_range = 255.0 / 31});
}

class TextPictures : public PictureTest {
protected:
    Image picture(const Text& text, const Affine& place = {}, const View& view = {}, Size output = size) {
        Frame frame(resources, {.size = output}, view);
        text.draw(frame, place);
        return render(frame);
    }

    static constexpr Size size{48, 40};
    Font bitmaps{block_font()};
    Font outlines = Font::from_opentype(box_font());
};
DIORAMA_ON_EVERY_BACKEND(TextPictures);

TEST_P(TextPictures, AreSpacedByTheFontsOwnMetrics) {
    // The pen goes 4, 4 + 7 - 2, 9 + 4 + 1 and 14 + 3; then 4 and 4 + 4, as 'V' is not kerned before 'A'.
    EXPECT_TRUE(same_picture(picture({.text = "AVé\U0001F600\nVA", .font = bitmaps}, at(4, 5)),
                             blocks(size, {{{5, 7, 4, 6}, red},
                                           {{9, 8, 3, 5}, green},
                                           {{13, 3, 2, 3}, blue},
                                           {{17, 6, 5, 5}, white},
                                           {{4, 18, 3, 5}, green},
                                           {{9, 17, 4, 6}, red}}),
                             within()));
}

TEST_P(TextPictures, ScaleTheirMetricsButNotTheirSpacing) {
    const Text text{.text = "AV\nA", .font = bitmaps, .scale = 2, .spacing = 3, .line_spacing = 1};
    EXPECT_TRUE(same_picture(
        picture(text), blocks(size, {{{2, 4, 8, 12}, red}, {{13, 6, 6, 10}, green}, {{2, 25, 8, 12}, red}}),
        within()));
}

TEST_P(TextPictures, AlignEachLineAndStartItOnAWholeUnit) {
    Text text{.text = "A\nV", .font = bitmaps, .align = TextAlign::center};
    EXPECT_TRUE(same_picture(picture(text, at(20.3, 0.4)),
                             blocks(size, {{{17, 2, 4, 6}, red}, {{18, 13, 3, 5}, green}}), within()));
    text.align = TextAlign::right;
    EXPECT_TRUE(same_picture(picture(text, at(20, 0)),
                             blocks(size, {{{14, 2, 4, 6}, red}, {{16, 13, 3, 5}, green}}), within()));
}

TEST_P(TextPictures, StayUprightAndHangDownWhereYIsUp) {
    for (const Font& font : {bitmaps, outlines}) {
        const Text text{.text = "AV\nV", .font = font};
        EXPECT_TRUE(
            same_picture(picture(text, at(4, 37), {.y_up = true}), picture(text, at(4, 3)), within()));
    }
}

TEST_P(TextPictures, ShowABoxForAMissingGlyph) {
    EXPECT_TRUE(same_picture(picture({.text = "?A", .font = outlines}),
                             blocks(size, {{{1, 1, 8, 11}}, {{2, 2, 6, 9}, {}}, {{11, 2, 8, 10}}}),
                             within()));
}

TEST_P(TextPictures, TakeWhatAFontLacksFromItsFallbackAtTheSameSizeAndBaseline) {
    // The fallback's own size is 8, so its 'é' is doubled: from 2 before the pen, and 20 above the baseline.
    EXPECT_TRUE(same_picture(picture({.text = "AéV", .font = outlines.with_fallback(bitmaps)}, at(0, 10)),
                             blocks(size, {{{1, 12, 8, 10}}, {{8, 2, 4, 6}, blue}, {{16, 14, 4, 10}}}),
                             within()));
}

TEST_P(TextPictures, ColourTheirSpans) {
    const Text text{.text = "AAA",
                    .font = outlines,
                    .spans = {{1, 99, Color(1, 0, 1)}, {2, 3, Color(0, 1, 1)}},
                    .style = {.color = Color(1, 1, 0)}};
    EXPECT_TRUE(same_picture(
        picture(text),
        blocks(size, {{{1, 2, 8, 10}, {255, 255, 0, 255}}, {{11, 2, 8, 10}, red}, {{21, 2, 8, 10}, green}}),
        within()));
}

TEST_P(TextPictures, DrawColourGlyphs) {
    EXPECT_TRUE(same_picture(picture({.text = "C", .font = outlines}), blocks(size, {{{1, 2, 8, 10}, red}}),
                             within()));
    EXPECT_TRUE(same_picture(picture({.text = "A", .font = Font::from_opentype(box_font(true))}),
                             blocks(size, {{{0, 4, 8, 8}, green}}), within()));
}

TEST_P(TextPictures, AreSharpWhateverEnlargesThem) {
    constexpr Size output{96, 96};
    const Image six_times = blocks(output, {{{6, 12, 48, 60}}, {{48, 24, 24, 60}}});
    const Text text{.text = "AV", .font = outlines};
    EXPECT_TRUE(
        same_picture(picture({.text = "AV", .font = outlines, .font_size = 48, .scale = 2}, {}, {}, output),
                     six_times, within()));
    EXPECT_TRUE(same_picture(picture(text, Transform{.scale = {6, 6}}, {}, output), six_times, within()));
    EXPECT_TRUE(same_picture(picture(text, {}, {.size = {16, 16}}, output), six_times, within()));

    Frame frame(resources, {.size = output}, {.size = {48, 48}});
    frame.set_camera({.position = {1e9 + 8.01, 8}, .zoom = 3});
    text.draw(frame, at(1e9, 0));
    EXPECT_TRUE(same_picture(render(frame), six_times, within()));
}

TEST_P(TextPictures, AreSharpInACamerasTexture) {
    constexpr Size output{96, 96};
    const TextureId monitor = resources.add_texture(Image(output));
    Frame frame(resources, {.size = output});
    frame.add_camera_target(monitor, {.position = {1008, 8}, .zoom = 6});
    Text{.text = "A", .font = outlines}.draw(frame, at(1000, 0));
    frame.draw(Sprite{.texture = monitor, .pivot = {0, 0}});
    EXPECT_TRUE(same_picture(render(frame), blocks(output, {{{6, 12, 48, 60}}}), within()));
}

TEST_P(TextPictures, KeepToTheGridOfPixelArt) {
    const Text text{.text = "Sphinx", .font = dejavu(), .font_size = 11};
    const Image small = picture(text, at(2, 3));
    const Image large = picture(text, at(2, 3), {.size = size.vec(), .pixel_art = true}, {144, 120});
    Image expected(large.size());
    for (int i = 0; i < expected.size().area(); ++i) {
        expected.pixels()[i] = small(i % 144 / 3, i / 144 / 3);
    }
    EXPECT_GT(ink_area(small), 50);
    EXPECT_TRUE(same_picture(large, expected, within()));
}

TEST_P(TextPictures, PlaceGlyphsBetweenPixels) {
    const Image image = picture({.text = "AA", .font = outlines, .spacing = 0.25});
    EXPECT_TRUE(same_pixel(image(11, 5), {255, 255, 255, 191}, within(1)));
    EXPECT_TRUE(same_pixel(image(19, 5), {255, 255, 255, 64}, within(1)));
}

TEST_P(TextPictures, KeepTheirAreaAndACrispEdgeWhenTurned) {
    const Image image =
        picture({.text = "A", .font = outlines},
                Transform{.position = {40, 0}, .rotation = degrees(30), .scale = {6, 6}}, {}, {96, 96});
    EXPECT_NEAR(ink_area(image), 48 * 60, 48 * 60 * 0.01);
    EXPECT_LT(soft_pixels(image), 2 * (48 + 60) * 1.5);
}

TEST_P(TextPictures, GrowTowardAPerspectiveCameraAndStaySharp) {
    // The camera stands 48 away, so what is at z = 40 is six times the size.
    Frame frame(resources, {.size = {96, 96}});
    frame.set_camera({.position = {8, 8}, .projection = Projection::perspective, .fov = degrees(90)});
    Text{.text = "A", .font = outlines}.draw(frame, Transform{.position = {0, 0, 40}});
    const Image image = render(frame);
    EXPECT_NEAR(ink_area(image), 48 * 60, 48 * 60 * 0.01);
    EXPECT_LT(soft_pixels(image), 2 * (48 + 60) * 1.5);
}

TEST_P(TextPictures, TurnDistancesIntoSharpEdges) {
    constexpr Size output{96, 96};
    const Image square = blocks(output, {{{24, 24, 48, 48}}});
    Text text{.text = "A", .font = distance_font(GlyphEncoding::median_distance), .scale = 6};
    EXPECT_TRUE(same_picture(picture(text, {}, {}, output), square, within()));

    // A single distance cuts each corner within the texel around it.
    text.font = distance_font(GlyphEncoding::distance);
    Tolerance but_for_corners = within();
    but_for_corners.outliers = 4.0 * 3 * 3 / static_cast<double>(output.area());
    EXPECT_TRUE(same_picture(picture(text, {}, {}, output), square, but_for_corners));

    text.scale = 0.25;
    EXPECT_NEAR(ink_area(picture(text)), 2 * 2, 0.2);
}

TEST_P(TextPictures, SortAsOneThingAtTheirPosition) {
    for (const bool grouped : {false, true}) {
        for (const double foot : {4.5, 5.5, 20.0}) {
            Frame frame(resources, {.size = size});
            frame.layers()[layer::entities].sort = grouped ? Sort::z : Sort::y;
            if (grouped) {
                frame.begin_group({.sort = Sort::y});
            }
            frame.draw(Sprite{.position = {0, foot}, .size = Vec2(200, 200), .color = Color(0, 0, 1)});
            Text{.text = "A\n\nA", .font = bitmaps}.draw(frame, at(0, 5));
            if (grouped) {
                frame.end_group();
            }
            const Pixel letters = foot < 5 ? red : blue;
            EXPECT_TRUE(same_picture(
                render(frame),
                blocks(size, {{{0, 0, 48, 40}, blue}, {{1, 7, 4, 6}, letters}, {{1, 27, 4, 6}, letters}}),
                within()))
                << foot;
        }
    }
}

TEST_P(TextPictures, AreMaskedAsASpriteIs) {
    Frame frame(resources, {.size = size});
    frame.add_mask({.size = Vec2(3, 40), .pivot = {0, 0}});
    Text{.text = "A", .font = bitmaps, .style = {.order = 1, .masked = Masked::inside}}.draw(frame);
    EXPECT_TRUE(same_picture(render(frame), blocks(size, {{{1, 2, 2, 6}, red}}), within()));
}

TEST_P(TextPictures, AreStillDrawnWhenTheCameraComesLater) {
    Frame frame(resources, {.size = size});
    Text{.text = "A", .font = outlines}.draw(frame, at(1000, 0));
    frame.set_camera({.position = {1000, 0}});
    EXPECT_NEAR(ink_area(render(frame)), 8 * 10, 1);
}

TEST_P(TextPictures, FollowAFontThatIsReplaced) {
    const Text text{.text = "A", .font = bitmaps.with_fallback({})};
    EXPECT_TRUE(same_picture(picture(text), blocks(size, {{{1, 2, 4, 6}, red}}), within()));
    bitmaps.replace(outlines);
    EXPECT_TRUE(same_picture(picture(text), blocks(size, {{{1, 2, 8, 10}}}), within()));
}

TEST_P(TextPictures, ShapeArabicAndOrderHebrewAsTheyAreWritten) {
    const auto line = [&](const char* letters) {
        return picture({.text = letters, .font = dejavu()}, {}, {}, {96, 24});
    };
    // Three of one letter take their initial, medial and final forms, which Unicode also has on their own.
    EXPECT_TRUE(same_picture(line("\u0628\u0628\u0628"), line("\ufe91\ufe92\ufe90"), within()));
    EXPECT_FALSE(line("\u0628\u0628\u0628") == line("\ufe8f\ufe8f\ufe8f"));
    // The second is forced to run from left to right. A number within Hebrew keeps its own direction.
    EXPECT_TRUE(same_picture(line("a \u05d0\u05d1 12"), line("\u202da 12 \u05d1\u05d0\u202c"), within()));
}

TEST(TextPicking, FindsTheWholeBoxOrOnlyTheInk) {
    const Resources resources;
    for (const bool y_up : {false, true}) {
        Frame frame(resources, {.size = {48, 40}}, {.y_up = y_up});
        frame.set_tag(7);
        Text{.text = "A A", .font = Font(block_font())}.draw(frame, at(10, y_up ? 30 : 10));
        using Tags = std::vector<std::uint64_t>;
        EXPECT_EQ(pick(frame, {12, 14}, PickBy::alpha), Tags{7});
        EXPECT_EQ(pick(frame, {19, 14}, PickBy::alpha), Tags{});
        EXPECT_EQ(pick(frame, {19, 14}), Tags{7});
        EXPECT_EQ(pick(frame, {19, 9}), Tags{});
        EXPECT_EQ(pick(frame, {29, 14}), Tags{});
    }
}

TEST(Labels, AreOneBatchAndAllocateNothingInASteadyFrame) {
    for (const Font& font : {Font(), Font(block_font()), dejavu()}) {
        std::vector<Text> labels;
        labels.reserve(1000);
        for (int i = 0; i < 1000; ++i) {
            labels.push_back(
                {.text = "AVé " + std::to_string(i), .font = font, .style = {.color = {1, i / 1e3, 0}}});
        }
        const Resources resources;
        Renderer renderer({.backend = Backend::cpu, .threads = 1});
        Frame frame(resources, {.size = {640, 480}});
        frame.layers()[layer::entities].sort = Sort::y;
        const auto draw = [&] {
            frame.clear();
            for (int i = 0; i < 1000; ++i) {
                labels[i].draw(frame, at(i * 37 % 560 + 0.3, 4 + i * 91 % 450));
            }
            renderer.draw(frame);
        };
        draw();
        draw();
        EXPECT_EQ(count_allocations(draw), 0U);
        EXPECT_EQ(renderer.stats().batches, 1U);
        EXPECT_EQ(renderer.stats().sprites, 3000U + 10 + 90 * 2 + 900 * 3);
    }
}

TEST(GlyphCache, StaysBoundedThroughALongZoomAndLeavesNoTrace) {
    const Text text{.text = "AV\nCA", .font = Font::from_opentype(box_font()), .align = TextAlign::center};
    const Resources resources;
    Frame frame(resources, {.size = {256, 256}});
    const auto build = [&](double zoom) -> const Frame& {
        frame.clear();
        frame.set_camera({.position = {0, 16}, .zoom = zoom});
        text.draw(frame);
        return frame;
    };
    Renderer renderer({.backend = Backend::cpu});
    const Image first = renderer.render(build(3.3));
    // Some 100 MB of glyphs pass through. The cache keeps 16 MiB, and frames may hold a second copy of each
    // page.
    std::size_t most = 0;
    for (int step = 0; step < 300; ++step) {
        build(10 + step * 0.05);
        most = std::max(most, resources.texture_bytes());
    }
    EXPECT_GT(most, 8U << 20);
    EXPECT_LE(most, 33U << 20);
    EXPECT_TRUE(same_picture(renderer.render(build(3.3)), first));
    for (const double zoom : {1e-9, 200.0, 1e9}) {
        build(zoom);
        EXPECT_LE(resources.texture_bytes(), 33U << 20);
    }
}

class TextLayout : public ::testing::Test {
protected:
    [[nodiscard]] TextMetrics measure(const char* letters, double wrap_width = 0) const {
        return Text{.text = letters, .font = font, .wrap_width = wrap_width}.measure();
    }

    Font font{block_font()};
};

TEST_F(TextLayout, MeasuresAdvancesAndInk) {
    EXPECT_EQ(measure("éAV\nV").box, Rect(0, 0, 3 + 7 - 2 + 4, 20));
    EXPECT_EQ(measure("éAV\nV").ink, Rect(-1, -2, 12, 20));
    EXPECT_EQ(measure("").box, Rect(0, 0, 0, 10));
    EXPECT_EQ(measure("A\tA").box.width, 7 + 4 * 5 + 7);
    EXPECT_EQ((Text{.text = "abc"}.measure().box), Rect(0, 0, 21, 15));
    EXPECT_EQ((Text{.text = "AV", .font = font, .spacing = 3}.measure().box.width), 9 + 3);
}

TEST_F(TextLayout, TakesAnyLineEnd) {
    for (const char* letters : {"A\n\nV", "A\r\n\r\nV", "A\r\rV", "A\u2028\u2029V", "A\nV\n"}) {
        EXPECT_EQ(measure(letters).box, Rect(0, 0, 7, 30)) << letters;
    }
}

TEST_F(TextLayout, JoinsAnAccentToItsLetterAndHidesInvisibleCharacters) {
    EXPECT_EQ(measure("e\u0301").ink, measure("é").ink);
    EXPECT_EQ(measure("\ufeffA\u200dV").box, measure("AV").box);
}

TEST_F(TextLayout, WrapsAtSpacesWhichThenTakeNoRoom) {
    EXPECT_EQ(measure("AA AA   V", 33).box, Rect(0, 0, 33, 20));
    EXPECT_EQ(measure("AA AA   V", 32.9).lines, 3);
    EXPECT_EQ(measure("AA AA V", 32.9).box, Rect(0, 0, 14 + 5 + 4, 20));
    EXPECT_EQ(measure("V A\u00a0A", 20).box, Rect(0, 0, 7 + 5 + 7, 20));
}

TEST_F(TextLayout, CutsAWordThatFitsNoLine) {
    EXPECT_EQ(measure("AAAAA", 15).box, Rect(0, 0, 14, 30));
    EXPECT_EQ(measure("A AA", 1).box, Rect(0, 0, 7, 30));
    // The second 'A' fits only while it is kerned with the 'V', which does not.
    EXPECT_EQ(measure("AAV", 12).box, Rect(0, 0, 9, 20));
}

TEST_F(TextLayout, WrapsAfterHyphensAndBetweenIdeographsButNotBeforeTheirFullStop) {
    EXPECT_EQ((Text{.text = "ab-cdef", .wrap_width = 6 * 7}.measure().box.width), 4 * 7);
    // Each is a box, 10 wide at this size.
    EXPECT_EQ((Text{.text = "一二三。四五", .font_size = 16, .wrap_width = 30}.measure().lines), 3);
}

TEST_F(TextLayout, FitsTheWidthThatItMeasured) {
    Text text{.text = "To AVA, fine words", .font = dejavu(), .font_size = 13.7, .spacing = 0.1};
    text.wrap_width = text.measure().box.width;
    EXPECT_EQ(text.measure().lines, 1);
    text.wrap_width -= 0.01;
    EXPECT_EQ(text.measure().lines, 2);
}

TEST_F(TextLayout, FollowsEveryChangeAndLeavesCopiesAlone) {
    Text text{.text = "A", .font = font};
    EXPECT_EQ(text.measure().box.width, 7);
    const Text copy = text;
    text.text = "V";
    EXPECT_EQ(text.measure().box.width, 4);
    EXPECT_EQ(copy.measure().box.width, 7);
    text.font_size = 16;
    EXPECT_EQ(text.measure().box.width, 8);
    text.align = TextAlign::right;
    EXPECT_EQ(text.measure().box.x, -8);
}

TEST_F(TextLayout, RefusesWhatIsWrongEveryTime) {
    for (const char* letters : {"ab\xff", "ab\xc3", "ab\xc0\xaf", "ab\xed\xa0\x80"}) {
        const Text text{.text = letters};
        EXPECT_TRUE(fails_with([&] { (void)text.measure(); }, {"UTF-8", "byte 2"}));
        EXPECT_TRUE(fails_with([&] { (void)text.measure(); }, {"UTF-8", "byte 2"}));
    }
    EXPECT_TRUE(fails_with([] { (void)Text{.font_size = 0}.measure(); }, {"font_size"}));
    EXPECT_TRUE(fails_with([] { (void)Text{.spacing = NAN}.measure(); }, {"spacing"}));
    EXPECT_TRUE(fails_with([] { (void)Text{.wrap_width = -1}.measure(); }, {"wrap_width"}));
    EXPECT_TRUE(fails_with([&] { Font().replace(font); }, {"built-in"}));
}

} // namespace
} // namespace diorama::test
