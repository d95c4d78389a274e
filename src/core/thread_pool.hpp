#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace diorama::internal::core {

/// The threads that a user's setting asks for: 0 is one for each core. Throws Error when it is out of range.
int thread_count(int setting);

/// Shares numbered jobs between the calling thread and a few others. The caller never waits for a thread
/// that has not started one, so a busy machine slows it no more than having fewer threads would.
class ThreadPool {
public:
    /// `threads` includes the caller's.
    explicit ThreadPool(int threads);
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    [[nodiscard]] int threads() const { return static_cast<int>(helpers_.size()) + 1; }

    /// Calls work(job, thread) for each job under `count`, and returns when all are done. If any throws,
    /// no more are started, and one of the exceptions is thrown here.
    template <class Work>
    void run(std::size_t count, const Work& work) {
        run(count, &work, [](const void* context, std::size_t job, int thread) {
            (*static_cast<const Work*>(context))(job, thread);
        });
    }

private:
    using Call = void (*)(const void* context, std::size_t job, int thread);

    void run(std::size_t count, const void* context, Call call);
    void take_jobs(int thread);
    void help(int thread);
    void stop();

    std::mutex mutex_;
    std::condition_variable started_;
    std::condition_variable finished_;
    std::uint64_t round_ = 0;
    bool open_ = false; ///< Helpers may still join this round.
    bool stopping_ = false;
    int working_ = 0;
    std::exception_ptr failure_;

    std::size_t count_ = 0;
    const void* context_ = nullptr;
    Call call_ = nullptr;
    std::atomic<std::size_t> next_{0};
    std::vector<std::thread> helpers_;
};

} // namespace diorama::internal::core
