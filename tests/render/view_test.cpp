#include "stage.hpp"

namespace diorama::test {
namespace {

/// A design of 20 by 10 units, filled red, over a green background with blue bars.
class Scaling : public Stage {
protected:
    Image show(const Output& output) {
        Frame frame(resources, output, view);
        frame.draw(block({0, 0, 20, 10}, red));
        frame.draw(block({6, 3, 2, 1}, white));
        return render(frame);
    }

    static Image expected(Size size, Pixel around, int left, int top, int scale) {
        const Image design = filled(Image({20, 10}, red), {6, 3, 2, 1}, white);
        return pasted(Image(size, around), enlarged(design, scale), left, top);
    }

    View view{.size = {20, 10}, .background = color_of(green), .bars = color_of(blue)};
};
DIORAMA_ON_EVERY_BACKEND(Scaling);

TEST_P(Scaling, FitShowsAllOfTheDesignCentredBetweenBars) {
    EXPECT_TRUE(same_picture(show({.size = {60, 20}}), expected({60, 20}, blue, 10, 0, 2)));
    EXPECT_TRUE(same_picture(show({.size = {60, 50}}), expected({60, 50}, blue, 0, 10, 3)));
}

TEST_P(Scaling, ExpandScalesAsFitAndFillsTheBarsWithView) {
    view.scale = ScaleMode::expand;
    EXPECT_TRUE(same_picture(show({.size = {60, 20}}), expected({60, 20}, green, 10, 0, 2)));
    EXPECT_EQ(Viewport({.size = {60, 20}}, view).view_size(), Vec2(30, 10));
}

TEST_P(Scaling, CropCoversTheOutput) {
    view.scale = ScaleMode::crop;
    EXPECT_TRUE(same_picture(show({.size = {60, 18}}), expected({60, 18}, green, 0, -6, 3)));
    EXPECT_TRUE(same_picture(show({.size = {24, 20}}), expected({24, 20}, green, -8, 0, 2)));
}

TEST_P(Scaling, AFixedSideMatchesAndTheOtherGivesWay) {
    view.scale = ScaleMode::fixed_width;
    EXPECT_TRUE(same_picture(show({.size = {60, 18}}), expected({60, 18}, green, 0, -6, 3)));
    EXPECT_TRUE(same_picture(show({.size = {40, 40}}), expected({40, 40}, green, 0, 10, 2)));
    view.scale = ScaleMode::fixed_height;
    EXPECT_TRUE(same_picture(show({.size = {60, 20}}), expected({60, 20}, green, 10, 0, 2)));
    EXPECT_TRUE(same_picture(show({.size = {40, 40}}), expected({40, 40}, green, -20, 0, 4)));
}

TEST_P(Scaling, NoneMakesAUnitALogicalPixelFromTheCorner) {
    view.scale = ScaleMode::none;
    EXPECT_TRUE(same_picture(show({.size = {50, 30}}), expected({50, 30}, green, 0, 0, 1)));
    EXPECT_TRUE(same_picture(show({.size = {50, 30}, .scale = 2}), expected({50, 30}, green, 0, 0, 2)));
}

TEST_P(Scaling, IntegerRoundsDownToAtLeastOneAndUpForCrop) {
    view.integer = true;
    EXPECT_TRUE(same_picture(show({.size = {58, 28}}), expected({58, 28}, blue, 9, 4, 2)));
    EXPECT_TRUE(same_picture(show({.size = {14, 8}}), expected({14, 8}, blue, -3, -1, 1)));
    view.scale = ScaleMode::crop;
    EXPECT_TRUE(same_picture(show({.size = {42, 12}}), expected({42, 12}, blue, -9, -9, 3)));
}

TEST_P(Scaling, WithNoSizeTheDesignIsTheOutputInLogicalPixels) {
    view.size = {};
    EXPECT_TRUE(same_picture(show({.size = {70, 40}, .scale = 3}), expected({70, 40}, green, 0, 0, 3)));
}

TEST_P(Scaling, OnlyScreenSpaceDrawsInTheBars) {
    for (const bool pixel_art : {false, true}) {
        view.pixel_art = pixel_art;
        view.background = colors::transparent;
        const Image actual =
            draw({30, 10},
                 {block({-99, 0, 999, 2}, red), block({-99, 2, 999, 2}, green, {.space = Space::view}),
                  block({-99, 4, 999, 2}, white, {.space = Space::screen})},
                 view);
        Image wanted = filled(filled(Image({30, 10}, blue), {5, 0, 20, 10}, clear), {5, 0, 20, 2}, red);
        wanted = filled(filled(wanted, {5, 2, 20, 2}, green), {0, 4, 30, 2}, white);
        EXPECT_TRUE(same_picture(actual, wanted)) << pixel_art;
    }
}

using Spaces = Stage;
DIORAMA_ON_EVERY_BACKEND(Spaces);

TEST_P(Spaces, ViewAndScreenAreYDownFromTheirCornersAndIgnoreCameraAndParallax) {
    const Image icon = sketch({"rg", "bw"});
    const Sprite sprite{.texture = add(icon), .position = {3, 1}, .pivot = {0, 0}, .parallax = {0.3, 2}};
    const Camera camera{.position = {700, -30}, .rotation = degrees(33), .zoom = 5};
    for (const auto& [mode, left, top, scale] :
         {std::tuple(ScaleMode::fit, 10, 0, 2), {ScaleMode::expand, 0, 0, 2}, {ScaleMode::crop, 0, 0, 3}}) {
        Frame frame(resources, {.size = {60, 20}},
                    {.size = {20, 10}, .scale = mode, .bars = colors::transparent, .y_up = true});
        frame.set_camera(camera);
        frame.layers()[layer::overlay].space = Space::view;
        frame.draw(styled(sprite, {.layer = layer::overlay, .parallax = {0.3, 2}}));
        frame.draw(styled(sprite, {.layer = layer::overlay, .space = Space::screen}));
        const Image in_view = pasted(Image({60, 20}), enlarged(icon, scale), left + 3 * scale, top + scale);
        EXPECT_TRUE(same_picture(render(frame), pasted(in_view, icon, 3, 1))) << static_cast<int>(mode);
    }
}

TEST_P(Spaces, WorldAndViewShareOneOrderAndScreenComesAfterWhateverItsLayerOrGroup) {
    Frame frame(resources, {.size = {4, 1}});
    frame.begin_group({.layer = -5});
    frame.draw(block({0, 0, 1, 1}, white, {.space = Space::screen}));
    frame.end_group();
    frame.draw(block({0, 0, 2, 1}, red, {.layer = 3}));
    frame.draw(block({0, 0, 3, 1}, green, {.layer = 2, .space = Space::view}));
    frame.draw(block({0, 0, 4, 1}, blue, {.layer = 1}));
    EXPECT_TRUE(same_picture(render(frame), sketch({"wrgb"})));
}

TEST_P(Spaces, AClipIsInViewUnitsButInDevicePixelsOnTheScreen) {
    const Rect everywhere(-999, -999, 2000, 2000);
    const View view{.size = {20, 10}, .bars = colors::transparent, .y_up = true};
    const Image actual =
        draw({60, 20},
             {block(everywhere, red, {.clip_rect = Rect(1, 1, 4, 2)}),
              block(everywhere, green, {.space = Space::view, .clip_rect = Rect(18, 8, 9, 9)}),
              block(everywhere, blue, {.space = Space::screen, .clip_rect = Rect(1.5, 0.5, 4, 2)}),
              block(everywhere, white, {.clip_rect = Rect(5, 5, 0, 3)}),
              block(everywhere, white, {.clip_rect = Rect(1e12, 0, 1e12, 3)})},
             view, Camera{.position = {5, 5}, .rotation = degrees(30), .zoom = 3});
    EXPECT_TRUE(same_picture(
        actual, filled(filled(filled(Image({60, 20}), {12, 2, 8, 4}, red), {46, 16, 4, 4}, green),
                       {1, 0, 4, 2}, blue)));
}

using Parallax = Stage;
DIORAMA_ON_EVERY_BACKEND(Parallax);

TEST_P(Parallax, ShiftsByTheCamerasWayFromTheOriginTimesOneLessTheFactor) {
    Frame frame(resources, {.size = {40, 40}});
    frame.layers()[7] = {.parallax = {0.5, 2}, .parallax_origin = {20, 8}};
    frame.draw(block({37, 3, 2, 2}, red, {.layer = 7, .parallax = {0.5, 1}}));
    frame.set_camera({.position = {100, 4}});
    // The factor is (0.25, 2), so it is drawn at (37 + 80 * 0.75, 3 + -4 * -1): (-3, 3) from the camera.
    EXPECT_TRUE(same_picture(render(frame), filled(Image({40, 40}), {17, 23, 2, 2}, red)));
    EXPECT_EQ(frame.viewport().with_parallax({0.25, 2}, {20, 8}).world_to_screen({37, 3}), Vec2(17, 23));

    frame.set_camera({.position = {100, 4}, .rotation = degrees(90), .zoom = 2});
    EXPECT_TRUE(same_picture(render(frame), filled(Image({40, 40}), {26, 22, 4, 4}, red)));
}

TEST_P(Parallax, DoesNothingWithNoCamera) {
    Frame frame(resources, {.size = {3, 1}});
    frame.layers()[7] = {.parallax = {0.5, 0}, .parallax_origin = {20, 8}};
    frame.draw(block({1, 0, 1, 1}, red, {.layer = 7}));
    EXPECT_TRUE(same_picture(render(frame), sketch({".r."})));
}

} // namespace
} // namespace diorama::test
