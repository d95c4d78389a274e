#include "plan/mipmaps/reductions.hpp"

#include "plan/digest.hpp"

#include <algorithm>

namespace diorama::internal::plan {
namespace {

constexpr std::uint64_t plans_between_sweeps = 64;

/// With the picture's slack and bit planes, and the entry itself.
std::size_t bytes_of(Size size) {
    return static_cast<std::size_t>(size.area()) * 4 + std::size_t{16} * size.height + 1536;
}

FrameTexels texels_of(const draw::Picture& picture, const draw::FrameAxis& x, const draw::FrameAxis& y) {
    return {picture.row(0), picture.size().width, x, y};
}

draw::FrameAxis whole_axis(int texels) {
    return {.size = texels, .last = texels - 1};
}

bool repeats(const draw::FrameAxis& axis, Wrap wrap) {
    return wrap == Wrap::repeat && !axis.clamp && !axis.bordered && axis.period == 0;
}

/// Points one axis of a look at a picture that is all of its frame.
void rescale(draw::FrameAxis& axis, double& from, double& to, int texels) {
    const auto scaled = [&](double value) { return value * texels / axis.size; };
    if (texels != axis.size) {
        from = scaled(from);
        to = scaled(to);
        axis.period = static_cast<float>(scaled(axis.period));
        axis.before = axis.after = 0;
    }
    axis.offset = axis.first = 0;
    axis.size = texels;
    axis.last = texels - 1;
}

} // namespace

void Reductions::reset() {
    if (plan_number_ % plans_between_sweeps == 0) {
        drop(0);
    }
    for (std::uint64_t age = plan_number_; age > 0 && bytes_ > used_bytes_ + most_spare_bytes;) {
        age /= 2;
        drop(plan_number_ - age);
    }
    ++plan_number_;
    used_bytes_ = 0;
}

void Reductions::drop(std::uint64_t oldest_kept) {
    std::erase_if(entries_, [&](const auto& each) {
        const Entry& entry = each.second;
        const bool dropped =
            entry.plan < oldest_kept || (entry.plan < plan_number_ && entry.source.expired());
        bytes_ -= dropped ? bytes_of(entry.picture->size()) : 0;
        return dropped;
    });
}

Reductions::Entry* Reductions::use(std::uint64_t key, Size size) {
    auto found = entries_.find(key);
    if (found != entries_.end() && found->second.plan == plan_number_) {
        return &found->second;
    }
    if (used_bytes_ + bytes_of(size) > most_used_bytes) {
        return nullptr;
    }
    if (found == entries_.end()) {
        found = entries_.emplace(key, Entry{std::make_shared<draw::Picture>(size)}).first;
        bytes_ += bytes_of(size);
    }
    used_bytes_ += bytes_of(size);
    found->second.plan = plan_number_;
    found->second.texture = none;
    return &found->second;
}

Reductions::Entry* Reductions::find(const draw::Picture& source, const draw::Look& look,
                                    const Reduction& how) {
    const Size own{look.x.size, look.y.size};
    const Size level{how.x.texels, how.y.texels};
    const Size size = how.full_size ? own : level;
    const bool softened = how.x.blur > 0 || how.y.blur > 0 || size != level;
    const Texture& texture = plan_->textures[look.texture];
    const Softening across{how.x.blur, softened && repeats(look.x, texture.wrap_x)};
    const Softening down{how.y.blur, softened && repeats(look.y, texture.wrap_y)};
    Digest key;
    key.add(source.identity(), size.width, size.height, level.width, level.height, across.blur,
            across.repeats, down.blur, down.repeats);
    for (const draw::FrameAxis* axis : {&look.x, &look.y}) {
        key.add(axis->offset, axis->size, axis->first, axis->last);
    }
    Entry* entry = use(key.value(), size);
    if (entry == nullptr || entry->version == source.version()) {
        return entry;
    }
    const PixelRect read{look.x.offset + look.x.first, look.y.offset + look.y.first,
                         look.x.last - look.x.first + 1, look.y.last - look.y.first + 1};
    if (!entry->version || !intersection(source.changes_since(*entry->version), read).empty()) {
        if (!softened) {
            resampler_.average(texels_of(source, look.x, look.y), *entry->picture);
        } else if (level == own) {
            resampler_.soften(texels_of(source, look.x, look.y), across, down, *entry->picture);
        } else if (const Entry* sharp = find(source, look, {{level.width}, {level.height}})) {
            resampler_.soften(texels_of(*sharp->picture, whole_axis(level.width), whole_axis(level.height)),
                              across, down, *entry->picture);
        } else {
            return nullptr;
        }
    }
    entry->version = source.version();
    entry->source = source.weak_from_this();
    return entry;
}

std::uint32_t Reductions::add_texture(const draw::Picture& picture, Texture like) {
    like.picture = &picture;
    like.min = like.mag = Sampling::linear;
    like.alone = std::max(picture.size().width, picture.size().height) > shared_texture_side;
    like.normal = like.emission = none;
    plan_->textures.push_back(like);
    return count(plan_->textures) - 1;
}

std::uint32_t Reductions::texture_of(Entry& entry, const Texture& like) {
    if (entry.texture == none) {
        entry.texture = add_texture(*entry.picture, like);
    }
    return entry.texture;
}

draw::Look Reductions::reduced(const draw::Look& look, const Reduction& how) {
    const Texture own = plan_->textures[look.texture];
    Entry* entry = find(*own.picture, look, how);
    if (entry == nullptr) {
        return look;
    }
    const std::uint32_t texture = texture_of(*entry, own);
    for (const auto map : {&Texture::normal, &Texture::emission}) {
        if (own.*map != none && plan_->textures[texture].*map == none) {
            const Entry* reduced_map = find(*plan_->textures[own.*map].picture, look, how);
            if (reduced_map == nullptr) {
                return look;
            }
            const std::uint32_t added = add_texture(*reduced_map->picture, own);
            plan_->textures[texture].*map = added;
        }
    }
    draw::Look result = look;
    result.texture = texture;
    rescale(result.x, result.u_left, result.u_right, entry->picture->size().width);
    rescale(result.y, result.v_top, result.v_bottom, entry->picture->size().height);
    return result;
}

} // namespace diorama::internal::plan
