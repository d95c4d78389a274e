#pragma once

#include <diorama/core/color.hpp>

#include <cstdint>
#include <initializer_list>
#include <random>
#include <utility>
#include <vector>

namespace diorama::test {

/// Seeded random choices. The standard distributions are avoided, as they differ between libraries.
class Dice {
public:
    explicit Dice(int seed) : engine_(seed) {}

    /// From `low` to `high`, both included.
    int whole(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }

    double real(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_()) * 0x1p-32;
    }
    Vec2 point(double low, double high) { return {real(low, high), real(low, high)}; }
    bool one_in(int count) { return whole(1, count) == 1; }

    Color color() { return Color::rgba(static_cast<std::uint32_t>(engine_())); }

    template <class T>
    T among(std::initializer_list<T> choices) {
        return choices.begin()[whole(0, static_cast<int>(choices.size()) - 1)];
    }

    template <class T>
    const T& among(const std::vector<T>& choices) {
        return choices[whole(0, static_cast<int>(choices.size()) - 1)];
    }

    template <class T>
    void shuffle(std::vector<T>& items) {
        for (int i = static_cast<int>(items.size()) - 1; i > 0; --i) {
            std::swap(items[i], items[whole(0, i)]);
        }
    }

private:
    std::mt19937 engine_;
};

} // namespace diorama::test
