#pragma once

#include "draw/store.hpp"

#include <span>
#include <vector>

namespace diorama::internal::draw {

/// A frame's own hold on the textures it draws with, which is all that the thread that renders it reads.
class Bindings {
public:
    struct Binding {
        std::shared_ptr<const Picture> picture; ///< Null when the frame does not use this slot.
        Sampler sampler;
        std::shared_ptr<const int> lease;
        std::shared_ptr<const Picture> normal; ///< Its maps, laid out as `picture` is; null for none.
        std::shared_ptr<const Picture> emission;
    };

    explicit Bindings(const Store& store) : store_(&store) { clear(); }

    /// Lets go of all but the white texture.
    void clear();

    /// Follows a draw: holds the textures that are new in `used`, and moves all to their latest versions.
    void follow(std::span<const TextureId> used) {
        if (used.size() != followed_ || store_->revision() != revision_) {
            catch_up(used);
        }
    }

    [[nodiscard]] const Binding& operator[](std::uint32_t slot) const { return slots_[slot]; }
    [[nodiscard]] std::size_t size() const { return slots_.size(); }

    /// The slots in use.
    [[nodiscard]] std::span<const std::uint32_t> held() const { return held_; }

    /// False when no texture in use has such a map.
    [[nodiscard]] bool any_normal() const { return any_normal_; }
    [[nodiscard]] bool any_emission() const { return any_emission_; }

    /// Of the whole store, when the frame last took hold of a texture.
    [[nodiscard]] std::size_t texture_bytes() const { return texture_bytes_; }

private:
    void catch_up(std::span<const TextureId> used);
    void hold(TextureId texture);

    const Store* store_;
    std::uint64_t revision_ = 0;
    std::size_t followed_ = 0;
    std::size_t texture_bytes_ = 0;
    bool any_normal_ = false;
    bool any_emission_ = false;
    std::vector<Binding> slots_;
    std::vector<std::uint32_t> held_;
};

} // namespace diorama::internal::draw
