#include "match.hpp"

#include "platform/platform.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <utility>

namespace diorama::bench {
namespace {

/// A turn's first frame finds the caches full of another's data; with five, the median is a steady frame.
constexpr int frames_a_turn = 5;

/// Every workload's picture is opaque, so alpha is left out: not every peer keeps it.
Gap gap_between(const Image& first, const Image& second) {
    Gap gap;
    for (std::size_t i = 0; i < first.pixels().size(); ++i) {
        const Pixel a = first.pixels()[i];
        const Pixel b = second.pixels()[i];
        const int levels = std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
        gap.largest = std::max(gap.largest, levels);
        gap.mean += levels;
    }
    gap.mean /= static_cast<double>(first.pixels().size());
    return gap;
}

double peak_megabytes() {
    return static_cast<double>(internal::platform::peak_memory_bytes()) / 1e6;
}

} // namespace

double median(std::vector<double>& times) {
    std::sort(times.begin(), times.end());
    return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

Match::Match(std::string workload, const Settings& settings)
    : workload_(std::move(workload)), settings_(settings) {}

int Match::count(int usual) const {
    return std::max(1, static_cast<int>(std::lround(usual * settings_.count_scale)));
}

void Match::enter(const Entry& entry, const std::function<std::unique_ptr<Contender>()>& make) {
    const std::vector<std::string>& wanted = settings_.renderers;
    if ((!wanted.empty() && std::ranges::count(wanted, entry.renderer) == 0) ||
        (!settings_.variants && !entry.variant.empty())) {
        return;
    }
    try {
        players_.push_back({entry, make()});
    } catch (const Error& error) {
        fmt::print(stderr, "diorama-bench: {}: skipping {}: {}\n", workload_, entry.renderer, error.what());
    }
}

void Match::play(const std::function<void(int frame)>& advance) {
    advance(0);
    compare_pictures();
    for (int first = 1; first <= settings_.frames; first += frames_a_turn) {
        for (Player& player : players_) {
            for (int frame = first; frame < first + frames_a_turn && frame <= settings_.frames; ++frame) {
                advance(frame);
                const double start = now_ms();
                player.contender->draw();
                player.times.push_back(now_ms() - start);
                player.contender->rest();
            }
        }
    }
    for (Player& player : players_) {
        record(player);
    }
    players_.clear();
}

void Match::remark(std::string_view text) {
    if (!results_.empty()) {
        std::string& note = results_.front().note;
        note += fmt::format("{}{}", note.empty() ? "" : ", ", text);
    }
}

/// This is also each contender's warm-up.
void Match::compare_pictures() {
    std::optional<Image> first;
    for (Player& player : players_) {
        player.contender->draw();
        std::optional<Image> picture = player.contender->picture();
        player.contender->rest();
        if (!first) {
            first = std::move(picture);
        } else if (picture) {
            player.gap = gap_between(*first, *picture);
        }
    }
}

void Match::record(Player& player) {
    const double ms = median(player.times);
    const auto rival = std::find_if(results_.begin(), results_.end(), [&](const Result& result) {
        return (result.entry.threads == 0) == (player.entry.threads == 0);
    });
    const std::string& variant = player.entry.variant;
    results_.push_back({.workload = variant.empty() ? workload_ : workload_ + "/" + variant,
                        .entry = player.entry,
                        .ms = ms,
                        .p99_ms = player.times[(player.times.size() * 99 - 1) / 100],
                        .peak_mb = peak_megabytes(),
                        .ratio = rival == results_.end() ? 1 : ms / rival->ms,
                        .gap = player.gap,
                        .note = player.contender->note()});
}

double Match::now_ms() const {
    if (settings_.cpu_time) {
        return static_cast<double>(std::clock()) * 1e3 / CLOCKS_PER_SEC;
    }
    const auto now = std::chrono::steady_clock::now();
    return std::chrono::duration<double, std::milli>(now.time_since_epoch()).count();
}

} // namespace diorama::bench
