#include "imgui/font.hpp"

#include <diorama/core/error.hpp>

#include <imgui.h>
#include <imgui_freetype.h>

#include <array>
#include <cmath>

namespace diorama::internal::imgui {
namespace {

// NOLINTNEXTLINE(modernize-avoid-c-arrays): the literal gives the size
constexpr char font_bytes[] =
#include "font.inc"
    ;

// clang-format off
constexpr std::array<ImWchar, 19> characters{
    0x0020, 0x024f, // Latin
    0x0370, 0x052f, // Greek and Cyrillic
    0x1e00, 0x1eff, // Vietnamese
    0x2010, 0x2027, // Dashes, quotes and the ellipsis
    0x20ac, 0x20ac, // The euro
    0x2190, 0x2199, // Arrows
    0x25a0, 0x25cf, // Squares, triangles and circles
    0x2713, 0x2715, // A tick and a cross
    0xfffd, 0xfffd, // What stands for the rest
    0};
// clang-format on

} // namespace

std::string_view built_in_font() {
    return {font_bytes, sizeof font_bytes - 1};
}

Image bake_font(ImFontAtlas& atlas, std::string_view file, double pixels) {
    atlas.Clear();
    atlas.Flags |= ImFontAtlasFlags_NoMouseCursors | ImFontAtlasFlags_NoPowerOfTwoHeight;
    atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    // Glyphs on whole pixels are sharp, and the CPU copies them instead of sampling.
    config.PixelSnapH = true;
    config.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
    config.RasterizerMultiply = 1.15F;
    if (!file.empty()) {
        atlas.AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()),
                                   static_cast<float>(std::round(pixels)), &config, characters.data());
    }
    if (file.empty() || !atlas.Build()) {
        throw Error("it is not a TrueType or OpenType font");
    }
    unsigned char* texels = nullptr;
    Size size;
    atlas.GetTexDataAsRGBA32(&texels, &size.width, &size.height);
    Image picture(size, std::span(texels, static_cast<std::size_t>(size.area()) * 4));
    atlas.ClearTexData();
    return picture;
}

} // namespace diorama::internal::imgui
