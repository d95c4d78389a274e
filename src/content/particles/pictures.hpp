#pragma once

#include "content/stored_sheet.hpp"

#include <diorama/content/particles.hpp>

namespace diorama::internal::content {

/// The sprites that particles may show: one, a grid's or a clip's.
class ParticlePictures {
public:
    /// Throws Error, with the field at fault as its place, for frames that the texture does not have.
    ParticlePictures(const Particles& settings, const draw::Store& store);

    [[nodiscard]] int count() const;
    [[nodiscard]] Sprite operator[](int index) const;

private:
    [[nodiscard]] PixelRect cell(int index) const;

    const Particles& settings_;
    const draw::TextureSlot& texture_;
    PixelRect area_;
    std::shared_ptr<const Sheet> sheet_;
    const Clip* clip_ = nullptr;
};

} // namespace diorama::internal::content
