#include "report.hpp"

#include <diorama/render/renderer.hpp>

#include <fmt/core.h>

#include <cstdio>
#include <fstream>

namespace diorama::bench {
namespace {

constexpr std::string_view columns = "{:<18} {:<8} {:>7} {:>9} {:>8} {:>9} {:>8} {:>9} {:>9}  {}\n";

std::string processor() {
    std::ifstream description("/proc/cpuinfo");
    for (std::string line; std::getline(description, line);) {
        if (line.starts_with("model name")) {
            return line.substr(line.find(':') + 2);
        }
    }
    return "unknown processor";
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

} // namespace diorama::bench
