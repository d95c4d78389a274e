#include "cli/program.hpp"
#include "support/errors.hpp"
#include "support/reels.hpp"

#include <diorama/image/animation_writer.hpp>

#include <gif_lib.h>

#include <cmath>

namespace diorama::test {
namespace {

namespace fs = std::filesystem;

/// Plays a GIF as its specification says, on a canvas that starts clear.
Reel read_gif_reel(const fs::path& path) {
    const auto close = [](GifFileType* open) { DGifCloseFile(open, nullptr); };
    const std::unique_ptr<GifFileType, decltype(close)> gif(DGifOpenFileName(path.c_str(), nullptr));
    if (!gif || DGifSlurp(gif.get()) != GIF_OK) {
        throw std::runtime_error(path.string() + " is not a GIF");
    }
    Reel reel{.loops = read_file(path).find("NETSCAPE2.0") != std::string::npos};
    Image canvas({gif->SWidth, gif->SHeight});
    for (int i = 0; i < gif->ImageCount; ++i) {
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif.get(), i, &control);
        const GifImageDesc& box = gif->SavedImages[i].ImageDesc;
        const auto each_pixel = [&](auto visit) {
            for (int n = 0; n < box.Width * box.Height; ++n) {
                visit(canvas(box.Left + n % box.Width, box.Top + n / box.Width),
                      gif->SavedImages[i].RasterBits[n]);
            }
        };
        each_pixel([&](Pixel& pixel, int index) {
            const GifColorType color = box.ColorMap->Colors[index];
            pixel =
                index == control.TransparentColor ? pixel : Pixel{color.Red, color.Green, color.Blue, 255};
        });
        reel.frames.push_back(canvas);
        reel.ends.push_back((i == 0 ? 0 : reel.ends.back()) + control.DelayTime * 10);
        if (control.DisposalMode == DISPOSE_BACKGROUND) {
            each_pixel([](Pixel& pixel, int /*index*/) { pixel = {}; });
        }
    }
    return reel;
}

template <class Paint>
Image painted(Size size, Paint paint) {
    Image image(size);
    for (int n = 0; n < size.area(); ++n) {
        const auto [r, g, b, a] = paint(n % size.width, n / size.width);
        image.pixels()[n] = {std::uint8_t(r), std::uint8_t(g), std::uint8_t(b), std::uint8_t(a)};
    }
    return image;
}

/// A square that moves over a plain background, and rests for two frames.
std::vector<Image> moving_square(int alpha, int background_alpha) {
    std::vector<Image> frames;
    for (const int left : {0, 3, 3, 3, 8, 13}) {
        frames.push_back(painted({17, 9}, [&](int x, int y) {
            const bool inside = x >= left && x < left + 4 && y >= 3 && y < 7;
            return inside ? std::array{x * 9, y * 20, 7, alpha}
                          : std::array{0, 0, background_alpha, background_alpha};
        }));
    }
    return frames;
}

class AnimatedPictures : public ::testing::Test {
protected:
    Reel played(const std::vector<Image>& frames, const AnimationOptions& options) {
        AnimationWriter writer(folder / "film", options);
        for (const Image& frame : frames) {
            writer.add(frame);
        }
        writer.finish();
        return (options.format == AnimationFormat::gif ? read_gif_reel : read_webp_reel)(folder / "film");
    }

