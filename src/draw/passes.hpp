#pragma once

#include "draw/picture.hpp"

#include <diorama/draw/effect.hpp>
#include <diorama/draw/frame.hpp>

#include <memory>
#include <optional>
#include <vector>

namespace diorama::internal::draw {

struct PassDraw {
    std::uint32_t shading = 0; ///< In the recorder's Shadings.
    int index = 0;             ///< Among its effect's passes, switched off or not.
};

/// An effect with at least one pass that is switched on.
struct EffectDraw {
    std::int32_t layer = 0;
    EffectScope scope = EffectScope::below;
    std::size_t first_pass = 0; ///< In PassData::passes.
    std::size_t pass_count = 0;
};

/// A texture that is drawn into: by a frame of its own, or else by a camera in its owner's world.
struct TargetDraw {
    std::shared_ptr<const Picture> picture;
    const Frame* frame = nullptr;
    Camera camera;
};

/// What a frame asks for that takes passes of its own.
struct PassData {
    std::vector<EffectDraw> effects; ///< Lowest layer first.
    std::vector<PassDraw> passes;
    std::vector<PassDraw> post;
    int post_given = 0;
    std::vector<TargetDraw> targets;
    std::vector<std::unique_ptr<Frame>> frames; ///< For targets, and kept for their memory.
    std::size_t frames_used = 0;
    int depth = 0; ///< How many frames this one is a target within.

    void clear();
};

} // namespace diorama::internal::draw
