#include "plan/orderer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace diorama::internal::plan {
namespace {

using draw::Quad;
using draw::QuadKind;

/// A depth layer has no use for the order in Key::rank, and keeps there how a draw lies instead.
enum Posture : std::uint8_t { lying, standing, outside_the_world };

/// A group has no one plane, so it is as far away as its position, like a sprite that faces the camera.
bool stands(const Quad& quad) {
    return quad.facing == Facing::camera || quad.kind == QuadKind::group;
}

double distance(const Sight& sight, Vec3 point) {
    return sight.placement.project(point.x, point.y, point.z).w;
}

Key depth_key(const Treatment& treatment, const Sight& sight, const Quad& quad, Vec3 at) {
    const std::uint64_t order = order_rank(quad.order);
    if (!treatment.depth_layer) {
        return {treatment.rank + outside_the_world, ordered_bits(at.z), order};
    }
    // Parallel planes never cross: along any ray, the one nearer the eye's height is met first.
    return stands(quad)
               ? Key{treatment.rank + standing, ordered_bits(-distance(sight, at)), order}
               : Key{treatment.rank + lying, ordered_bits(-std::abs(at.z - sight.lens->eye_z)), order};
}

/// Works out the keys of draws that have one source and one style.
class Keying {
public:
    [[gnu::always_inline]] Keying(const Stage& stage, const DrawList& list, const Entry& entry)
        : source_(list.sources[entry.source]), record_(stage.frame().recorder.styles[entry.style]),
          treatment_(stage.treatments()[entry.style]), sight_(stage.sights()[treatment_.sight]),
          quads_(source_.run.quads), rank_(treatment_.rank), offset_(record_.style.sort_offset),
          downward_(sight_.placement.y_up ? -1 : 1), kind_(record_.style.sort_key.kind),
          sort_(treatment_.sort), own_place_(!record_.anchor && source_.anchor == Source::Anchor::own) {}

