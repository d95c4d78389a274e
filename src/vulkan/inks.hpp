#pragma once

#include "draw/picture.hpp"
#include "draw/records.hpp"

namespace diorama::internal::vulkan {

/// What is known of the texels that a look can read.
struct Ink {
    PixelRect bounds;     ///< Around those that are not clear, in the frame.
    PixelRect solid_rows; ///< The tallest run of rows that are opaque from side to side.
};

/// The texels that a look can read, in its frame.
constexpr PixelRect readable(const draw::Look& look) {
    return {look.x.first, look.y.first, look.x.last - look.x.first + 1, look.y.last - look.y.first + 1};
}

/// Measures frames, and remembers the latest answers.
class Inks {
public:
    Ink find(const draw::Look& look, const draw::Picture& picture);

private:
    struct Entry {
        std::uint64_t identity = 0;
        std::uint64_t version = 0;
        PixelRect texels;
        Ink ink; ///< In the picture.
    };

    static constexpr int index_bits = 12;
    std::vector<Entry> entries_ = std::vector<Entry>(std::size_t{1} << index_bits);
};

} // namespace diorama::internal::vulkan
