#include <diorama/render/pick.hpp>

#include "cpu/fragment.hpp"
#include "cpu/setup.hpp"
#include "cpu/shading/bindings.hpp"
#include "draw/checks.hpp"
#include "plan/planner.hpp"

#include <algorithm>
#include <bit>
#include <ranges>
#include <unordered_set>

namespace diorama {

using namespace internal;

namespace {

/// Goes through a plan of one pixel as a backend would, and lists what would have painted it.
class Picker {
public:
    Picker(const draw::FrameData& frame, const plan::Plan& plan, PickBy by)
        : frame_(frame), plan_(plan), by_(by) {
        for (const plan::Texture& texture : plan.textures) {
            texels_.push_back(texture.picture != nullptr ? cpu::Texels::of(*texture.picture) : cpu::Texels());
        }
        if (by == PickBy::alpha) {
            shaders_ = bindings_.bind(plan, texels_);
        }
        for (const plan::Pass& pass : plan.passes) {
            for (const plan::Batch& batch : pass.batches.of(plan.batches)) {
                if (batch.clear_depth) {
                    depth_start_ = hits_.size();
                }
                if (!plan.pastes_a_pass(batch)) {
                    for (const plan::Run& run : batch.runs.of(plan.runs)) {
                        probe(pass, batch, run);
                    }
                }
            }
        }
    }

    [[nodiscard]] std::vector<std::uint64_t> topmost_first() const {
        std::vector<std::uint64_t> tags;
        std::unordered_set<std::uint64_t> seen{0};
        for (const Hit& hit : hits_ | std::views::reverse) {
            if (seen.insert(hit.tag).second) {
                tags.push_back(hit.tag);
            }
        }
        return tags;
    }

private:
    struct Hit {
        std::uint64_t tag;
        std::uint32_t written_depth; ///< 0 when it writes none.
    };

    [[nodiscard]] std::uint64_t tag_of(std::uint32_t quad) const {
        const auto after = std::ranges::upper_bound(frame_.tags, quad, {}, &draw::TagStart::first_quad);
        return after != frame_.tags.begin() ? std::prev(after)->tag : 0;
    }

    void probe(const plan::Pass& pass, const plan::Batch& batch, const plan::Run& run) {
        const int x = pass.region.x;
        const int y = pass.region.y;
        const cpu::Setup setup(plan_, run, texels_, pass.canvas, batch.clip, false,
                               batch.shading < shaders_.size() ? &shaders_[batch.shading] : nullptr);
        const auto test = [&](const cpu::Primitive& primitive, std::uint64_t tag) {
            const auto fragment = cpu::fragment_at(primitive, x, y);
            if (fragment &&
                (by_ == PickBy::box || paints(*fragment, batch.blend == Blend::opaque ? batch.cutoff : 1))) {
                add(batch, tag, fragment->depth);
            }
        };
        const draw::ChunkData* tagged =
            run.chunk != nullptr && !run.chunk->tags.empty() ? run.chunk : nullptr;
        if (run.marker == plan::none || tagged != nullptr) {
            for (const std::uint32_t item : run.items.of(plan_.items)) {
                const draw::Quad& quad = run.quads[item];
                if (cpu::Primitive primitive; setup.quad(quad, run.looks[quad.look], primitive)) {
                    test(primitive, tagged != nullptr ? tagged->tags[tagged->sequence[item]] : tag_of(item));
                }
            }
        } else if (run.kind == plan::RunKind::quads && run.items.count == 0) {
            if (by_ == PickBy::alpha && frame_.hit_areas[frame_.recorder.quads[run.marker].look].box_only) {
                return;
            }
            const plan::Nearness nearness = plan::plane_nearness(plan_.placements[run.placement], 0);
            add(batch, tag_of(run.marker),
                std::bit_cast<std::uint32_t>(cpu::plane_of(nearness).at(x, y)) + run.depth_bias);
        } else {
            setup.for_each([&](const cpu::Primitive& primitive) { test(primitive, tag_of(run.marker)); });
        }
    }

    /// On top, unless the depth test would have put it behind something.
    void add(const plan::Batch& batch, std::uint64_t tag, std::uint32_t depth) {
        auto place = hits_.end();
        if (batch.depth != plan::Depth::unused) {
            place = std::find_if(hits_.begin() + static_cast<std::ptrdiff_t>(depth_start_), hits_.end(),
                                 [&](const Hit& hit) { return hit.written_depth > depth; });
        }
        hits_.insert(place, {tag, batch.depth == plan::Depth::write ? depth : 0});
    }

    const draw::FrameData& frame_;
    const plan::Plan& plan_;
    PickBy by_;
    std::vector<cpu::Texels> texels_;
    cpu::shading::Bindings bindings_;
    std::span<const cpu::shading::Binding> shaders_; ///< None when picking by box.
    std::vector<Hit> hits_;                          ///< Bottom first.
    std::size_t depth_start_ = 0;
};

} // namespace

std::vector<std::uint64_t> pick(const Frame& frame, Vec2 screen_point, PickBy by) {
    draw::require_finite("the point to pick at", screen_point);
    if (!Rect({}, frame.output().size.vec()).contains(screen_point)) {
        return {};
    }
    const draw::FrameData& data = draw::FrameData::of(frame);
    plan::Planner planner;
    return Picker(data,
                  planner.plan_for_picking(data, static_cast<int>(screen_point.x),
                                           static_cast<int>(screen_point.y)),
                  by)
        .topmost_first();
}

} // namespace diorama
