#pragma once

#include <diorama/core/checked_pointer.hpp>
#include <diorama/core/color.hpp>
#include <diorama/core/vec.hpp>
#include <diorama/draw/texture.hpp>

#include <cstdint>
#include <span>

namespace diorama {

namespace internal::draw {
struct MeshData;
}

struct Vertex {
    Vec2 position{};
    Vec2 uv{};     ///< From 0 at the texture's top-left to 1.
    Color color{}; ///< Multiplies the texture; blended across a triangle premultiplied.
};

/// Triangles in the caller's memory, of either winding. They are drawn in order and are not antialiased.
struct Triangles {
    std::span<const Vertex> vertices{};
    std::span<const std::uint32_t> indices{}; ///< Three a triangle. None takes the vertices three at a time.
    TextureId texture{};                      ///< None is white.
};

/// Triangles that are checked, copied and sent to a GPU once. Copies share them.
class Mesh {
public:
    explicit Mesh(const Triangles& triangles);

private:
    friend class Frame;
    detail::CheckedShared<const internal::draw::MeshData> data_;
    TextureId texture_;
};

} // namespace diorama
