#include "app/frame_history.hpp"

#include <diorama/app/debug_font.hpp>
#include <diorama/app/overlay.hpp>
#include <diorama/draw/frame.hpp>

// Not core.h: Clang and GCC name the code behind format_to differently, so libfmt's copy does not link.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace diorama {

using namespace internal;

namespace {

constexpr std::int32_t top_layer = std::numeric_limits<std::int32_t>::max();
constexpr int columns = 30;
constexpr std::size_t batches_listed = 16;

// In the font's pixels.
constexpr double margin = 8;
constexpr double gap = 5;
constexpr double graph_height = 44;

constexpr Color backdrop = Color::rgba(0x10131ce6);
constexpr Color bright = Color::rgb(0xeef1f8);
constexpr Color dim = Color::rgb(0x939cb4);
constexpr Color faint = Color::rgba(0xffffff14);
constexpr Color idle_color = Color::rgb(0x38415a);
constexpr Color build_color = Color::rgb(0x6cb6ff);
constexpr Color plan_color = Color::rgb(0xffcf5c);
constexpr Color draw_color = Color::rgb(0x6fdc96);
constexpr Color gpu_color = Color::rgb(0xd39bff);

/// One line of text, formatted without allocating and cut to the panel's width.
class Line {
public:
    template <class... Values>
    explicit Line(fmt::format_string<const Values&...> format, const Values&... values) {
        size_ = std::min(fmt::format_to_n(text_.data(), text_.size(), format, values...).size, text_.size());
    }

    operator std::string_view() const { return {text_.data(), size_}; }

private:
    std::array<char, columns> text_{};
    std::size_t size_ = 0;
};

/// A column of rows, written from the top down. Its backdrop is added last, when its height is known.
class Panel {
public:
    Panel(Frame& frame, const DebugFont& font, double top)
        : frame_(frame), font_(font), unit_(DebugFont::scale(frame.output())),
          cell_(DebugFont::measure(" ", frame.output())), top_(top + margin * unit_),
          pen_(2 * margin * unit_, top_ + gap * unit_) {}

    void row(std::string_view left, std::string_view right, Color left_color = dim,
             Color right_color = bright) {
        font_.draw(frame_, left, pen_, left_color, top_layer);
        const double indent = width() - DebugFont::measure(right, frame_.output()).x;
        font_.draw(frame_, right, pen_ + Vec2(indent, 0), right_color, top_layer);
        pen_.y += cell_.y;
    }

    void skip() { pen_.y += gap * unit_; }

    /// A bar for each frame: its whole time, and within that the time to build, plan and draw.
    void graph(const app::FrameHistory& history, double full_ms) {
        const double height = graph_height * unit_;
        const double bar = width() / app::FrameHistory::length;
        fill({pen_, {width(), height}}, faint);
        for (std::size_t place = 0; place < app::FrameHistory::length; ++place) {
            const app::Timing& timing = history[place];
            const auto rise = [&](double ms, Color color) {
                const double tall =
                    std::clamp(std::ceil(ms / full_ms * graph_height), 0.0, graph_height) * unit_;
                fill({pen_.x + static_cast<double>(place) * bar, pen_.y + height - tall, bar, tall}, color);
            };
            rise(timing.frame, idle_color);
            rise(timing.build + timing.plan + timing.draw, draw_color);
            rise(timing.build + timing.plan, plan_color);
            rise(timing.build, build_color);
        }
        font_.draw(frame_, Line("{:.0f} ms", full_ms), pen_ + Vec2(unit_, 0), dim, top_layer);
        pen_.y += height;
    }

    /// Returns where it ends.
    double close() {
        const double bottom = pen_.y + gap * unit_;
        fill({margin * unit_, top_, width() + 2 * margin * unit_, bottom - top_}, backdrop, -1);
        return bottom;
    }

private:
    [[nodiscard]] double width() const { return cell_.x * columns; }

    void fill(const Rect& rect, Color color, std::int16_t order = 0) {
        frame_.draw_rect(rect, {.color = color, .layer = top_layer, .order = order, .space = Space::screen});
    }

