#include "app/render_thread.hpp"

#include <diorama/core/error.hpp>

#include <new>
#include <utility>

namespace diorama::internal::app {

RenderThread::RenderThread(const Resources& resources, std::function<void(const Frame&)> draw)
    : draw_(std::move(draw)), building_(resources), submitted_(resources), thread_([this] { work(); }) {}

RenderThread::~RenderThread() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void RenderThread::submit() {
    wait();
    // Swapping contents, not roles, keeps a game's Frame& from ever naming the frame that is being drawn.
    std::swap(building_, submitted_);
    {
        const std::lock_guard lock(mutex_);
        busy_ = true;
    }
    changed_.notify_all();

    building_.clear();
    const Frame& last = submitted_;
    building_.set_output(last.output());
    building_.set_view(last.view());
    building_.set_cameras(last.cameras());
    building_.set_ambient(last.ambient());
    building_.set_threads(last.threads());
    building_.layers() = last.layers();
}

void RenderThread::wait() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return !busy_; });
    if (!failure_) {
        return;
    }
    try {
        std::rethrow_exception(std::exchange(failure_, nullptr));
    } catch (const std::bad_alloc&) {
        throw Error("out of memory while drawing a frame");
    }
}

bool RenderThread::done_by(std::chrono::steady_clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    return changed_.wait_until(lock, deadline, [this] { return !busy_; });
}

void RenderThread::work() {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [this] { return busy_ || stopping_; });
        if (!busy_) {
            return;
        }
        lock.unlock();
        try {
            draw_(submitted_);
        } catch (...) {
            failure_ = std::current_exception();
        }
        lock.lock();
        busy_ = false;
        changed_.notify_all();
    }
}

} // namespace diorama::internal::app
