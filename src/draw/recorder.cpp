#include "draw/recorder.hpp"

#include "draw/bits.hpp"
#include "draw/checks.hpp"
#include "draw/looks.hpp"
#include "draw/store.hpp"
#include "image/premultiply.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <bit>
#include <cmath>

namespace diorama::internal::draw {
namespace {

template <std::size_t Slots>
std::size_t slot_for(std::uint64_t key) {
    return key * 0x9e3779b97f4a7c15 >> (64 - std::countr_zero(Slots));
}

[[gnu::always_inline]] inline Affine pose(Vec3 position, Angle rotation, Vec2 scale) {
    const Vec2 turn = rotation == Angle() ? Vec2(1, 0) : rotation.direction();
    return {turn * scale.x, Vec2(-turn.y, turn.x) * scale.y, position};
}

/// The colour's word, or none when it is not finite.
[[gnu::always_inline]] inline std::optional<std::uint32_t> word(const Color& color) {
    if (same_bits(color, colors::white)) {
        return image::white;
    }
    return is_finite(color) ? std::optional(image::premultiply(color)) : std::nullopt;
}

[[noreturn, gnu::noinline]] void refuse(const Sprite& sprite) {
    validate_pose(sprite);
    throw Error("the sprite's position, or its size times its scale, is too large to be finite");
}

[[noreturn, gnu::noinline]] void refuse(const Instance& instance, std::size_t index, std::size_t kinds) try {
    if (instance.kind >= kinds) {
        throw Error(fmt::format("its kind is {}, but {} kinds were given", instance.kind, kinds));
    }
    refuse({.position = instance.position,
            .rotation = instance.rotation,
            .scale = instance.scale,
            .color = instance.color});
} catch (const Error& error) {
    throw Error({}, fmt::format("instance {}", index), error.cause());
}

Style style_of(const Style& style) {
    return style;
}

Style style_of(const Sprite& sprite) {
    return sprite.style();
}

} // namespace

void Recorder::clear() {
    for (const TextureId texture : textures) {
        used_generation_[texture.index] = 0;
    }
    quads.clear();
    looks.clear();
    styles.clear();
    textures.clear();
    shadings.clear();
    group_ = no_group;
    known_looks_.clear();
    ++epoch_;
}

void Recorder::enter(std::uint32_t group, std::int32_t layer) {
    group_ = group;
    group_layer_ = layer;
}

[[gnu::always_inline]] inline void Recorder::notice_changes() {
    if (revision_ != store_->revision()) {
        revision_ = store_->revision();
        known_looks_.clear();
        ++epoch_;
    }
}

void Recorder::use(TextureId texture) {
    static_cast<void>(store_->texture(texture));
    if (!texture) {
        return;
    }
    if (texture.index >= used_generation_.size()) {
        used_generation_.resize(texture.index * 2 + 1);
    }
    if (used_generation_[texture.index] != texture.generation) {
        used_generation_[texture.index] = texture.generation;
        textures.push_back(texture);
    }
}

[[gnu::noinline]] Recorder::Shown Recorder::show_anew(const Sprite& sprite) {
    use(sprite.texture);
    const auto first = static_cast<std::uint32_t>(looks.size());
    const Vec2 size = add_looks(sprite, store_->texture(sprite.texture), looks);
    return {first, static_cast<std::uint32_t>(looks.size()) - first, size};
}

[[gnu::noinline]] Recorder::Shown Recorder::learn(const Sprite& sprite, std::size_t slot) {
    const KnownLook known{static_cast<std::uint32_t>(slot),
                          sprite.texture,
                          sprite.frame,
                          sprite.frame_origin,
                          sprite.flip_x,
                          sprite.flip_y,
                          sprite.pivot,
                          sprite.uv_offset,
                          sprite.uv_scale,
                          show_anew(sprite)};
    std::uint16_t& index = look_slots_[slot];
    if (index >= known_looks_.size() || known_looks_[index].slot != slot) {
        index = static_cast<std::uint16_t>(known_looks_.size());
        known_looks_.emplace_back();
    }
    known_looks_[index] = known;
    return known.shown;
}

[[gnu::always_inline]] inline Recorder::Shown Recorder::shown(const Sprite& sprite) {
    if (sprite.slice ||
        !is_zero(difference(sprite.tile_size, Vec2()) | difference(sprite.tile_spacing, Vec2()))) {
        return show_anew(sprite);
    }
    const PixelRect frame = sprite.frame.value_or(PixelRect());
    const auto bits = [](auto value) { return std::bit_cast<std::uint64_t>(value); };
    const std::uint64_t key = (sprite.texture.index * 4 + (sprite.flip_x ? 1 : 0) + (sprite.flip_y ? 2 : 0)) ^
                              bits(std::array{frame.x, frame.y}) << 16 ^
                              bits(sprite.pivot.y + sprite.uv_offset.x) >> 3;
    std::size_t slot = slot_for<look_slots>(key);
    // Neighbouring slots are tried too, so that two looks with one hash do not push each other out.
    for (int tries = 0; tries < 4 && look_slots_[slot] < known_looks_.size();
         ++tries, slot = (slot + 1) % look_slots) {
        const KnownLook& known = known_looks_[look_slots_[slot]];
        if (known.slot != slot) {
            break;
        }
        if (same_bits(known.texture, sprite.texture) && same_bits(known.frame, sprite.frame) &&
            known.frame_origin == sprite.frame_origin && known.flip_x == sprite.flip_x &&
            known.flip_y == sprite.flip_y &&
            is_zero(difference(known.pivot, sprite.pivot) | difference(known.uv_offset, sprite.uv_offset) |
                    difference(known.uv_scale, sprite.uv_scale))) {
            return known.shown;
        }
    }
    return learn(sprite, slot);
}

MaterialRecord Recorder::material_record(MaterialId id) {
    const Material& material = store_->material(id);
    if (!material.shader) {
        return {material.blend, material.alpha_cutoff};
    }
    notice_changes();
    known_shadings_.resize(std::max<std::size_t>(known_shadings_.size(), id.index + 1));
    KnownStyle& known = known_shadings_[id.index];
    if (known.epoch != epoch_) {
        known = {epoch_, shadings.add(material.shader, {}, material.uniforms, *this)};
    }
    return {material.blend, material.alpha_cutoff, known.index};
}

[[gnu::noinline]] void Recorder::append_style(const Style& style) {
    validate(style);
    styles.push_back({style, material_record(style.material), group_});
    if (group_ != no_group) {
        styles.back().style.layer = group_layer_;
    }
}

template <class Styled>
[[gnu::always_inline]] inline std::uint32_t Recorder::style_index(const Styled& styled) {
    const std::int32_t layer = group_ == no_group ? styled.layer : group_layer_;
    const std::uint64_t key = static_cast<std::uint32_t>(layer) +
                              (std::uint64_t{styled.material.index} << 20) +
                              (static_cast<std::uint64_t>(styled.masked) << 36) +
                              (std::bit_cast<std::uint64_t>(styled.sort_offset.y) >> 4);
    KnownStyle& known = known_styles_[slot_for<std::tuple_size_v<decltype(known_styles_)>>(key)];
    if (known.epoch == epoch_) {
        const StyleRecord& record = styles[known.index];
        const Style& old = record.style;
        if (record.group == group_ && old.layer == layer && same_bits(old.material, styled.material) &&
            old.lit == styled.lit && old.space == styled.space && old.masked == styled.masked &&
            old.sort_key.kind == styled.sort_key.kind &&
            same_bits(old.sort_key.number, styled.sort_key.number) &&
            same_bits(old.clip_rect, styled.clip_rect) &&
            is_zero(difference(old.custom, styled.custom) | difference(old.parallax, styled.parallax) |
                    difference(old.sort_offset, styled.sort_offset))) {
            return known.index;
        }
    }
    append_style(style_of(styled));
    known = {epoch_, static_cast<std::uint32_t>(styles.size() - 1)};
    return known.index;
}

[[gnu::always_inline]] inline Recorder::Kind Recorder::prepare(const Sprite& sprite) {
    notice_changes();
    const Shown looks_shown = shown(sprite);
    const Vec2 size = sprite.size ? *sprite.size : looks_shown.size;
    const auto color = word(sprite.color);
    if (!color || !(size.x >= 0 && size.y >= 0)) {
        refuse(sprite);
    }
    return {looks_shown,         pose(sprite.position, sprite.rotation, sprite.scale * size),
            sprite.color,        *color,
            style_index(sprite), sprite.order,
            sprite.facing};
}

/// False when the box is not finite.
[[gnu::always_inline]] inline bool Recorder::emit(const Kind& sprite, const Affine& box,
                                                  std::uint32_t color) {
    using Floats [[gnu::vector_size(16)]] = float;
    using Doubles [[gnu::vector_size(32)]] = double;
    const Floats axes =
        __builtin_convertvector((Doubles{box.x_axis.x, box.x_axis.y, box.y_axis.x, box.y_axis.y}), Floats);
    const Vec3 at = box.position;
    // Only a finite number less itself is zero.
    // NOLINTNEXTLINE(misc-redundant-expression)
    const auto spoilt = [](auto numbers) { return std::bit_cast<Bits>(numbers - numbers); };
    if (!is_zero(spoilt(axes) | spoilt(Pair{at.x, at.y}) | spoilt(Pair{at.z, 0}))) {
        return false;
    }
    for (std::uint32_t i = 0; i < sprite.shown.count; ++i) {
        // Filled in place: a temporary would be written in pieces and read back whole, which stalls.
        Quad& quad = quads.emplace_back();
        quad.x = at.x;
        quad.y = at.y;
        quad.z = at.z;
        quad.x_axis[0] = axes[0];
        quad.x_axis[1] = axes[1];
        quad.y_axis[0] = axes[2];
        quad.y_axis[1] = axes[3];
        quad.color = color;
        quad.look = sprite.shown.first + i;
        quad.style = sprite.style;
        quad.order = sprite.order;
        quad.kind = QuadKind::sprite;
        quad.facing = sprite.facing;
    }
    return true;
}

[[gnu::always_inline]] inline bool Recorder::place(const Kind& kind, const Instance& instance,
                                                   std::uint32_t color) {
    if (same_bits(instance.rotation, Angle()) && same_bits(instance.scale, Vec2(1, 1))) {
        return emit(kind, {kind.box.x_axis, kind.box.y_axis, instance.position + kind.box.position}, color);
    }
    return emit(kind, pose(instance.position, instance.rotation, instance.scale) * kind.box, color);
}

[[gnu::flatten]] void Recorder::add(const Sprite& sprite) {
    const Kind ready = prepare(sprite);
    if (!emit(ready, ready.box, ready.premultiplied)) {
        refuse(sprite);
    }
}

[[gnu::flatten]] void Recorder::add(const Sprite& sprite, const Affine& parent) {
    const Kind ready = prepare(sprite);
    if (!emit(ready, parent * ready.box, ready.premultiplied)) {
        require_finite("the parent's transform", parent);
        refuse(sprite);
    }
}

void Recorder::add(std::span<const Sprite> kinds, std::span<const Instance> instances) {
    set_kinds(kinds);
    add(instances, 0);
}

void Recorder::set_kinds(std::span<const Sprite> kinds) {
    kinds_.clear();
    for (const Sprite& kind : kinds) {
        validate_pose(kind);
        kinds_.push_back(prepare(kind));
    }
}

[[gnu::flatten]] void Recorder::add(std::span<const Instance> instances, std::size_t first) {
    const std::span<const Kind> kinds = kinds_;
    for (const Instance& instance : instances) {
        if (instance.kind < kinds.size()) {
            const Kind& kind = kinds[instance.kind];
            const auto color = same_bits(instance.color, colors::white) ? kind.premultiplied
                                                                        : word(kind.color * instance.color);
            if (color && place(kind, instance, *color)) {
                continue;
            }
        }
        refuse(instance, first + (&instance - instances.data()), kinds.size());
    }
}

void Recorder::add_marker(QuadKind kind, std::size_t index, Vec3 position, const Style& style) {
    require_finite("position", position);
    require_finite("color", style.color);
    notice_changes();
    quads.push_back({.x = position.x,
                     .y = position.y,
                     .z = position.z,
                     .color = image::premultiply(style.color),
                     .look = static_cast<std::uint32_t>(index),
                     .style = style_index(style),
                     .order = style.order,
                     .kind = kind});
}

std::uint32_t Recorder::whole_texture(TextureId texture) {
    notice_changes();
    return shown({.texture = texture}).first;
}

} // namespace diorama::internal::draw
