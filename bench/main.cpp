#include "report.hpp"
#include "workloads/workloads.hpp"

#include <diorama/core/file.hpp>
#include <diorama/render/renderer.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdio>
#include <exception>

namespace diorama::bench {
namespace {

struct Call {
    Settings settings;
    std::vector<std::string> filter;
    bool json = false;
    std::string chart;
};

void describe(CLI::App& app, Call& call) {
    std::vector<std::string> names;
    names.reserve(workloads.size());
    for (const Workload& workload : workloads) {
        names.emplace_back(workload.name);
    }
    std::vector<std::string> instruction_sets = Renderer::instruction_sets();
    instruction_sets.emplace_back("best");

    Settings& settings = call.settings;
    app.add_flag("--json", call.json, "Print a JSON list in place of the table");
    app.add_option("--chart", call.chart, "Also write a bar chart, as this SVG file");
    app.add_option("--filter", call.filter, "Run only these workloads")
        ->delimiter(',')
        ->transform(CLI::IsMember(names, CLI::ignore_case));
    app.add_option("--renderer", settings.renderers, "Run only these renderers")
        ->delimiter(',')
        ->transform(CLI::IsMember({"cpu", "vulkan", "null", "pixman", "blend2d", "sdl2", "sdl2-gl"},
                                  CLI::ignore_case));
    app.option_defaults()->always_capture_default();
    app.add_option("--threads", settings.threads, "Thread counts for cpu")
        ->delimiter(',')
        ->check(CLI::Range(1, 256));
    app.add_option("--simd", settings.simd, "The instruction set for cpu")
        ->transform(CLI::IsMember(instruction_sets, CLI::ignore_case));
    app.add_option("--frames", settings.frames, "Frames timed for each row")->check(CLI::Range(1, 100000));
    const auto add_size = [&](const std::string& name, Size& size, const std::string& help) {
        const auto set = [&size](const std::vector<int>& sides) { size = {sides.front(), sides.back()}; };
        return app.add_option_function<std::vector<int>>(name, set, help)->delimiter('x')->expected(1, 2);
    };
    add_size("--sprite-size", settings.sprite_size, "The disc's size in texels, as N or WxH")
        ->check(CLI::Range(4, 256));
    add_size("--size", settings.screen, "The output's size, as WxH")->check(CLI::Range(256, 8192));
    app.add_option("--count-scale", settings.count_scale, "Multiplies the number of things in each workload")
        ->check(CLI::Range(0.001, 100.0));
    app.add_flag_callback(
        "--no-variants", [&] { settings.variants = false; }, "Run each workload only as it is defined");
    app.add_flag("--cpu-time", settings.cpu_time,
                 "Count the processor time of all threads, which other programs disturb less");
}

void run(const Call& call) {
    if (!call.json) {
        print_heading(call.settings);
    }
    std::vector<Result> results;
    for (const Workload& workload : workloads) {
        if (!call.filter.empty() && std::count(call.filter.begin(), call.filter.end(), workload.name) == 0) {
            continue;
        }
        Match match(std::string(workload.name), call.settings);
        workload.run(match);
        results.insert(results.end(), match.results().begin(), match.results().end());
        if (!call.json) {
            print_rows(match.results());
        }
    }
    if (call.json) {
        print_json(results);
    }
    if (!call.chart.empty()) {
        write_file(call.chart, chart(results));
    }
}

} // namespace
} // namespace diorama::bench

int main(int argc, char** argv) try {
    CLI::App app("Times Diorama beside other renderers, turn by turn.", "diorama-bench");
    diorama::bench::Call call;
    diorama::bench::describe(app, call);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    diorama::bench::run(call);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "diorama-bench: %s\n", error.what());
    return 1;
}
