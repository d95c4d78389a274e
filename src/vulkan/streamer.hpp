#pragma once

#include "vulkan/encoder.hpp"
#include "vulkan/polygon.hpp"
#include "vulkan/uprights.hpp"

namespace diorama::internal::vulkan {

/// Draws any run from records written for this frame alone. Corners are worked out here, in doubles.
class Streamer {
public:
    Streamer(Encoder& encoder, Inks& inks, Uprights& uprights)
        : encoder_(encoder), inks_(inks), uprights_(uprights), plan_(encoder.plan()) {}

    /// What decides the colour of a covered pixel.
    enum class Coloring : std::uint8_t { textured, tint };

    /// Adds to the open call where it can.
    void add(const plan::Run& run, Coloring coloring);

    /// Adds a white quad over the whole region. It follows an add() under a paint that has no extras.
    void cover();

    /// Draws the open call. The encoder's clip and paint must not change while there is one.
    void flush();

private:
    /// A look that is in the stream's open block.
    struct Written {
        const draw::Look* look = nullptr;
        std::uint32_t index = 0;
        std::uint32_t name = 0;         ///< What a record calls it by: its index, or that of an Extra.
        const plan::Run* run = nullptr; ///< Whose Extra that is.
        std::array<Traits, 3> traits{}; ///< By Fit.
        std::array<float, 2> texels{};  ///< Across and down the quad.
        std::uint32_t lone_texture = plan::none;
    };

    void add_quad(const draw::Quad& quad, const draw::Look& look, const plan::Run& run);
    bool add_uprights(const plan::Run& run);
    void draw_uprights(std::span<const draw::Copy> copies, const plan::Run& run);
    void add_triangles(const plan::Run& run);
    void add_polygon(Polygon& polygon, const draw::Look& look, const plan::Run& run,
                     const plan::Nearness& nearness);
    [[nodiscard]] bool clip(Polygon& polygon, const plan::Placement& place) const;
    [[nodiscard]] std::uint32_t shade(std::uint32_t color, const plan::Run& run) const;
    const Written& make_room(const draw::Look& look, const plan::Run* run);
    [[nodiscard]] Vec2 idle_cycles(const draw::Look& look, const plan::Texture& texture, Vec2 uv) const;
    Written write(const draw::Look& look);
    template <class Record>
    void append(Source source, const Record& record, const Written& look, Traits traits, float area);

    Encoder& encoder_;
    Inks& inks_;
    Uprights& uprights_;
    const plan::Plan& plan_;
    Coloring coloring_ = Coloring::textured;
    bool shaded_ = false;
    bool extras_ = false;
    Vec2 center_;
    Vec2 guard_;
    Call open_;
    float open_area_ = 0;
    float slowed_area_ = 0; ///< Of the latest draws in a row that need less than the open call has.
    VkBuffer block_ = VK_NULL_HANDLE;
    std::array<Written, 256> written_{}; ///< By address.
};

} // namespace diorama::internal::vulkan
