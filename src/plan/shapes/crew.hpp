#pragma once

#include "core/thread_pool.hpp"

#include <algorithm>
#include <optional>

namespace diorama::internal::plan {

/// Threads that are not started until there is enough for them to do.
class Crew {
public:
    static constexpr int most_threads = 8;

    explicit Crew(int threads) : threads_(std::min(threads, most_threads)) {}

    /// Calls work(job, thread) for each job under `count`. A thread takes `batch` of them at a time.
    template <class Work>
    void run(std::size_t count, std::size_t batch, const Work& work) {
        const auto take = [&](std::size_t index, int thread) {
            for (std::size_t job = index * batch; job < std::min(count, (index + 1) * batch); ++job) {
                work(job, thread);
            }
        };
        const std::size_t batches = (count + batch - 1) / batch;
        if (threads_ == 1 || batches < fewest_shared) {
            for (std::size_t index = 0; index < batches; ++index) {
                take(index, 0);
            }
            return;
        }
        if (!pool_) {
            pool_.emplace(threads_);
        }
        pool_->run(batches, take);
    }

private:
    static constexpr std::size_t fewest_shared = 8;

    int threads_;
    std::optional<core::ThreadPool> pool_;
};

} // namespace diorama::internal::plan
