#pragma once

#include <diorama/draw/sprite.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

class Resources;

/// The way that a clip runs through its frames. Going there and back shows each end once.
enum class ClipDirection : std::uint8_t { forward, reverse, ping_pong, ping_pong_reverse };

struct ClipFrame {
    TextureId texture{};   ///< A region, or a whole texture.
    double duration = 0.1; ///< Seconds that it shows for.

    friend constexpr bool operator==(const ClipFrame&, const ClipFrame&) = default;
};

/// A named run of frames, such as an Aseprite tag.
struct Clip {
    std::string name{};
    std::vector<ClipFrame> frames{};
    ClipDirection direction = ClipDirection::forward;
    int repeat = 0; ///< Passes before it ends, where there and back is two. 0 never ends.

    friend bool operator==(const Clip&, const Clip&) = default;
};

/// One picture of a sheet.
struct SheetFrame {
    std::string name{};
    TextureId texture{};     ///< A region, on any page, or a whole texture.
    double duration = 0.1;   ///< Seconds that it shows for in a numbered clip.
    Optional<Vec2> pivot{};  ///< A fraction of its untrimmed size, from the top-left.
    Optional<Slice> slice{}; ///< Its nine-slice borders.

    friend bool operator==(const SheetFrame&, const SheetFrame&) = default;
};

/// What an atlas or an Aseprite file says about its texture.
struct Sheet {
    std::vector<SheetFrame> frames{};
    std::vector<Clip> clips{};

    /// The first that matches, or null.
    [[nodiscard]] const SheetFrame* find_frame(std::string_view name) const;
    [[nodiscard]] const SheetFrame* find_frame(TextureId texture) const;

    /// Throws Error, which lists the clips, when there is none of that name.
    [[nodiscard]] const Clip& clip(std::string_view name) const;

    friend bool operator==(const Sheet&, const Sheet&) = default;
};

/// A clip for each prefix of numbered names, in the order of the numbers: "walk_2.png" and "walk_10.png" make
/// "walk". An extension, and the spaces, brackets and any of _-./# around the number, are left out.
[[nodiscard]] std::vector<Clip> numbered_clips(std::span<const SheetFrame> frames);

/// Makes `sheet` the sheet of a texture, and of each texture that holds one of its frames or its clips'
/// frames, in place of any that they had. Throws Error for a stale texture, two clips of one name, a clip
/// with no frames, or a duration that is not above 0.
void set_sheet(Resources& resources, TextureId texture, Sheet sheet);

/// The sheet of a texture, or of the texture that a region is in; never null. Until one is set, its frames
/// are the texture's regions and its clips are their numbered_clips().
std::shared_ptr<const Sheet> sheet_of(const Resources& resources, TextureId texture);

} // namespace diorama
