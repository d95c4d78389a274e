#include "plan/mask_reach.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

namespace diorama::internal::plan {
namespace {

std::uint64_t rank_in(std::uint32_t group, std::int32_t layer, std::int16_t order) {
    return (group == draw::no_group ? layer_rank(layer) : 0) + order_rank(order);
}

} // namespace

void MaskReach::begin(const Stage& stage, std::span<const Entry> masks) {
    frame_ = &stage.frame();
    reaches_.clear();
    for (const Entry& entry : masks) {
        const draw::Quad& quad = frame_->recorder.quads[entry.index];
        const draw::StyleRecord& record = frame_->recorder.styles[entry.style];
        const Mask& mask = frame_->masks[quad.look].mask;
        const MaskEnd end = mask.until.value_or(MaskEnd());
        const std::uint64_t late =
            stage.sight_of(entry.style).space == Space::screen ? std::uint64_t{1} << 32 : 0;
        reaches_.push_back(
            {record.group, late + reaches_.size(), rank_in(record.group, record.style.layer, quad.order),
             rank_in(record.group, end.layer, end.order), entry.index, mask.combine == MaskCombine::replace});
    }
    std::ranges::sort(reaches_, {}, [](const Reach& reach) { return std::tuple(reach.group, reach.turn); });
    for (std::size_t i = 1, j = reaches_.size() - 1; i < reaches_.size(); ++i, --j) {
        if (reaches_[i].group == reaches_[i - 1].group) {
            reaches_[i].most_until = std::max(reaches_[i].most_until, reaches_[i - 1].most_until);
        }
        if (reaches_[j].group == reaches_[j - 1].group) {
            reaches_[j - 1].least_after = std::min(reaches_[j - 1].least_after, reaches_[j].least_after);
        }
    }
}

std::span<const MaskReach::Reach> MaskReach::masks_of(std::uint32_t group) const {
    const auto [first, end] = std::ranges::equal_range(reaches_, group, {}, &Reach::group);
    return {first, end};
}

/// Where a group stands among what is around it.
MaskReach::Standing MaskReach::outward(std::uint32_t group) const {
    const draw::GroupDraw& record = frame_->groups[group];
    return {record.parent, rank_in(record.parent, record.layer, record.order)};
}

MaskReach::Standing MaskReach::standing(std::uint32_t style, std::int16_t order) const {
    const draw::StyleRecord& record = frame_->recorder.styles[style];
    Standing result{record.group, rank_in(record.group, record.style.layer, order)};
    while (result.group != draw::no_group && masks_of(result.group).empty()) {
        result = outward(result.group);
    }
    return result;
}

std::span<const std::uint32_t> MaskReach::deciding(Standing standing) {
    found_.clear();
    while (true) {
        const std::span<const Reach> masks = masks_of(standing.group);
        const auto first = std::ranges::lower_bound(masks, standing.rank, {}, &Reach::most_until);
        const auto end = std::ranges::lower_bound(first, masks.end(), standing.rank, {}, &Reach::least_after);
        for (const Reach& reach : std::span(first, end) | std::views::reverse) {
            if (reach.after < standing.rank && standing.rank <= reach.until) {
                found_.push_back(reach);
                if (reach.replaces) {
                    break;
                }
            }
        }
        if (standing.group == draw::no_group) {
            break;
        }
        standing = outward(standing.group);
    }
    std::ranges::sort(found_, {}, &Reach::turn);
    deciding_.clear();
    for (const Reach& reach : found_) {
        if (reach.replaces) {
            deciding_.clear();
        }
        deciding_.push_back(reach.marker);
    }
    return deciding_;
}

} // namespace diorama::internal::plan
