#pragma once

#include <diorama/image/image.hpp>

namespace diorama::test {

inline constexpr Pixel white{255, 255, 255, 255};
inline constexpr Pixel red{255, 0, 0, 255};
inline constexpr Pixel green{0, 255, 0, 255};
inline constexpr Pixel blue{0, 0, 255, 255};

} // namespace diorama::test
