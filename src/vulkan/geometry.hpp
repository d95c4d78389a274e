#pragma once

#include "vulkan/flight.hpp"
#include "vulkan/looks.hpp"

#include <unordered_map>

namespace diorama::internal::vulkan {

/// The device's copy of a chunk, a set of tile kinds, a block of cells or a mesh.
struct Kept {
    Buffer buffer;             ///< Empty when the thing is too large for one.
    std::size_t second_at = 0; ///< Bytes before the looks, or a mesh's indices.
    Vec2 anchor;               ///< The whole point that positions are measured from.
    double extent = 0;         ///< No quad, or the whole mesh, is wider or taller.
    double texel = 0;          ///< The side of every texel, if all are upright squares of one size; else 0.
    bool whole = true;         ///< Every quad has whole corners.
    Traits color_traits = 0;

    /// The looks that show one texture.
    struct Shown {
        std::uint32_t texture;
        std::optional<std::uint64_t> version; ///< Of the picture whose ink they were trimmed to.
        LookUse use;
    };
    std::vector<Shown> shown;
};

/// Uploads retained things when they are first seen, and frees them when their owners die.
class Geometry {
public:
    Geometry(const Device& device, Memory& memory, Inks& inks);

    /// Starts a frame. What the calls below return lasts until the next.
    void begin(const plan::Plan& plan, Flight& flight);

    const Kept& keep(const draw::ChunkData& chunk);
    const Kept& keep(const draw::TileKinds& kinds);
    const Kept& keep(const draw::CellBlock& block);
    const Kept& keep(const draw::MeshData& mesh);

private:
    struct Entry {
        std::weak_ptr<const void> owner;
        std::uint64_t identity = 0;
        std::uint64_t last_seen = 0;
        Kept kept;
    };
    /// By address: a thing edited in place gets a new identity, and nothing else would free the old copy.
    using Entries = std::unordered_map<const void*, Entry>;

    template <class Thing, class Make>
    const Kept& find(Entries& entries, const Thing& thing, Make&& make);
    template <class First, class Second>
    void upload(Kept& kept, const std::vector<First>& first, const std::vector<Second>& second);
    Kept keep_quads(std::span<const draw::Quad> quads, std::span<const draw::Look> looks);
    shader::KeptLook keep_look(const draw::Look& look, Kept& kept);

    Memory& memory_;
    Inks& inks_;
    const plan::Plan* plan_ = nullptr;
    Flight* flight_ = nullptr;
    std::size_t largest_buffer_;
    std::uint64_t frame_ = 0;
    Entries things_;
    Entries blocks_;
};

} // namespace diorama::internal::vulkan
