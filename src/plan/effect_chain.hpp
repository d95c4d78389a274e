#pragma once

#include "plan/batcher.hpp"
#include "plan/shadings.hpp"

#include <optional>

namespace diorama::internal::plan {

/// A pass's picture, as an effect reads it.
struct Picture {
    ShaderImage image;
    /// Pixel art: how far it is shifted when it is enlarged. On an axis where it is, the picture has one more
    /// pixel, before the first that a shader counts. None while nothing in it has a place.
    std::optional<Vec2> glide;

    [[nodiscard]] Size size() const { return {image.x.size, image.y.size}; }
    [[nodiscard]] Size lead() const { return {-image.x.first, -image.y.first}; }
};

/// A picture that is still to be run through a shader. The last step of an effect is left like this, so that
/// it can be drawn straight into the pass that it is laid on.
struct Unfinished {
    Picture source;
    std::uint32_t shading = draw::no_shading; ///< One of the frame's. With none it is `source` as it is.
    Givens givens;
};

/// Runs effects' shaders over pictures, a pass for each step.
class EffectChain {
public:
    EffectChain(Plan& plan, Batcher& batcher) : plan_(&plan), batcher_(&batcher) {}

    void look_at(const draw::FrameData& frame) { frame_ = &frame; }

    /// The picture of the pass being written, of which a shader sees `size` pixels that start at `start` in
    /// its region. `lead` more before them can be read.
    Picture picture_of_pass(Size size, Size start = {}, Size lead = {});

    /// Whether any of the passes reads that picture.
    [[nodiscard]] bool reads(std::span<const draw::PassDraw> passes, shader::Given picture) const;

    /// `givens` has the pictures that reads() asks for.
    Unfinished run(std::span<const draw::PassDraw> passes, const Picture& input, Givens givens);

    Picture finish(const Unfinished& unfinished);

    /// Lays it on the pass being written, with the first pixel that a shader counts at `corner`.
    void paste(const Unfinished& unfinished, Size corner, const PixelRect& clip);

private:
    Picture step(const Unfinished& unfinished, const Picture& full, float scale);
    void paste(const Unfinished& unfinished, Size size, Size lead, Size corner, const PixelRect& clip);

    Plan* plan_;
    Batcher* batcher_;
    const draw::FrameData* frame_ = nullptr;
};

} // namespace diorama::internal::plan
