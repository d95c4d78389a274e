#pragma once

#include "plan/arena.hpp"
#include "plan/depth_shares.hpp"
#include "plan/draw_list.hpp"
#include "plan/lighter.hpp"
#include "plan/mask_reach.hpp"
#include "plan/mipmaps/mipmapper.hpp"
#include "plan/shapes/painter.hpp"

#include <cmath>
#include <optional>
#include <span>
#include <vector>

namespace diorama::internal::plan {

/// How view units lie on the canvas of the pass being written.
struct Canvas {
    double scale = 1;
    Vec2 corner;        ///< Where the view's top-left corner is.
    bool device = true; ///< The canvas is the output, where screen space needs no conversion.
    PixelRect clip;
    int margin = 0; ///< Pixels on each side that a shader does not count.
};

/// What a pass's picture holds of the draws in it.
enum class Buffer : std::uint8_t { color, depth, normal, emission };

/// Appends ordered draws to the plan's last pass as runs, batches and stencils.
class Batcher {
public:
    explicit Batcher(Plan& plan) : plan_(&plan) {}

    /// Starts a plan.
    void reset(bool picking);

    /// Ends a plan.
    void finish() { shapes_.finish(); }

    /// Only Buffer::color is cleared to `clear`; the others have their own empty values.
    void begin_pass(Size canvas, const PixelRect& region, std::uint32_t clear, Buffer buffer = Buffer::color);
    [[nodiscard]] Buffer buffer() const { return buffer_; }

    [[nodiscard]] Lighter& lighter() { return lighter_; }
    [[nodiscard]] ShapePainter& shapes() { return shapes_; }

    /// Replaces a rectangle of the pass.
    void fill(const PixelRect& clip, std::uint32_t color);

    /// Draws a picture, usually a pass's, whose Look has its edges in the placement's units.
    void paste(const draw::Look& look, const Placement& placement, Batch batch,
               std::uint32_t tint = 0xffffffff);

    /// Must come before add() for each stage. `masks` is empty when they are to be ignored.
    void begin_stage(const Stage& stage, const DrawList& list, std::span<const Entry> masks);

    void add(std::span<const Entry> entries, const Canvas& canvas);

    /// A sight's placement on a canvas.
    [[nodiscard]] Placement placement_on(const Canvas& canvas, const Sight& sight,
                                         const Source& source) const;

private:
    /// The last placement made for a source, or for a sight of the frame's own quads.
    struct Placed {
        std::uint32_t sight = none;
        std::uint32_t placement = 0;
    };

    /// The least alpha byte that reaches a cutoff.
    static std::uint8_t cutoff_byte(float cutoff) {
        return static_cast<std::uint8_t>(std::ceil(cutoff * 255 - 1e-3F));
    }
    static std::uint32_t empty_value(Buffer buffer);

    void add_alike(std::span<const Entry> entries, std::uint32_t lone_texture);
    void add_marked(Batch batch, Run run, std::span<const Entry> entries);
    void add_run(Batch batch, Run run, std::span<const Entry> entries);
    void grow(Batch& batch, Run& run, float texels);
    std::uint32_t shading(std::uint32_t of_frame);
    [[nodiscard]] bool is_to_come(std::uint32_t texture) const;
    void append_reduced(const Batch& batch, const Run& run, const Entry& head);
    void append(const Batch& wanted, const Run& run);
    void open(const Batch& batch, std::string_view reason);
    [[nodiscard]] std::uint32_t lone_texture(const Entry& entry) const;
    [[nodiscard]] PixelRect clip_for(const Style& style, const Sight& sight) const;
    std::uint32_t placement(std::uint32_t source, std::uint32_t sight);
    std::uint32_t stencil(std::uint32_t style, std::int16_t order);
    void add_stencil_step(std::uint32_t marker, bool first);

    Plan* plan_;
    const Stage* stage_ = nullptr;
    const DrawList* list_ = nullptr;
    Canvas canvas_;
    bool picking_ = false;
    Buffer buffer_ = Buffer::color;
    bool any_lone_texture_ = false;
    bool any_mipmap_ = false;
    std::optional<std::int32_t> depth_layer_; ///< The layer whose depth the pass holds.
    std::vector<Placed> by_source_;
    std::vector<Placed> by_sight_;
    std::vector<std::uint32_t> shadings_; ///< The plan's for each of the frame's, on this canvas.
    DepthShares depth_shares_;
    Lighter lighter_{*plan_};
    Arena<draw::Quad> quads_;
    Arena<draw::Look> looks_;
    std::vector<draw::Quad> grown_quads_; ///< Scratch for grow().
    std::vector<draw::Look> grown_looks_;
    ShapePainter shapes_{*plan_};
    Mipmapper mipmaps_{*plan_};

    MaskReach reach_;
    bool any_mask_ = false;
    std::optional<MaskReach::Standing> last_standing_;
    std::uint32_t last_stencil_ = none;
    std::uint32_t first_stencil_ = 0;         ///< The first that was made for this canvas.
    std::vector<std::uint32_t> step_markers_; ///< The mask of each of the plan's stencil steps.
};

} // namespace diorama::internal::plan
