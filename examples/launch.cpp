#include "launch.hpp"

#include <diorama/core/error.hpp>
#include <diorama/image/animation_writer.hpp>
#include <diorama/image/codec.hpp>

#include <charconv>
#include <iostream>
#include <limits>
#include <optional>

namespace examples {
namespace {

using namespace diorama;

constexpr std::string_view usage = R"(Flags:
  --headless         no window; each frame is one step, as fast as they come
  --replay FILE      takes input from a recording, and ends with it
  --record FILE      saves the input
  --frames N         ends after N frames
  --size WxH         of the window or the picture
  --backend NAME     auto, cpu, vulkan or null
  --screenshot FILE  saves the last frame as a PNG
  --film FILE        saves the frames as a .webp or .gif
  --film-from N      leaves the first N frames out of the film
  --film-fps N       the film's frames a second; 20 unless given
)";

/// The flags that AppOptions has no place for.
struct Flags {
    int frames = std::numeric_limits<int>::max();
    std::filesystem::path screenshot;
    std::filesystem::path film;
    int film_from = 0;
    int film_fps = 20;
};

int whole_number(const std::string& flag, const std::string& text, int least) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || *end != '\0' || number < least) {
        throw Error(flag + " needs a whole number from " + std::to_string(least) + ", not \"" + text + '"');
    }
    return number;
}

Size size_from(const std::string& text) {
    const std::size_t cross = text.find('x');
    if (cross == std::string::npos) {
        throw Error("--size needs a width and a height, such as 640x360, not \"" + text + '"');
    }
    return {whole_number("--size", text.substr(0, cross), 1),
            whole_number("--size", text.substr(cross + 1), 1)};
}

Backend backend_named(const std::string& name) {
    for (const Backend backend : {Backend::automatic, Backend::cpu, Backend::vulkan, Backend::null}) {
        if (to_string(backend) == name) {
            return backend;
        }
    }
    throw Error("--backend needs auto, cpu, vulkan or null, not \"" + name + '"');
}

Flags read_flags(const std::vector<std::string>& words, AppOptions& options) {
    Flags flags;
    for (auto word = words.begin(); word != words.end(); ++word) {
        const std::string& flag = *word;
        const auto value = [&] {
            return ++word != words.end() ? *word : throw Error(flag + " needs a value");
        };
        if (flag == "--headless") {
            options.headless = true;
        } else if (flag == "--replay") {
            options.replay = value();
        } else if (flag == "--record") {
            options.record = value();
        } else if (flag == "--frames") {
            flags.frames = whole_number(flag, value(), 1);
        } else if (flag == "--size") {
            options.size = size_from(value());
        } else if (flag == "--backend") {
            options.backend = backend_named(value());
        } else if (flag == "--screenshot") {
            flags.screenshot = value();
        } else if (flag == "--film") {
            flags.film = value();
        } else if (flag == "--film-from") {
            flags.film_from = whole_number(flag, value(), 0);
        } else if (flag == "--film-fps") {
            flags.film_fps = whole_number(flag, value(), 1);
        } else {
            throw Error("there is no flag \"" + flag + "\"; --help lists them");
        }
    }
    if (options.headless && options.replay.empty() && flags.frames == Flags().frames) {
        throw Error("--headless would never end: add --replay FILE or --frames N");
    }
    return flags;
}

std::optional<AnimationWriter> start_film(const Flags& flags) {
    if (flags.film.empty()) {
        return std::nullopt;
    }
    const bool gif = flags.film.extension() == ".gif";
    if (!gif && flags.film.extension() != ".webp") {
        throw Error(flags.film.string(), {}, "a film's name must end in .webp or .gif");
    }
    return AnimationWriter(flags.film, {.format = gif ? AnimationFormat::gif : AnimationFormat::webp,
                                        .fps = static_cast<double>(flags.film_fps)});
}

void play(App& app, const RunFrame& run_frame, const Flags& flags) {
    std::optional<AnimationWriter> film = start_film(flags);
    Clock film_clock({.fixed_step = 1.0 / flags.film_fps});
    for (int frame = 0; frame < flags.frames; ++frame) {
        if (frame + 1 == flags.frames) {
            app.quit();
        }
        const bool more = run_frame();
        if (film && frame >= flags.film_from && !app.closed()) {
            film_clock.advance(app.clock().unscaled_delta());
            for (int step = 0; step < film_clock.steps(); ++step) {
                film->add(app.screenshot());
            }
        }
        if (!more) {
            break;
        }
    }
    if (film) {
        film->finish();
    }
    if (!flags.screenshot.empty()) {
        save_png(app.screenshot(), flags.screenshot);
    }
}

} // namespace

int launch(int argc, char** argv, AppOptions options, const std::function<RunFrame(App&)>& start) try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (!words.empty() && words.front() == "--help") {
        std::cout << options.title << "\n\n" << usage;
        return 0;
    }
    const Flags flags = read_flags(words, options);
    App app(options);
    play(app, start(app), flags);
    return 0;
} catch (const Error& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}

} // namespace examples
