#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace diorama::internal::vulkan {

constexpr std::uint64_t round_up(std::uint64_t value, std::uint64_t step) {
    return (value + step - 1) / step * step;
}

/// Hands out stretches of a line, lowest first, and joins those that come back.
class FreeList {
public:
    explicit FreeList(std::uint64_t length) : gaps_{{0, length}} {}

    /// Where the stretch starts; nothing when no gap is long enough.
    std::optional<std::uint64_t> take(std::uint64_t length, std::uint64_t alignment = 1);

    /// Never allocates, so destructors may call it.
    void give_back(std::uint64_t start, std::uint64_t length);

    [[nodiscard]] bool unused() const { return taken_ == 0; }

private:
    struct Gap {
        std::uint64_t start;
        std::uint64_t end;
    };

    std::vector<Gap> gaps_; ///< In order; none is empty, and none touches another.
    std::size_t taken_ = 0;
};

} // namespace diorama::internal::vulkan
