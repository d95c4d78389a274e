#pragma once

#include "plan/mipmaps/level.hpp"
#include "plan/mipmaps/resampler.hpp"
#include "plan/plan.hpp"

#include <memory>
#include <unordered_map>

namespace diorama::internal::plan {

/// What to make of a frame.
struct Reduction {
    Level x;
    Level y;
    bool full_size = false; ///< Enlarged again to the frame's size, so that a shader sees no other.

    [[nodiscard]] bool changes(const draw::Look& look) const {
        return x != Level{look.x.size} || y != Level{look.y.size};
    }
    friend bool operator==(const Reduction&, const Reduction&) = default;
};

/// The reduced pictures that a renderer has made. Each is made when it is first shown, and again when what it
/// was made from changes. What is kept never changes the picture, only how soon it is ready.
class Reductions {
public:
    /// Besides those that the last plan used, pictures are kept up to this.
    static constexpr std::size_t most_spare_bytes = std::size_t{64} << 20;
    /// A plan that has used this much gets no more.
    static constexpr std::size_t most_used_bytes = std::size_t{1} << 30;

    struct Entry {
        std::shared_ptr<draw::Picture> picture;
        std::weak_ptr<const void> source;     ///< The entry is dropped some time after this.
        std::optional<std::uint64_t> version; ///< Of the source, once the picture is made.
        bool animated = false;                ///< For a piece of a map.
        std::uint64_t plan = 0;               ///< The last that used it.
        std::uint32_t texture = none;         ///< In that plan.
    };

    explicit Reductions(Plan& plan) : plan_(&plan) {}

    /// Starts a plan.
    void reset();

    /// The look with its frame reduced, maps included; as it was when there is no room.
    draw::Look reduced(const draw::Look& look, const Reduction& how);

    /// A look's frame in `source`, reduced, or null. The sizes of `how` need not be levels.
    Entry* find(const draw::Picture& source, const draw::Look& look, const Reduction& how);

    /// The entry with that key, whose picture the caller is to make; null when there is no room.
    Entry* use(std::uint64_t key, Size size);

    /// Puts an entry's picture in the plan, with the wraps of `like`.
    std::uint32_t texture_of(Entry& entry, const Texture& like = {});

    [[nodiscard]] Resampler& resampler() { return resampler_; }

private:
    std::uint32_t add_texture(const draw::Picture& picture, Texture like);
    void drop(std::uint64_t oldest_kept);

    Plan* plan_;
    std::unordered_map<std::uint64_t, Entry> entries_;
    std::uint64_t plan_number_ = 1;
    std::size_t bytes_ = 0;
    std::size_t used_bytes_ = 0;
    Resampler resampler_;
};

} // namespace diorama::internal::plan
