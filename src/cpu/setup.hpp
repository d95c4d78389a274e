#pragma once

#include "cpu/outline.hpp"
#include "image/premultiply.hpp"

#include <span>

namespace diorama::internal::cpu {

/// Makes the primitives of one run.
class Setup {
public:
    /// `texels` go with the plan's textures. With `flat`, textures and colours give way to the run's tint.
    /// `shader` is the batch's, if it has one.
    Setup(const plan::Plan& plan, const plan::Run& run, std::span<const Texels> texels, Size canvas,
          const PixelRect& clip, bool flat, const shading::Binding* shader);

    /// Gives the primitives their textures' maps, if the batch needs them. It may be null.
    void use_maps_for(const plan::Batch* batch);

    /// Whether a look's primitives get any.
    [[nodiscard]] bool has_maps(const draw::Look& look) const {
        if (!mapped_) {
            return false;
        }
        const plan::Texture& texture = plan_->textures[look.texture];
        return texture.normal != plan::none || texture.emission != plan::none;
    }

    /// These return false when no pixel can be covered.
    bool quad(const draw::Quad& quad, const draw::Look& look, Primitive& out) const;
    bool triangle(std::size_t first_index, Primitive& out) const;

    [[nodiscard]] std::uint32_t tinted(std::uint32_t color) const {
        if (flat_) {
            return run_->tint;
        }
        return run_->tint == image::white ? color : image::multiply(color, run_->tint);
    }

    /// Calls visit(primitive) for each of the run's, in order.
    template <class Visit>
    void for_each(Visit&& visit) const {
        Primitive primitive;
        if (run_->kind == plan::RunKind::mesh) {
            for (std::size_t i = 0; i < run_->indices.size(); i += 3) {
                if (triangle(i, primitive)) {
                    visit(primitive);
                }
            }
            return;
        }
        plan_->for_each_quad(*run_, [&](const draw::Quad& shape, const draw::Look& look) {
            if (quad(shape, look, primitive)) {
                visit(primitive);
            }
        });
    }

private:
    void add_texture(const Outline& outline, const draw::Look& look, Vec3 u, Vec3 v, Primitive& out) const;
    void add_maps(const draw::Look& look, const std::array<plan::Corner, 3>& corners, Vec3 u, Vec3 v,
                  Facing facing, Primitive& out) const;
    void add_depth(const Outline& outline, const plan::Nearness& nearness, Primitive& out) const;

    const plan::Plan* plan_;
    const plan::Run* run_;
    const plan::Placement* place_;
    std::span<const Texels> texels_;
    PixelRect canvas_;
    PixelRect clip_;
    bool flat_;
    const shading::Binding* shader_;
    bool mapped_ = false;
    const plan::Lighting* lighting_ = nullptr;
};

} // namespace diorama::internal::cpu
