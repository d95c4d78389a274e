#include "arguments.hpp"
#include "commands.hpp"
#include "printing.hpp"

#include <diorama/image/codec.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

namespace diorama::cli {
namespace {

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

} // namespace

int run_render(const RenderOptions& options) {
    const bool measured = options.stats || options.repeat;
    if (options.output.empty() && !measured) {
        throw WrongCall("--output is required, unless --stats is all that is wanted");
    }
    check_not_input(options.output, options.shot.file);

    Shot shot(options.shot);
    // An easy slip: "render hero.json -o hero.png", where hero.png is the scene's sprite sheet.
    for (const std::filesystem::path& image : shot.assets().image_files()) {
        check_not_input(options.output, image);
    }
    Renderer renderer(options.renderer);
    const double frame_ms = on_behalf_of(
        options.shot.file, [&] { return draw_repeatedly(shot, renderer, options.repeat.value_or(1)); });
    if (!options.output.empty()) {
        save_png(renderer.read(), options.output);
    }
    if (measured) {
        print_stats(renderer, frame_ms);
    }
    return exit_success;
}

} // namespace diorama::cli
