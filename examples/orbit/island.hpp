#pragma once

#include <diorama/draw/caster.hpp>
#include <diorama/draw/frame.hpp>
#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/io/assets.hpp>

namespace orbit {

using namespace diorama;

/// A sprite that stands on a point of the ground and faces the camera. Being opaque, it writes depth.
/// Light lies on the ground, and would fall on it from the ground behind, so it has a tint in place of that.
Sprite standing(TextureId texture, Vec3 feet, Color tint = colors::white);

/// All of the island that never moves: the ground, the rock under it, the buildings and the plants.
class Island {
public:
    Island(Assets& assets, const std::filesystem::path& folder);

    void draw(Frame& frame) const;

private:
    struct Parts;
    Island(const Resources& resources, const Parts& parts);

    SpriteChunk sprites_;
    CasterSet casters_;
};

} // namespace orbit
