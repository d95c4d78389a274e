#include "launch.hpp"
#include "support/folder.hpp"
#include "support/pictures.hpp"

#include <diorama/draw/frame.hpp>

namespace diorama::test {
namespace {

/// A game in which a white column moves right by a pixel a frame.
class Launching : public ::testing::Test {
protected:
    int launch(std::vector<std::string> words) {
        words.insert(words.begin(), {"game", "--headless", "--backend", "cpu", "--size", "32x4"});
        std::vector<char*> argv;
        argv.reserve(words.size());
        for (std::string& word : words) {
            argv.push_back(word.data());
        }
        ::testing::internal::CaptureStderr();
        const int status = examples::launch(static_cast<int>(argv.size()), argv.data(), {}, [&](App& app) {
            return [&] {
                return app.run_frame(
                    {.draw = [&](Frame& frame) { frame.draw_rect(Rect(frames++, 0, 1, 4)); }});
            };
        });
        errors = ::testing::internal::GetCapturedStderr();
        return status;
    }

    Folder folder;
    int frames = 0;
    std::string errors;
};

TEST_F(Launching, EndsAfterTheFramesAskedForAndSavesTheLast) {
    ASSERT_EQ(launch({"--frames", "5", "--screenshot", folder / "last.png", "--record", folder / "a.input"}),
              0);
    EXPECT_EQ(frames, 5);
    const Image picture = load_image(folder / "last.png");
    EXPECT_EQ(picture.size(), (Size{32, 4}));
    EXPECT_EQ(picture(4, 0), (Pixel{255, 255, 255, 255}));
    EXPECT_EQ(picture(3, 0).a, 0);
    EXPECT_EQ(read_file(folder / "a.input"), "diorama-input 1\nsize 32 4\nframes 5\n");
}

TEST_F(Launching, FilmsEveryThirdFrameOfAReplay) {
    const auto recording = folder.write("a.input", "diorama-input 1\nframes 18\n");
    ASSERT_EQ(launch({"--replay", recording, "--film", folder / "film.webp", "--film-from", "6"}), 0);
    EXPECT_EQ(frames, 18);
    const std::string film = read_file(folder / "film.webp");
    int pictures = 0;
    for (std::size_t at = 0; (at = film.find("ANMF", at + 1)) != std::string::npos;) {
        ++pictures;
    }
    EXPECT_EQ(pictures, 4);
}

TEST_F(Launching, SaysWhatIsWrongWithAFlag) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{}, "would never end"},
        {{"--frames"}, "--frames needs a value"},
        {{"--frames", "1x"}, "whole number"},
        {{"--fast"}, "no flag \"--fast\""},
        {{"--frames", "1", "--film", "a.mp4"}, ".webp or .gif"},
        {{"--replay", folder / "none.input"}, "none.input"}};
    for (const auto& [words, message] : cases) {
        EXPECT_EQ(launch(words), 1);
        EXPECT_NE(errors.find(message), std::string::npos) << errors;
    }
    EXPECT_EQ(frames, 0);
}

} // namespace
} // namespace diorama::test