    [[gnu::always_inline]] Key operator()(std::uint32_t index) const {
        const Quad& quad = quads_[index];
        const std::uint64_t rank = rank_ + order_rank(quad.order);
        const Vec3 at = (own_place_       ? Vec3(quad.x, quad.y, quad.z)
                         : record_.anchor ? *record_.anchor
                                          : source_.position(index)) +
                        offset_;
        if (sort_ == Sort::depth) {
            return record_.group == draw::no_group ? depth_key(treatment_, sight_, quad, at)
                                                   : Key{rank_, ordered_bits(at.z), order_rank(quad.order)};
        }
        const double down = at.y * downward_;
        if (kind_ == SortKey::Kind::number) {
            return {rank, ordered_bits(record_.style.sort_key.number), ordered_bits(0)};
        }
        if (kind_ == SortKey::Kind::y || sort_ == Sort::y) {
            return {rank, ordered_bits(down), ordered_bits(0)};
        }
        if (sort_ == Sort::z) {
            return {rank, ordered_bits(at.z), ordered_bits(0)};
        }
        return sort_ == Sort::top_down ? Key{rank, ordered_bits(at.z), ordered_bits(down)}
                                       : Key{rank, ordered_bits(at.x + down + at.z), ordered_bits(0)};
    }

private:
    const Source& source_;
    const draw::StyleRecord& record_;
    const Treatment& treatment_;
    const Sight& sight_;
    // Copies of what most keys need, which can stay in registers while keys are written.
    const Quad* quads_;
    std::uint64_t rank_;
    Vec2 offset_;
    double downward_;
    SortKey::Kind kind_;
    Sort sort_;
    bool own_place_;
};

/// Calls visit(key) for each entry until that returns false, and returns whether it never did.
template <class Visit>
bool all_keys(const Stage& stage, const DrawList& list, Visit visit) {
    const std::span<const Entry> entries = list.entries();
    for (auto entry = entries.begin(); entry != entries.end();) {
        const Entry head = *entry;
        const Keying key(stage, list, head);
        for (; entry != entries.end() && entry->source == head.source && entry->style == head.style;
             ++entry) {
            if (!visit(key(entry->index))) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

bool Orderer::in_order() const {
    return std::ranges::none_of(stage_->treatments(), &Treatment::depth_layer) &&
           all_keys(*stage_, *list_,
                    [last = Key()](const Key& next) mutable { return next >= std::exchange(last, next); });
}

void Orderer::order(const Stage& stage, DrawList& list) {
    stage_ = &stage;
    list_ = &list;
    masks_.clear();
    if (!list.has_groups && !list.has_masks && in_order()) {
        return;
    }
    const std::span<Entry> entries = list.entries();
    const std::span<Key> keys = room(keys_, entries.size());
    all_keys(stage, list, [out = keys.data()](const Key& key) mutable {
        *out++ = key;
        return true;
    });
    const std::span<const std::uint64_t> places = sorter_.sort(keys);
    const std::span<Entry> sorted = room(sorted_, entries.size());
    std::ranges::transform(places, sorted.begin(),
                           [&](std::uint64_t place) { return entries[static_cast<std::uint32_t>(place)]; });

    if (!list.has_groups && !list.has_masks &&
        std::ranges::none_of(stage.treatments(), &Treatment::depth_layer)) {
        std::ranges::copy(sorted, entries.begin());
        return;
    }

    // The sorted list is each layer's draws, then each group's members.
    members_.assign(stage.frame().groups.size(), {});
    std::uint32_t ungrouped = 0;
    for (std::uint32_t first = 0, end = 0; first < sorted.size(); first = end) {
        const std::uint64_t rank = stage.treatments()[sorted[first].style].rank;
        bool deep = false;
        for (; end < sorted.size() && stage.treatments()[sorted[end].style].rank == rank; ++end) {
            deep = deep || stage.treatments()[sorted[end].style].depth_layer;
        }
        if (rank >= group_rank(0)) {
            members_[(rank - group_rank(0)) >> 16] = {first, end - first};
            continue;
        }
        ungrouped = end;
        if (deep) {
            arrange_depth(sorted.subspan(first, end - first), places.subspan(first));
        }
    }
    list.keep(unfold(sorted.first(ungrouped), entries.data()));
}

/// Puts what writes depth first, then the rest from far to near.
void Orderer::arrange_depth(std::span<Entry> layer, std::span<const std::uint64_t> places) {
    lying_.clear();
    standing_.clear();
    auto out = layer.begin();
    Key plane;
    std::uint32_t bias = 0;
    bool over_translucent = false;
    for (std::size_t i = 0; i < layer.size() && stage_->treatments()[layer[i].style].depth_layer; ++i) {
        Entry entry = layer[i];
        const Quad& quad = list_->quad(entry);
        const bool opaque = stage_->frame().recorder.styles[entry.style].material.blend == Blend::opaque;
        const Key& at = keys_[static_cast<std::uint32_t>(places[i])];
        if (at.rank != plane.rank || at.primary != plane.primary) {
            plane = at;
            bias = 0;
            over_translucent = false;
        }
        // An opaque draw that is ordered above a translucent one at its depth is about to be moved before it,
        // so it and all above it are nudged nearer by the least step that the depth test can see.
        bias += opaque && over_translucent ? 1 : 0;
        over_translucent = !opaque;
        if (bias != 0 && quad.kind != QuadKind::group && quad.kind != QuadKind::mask) {
            std::vector<Source>& sources = list_->sources;
            const Run& run = sources[entry.source].run;
            if (sources.back().run.quads != run.quads || sources.back().run.marker != run.marker ||
                sources.back().run.depth_bias != bias) {
                sources.push_back(sources[entry.source]);
                sources.back().run.depth_bias = bias;
            }
            entry.source = static_cast<std::uint32_t>(sources.size() - 1);
        }
        if (opaque) {
            *out++ = entry;
        } else {
            const Vec3 anchor =
                stage_->frame().recorder.styles[entry.style].anchor.value_or(list_->position(entry));
            (stands(quad) ? standing_ : lying_)
                .push_back({entry, anchor.z, distance(stage_->sight_of(entry.style), anchor)});
        }
    }
    // Each list is in order. What lies no higher than a standing draw's foot cannot be in front of it.
    auto floor = lying_.begin();
    for (const Deep& upright : standing_) {
        for (; floor != lying_.end() && (floor->z <= upright.z || floor->distance > upright.distance);
             ++floor) {
            *out++ = floor->entry;
        }
        *out++ = upright.entry;
    }
    std::transform(floor, lying_.end(), out, [](const Deep& deep) { return deep.entry; });
}

Entry* Orderer::unfold(std::span<const Entry> entries, Entry* out) {
    for (const Entry& entry : entries) {
        const Quad& quad = list_->quad(entry);
        if (quad.kind == QuadKind::group) {
            out = unfold(members_[quad.look].of(sorted_), out);
        } else if (quad.kind == QuadKind::mask) {
            masks_.push_back(entry);
        } else {
            *out++ = entry;
        }
    }
    return out;
}

} // namespace diorama::internal::plan
