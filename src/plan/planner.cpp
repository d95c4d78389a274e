#include "plan/planner.hpp"

#include "plan/textures.hpp"

#include <diorama/core/error.hpp>

#include <algorithm>

namespace diorama::internal::plan {
namespace {

Subject subject_of(const draw::FrameData& frame) {
    if (frame.open_group != draw::no_group) {
        throw Error("the frame has a begin_group() with no end_group()");
    }
    return {&frame, frame.output, frame.view, frame.stack};
}

Subject subject_of(const draw::TargetDraw& target, const draw::FrameData& owner) {
    const Output output{.size = target.picture->size()};
    if (target.frame != nullptr) {
        Subject subject = subject_of(draw::FrameData::of(*target.frame));
        subject.output = {.size = output.size, .scale = subject.output.scale};
        return subject;
    }
    const View& view = owner.view;
    return {.frame = &owner,
            .output = output,
            .view = {.pixel_art = view.pixel_art, .background = view.background, .y_up = view.y_up},
            .stack = {&target.camera, 1},
            .world_only = true};
}

/// Calls visit(target) for each target of a frame and of its targets' frames.
template <class Visit>
void for_each_target(const draw::FrameData& frame, const Visit& visit) {
    for (const draw::TargetDraw& target : frame.passes.targets) {
        if (target.frame != nullptr) {
            for_each_target(draw::FrameData::of(*target.frame), visit);
        }
        visit(target, frame);
    }
}

/// Calls visit(frame) for a frame and then for those of its targets.
template <class Visit>
void for_each_frame(const draw::FrameData& frame, const Visit& visit) {
    visit(frame);
    for_each_target(frame, [&](const draw::TargetDraw& target, const draw::FrameData& /*owner*/) {
        if (target.frame != nullptr) {
            visit(draw::FrameData::of(*target.frame));
        }
    });
}

} // namespace

Plan& Planner::plan(const draw::FrameData& frame, bool with_effects) {
    const Subject subject = subject_of(frame);
    begin(frame, std::nullopt);
    if (!frame.passes.targets.empty()) {
        settle_versions(frame);
        bind_targets(frame);
        draw_targets(frame, with_effects);
    }
    compositor_.compose(subject, frame.output.drawn(), with_effects);
    compositor_.finish();
    return plan_;
}

const Plan& Planner::plan_for_picking(const draw::FrameData& frame, int x, int y) {
    begin(frame, Vec2(x + 0.5, y + 0.5));
    compositor_.compose(subject_of(frame), {x, y, 1, 1}, false);
    return plan_;
}

void Planner::begin(const draw::FrameData& frame, std::optional<Vec2> pick_at) {
    plan_.clear();
    compositor_.reset(pick_at);
    slots_ = 0;
    for_each_frame(frame,
                   [&](const draw::FrameData& each) { slots_ = std::max(slots_, each.bindings.size()); });
    plan_.textures.resize(slots_);
    for_each_frame(frame, [&](const draw::FrameData& each) { bind_textures(each); });
}

/// Frames of one Resources agree on slots, so they share the plan's table. The first to hold one decides.
void Planner::bind_textures(const draw::FrameData& frame) {
    for (const std::uint32_t slot : frame.bindings.held()) {
        if (plan_.textures[slot].picture == nullptr) {
            const draw::Bindings::Binding& binding = frame.bindings[slot];
            plan_.textures[slot] = texture_of(*binding.picture, binding.sampler, frame.view);
            add_maps(binding, slot, plan_);
        }
    }
}

void Planner::bind_targets(const draw::FrameData& frame) {
    target_slots_.clear();
    for_each_target(frame, [&](const draw::TargetDraw& target, const draw::FrameData& /*owner*/) {
        for (Texture& texture : std::span(plan_.textures).first(slots_)) {
            if (texture.picture != nullptr && texture.picture->identity() == target.picture->identity()) {
                target_slots_.emplace_back(target.picture->identity(), &texture - plan_.textures.data());
                texture.picture = nullptr;
                texture.pass = still_to_come;
                texture.alone = true;
            }
        }
    });
}

/// A backend keeps one version of a picture, and the frames may hold several, so all get the latest.
void Planner::settle_versions(const draw::FrameData& frame) {
    pictures_.clear();
    for_each_frame(frame, [&](const draw::FrameData& each) {
        for (const std::uint32_t slot : each.bindings.held()) {
            const draw::Bindings::Binding& binding = each.bindings[slot];
            pictures_.insert(pictures_.end(),
                             {binding.picture.get(), binding.normal.get(), binding.emission.get()});
        }
    });
    std::erase(pictures_, nullptr);
    const auto age = [](const draw::Picture* picture) {
        return std::pair(picture->identity(), ~picture->version());
    };
    std::ranges::sort(pictures_, {}, age);
    for (Texture& texture : plan_.textures) {
        if (texture.picture != nullptr) {
            texture.picture = *std::ranges::lower_bound(pictures_, texture.picture->identity(), {},
                                                        &draw::Picture::identity);
        }
    }
}

/// A target that nothing shows is not drawn, nor one that another frame has drawn into already.
void Planner::draw_targets(const draw::FrameData& frame, bool with_effects) {
    for_each_target(frame, [&](const draw::TargetDraw& target, const draw::FrameData& owner) {
        const auto shows_it = [&](const auto& slot) { return slot.first == target.picture->identity(); };
        const auto first = std::ranges::find_if(target_slots_, shows_it);
        if (first == target_slots_.end() || plan_.textures[first->second].pass != still_to_come) {
            return;
        }
        const Subject subject = subject_of(target, owner);
        compositor_.compose(subject, subject.output.drawn(), with_effects);
        for (const auto& slot : target_slots_) {
            if (shows_it(slot)) {
                plan_.textures[slot.second].pass = count(plan_.passes) - 1;
            }
        }
    });
}

} // namespace diorama::internal::plan
