#include "plan/culler.hpp"

#include "draw/growth.hpp"
#include "plan/in_view.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

// The part of Culler that serves the frame's own sprites, which are most of what it sees.
namespace diorama::internal::plan {
namespace {

using draw::Bounds;
using draw::Copy;
using draw::Look;
using draw::Quad;

/// More draws than this with one key become one entry.
constexpr std::size_t most_left_apart = 64;

/// Returns use(test), where test(quad, look) says whether a sprite of a style might be seen.
template <class Use>
auto with_test(const Stage& stage, std::uint32_t style, Use&& use) {
    const Sight& sight = stage.sight_of(style);
    const Placement& place = sight.placement;
    if (const float growth = stage.frame().recorder.growth(style); growth > 0) {
        return use([&, growth](const Quad& quad, const Look& look) {
            const Look larger = draw::grown(quad, look, growth);
            return place.perspective ? in_pyramid(corners(quad, larger, place), place, sight.window)
                                     : std::abs(quad.z) <= sight.farthest &&
                                           sight.seen.touches(bounds(quad, larger, place.y_up));
        });
    }
    if (place.perspective) {
        return use([&](const Quad& quad, const Look& look) {
            return in_pyramid(corners(quad, look, place), place, sight.window);
        });
    }
    return use([seen = sight.seen, y_up = place.y_up, farthest = sight.farthest](const Quad& quad,
                                                                                 const Look& look) {
        return std::abs(quad.z) <= farthest && is_in_view(quad, look, seen, y_up);
    });
}

/// The one `alone` texture of some looks, or `none`. Nothing if they cannot be drawn in one batch.
template <class Indices>
std::optional<std::uint32_t> lone_texture(std::span<const Texture> textures, const Look* looks,
                                          Indices&& indices) {
    std::uint32_t found = none;
    for (const std::uint32_t index : indices) {
        const std::uint32_t texture = looks[index].texture;
        if (textures[texture].alone && texture != found) {
            if (found != none || textures[texture].pass == still_to_come) {
                return std::nullopt;
            }
            found = texture;
        }
    }
    return found;
}

/// Lists the copies for which `is_seen` holds.
template <class Test>
std::span<const std::uint32_t> find_seen(std::span<const Copy> copies, std::vector<std::uint32_t>& scratch,
                                         const Test& is_seen) {
    const std::span<std::uint32_t> found = room(scratch, copies.size());
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < copies.size(); ++i) {
        found[count] = i;
        count += is_seen(copies[i]) ? 1 : 0;
    }
    return found.first(count);
}

} // namespace

/// Whether draws of a style, with one order and height, have one key and need not be told apart afterward.
bool Culler::may_join(std::uint32_t style) const {
    const draw::StyleRecord& record = stage_->frame().recorder.styles[style];
    const Treatment& treatment = stage_->treatments()[style];
    return !one_by_one_ && !treatment.depth_layer &&
           (record.anchor || !draw::sorts_by_place(record.style, treatment.sort));
}

/// Takes plain sprites from `first` on, and returns the place of the first quad that is not one.
std::uint32_t Culler::add_sprites(std::uint32_t first) {
    const std::span<const Quad> quads = stage_->frame().recorder.quads;
    const Look* looks = stage_->frame().recorder.looks.data();
    Entry* out = list_->reserve(quads.size() - first);
    std::uint32_t next = first;
    while (next < quads.size() && quads[next].kind == draw::QuadKind::sprite) {
        const Quad& head = quads[next];
        const auto take_while_alike = [&, style = head.style](auto&& is_seen) {
            const auto z = std::bit_cast<std::uint64_t>(head.z);
            const std::int16_t order = head.order;
            std::uint64_t uneven = 0;
            Entry* end = out;
            std::uint32_t i = next;
            for (; i < quads.size() && quads[i].style == style && quads[i].kind == draw::QuadKind::sprite;
                 ++i) {
                const Quad& quad = quads[i];
                uneven |= (std::bit_cast<std::uint64_t>(quad.z) ^ z) |
                          static_cast<std::uint16_t>(quad.order ^ order);
                *end = {i, 0, style};
                end += is_seen(quad, looks[quad.look]) ? 1 : 0;
            }
            const std::span<Entry> taken(out, end);
            out = uneven == 0 && taken.size() > most_left_apart && join(taken) ? out + 1 : end;
            return (i - std::exchange(next, i)) - taken.size();
        };
        if (stage_->treatments()[head.style].drawn) {
            culled_ += with_test(*stage_, head.style, take_while_alike);
        } else {
            take_while_alike([](const Quad&, const Look&) { return false; });
        }
    }
    list_->keep(out);
    return next;
}

