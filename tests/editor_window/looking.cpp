#include "looking.hpp"

#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/imgui/backend.hpp>
#include <diorama/render/renderer.hpp>

#include <imgui.h>

#include <algorithm>
#include <cstdlib>

namespace diorama::test {

Image lettering(const std::string& words) {
    // Wider than a space, so that "Save" is not found in "Save as".
    constexpr int margin = 6;
    Resources resources;
    ImGuiBackend backend(resources);
    backend.begin_frame({}, 0, {});
    const ImVec2 size = ImGui::CalcTextSize(words.c_str());
    ImGui::GetForegroundDrawList()->AddText({margin, 0}, IM_COL32_WHITE, words.c_str());
    Frame frame(resources, {.size = {static_cast<int>(size.x) + 2 * margin, static_cast<int>(size.y)}});
    backend.draw(frame);
    return Renderer({.threads = 1}).render(frame);
}

std::optional<PixelRect> find_lettering(const Image& picture, const Image& words, const PixelRect& part) {
    const auto stands_at = [&](int left, int top) {
        const int paper = picture(left, top + words.height() / 2).g;
        // The middle rows have ink soonest, and so rule most places out at once.
        for (int row = 0; row < words.height(); ++row) {
            const int y = (row + words.height() / 2) % words.height();
            for (int x = 0; x < words.width(); ++x) {
                const int contrast = std::abs(picture(left + x, top + y).g - paper);
                if (words(x, y).a == 0 ? contrast > 3 : words(x, y).a > 160 && contrast < 25) {
                    return false;
                }
            }
        }
        return true;
    };
    const PixelRect room = intersection(part, {0, 0, picture.width(), picture.height()});
    for (int top = room.y; top + words.height() <= room.bottom(); ++top) {
        for (int left = room.x; left + words.width() <= room.right(); ++left) {
            if (stands_at(left, top)) {
                return PixelRect{left, top, words.width(), words.height()};
            }
        }
    }
    return std::nullopt;
}

PixelRect box_of(const Image& picture, Pixel color, const PixelRect& part) {
    const PixelRect room = intersection(part, {0, 0, picture.width(), picture.height()});
    PixelRect box;
    for (int y = room.y; y < room.bottom(); ++y) {
        for (int x = room.x; x < room.right(); ++x) {
            if (picture(x, y) == color) {
                const PixelRect old = box.empty() ? PixelRect{x, y, 1, 1} : box;
                const int left = std::min(old.x, x);
                box = {left, old.y, std::max(old.right(), x + 1) - left, y + 1 - old.y};
            }
        }
    }
    return box;
}

Image over_black(Image picture) {
    for (Pixel& pixel : picture.pixels()) {
        const auto dimmed = [&](std::uint8_t level) {
            return static_cast<std::uint8_t>((level * pixel.a + 127) / 255);
        };
        pixel = {dimmed(pixel.r), dimmed(pixel.g), dimmed(pixel.b), 255};
    }
    return picture;
}

} // namespace diorama::test
