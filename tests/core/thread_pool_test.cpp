#include "core/thread_pool.hpp"

#include "support/errors.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace diorama::internal::core {
namespace {

TEST(ThreadPool, RunsEveryJobOnceInEveryRound) {
    ThreadPool pool(5);
    for (std::size_t jobs = 0; jobs < 200; ++jobs) {
        std::vector<int> runs(jobs);
        pool.run(jobs,
                 [&](std::size_t job, int thread) { runs[job] += thread >= 0 && thread < 5 ? 1 : 100; });
        ASSERT_EQ(runs, std::vector<int>(jobs, 1));
    }
}

TEST(ThreadPool, PassesOnWhatAJobThrowsAndStillWorks) {
    ThreadPool pool(3);
    const auto failing = [](std::size_t job, int) {
        if (job == 40) {
            throw Error("job 40 failed");
        }
    };
    EXPECT_TRUE(test::fails_with([&] { pool.run(100, failing); }, {"job 40 failed"}));
    std::vector<int> runs(10);
    pool.run(runs.size(), [&](std::size_t job, int) { ++runs[job]; });
    EXPECT_EQ(runs, std::vector<int>(10, 1));
}

} // namespace
} // namespace diorama::internal::core
