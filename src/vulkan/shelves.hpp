#pragma once

#include "vulkan/free_list.hpp"

#include <diorama/core/rect.hpp>

namespace diorama::internal::vulkan {

/// Where a texture lies in the atlas.
struct Spot {
    int page = 0;
    PixelRect texels;
};

/// Packs rectangles onto square pages, side by side on shelves of like height. A shelf that empties gives its
/// rows back to its page.
class Shelves {
public:
    static constexpr int page_side = 2048;

    /// Starts a new page when it must. `size` is at most a page.
    Spot take(Size size);
    void give_back(const Spot& spot);

private:
    struct Shelf {
        int page;
        int y;
        int height;
        FreeList columns{page_side};
    };

    Shelf& add_shelf(int height);

    std::vector<FreeList> rows_; ///< By page.
    std::vector<Shelf> shelves_;
};

} // namespace diorama::internal::vulkan
