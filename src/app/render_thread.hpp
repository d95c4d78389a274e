#pragma once

#include <diorama/draw/frame.hpp>

#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

namespace diorama::internal::app {

/// Draws one frame while the game builds the next. Every call belongs to the game's thread, which may use
/// whatever `draw` uses from the return of wait() until the next submit().
class RenderThread {
public:
    RenderThread(const Resources& resources, std::function<void(const Frame&)> draw);

    /// Lets a frame that is being drawn finish.
    ~RenderThread();

    RenderThread(const RenderThread&) = delete;
    RenderThread& operator=(const RenderThread&) = delete;

    /// The frame to build. It is always the same object.
    [[nodiscard]] Frame& frame() { return building_; }

    /// The frame that was submitted last.
    [[nodiscard]] const Frame& submitted() const { return submitted_; }

    /// Calls wait(), then hands frame() over and leaves it empty, with the same settings.
    void submit();

    /// Returns when nothing is being drawn. Throws what drawing threw, once.
    void wait();

    /// Whether drawing is over by `deadline`, so that wait() would return at once.
    [[nodiscard]] bool done_by(std::chrono::steady_clock::time_point deadline);

private:
    void work();

    std::function<void(const Frame&)> draw_;
    Frame building_;
    Frame submitted_;

    std::mutex mutex_;
    std::condition_variable changed_;
    bool busy_ = false;
    bool stopping_ = false;
    std::exception_ptr failure_;
    std::thread thread_;
};

} // namespace diorama::internal::app
