#include "progress.hpp"

#include "platform/platform.hpp"

#include <fmt/core.h>

#include <atomic>
#include <csignal>
#include <cstdio>

namespace diorama::cli {
namespace {

constexpr const char* wipe_line = "\r\x1b[K";

std::atomic<int> caught{0};

void note(int signal) {
    caught = signal;
    std::signal(signal, SIG_DFL);
}

/// A signal that is ignored, as under nohup, stays so.
void handle_signals(void (*handler)(int)) {
    for (const int signal : internal::platform::stopping_signals()) {
        if (std::signal(signal, handler) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
}

} // namespace

Progress::Progress(std::string unit, std::int64_t total)
    : unit_(std::move(unit)), total_(total), terminal_(internal::platform::is_terminal(stderr)) {
    handle_signals(note);
}

Progress::~Progress() {
    handle_signals(SIG_DFL);
    if (terminal_) {
        std::fputs(wipe_line, stderr);
    }
}

void Progress::reach(std::int64_t done) {
    if (caught != 0) {
        throw Interrupted{caught};
    }
    const Clock::time_point now = Clock::now();
    if (!terminal_ || done == 0 || now - shown_ < std::chrono::milliseconds(100)) {
        return;
    }
    shown_ = now;
    const double each = std::chrono::duration<double>(now - start_).count() / static_cast<double>(done);
    fmt::print(stderr, "{}{} {} of {} ({}%), {:.0f} s left", wipe_line, unit_, done, total_,
               done * 100 / total_, each * static_cast<double>(total_ - done));
}

} // namespace diorama::cli
