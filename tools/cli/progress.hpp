#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace diorama::cli {

/// Thrown when the user stops a job, so that what it has half written is removed on the way out.
struct Interrupted {
    int signal;
};

/// A long job. It shows a line on standard error when that is a terminal, and wipes it at the end. While it
/// lives, Ctrl-C waits for the next call of reach(); a second one does not wait.
class Progress {
public:
    Progress(std::string unit, std::int64_t total);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    /// Says how many are done. Throws Interrupted.
    void reach(std::int64_t done);

private:
    using Clock = std::chrono::steady_clock;

    std::string unit_;
    std::int64_t total_;
    bool terminal_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point shown_;
};

} // namespace diorama::cli