/// Makes the first of the entries stand for them all, if it can.
bool Culler::join(std::span<Entry> entries) {
    const draw::Recorder& recorder = stage_->frame().recorder;
    if (!may_join(entries.front().style)) {
        return false;
    }
    const auto look_of = [&](const Entry& entry) { return recorder.quads[entry.index].look; };
    const std::optional<std::uint32_t> lone =
        any_lone_texture_
            ? lone_texture(textures_, recorder.looks.data(), entries | std::views::transform(look_of))
            : none;
    if (!lone) {
        return false;
    }
    const std::span<std::uint32_t> items = items_.take(entries.size());
    std::ranges::transform(entries, items.begin(), &Entry::index);
    entries.front().source = count(list_->sources);
    list_->sources.push_back({.run = list_->sources.front().run,
                              .whole = true,
                              .draws = items.size(),
                              .lone_texture = *lone,
                              .items = items});
    return true;
}

void Culler::add_crowd(std::uint32_t marker) {
    const draw::FrameData& frame = stage_->frame();
    const Quad& quad = frame.recorder.quads[marker];
    const draw::Crowd& crowd = frame.crowds[quad.look];
    const std::span<const Quad> kinds = frame.crowds.kinds(crowd);
    const Sight& sight = stage_->sight_of(quad.style);
    const std::optional<std::uint32_t> lone =
        lone_texture(textures_, frame.recorder.looks.data(), kinds | std::views::transform(&Quad::look));
    if (!lone || !may_join(quad.style) || sight.placement.perspective ||
        frame.recorder.growth(quad.style) > 0) {
        add_each_copy(marker);
        return;
    }
    const auto [copies, seen] = seen_copies(crowd, sight);
    culled_ += crowd.copies - seen;
    if (seen == 0) {
        return;
    }
    Source& source = add_whole(marker, {});
    source.draws = seen;
    source.lone_texture = *lone;
    source.run.kind = RunKind::copies;
    source.run.looks = frame.recorder.looks.data();
    source.run.kinds = kinds;
    source.run.copies = copies.data();
    source.run.items = {0, static_cast<std::uint32_t>(copies.size())};
}

Culler::SeenCopies Culler::seen_copies(const draw::Crowd& crowd, const Sight& sight) {
    const draw::FrameData& frame = stage_->frame();
    const std::span<const Quad> kinds = frame.crowds.kinds(crowd);
    const std::span<const Copy> copies = frame.crowds.copies(crowd);
    const std::span<Bounds> windows = room(windows_, kinds.size());
    bool any = false;
    bool all = true;
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        Bounds reach = bounds(kinds[i], frame.recorder.looks[kinds[i].look], sight.placement.y_up);
        reach.add(Vec2());
        const Bounds& window = windows[i] = {sight.seen.min - reach.max, sight.seen.max - reach.min};
        any = any || window.touches(crowd.positions);
        all = all && window.touches({crowd.positions.max, crowd.positions.min});
    }
    if (!any || std::abs(kinds.front().z) > sight.farthest) {
        return {};
    }
    if (all) {
        return {copies, copies.size()};
    }
    const std::span<const std::uint32_t> found = find_seen(copies, seen_, [windows](const Copy& copy) {
        return windows[copy.kind].touches({{copy.x, copy.y}, {copy.x, copy.y}});
    });
    // A backend passes over a few that are out of view in less time than it takes to move the rest.
    if (found.size() >= copies.size() / 4 * 3) {
        return {copies, found.size()};
    }
    const std::span<Copy> kept = copies_.take(found.size());
    std::ranges::transform(found, kept.begin(), [&](std::uint32_t i) { return copies[i]; });
    return {kept, kept.size()};
}

/// Makes quads of what is seen of a crowd.
void Culler::add_each_copy(std::uint32_t marker) {
    const draw::FrameData& frame = stage_->frame();
    const Quad& quad = frame.recorder.quads[marker];
    const std::span<const Quad> kinds = frame.crowds.kinds(frame.crowds[quad.look]);
    const std::span<const Copy> copies = frame.crowds.copies(frame.crowds[quad.look]);
    const Look* looks = frame.recorder.looks.data();
    const std::span<const std::uint32_t> found = with_test(*stage_, quad.style, [&](auto&& is_seen) {
        return find_seen(copies, seen_, [&](const Copy& copy) {
            return is_seen(copy.of(kinds[copy.kind]), looks[kinds[copy.kind].look]);
        });
    });
    culled_ += copies.size() - found.size();
    const std::span<Quad> quads = quads_.take(found.size());
    Entry* out = list_->reserve(found.size());
    for (std::uint32_t i = 0; i < found.size(); ++i) {
        const Copy& copy = copies[found[i]];
        quads[i] = copy.of(kinds[copy.kind]);
        *out++ = {i, count(list_->sources), quad.style};
    }
    list_->keep(out);
    list_->sources.push_back({.run = {.looks = looks, .marker = marker, .quads = quads.data()}});
}

} // namespace diorama::internal::plan
