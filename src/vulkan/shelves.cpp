#include "vulkan/shelves.hpp"

#include <algorithm>
#include <bit>

namespace diorama::internal::vulkan {
namespace {

/// Four heights to each doubling: under a fifth of a shelf is wasted, and there are few kinds of shelf.
int shelf_height(int height) {
    return static_cast<int>(
        round_up(height, std::max(4U, std::bit_floor(static_cast<unsigned>(height)) / 4)));
}

} // namespace

Spot Shelves::take(Size size) {
    const int height = shelf_height(size.height);
    const auto on = [&](const Shelf& shelf, std::uint64_t x) {
        return Spot{shelf.page, {static_cast<int>(x), shelf.y, size.width, size.height}};
    };
    for (Shelf& shelf : shelves_) {
        if (const auto x = shelf.height == height ? shelf.columns.take(size.width) : std::nullopt) {
            return on(shelf, *x);
        }
    }
    Shelf& shelf = add_shelf(height);
    return on(shelf, *shelf.columns.take(size.width));
}

Shelves::Shelf& Shelves::add_shelf(int height) {
    for (std::size_t page = 0;; ++page) {
        if (page == rows_.size()) {
            rows_.emplace_back(page_side);
        }
        if (const auto y = rows_[page].take(height)) {
            return shelves_.emplace_back(Shelf{static_cast<int>(page), static_cast<int>(*y), height});
        }
    }
}

void Shelves::give_back(const Spot& spot) {
    const auto shelf = std::ranges::find_if(
        shelves_, [&](const Shelf& each) { return each.page == spot.page && each.y == spot.texels.y; });
    shelf->columns.give_back(spot.texels.x, spot.texels.width);
    if (shelf->columns.unused()) {
        rows_[shelf->page].give_back(shelf->y, shelf->height);
        shelves_.erase(shelf);
    }
}

} // namespace diorama::internal::vulkan