    Frame& frame_;
    const DebugFont& font_;
    double unit_;
    Vec2 cell_;
    double top_;
    Vec2 pen_;
};

/// The top of the graph: it doubles until a usual frame reaches no more than three quarters of the way.
double graph_range(double usual_ms) {
    double range = 4;
    while (range * 0.75 < usual_ms && range < 4096) {
        range *= 2;
    }
    return range;
}

void write_title(Panel& panel, std::string_view title) {
    while (!title.empty()) {
        const std::size_t end = title.size() <= columns ? title.size() : title.rfind(' ', columns);
        panel.row(Line("{}", title.substr(0, end)), "");
        title = end < title.size() ? title.substr(end + 1) : "";
    }
}

void write_times(Panel& panel, const app::FrameHistory& history) {
    const app::Timing& mean = history.mean();
    const auto milliseconds = [](double ms) { return Line("{:.2f} ms", ms); };
    panel.row(Line("{:.0f} fps", mean.frame > 0 ? 1000 / mean.frame : 0), milliseconds(mean.frame), bright);
    panel.skip();
    panel.graph(history, graph_range(mean.frame));
    panel.skip();
    panel.row("slowest", milliseconds(history.longest_frame()));
    panel.row("build", milliseconds(mean.build), build_color);
    panel.row("plan", milliseconds(mean.plan), plan_color);
    panel.row("draw", milliseconds(mean.draw), draw_color);
    if (mean.gpu > 0) {
        panel.row("gpu", milliseconds(mean.gpu), gpu_color);
    }
}

void write_counts(Panel& panel, const Stats& stats) {
    panel.row("sprites", Line("{}", stats.sprites));
    panel.row("culled", Line("{}", stats.culled));
    panel.row("batches", Line("{}", stats.batches));
    panel.row("passes", Line("{}", stats.passes));
    const double kibibytes = static_cast<double>(stats.texture_bytes) / 1024;
    panel.row("textures",
              kibibytes < 1024 ? Line("{:.0f} KiB", kibibytes) : Line("{:.1f} MiB", kibibytes / 1024));
}

void write_batches(Panel& panel, std::span<const BatchInfo> batches) {
    panel.row("layer  draws", "ended by", dim, dim);
    for (const BatchInfo& batch : batches.first(std::min(batches.size(), batches_listed))) {
        panel.row(Line("{:5} {:6}", batch.layer, batch.draws), batch.ended, bright, plan_color);
    }
    if (batches.size() <= batches_listed) {
        return;
    }
    // The rest are counted by reason. There are few reasons, so each is found by a pass of its own.
    const auto rest = batches.subspan(batches_listed);
    panel.skip();
    for (auto batch = rest.begin(); batch != rest.end(); ++batch) {
        if (std::ranges::find(rest, batch->ended, &BatchInfo::ended) == batch) {
            const auto count = std::ranges::count(rest, batch->ended, &BatchInfo::ended);
            panel.row(Line("{:7} more", count), batch->ended, dim, plan_color);
        }
    }
}

} // namespace

struct Overlay::State {
    State(Resources& resources, std::string first_line) : font(resources), title(std::move(first_line)) {}

    DebugFont font;
    std::string title;
    app::FrameHistory history;
    Stats stats;
};

Overlay::Overlay(Resources& resources, std::string title)
    : state_(std::make_unique<State>(resources, std::move(title))) {}
Overlay::~Overlay() = default;
Overlay::Overlay(Overlay&&) noexcept = default;
Overlay& Overlay::operator=(Overlay&&) noexcept = default;

void Overlay::record(const FrameTimes& times, const Stats& stats) {
    state_->history.add({times.frame_ms, times.build_ms, stats.plan_ms, stats.draw_ms, stats.gpu_ms});
    state_->stats = stats;
}

void Overlay::draw(Frame& frame, std::span<const BatchInfo> batches) const {
    // Otherwise the game's last tag would make the panel part of something that can be picked.
    frame.set_tag(0);
    Panel counters(frame, state_->font, 0);
    write_title(counters, state_->title);
    write_times(counters, state_->history);
    counters.skip();
    write_counts(counters, state_->stats);
    const double bottom = counters.close();

    if (!batches.empty()) {
        Panel list(frame, state_->font, bottom);
        write_batches(list, batches);
        list.close();
    }
}

} // namespace diorama
