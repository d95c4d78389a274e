#pragma once

#include "support/backends.hpp"
#include "support/folder.hpp"

#include <diorama/app/app.hpp>

#include <optional>

namespace diorama::test {

/// Plays a game headless, at the size of its view. Only the frames that a test asks for are painted.
template <class Game>
class Playing : public ::testing::Test {
protected:
    /// `input` is the lines of a recording, after its first.
    void start(const std::string& input) {
        start_from(folder_.write("game.input", "diorama-input 1\n" + input));
    }

    void start_from(const std::filesystem::path& recording) {
        AppOptions options = Game::options();
        options.size = {static_cast<int>(options.view.size.x), static_cast<int>(options.view.size.y)};
        options.headless = true;
        options.replay = recording;
        options.backend = Backend::null;
        options.log = fail_on_error;
        game.emplace(app.emplace(options));
    }

    void play(int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            game->run_frame();
        }
    }

    /// False if the recording ends first.
    [[nodiscard]] bool play_until(const std::function<bool()>& condition) {
        while (!condition() && game->run_frame()) {
        }
        return condition();
    }

    /// What the game draws now, for a test to change or to paint.
    Frame described() {
        Frame frame(app->resources(), app->frame().output(), app->frame().view());
        frame.set_time(app->clock().time());
        game->draw(frame);
        return frame;
    }

#ifdef DIORAMA_HAS_VULKAN
    /// As for any picture with turned edges: two levels, and half a percent of the pixels.
    ::testing::AssertionResult vulkan_agrees() {
        const Frame frame = described();
        return same_picture(Renderer(options_for(Painter::vulkan)).render(frame), cpu.render(frame),
                            {2, 0.005});
    }
#endif

    Renderer cpu{options_for(Painter::cpu)};
    std::optional<App> app;
    std::optional<Game> game;

private:
    Folder folder_;
};

} // namespace diorama::test
