#pragma once

#include "draw/records.hpp"
#include "draw/shadings.hpp"

#include <diorama/core/transform.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace diorama::internal::draw {

class Store;

/// Checks sprites and turns them into quads. Looks and styles that it has seen lately are shared, so most
/// sprites cost two comparisons and one Quad. A sprite that is refused adds no quad.
class Recorder {
public:
    /// The looks of one sprite, and the size it has by default.
    struct Shown {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        Vec2 size;
    };

    /// A sprite ready to be placed any number of times.
    struct Kind {
        Shown shown;
        Affine box; ///< From the unit square's steps to its parent.
        Color color;
        std::uint32_t premultiplied;
        std::uint32_t style;
        std::int16_t order;
        Facing facing;
    };

    explicit Recorder(const Store& store) : store_(&store) {}

    void clear();

    /// Later styles belong to this group, and take its layer.
    void enter(std::uint32_t group, std::int32_t layer);

    void add(const Sprite& sprite);
    void add(const Sprite& sprite, const Affine& parent);
    void add(std::span<const Sprite> kinds, std::span<const Instance> instances);

    /// The two halves of that. `first` is the number that an error gives the first instance, and the quads of
    /// those before a wrong one stay.
    void set_kinds(std::span<const Sprite> kinds);
    void add(std::span<const Instance> instances, std::size_t first);
    [[nodiscard]] std::span<const Kind> kinds() const { return kinds_; }

    /// Adds the quad that stands for something other than a sprite.
    void add_marker(QuadKind kind, std::size_t index, Vec3 position, const Style& style);

    /// Adds a style even if there is one like it.
    void append_style(const Style& style);

    /// A look that shows all of a texture.
    std::uint32_t whole_texture(TextureId texture);

    /// Checks a texture and puts it in `textures`.
    void use(TextureId texture);

    /// Texels by which a style's shader makes its quads larger.
    [[nodiscard]] float growth(std::uint32_t style) const {
        const std::uint32_t shading = styles[style].material.shading;
        return shading == no_shading ? 0 : shadings[shading].growth;
    }

    std::vector<Quad> quads;
    std::vector<Look> looks;
    std::vector<StyleRecord> styles;
    std::vector<TextureId> textures; ///< Each one that is used, once.
    Shadings shadings;

private:
    /// All that a plain sprite's look depends on.
    struct KnownLook {
        std::uint32_t slot = 0;
        TextureId texture;
        Optional<PixelRect> frame;
        FrameOrigin frame_origin{};
        bool flip_x = false;
        bool flip_y = false;
        Vec2 pivot;
        Vec2 uv_offset;
        Vec2 uv_scale;
        Shown shown;
    };

    struct KnownStyle {
        std::uint64_t epoch = 0;
        std::uint32_t index = 0;
    };

    static constexpr std::size_t look_slots = 4096;

    void notice_changes();
    MaterialRecord material_record(MaterialId id);
    Shown shown(const Sprite& sprite);
    Shown show_anew(const Sprite& sprite);
    Shown learn(const Sprite& sprite, std::size_t slot);
    template <class Styled>
    std::uint32_t style_index(const Styled& styled);
    Kind prepare(const Sprite& sprite);
    bool emit(const Kind& sprite, const Affine& box, std::uint32_t color);
    bool place(const Kind& kind, const Instance& instance, std::uint32_t color);

    const Store* store_;
    std::uint64_t revision_ = 0;
    std::uint64_t epoch_ = 1; ///< Moving it on forgets the known styles.
    std::uint32_t group_ = no_group;
    std::int32_t group_layer_ = 0;
    std::vector<KnownLook> known_looks_;
    /// A hash table of places in known_looks_. A slot counts only if the look there names it back, so it
    /// never needs clearing.
    std::array<std::uint16_t, look_slots> look_slots_{};
    std::array<KnownStyle, 64> known_styles_;
    std::vector<KnownStyle> known_shadings_;     ///< By material.
    std::vector<std::uint32_t> used_generation_; ///< By texture slot; 0 when it is not in `textures`.
    std::vector<Kind> kinds_;
};

} // namespace diorama::internal::draw
