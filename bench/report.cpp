#include "report.hpp"

#include "platform/platform.hpp"

#include <diorama/render/renderer.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

namespace diorama::bench {
namespace {

constexpr std::string_view columns = "{:<18} {:<8} {:>7} {:>9} {:>8} {:>9} {:>8} {:>9} {:>9}  {}\n";

std::string processor() {
    const std::string name = internal::platform::processor_name();
    return name.empty() ? "unknown processor" : name;
}

} // namespace

void print_heading(const Settings& settings) {
    fmt::print("{}, {}; {} x {}; median {} time of {} frames\n\n", processor(),
               Renderer({.threads = 1, .simd = settings.simd}).device(), settings.screen.width,
               settings.screen.height, settings.cpu_time ? "processor" : "wall-clock", settings.frames);
    fmt::print(columns, "workload", "renderer", "threads", "ms", "ratio", "p99 ms", "peak MB", "max diff",
               "mean diff", "");
}

void print_rows(std::span<const Result> results) {
    for (const Result& row : results) {
        fmt::print(columns, row.workload, row.entry.renderer,
                   row.entry.threads == 0 ? "driver" : std::to_string(row.entry.threads),
                   fmt::format("{:.2f}", row.ms), fmt::format("{:.2f}x", row.ratio),
                   fmt::format("{:.2f}", row.p99_ms), fmt::format("{:.0f}", row.peak_mb),
                   row.gap ? std::to_string(row.gap->largest) : "",
                   row.gap ? fmt::format("{:.3f}", row.gap->mean) : "", row.note);
    }
    std::fflush(stdout);
}

/// Every string here is the program's own, and none needs escaping.
void print_json(std::span<const Result> results) {
    fmt::print("[");
    for (const Result& row : results) {
        fmt::print(R"({}{{"workload": "{}", "renderer": "{}", "threads": {}, "ms": {:.4f}, "ratio": {:.3f})",
                   &row == results.data() ? "\n  " : ",\n  ", row.workload, row.entry.renderer,
                   row.entry.threads, row.ms, row.ratio);
        fmt::print(R"(, "p99_ms": {:.4f}, "peak_mb": {:.1f})", row.p99_ms, row.peak_mb);
        if (row.gap) {
            fmt::print(R"(, "max_difference": {}, "mean_difference": {:.4f})", row.gap->largest,
                       row.gap->mean);
        }
        if (!row.note.empty()) {
            fmt::print(R"(, "note": "{}")", row.note);
        }
        fmt::print("}}");
    }
    fmt::print("\n]\n");
}

std::string chart(std::span<const Result> results) {
    constexpr double bars_left = 180;
    constexpr double longest_bar = 420;
    const auto is_drawn = [](const Result& row) {
        const std::string& name = row.entry.renderer;
        return row.entry.variant.empty() && row.entry.threads == 1 &&
               (name == "cpu" || name == "pixman" || name == "blend2d");
    };
    std::string body;
    int y = 30;
    for (const Result& ours : results) {
        std::vector<Result> rows;
        std::ranges::copy_if(results, std::back_inserter(rows), [&](const Result& row) {
            return row.workload == ours.workload && is_drawn(row);
        });
        if (ours.entry.renderer != "cpu" || !is_drawn(ours) || rows.size() < 2) {
            continue;
        }
        const double slowest = std::ranges::max(rows, {}, &Result::ms).ms;
        y += 10;
        body += fmt::format(R"(<text x="12" y="{}" font-weight="bold">{}</text>)", y + 12, ours.workload);
        for (const Result& row : rows) {
            const bool peer = row.entry.renderer != "cpu";
            const double width = longest_bar * row.ms / slowest;
            body += fmt::format(R"(<text x="{}" y="{}" text-anchor="end">{}</text>)", bars_left - 8, y + 12,
                                peer ? row.entry.renderer : "Diorama");
            body += fmt::format(R"(<rect x="{}" y="{}" width="{:.1f}" height="15" fill="{}"/>)", bars_left, y,
                                width, peer ? "#aab2bf" : "#2563c9");
            body += fmt::format(R"(<text x="{:.1f}" y="{}">{:.1f} ms{}</text>)", bars_left + width + 6,
                                y + 12, row.ms, peer ? fmt::format(", {:.1f}x", row.ms / ours.ms) : "");
            body += '\n';
            y += 18;
        }
    }
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="white"/>
<text x="12" y="22">Time for a frame, one thread each. Shorter is faster; each workload has its own scale.</text>
{}</svg>
)",
        y + 10, body);
}

} // namespace diorama::bench
