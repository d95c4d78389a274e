#pragma once

#include <diorama/core/checked_pointer.hpp>
#include <diorama/draw/sprite.hpp>

#include <cstddef>
#include <memory>
#include <span>

namespace diorama {

class Resources;

namespace internal::draw {
struct ChunkData;
struct ChunkSource;
class Store;
} // namespace internal::draw

/// Sprites that do not change, kept with a spatial index so that a frame pays only for those in view.
/// Drawing it gives the picture that drawing each sprite would: they sort among all other draws.
/// Copies share the sprites. To change one, make a new chunk.
class SpriteChunk {
public:
    SpriteChunk(const Resources& resources, std::span<const Sprite> sprites);
    SpriteChunk(const Resources& resources, std::span<const Sprite> kinds,
                std::span<const Instance> instances);

    /// The memory it holds.
    [[nodiscard]] std::size_t bytes() const;

private:
    friend class Frame;
    [[nodiscard]] const std::shared_ptr<const internal::draw::ChunkData>&
    current(const internal::draw::Store& store) const;

    detail::CheckedShared<internal::draw::ChunkSource> source_;
};

} // namespace diorama
