#pragma once

#include "draw/shape_records.hpp"
#include "plan/plan.hpp"
#include "plan/shapes/cells.hpp"
#include "plan/shapes/slivers.hpp"

namespace diorama::internal::plan {

/// Works out a ribbon's pixels on a canvas. Each segment, in turn, tops a pixel's alpha up toward its own by
/// as much as it covers. Neighbours therefore leave no seam, and an overlap is no darker than its darkest
/// part.
class RibbonRaster {
public:
    /// Returns the pixels that it may touch. `tint` multiplies its colours.
    PixelRect begin(std::span<const RibbonPoint> points, std::uint32_t tint, const Placement& place,
                    Size canvas);

    /// The pixels of a window, with the texture's colours in them, which must all be read.
    Strip& paint(const PixelRect& window, const Texture& texture, const draw::Look& look);

    /// Adds the pixels of a window, and leaves the texture to the backend.
    void paint(const PixelRect& window, Slivers& slivers);

private:
    /// One end of a segment.
    struct End {
        const RibbonPoint* point;
        Vec2 outward;
        /// Its dot product with the way from a place to this end is how far that place is from the segment's
        /// border, along the segment. Two segments agree on the border where they meet.
        Vec2 border;
    };

    struct Segment {
        End from;
        End to;
    };

    /// What a segment has at some place.
    struct Sample {
        Shade color;
        float u;
        float v;
    };

    /// A pixel on its way to being a sliver.
    struct Mapped {
        Sample sample{};
        float most = -1; ///< The greatest share that any segment has had in it; -1 when none covers it.
        const Segment* owner = nullptr; ///< Set when one has it to itself.
    };

    class Colors final : public StripOf<Shade> {
    public:
        void write(int left, int right, std::uint32_t* out, std::ptrdiff_t pitch) override;
        [[nodiscard]] std::uint32_t color_after(int /*y*/) const override { return 0; }
    };

    void trace_end(End& end, const End* neighbour, double shorter, bool first);
    [[nodiscard]] Sample sample(const Segment& segment, Vec2 point, bool with_uv) const;
    [[nodiscard]] bool minified(const Segment& segment, const draw::Look& look) const;
    template <class Visit>
    void for_each_pixel(const PixelRect& window, Visit&& visit);
    static void add_slivers(int y, int left, std::span<const Mapped> row, Slivers& slivers);

    Shade tint_{};
    double down_ = 1; ///< -1 where +y is up.
    std::optional<Unprojection> back_;
    std::vector<Segment> segments_;
    Tracer tracer_;
    Cells cells_;
    Colors colors_;
    std::vector<Mapped> mapped_;
};

} // namespace diorama::internal::plan
