#include "arguments.hpp"
#include "commands.hpp"
#include "film.hpp"
#include "platform/platform.hpp"
#include "printing.hpp"
#include "progress.hpp"

#include <diorama/image/codec.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace diorama::cli {
namespace {

constexpr double usual_fps = 30;

/// The median time to build and draw the frame, in milliseconds.
double draw_repeatedly(Shot& shot, Renderer& renderer, int count) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> times(count);
    for (double& time : times) {
        const Clock::time_point start = Clock::now();
        renderer.draw(shot.build());
        renderer.finish();
        time = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    }
    std::ranges::sort(times);
    return (times[(count - 1) / 2] + times[count / 2]) / 2;
}

void print_stats(const Renderer& renderer, double frame_ms) {
    const Stats& stats = renderer.stats();
    fmt::print(R"({{"backend": {}, "simd": {}, "threads": {}, "frame_ms": {:.6f}, )"
               R"("sprites": {}, "culled": {}, "batches": {}, "passes": {}}})"
               "\n",
               json_string(to_string(renderer.backend())),
               json_string(renderer.backend() == Backend::cpu ? renderer.device() : "none"),
               renderer.threads(), frame_ms, stats.sprites, stats.culled, stats.batches, stats.passes);
}

void check_call(const RenderOptions& options) {
    const bool measured = options.stats || options.repeat;
    if (options.duration) {
        if (measured) {
            throw WrongCall("--stats and --repeat measure one frame, so they cannot go with --duration");
        }
        check_film(options.output, options.fps.value_or(usual_fps));
    } else if (options.fps || names_a_film(options.output)) {
        throw WrongCall("an animation needs a --duration; one picture is a .png file, with no --fps");
    } else if (!options.output.empty()) {
        static_cast<void>(read_png_path(options.output.string()));
    } else if (!measured) {
        throw WrongCall("--output is required, unless --stats is all that is wanted");
    }
}

/// Every frame whose moment is before the end, and at least one.
void render_film(const RenderOptions& options, Shot& shot, Renderer& renderer, const MayWrite& may_write) {
    const double fps = options.fps.value_or(usual_fps);
    const auto frames = static_cast<std::int64_t>(std::max(std::ceil(*options.duration * fps - 1e-6), 1.0));
    Progress progress("frame", frames);
    const std::unique_ptr<Film> film = open_film(options.output, fps, may_write);
    for (std::int64_t frame = 0; frame < frames; ++frame) {
        shot.advance_to(options.shot.time + static_cast<double>(frame) / fps);
        film->add(on_behalf_of(options.shot.file, [&] { return renderer.render(shot.build()); }));
        progress.reach(frame + 1);
    }
    film->finish();
}

} // namespace

int run_render(const RenderOptions& options) {
    check_call(options);
    internal::platform::prepare_heap();
    check_not_input(options.output, options.shot.file);
    Shot shot(options.shot);
    // An easy slip: "render hero.json -o hero.png", where hero.png is the scene's sprite sheet.
    const auto may_write = [&, images = shot.assets().image_files()](const std::filesystem::path& output) {
        check_not_input(output, options.shot.file);
        for (const std::filesystem::path& image : images) {
            check_not_input(output, image);
        }
    };
    may_write(options.output);
    Renderer renderer(options.renderer);
    if (options.duration) {
        render_film(options, shot, renderer, may_write);
        return exit_success;
    }
    const double frame_ms = on_behalf_of(
        options.shot.file, [&] { return draw_repeatedly(shot, renderer, options.repeat.value_or(1)); });
    if (!options.output.empty()) {
        save_png(renderer.read(), options.output);
    }
    if (options.stats || options.repeat) {
        print_stats(renderer, frame_ms);
    }
    return exit_success;
}

} // namespace diorama::cli