    Folder folder;
};

TEST_F(AnimatedPictures, KeepFewColoursExactlyOverClearOrOpaque) {
    for (const AnimationFormat format : {AnimationFormat::gif, AnimationFormat::webp}) {
        for (const int background : {0, 255}) {
            const std::vector<Image> frames = moving_square(255, background);
            EXPECT_TRUE(played(frames, {format}).frames == frames) << background;
        }
        EXPECT_TRUE(played(moving_square(255, 0), {format}).loops);
        EXPECT_FALSE(played(moving_square(255, 0), {.format = format, .loop = false}).loops);
    }
}

TEST_F(AnimatedPictures, KeepAlphaInAWebpAndCutItAtAHalfInAGif) {
    EXPECT_TRUE(played(moving_square(128, 127), {AnimationFormat::webp}).frames == moving_square(128, 127));
    EXPECT_TRUE(played(moving_square(128, 127), {AnimationFormat::gif}).frames == moving_square(255, 0));
}

TEST_F(AnimatedPictures, KeepAGifOfAll256ColoursExactEvenAfterOneOfMore) {
    const auto greys = [](int shift) {
        // One row never changes, and all around it does.
        return painted({16, 18}, [=](int x, int y) {
            const int grey = y == 8 ? 5 : ((y - (y > 8 ? 1 : 0)) * 16 + x + shift) % 256;
            return std::array{grey, grey, grey, 255};
        });
    };
    Image more = greys(1);
    more(0, 8) = {255, 0, 0, 255};
    const Reel reel = played({greys(0), greys(2), more, greys(1)}, {});
    EXPECT_TRUE(reel.frames[0] == greys(0));
    EXPECT_TRUE(reel.frames[1] == greys(2));
    EXPECT_TRUE(reel.frames[3] == greys(1));
}

TEST_F(AnimatedPictures, GiveAGifOfManyColoursAPaletteThatSuitsIt) {
    const Image ramp =
        painted({128, 129}, [](int x, int y) { return std::array{x, y + 60, 90, y < 128 ? 255 : 0}; });
    const Image shown = played({ramp}, {}).frames[0];
    double error = 0;
    for (int n = 0; n < 128 * 128; ++n) {
        const Pixel want = ramp.pixels()[n];
        const Pixel got = shown.pixels()[n];
        error += std::pow(want.r - got.r, 2) + std::pow(want.g - got.g, 2) + std::pow(want.b - got.b, 2);
    }
    // A grid of 16 by 16 whole colours, each standing for 8 by 8, would leave 2 * 5.5.
    EXPECT_LT(error / (128 * 128), 11 * 1.05);
    EXPECT_EQ(shown(5, 128), Pixel());
}

TEST_F(AnimatedPictures, StartEachFrameAsNearItsMomentAsTheFormatCanSay) {
    const std::vector<Image> frames(300, Image({1, 1}));
    for (const double fps : {7.0, 24.0, 29.97, 60.0}) {
        const Reel gif = played(frames, {AnimationFormat::gif, fps});
        const Reel webp = played(frames, {AnimationFormat::webp, fps});
        for (int i = 0; i < 300; ++i) {
            ASSERT_NEAR(gif.ends.at(i), (i + 1) * 1000 / fps, 5.001);
            ASSERT_NEAR(webp.ends.at(i), (i + 1) * 1000 / fps, 0.501);
        }
    }
}

TEST_F(AnimatedPictures, LeaveTheOldFileAloneUnlessFinished) {
    const fs::path path = folder.write("old.gif", "old");
    AnimationWriter(path, {}).add(Image({2, 2}));
    AnimationWriter writer(path, {});
    writer.add(Image({2, 2}));
    EXPECT_TRUE(fails_with([&] { writer.add(Image({3, 2})); }, {"old.gif", "3 x 2", "2 x 2"}));
    EXPECT_TRUE(fails_with([&] { writer.finish(); }, {"failed"}));
    EXPECT_TRUE(fails_with([&] { AnimationWriter(path, {}).finish(); }, {"at least one frame"}));
    EXPECT_TRUE(fails_with([&] { AnimationWriter(path, {.fps = 101}); }, {"100", "101"}));
    EXPECT_TRUE(fails_with([&] { AnimationWriter(path, {AnimationFormat::webp}).add(Image({16384, 1})); },
                           {"16383"}));
    EXPECT_EQ(read_file(path), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

class RenderingAnimations : public Program {
protected:
    RenderingAnimations() {
        folder.write("scene.json",
                     R"({"diorama": 1, "view": {"size": [24, 16], "background": "#123"}, "entities": [
            {"name": "lead", "sprite": {"size": 3},
             "particles": {"rate": 90, "size": 1, "speed": 20, "drag": 1, "bursts": [[0.13, 9]], "color": "#f80"},
             "tweens": [{"property": "transform.position", "keys": [[0, [0, 0]], [0.5, [30, 8]]], "ease": "out_back"}]},
            {"camera": {"target": "lead", "follow_sharpness": 4}}]})");
    }

    [[nodiscard]] auto files() const { return std::distance(fs::directory_iterator(folder.path()), {}); }
};

TEST_F(RenderingAnimations, GivesEveryFormatTheFramesThatTimeGives) {
    std::vector<Image> expected;
    std::string raw;
    for (int frame = 0; frame < 7; ++frame) {
        const Image& still =
            expected.emplace_back(render(fmt::format("scene.json --time {}", 0.05 + frame / 25.0)));
        raw.append(reinterpret_cast<const char*>(still.pixels().data()), still.pixels().size_bytes());
    }
    EXPECT_NE(expected[5], expected[6]);
    const std::string call = "render scene.json --time 0.05 --duration 0.28 --fps 25 -o ";
    EXPECT_TRUE(output_of(call + "-") == raw);
    for (const char* output : {"a.GIF", "a.webp", "a%03d.png"}) {
        const Outcome outcome = run(call + output);
        EXPECT_EQ(outcome.out + outcome.err, "");
    }
    EXPECT_TRUE(read_gif_reel(folder / "a.GIF").frames == expected);
    EXPECT_TRUE(read_webp_reel(folder / "a.webp").frames == expected);
    for (int frame = 0; frame < 7; ++frame) {
        EXPECT_TRUE(same_picture(load_image(folder / fmt::format("a00{}.png", frame)), expected[frame]));
    }
    EXPECT_EQ(files(), 1 + 2 + 7);
}

TEST_F(RenderingAnimations, RefusesCallsThatDoNotMakeOne) {
    EXPECT_TRUE(refuses("render scene.json --duration -1 -o a.gif", 2, {"--duration", "-1"}));
    EXPECT_TRUE(refuses("render scene.json --duration 1 --fps 0 -o a.gif", 2, {"--fps"}));
    EXPECT_TRUE(refuses("render scene.json --duration 1 --fps 144 -o a.gif", 2, {"--fps", "100"}));
    EXPECT_TRUE(refuses("render scene.json --duration 1 -o out.png", 2, {"%04d.png"}));
    EXPECT_TRUE(refuses("render scene.json --duration 1 --stats -o -", 2, {"--stats"}));
    EXPECT_TRUE(refuses("render scene.json -o a.gif", 2, {"--duration"}));
    EXPECT_TRUE(refuses("render scene.json --duration 1 -o gone/%d.png", 1, {"gone/%d.png", "cannot write"}));
    EXPECT_EQ(files(), 1);
}

TEST_F(RenderingAnimations, LeavesNothingWhenItFailsPartWay) {
    folder.write("2.png", Image({4, 4}));
    folder.write("late.json", R"({"diorama": 1, "view": {"size": 8}, "entities": [
        {"sprite": {"texture": "2.png", "frame": [0, 0, 2, 2]},
         "tweens": [{"property": "sprite.frame", "keys": [[0, [0, 0, 2, 2]], [1, [9, 0, 2, 2]]]}]}]})");
    for (const std::string output : {"a.gif", "a.webp", "a%d.png"}) {
        EXPECT_TRUE(refuses("render late.json --duration 1 -o " + output, 1, {"late.json", "leaves"}));
    }
    EXPECT_TRUE(refuses("render late.json --duration 0.1 -o %d.png", 2, {"2.png", "would replace an input"}));
    EXPECT_EQ(files(), 3);
}

} // namespace
} // namespace diorama::test
