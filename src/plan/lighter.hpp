#pragma once

#include "plan/shadows.hpp"

#include <optional>
#include <vector>

namespace diorama::internal::plan {

/// Writes a plan's LightLists. It does nothing for a canvas until a lit draw on it asks.
class Lighter {
public:
    explicit Lighter(Plan& plan) : plan_(&plan), shadows_(plan.light) {}

    /// Starts a plan.
    void reset();

    /// Gives every lit batch a Lighting, even one that changes nothing. For debug views.
    void set_always(bool always) { always_ = always; }

    /// Starts a stage. With `dark`, nothing in it gets a Lighting.
    void begin_stage(const Stage& stage, bool dark);

    /// Says how view units lie on the canvas of the plan's last pass, and which pixels the next draws may
    /// paint.
    void aim(double scale, Vec2 corner, const PixelRect& clip);

    /// For a lit draw on that canvas: a place in LightLists::lightings, or none if light changes nothing.
    std::uint32_t lighting(std::int32_t layer) {
        if (active_ && layer_ != layer) {
            layer_ = layer;
            lighting_ = find(layer);
        }
        return lighting_;
    }

    [[nodiscard]] const Shadows& shadows() const { return shadows_; }

private:
    struct Aim {
        double scale = 0;
        Vec2 corner;
        PixelRect clip;
        PixelRect region;

        friend bool operator==(const Aim&, const Aim&) = default;
    };

    struct Binned {
        std::uint32_t tile;
        TileLight light;
    };

    std::uint32_t find(std::int32_t layer);
    void bin_lights();
    void bin(const draw::LightRecord& record);
    void fill_tiles();
    std::uint32_t cookie_texture(const draw::LightRecord& record);

    Plan* plan_;
    const Stage* stage_ = nullptr;
    bool always_ = false;
    bool active_ = false;
    std::optional<std::int32_t> layer_; ///< The last that was asked about, and the answer.
    std::uint32_t lighting_ = none;
    Aim aim_;
    std::size_t pass_ = 0;

    bool binned_yet_ = false;
    Ground ground_;
    Lighting shared_;
    std::size_t first_light_ = 0;
    /// The layers at which the lights that reach change, and the pass's Lighting for each stretch between.
    std::vector<std::int64_t> breaks_;
    std::vector<std::optional<std::uint32_t>> by_stretch_;
    std::vector<Binned> binned_;
    std::vector<std::uint32_t> cookies_; ///< In Plan::textures.
    Shadows shadows_;
};

} // namespace diorama::internal::plan
