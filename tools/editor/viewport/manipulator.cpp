#include "viewport/manipulator.hpp"

#include <algorithm>

namespace diorama::editor {
namespace {

/// The highest of an entity and its ancestors that is selected, which is the one that a drag moves; or none.
Entity selected_root(const Document& document, Entity entity) {
    Entity root;
    for (; entity; entity = document.scene().parent(entity)) {
        root = document.selection().contains(entity) ? entity : root;
    }
    return root;
}

Entity lead_of(const Document& document) {
    return selected_root(document, document.selection().primary());
}

const char* step_name(Grip grip) {
    switch (grip) {
    case Grip::turn:
        return "Rotate";
    case Grip::scale:
    case Grip::scale_x:
    case Grip::scale_y:
        return "Scale";
    case Grip::pivot:
        return "Move pivot";
    case Grip::radius:
        return "Set radius";
    default:
        return "Move";
    }
}

} // namespace

std::optional<Handles> Manipulator::handles(const Document& document, const Sight& sight) const {
    const Entity lead = lead_of(document);
    auto found =
        lead ? lay_out_handles(document.scene(), lead, tool, sight.projector(lead), reach) : std::nullopt;
    if (found && tool == Tool::select && document.selection().size() == 1 &&
        document.scene().find<Sprite>(lead) != nullptr) {
        found->knobs.insert(found->knobs.begin(), {Grip::pivot, found->centre});
    }
    return found;
}

void Manipulator::press(const Document& document, const Sight& sight, const Pointer& pointer,
                        Entities under) {
    let_go();
    pressed_ = pointer;
    for (const Entity entity : under) {
        const Entity owner = document.draft().owner(entity);
        if (owner && std::ranges::find(under_, owner) == under_.end()) {
            under_.push_back(owner);
        }
    }
    const auto shown = handles(document, sight);
    grip_ = shown ? shown->grip_at(pointer.position) : Grip::none;
    const auto selected = [&](Entity entity) { return static_cast<bool>(selected_root(document, entity)); };
    if (grip_ == Grip::none && !pointer.shift && std::ranges::any_of(under_, selected)) {
        grip_ = Grip::move;
    }
}

void Manipulator::begin(Document& document, const Sight& sight) {
    const Entity lead = lead_of(document);
    if (grip_ == Grip::pivot) {
        pivot_.emplace(document, lead);
    } else if (grip_ != Grip::radius) {
        transform_.emplace(document.scene(), document.selection().roots(), lead, sight.projector(lead), grip_,
                           pressed_->position, reach);
    }
    document.begin_gesture(step_name(grip_));
}

void Manipulator::drag(Document& document, const Sight& sight, const Pointer& pointer) {
    // A shaky click is still a click.
    if (!pressed_ || (!moved_ && length(pointer.position - pressed_->position) < reach / 20)) {
        return;
    }
    const bool first = !std::exchange(moved_, true);
    if ((std::exchange(latest_, pointer.position) == pointer.position && !first) || grip_ == Grip::none) {
        return;
    }
    const Entity lead = lead_of(document);
    if (!lead || (!first && !document.in_gesture())) {
        cancel(document);
        return;
    }
    if (first) {
        begin(document, sight);
    }
    Snapping now = snapping;
    now.on = snapping.on != pointer.ctrl;
    const Projector projector = sight.projector(lead);
    if (transform_) {
        document.step(step_name(grip_), [&] {
            for (const auto& [entity, transform] : transform_->drag_to(pointer.position, now)) {
                document.set_transform(entity, transform);
            }
        });
    } else if (pivot_) {
        if (const auto pivot =
                pivot_->pivot_at(pointer.position, projector, now, pointer.ctrl ? 0 : reach / 12)) {
            pivot_->move_to(document, *pivot);
        }
    } else if (const Vec3 origin = document.scene().world(lead).position;
               const auto point = projector.to_plane(pointer.position, origin.z)) {
        document.set(lead, "light.radius",
                     now.place({length(*point - origin.xy()), 0}, projector.units_per_pixel(origin)).x);
    }
}

void Manipulator::release(Document& document, const Sight& sight, const Pointer& pointer) {
    drag(document, sight, pointer);
    if (!pressed_) {
        return;
    }
    Selection& selection = document.selection();
    if (!moved_) {
        click(selection);
        last_click_ = pressed_->position;
    } else if (grip_ != Grip::none) {
        document.end_gesture();
    } else {
        if (!pressed_->shift && !pressed_->ctrl) {
            selection.clear();
        }
        selection.add(sight.in_box(pressed_->position, pointer.position));
    }
    let_go();
}

void Manipulator::click(Selection& selection) const {
    if (pressed_->shift || pressed_->ctrl) {
        if (!under_.empty()) {
            selection.toggle(under_.front());
        }
    } else if (!under_.empty()) {
        const auto now =
            selection.size() == 1 ? std::ranges::find(under_, selection.primary()) : under_.end();
        const bool again = length(pressed_->position - last_click_) < reach / 20 && now != under_.end() &&
                           now + 1 != under_.end();
        selection.set(again ? *(now + 1) : under_.front());
    } else if (grip_ == Grip::none) {
        selection.clear();
    }
}

void Manipulator::cancel(Document& document) {
    if (moved_ && grip_ != Grip::none && document.in_gesture()) {
        document.cancel_gesture();
    }
    let_go();
}

void Manipulator::let_go() {
    pressed_.reset();
    moved_ = false;
    under_.clear();
    grip_ = Grip::none;
    transform_.reset();
    pivot_.reset();
}

std::optional<Rect> Manipulator::box() const {
    if (!moved_ || grip_ != Grip::none) {
        return std::nullopt;
    }
    return box_around(std::array{pressed_->position, latest_});
}

} // namespace diorama::editor
