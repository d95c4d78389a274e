#pragma once

#include <cstdint>

namespace diorama::bench {

/// A fixed sequence of random numbers, the same with every standard library.
class Dice {
public:
    /// From `low` up to `high`, which is left out.
    double between(double low, double high) {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return low + (high - low) * (static_cast<double>(state_ >> 32) * 0x1p-32);
    }

    /// From 0 to `count` - 1.
    int below(int count) { return static_cast<int>(between(0, count)); }

private:
    std::uint64_t state_ = 1;
};

} // namespace diorama::bench
