#include "view_camera.hpp"

#include <diorama/draw/frame.hpp>

#include <algorithm>

namespace diorama::cli {

void ViewCamera::apply(Frame& frame) {
    const Viewport viewport = frame.viewport();
    has_own_ = viewport.camera().has_value();
    if (has_own_) {
        home_ = *viewport.camera();
        cameras_.assign(frame.cameras().begin(), frame.cameras().end());
        // Of equal cameras, the last draws.
        main_ = cameras_.rend() - std::find(cameras_.rbegin(), cameras_.rend(), home_) - 1;
    } else {
        home_ = {.position = viewport.view_to_world(viewport.view_size() / 2).value()};
        cameras_.assign(1, home_);
        main_ = 0;
    }
    place(frame);
}

void ViewCamera::place(Frame& frame) {
    if (!has_own_ && !moved()) {
        frame.set_cameras({});
        return;
    }
    cameras_.at(main_).position = home_.position + pan_;
    cameras_.at(main_).zoom = home_.zoom * zoom_;
    frame.set_cameras(cameras_);
    if (!has_own_) {
        // Parallax did nothing with no camera, and must not make layers jump now that there is one.
        for (const Layers::Entry& entry : frame.layers().entries()) {
            frame.layers()[entry.index].parallax_origin = home_.position;
        }
    }
}

void ViewCamera::drag(Frame& frame, Vec2 from, Vec2 to) {
    const Viewport viewport = frame.viewport();
    const auto held = viewport.screen_to_world(from);
    const auto under = viewport.screen_to_world(to);
    if (held && under) {
        pan_ += *held - *under;
        place(frame);
    }
}

void ViewCamera::zoom_about(Frame& frame, Vec2 point, double factor) {
    const auto held = frame.viewport().screen_to_world(point);
    zoom_ = std::clamp(zoom_ * factor, 1.0 / 64, 1024.0);
    place(frame);
    const auto under = frame.viewport().screen_to_world(point);
    if (held && under) {
        pan_ += *held - *under;
        place(frame);
    }
}

void ViewCamera::reset() {
    pan_ = {};
    zoom_ = 1;
}

} // namespace diorama::cli
