#include "core/thread_pool.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <system_error>
#include <utility>

namespace diorama::internal::core {

int thread_count(int setting) {
    constexpr int most_threads = 1024;
    if (setting < 0 || setting > most_threads) {
        throw Error(fmt::format("threads must be from 1 to {}, or 0 for one a core, but is {}", most_threads,
                                setting));
    }
    return setting > 0 ? setting
                       : std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, most_threads);
}

ThreadPool::ThreadPool(int threads) {
    helpers_.reserve(threads - 1);
    try {
        for (int thread = 1; thread < threads; ++thread) {
            helpers_.emplace_back([this, thread] { help(thread); });
        }
    } catch (const std::system_error& error) {
        stop();
        throw Error(fmt::format("cannot start {} threads: {}", threads, error.what()));
    }
}

ThreadPool::~ThreadPool() {
    stop();
}

void ThreadPool::stop() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    started_.notify_all();
    for (std::thread& helper : helpers_) {
        helper.join();
    }
}

void ThreadPool::run(std::size_t count, const void* context, Call call) {
    std::unique_lock lock(mutex_);
    count_ = count;
    context_ = context;
    call_ = call;
    next_ = 0;
    ++round_;
    open_ = true;
    lock.unlock();
    if (count > 1) {
        started_.notify_all();
    }
    take_jobs(0);
    lock.lock();
    open_ = false;
    finished_.wait(lock, [&] { return working_ == 0; });
    if (failure_) {
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
}

void ThreadPool::take_jobs(int thread) {
    try {
        for (std::size_t job = next_++; job < count_; job = next_++) {
            call_(context_, job, thread);
        }
    } catch (...) {
        const std::lock_guard lock(mutex_);
        failure_ = std::current_exception();
        next_ = count_;
    }
}

void ThreadPool::help(int thread) {
    std::unique_lock lock(mutex_);
    for (std::uint64_t seen = 0;; seen = round_) {
        started_.wait(lock, [&] { return stopping_ || (open_ && round_ != seen); });
        if (stopping_) {
            return;
        }
        ++working_;
        lock.unlock();
        take_jobs(thread);
        lock.lock();
        if (--working_ == 0) {
            finished_.notify_one();
        }
    }
}

} // namespace diorama::internal::core
