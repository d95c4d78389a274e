#pragma once

#include <diorama/diorama.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <initializer_list>
#include <random>
#include <string>
#include <vector>

/// Unlike GoogleTest's own, these take braces with commas in them, and are quick to compile.
#define CHECK(...) report(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define REFUSED(...)                                                                                         \
    try {                                                                                                    \
        static_cast<void>(__VA_ARGS__);                                                                      \
        report(false, "an Error from " #__VA_ARGS__, __FILE__, __LINE__);                                    \
    } catch (const Error& refusal) {                                                                         \
        CHECK(!refusal.cause().empty());                                                                     \
    }

/// The names in here hide any that the library may come to have.
namespace kept {

using namespace diorama;
namespace fs = std::filesystem;

inline void report(bool holds, const char* claim, const char* file, int line) {
    if (!holds) {
        ADD_FAILURE_AT(file, line) << "Expected " << claim;
    }
}

inline const fs::path files = fs::path(RELEASE_FOLDER) / "files";
inline const fs::path scenes = fs::path(RELEASE_FOLDER) / "scenes";

inline constexpr Pixel red{255, 0, 0, 255};
inline constexpr Pixel green{0, 255, 0, 255};
inline constexpr Pixel blue{0, 0, 255, 255};
inline constexpr Pixel white{255, 255, 255, 255};
inline constexpr Pixel black{0, 0, 0, 255};
inline constexpr Pixel magenta{255, 0, 255, 255};
inline constexpr Pixel clear{0, 0, 0, 0};

inline bool about(double a, double b) {
    return std::abs(a - b) < 1e-4;
}

inline bool about(Vec2 a, Vec2 b) {
    return about(a.x, b.x) && about(a.y, b.y);
}

inline bool mentions(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// Whether enumerators have the values from `first` up. A program may have saved them as numbers.
template <class Enum>
constexpr bool counts_from(int first, std::initializer_list<Enum> values) {
    return std::ranges::all_of(values, [&](Enum value) { return static_cast<int>(value) == first++; });
}

/// An empty folder, which is removed afterward.
struct Folder {
    const fs::path path = fs::temp_directory_path() / ("diorama-" + std::to_string(std::random_device()()));

    Folder() { fs::create_directory(path); }
    ~Folder() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }
};

/// A clear picture of 16 by 16, on which a world unit is a pixel.
struct Canvas {
    Resources resources;
    Assets assets{resources};
    Frame frame{resources, {.size = {16, 16}}};
    Renderer renderer{{.threads = 1}};

    /// Also 16 by 16: squares of red and green, over blue and white.
    TextureId art = assets.texture(files / "art.png", Filter::nearest);

    /// Draws the frame, and clears it for the next picture.
    Image take() {
        Image picture = renderer.render(frame);
        frame.clear();
        return picture;
    }

    /// Whether take() has these at the centres of its quarters.
    bool shows(Pixel top_left, Pixel top_right, Pixel bottom_left, Pixel bottom_right) {
        const Image picture = take();
        return picture(4, 4) == top_left && picture(12, 4) == top_right && picture(4, 12) == bottom_left &&
               picture(12, 12) == bottom_right;
    }
    bool shows(Pixel all) { return shows(all, all, all, all); }
    bool shows_art() { return shows(red, green, blue, white); }
};

} // namespace kept
