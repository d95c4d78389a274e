#include "plan/shapes/painter.hpp"

#include "draw/frame_data.hpp"
#include "image/premultiply.hpp"
#include "plan/arena.hpp"
#include "plan/shapes/patches.hpp"
#include "plan/shapes/ribbon_raster.hpp"
#include "plan/shapes/shape_raster.hpp"
#include "plan/shapes/stock.hpp"

#include <numeric>

namespace diorama::internal::plan {
namespace {

/// Slivers end at multiples of this many columns, and never at the clip, which would change their bytes.
constexpr int sliver_reach = 256;

/// In pixels a side: the most that every GPU takes.
constexpr int largest_texture = 4096;

constexpr draw::Look white_look;

/// Whether a texture is no more than the texels that the planner can read.
bool is_plain(const Texture& texture) {
    return texture.pass == none && texture.normal == none && texture.emission == none;
}

PixelRect widened_for_slivers(const PixelRect& clip) {
    const int left = clip.x / sliver_reach * sliver_reach;
    return {left, clip.y, (clip.right() + sliver_reach - 1) / sliver_reach * sliver_reach - left,
            clip.height};
}

/// From 0 at the top-left of a shape's box to 1, whichever way is up.
void map_to_box(draw::MeshVertex& vertex, const Rect& box, bool y_up) {
    const auto fraction = [](double at, double from, double size) {
        return size > 0 ? static_cast<float>(std::clamp((at - from) / size, -1e9, 1e9)) : 0.5F;
    };
    const float down = fraction(vertex.y, box.y, box.height);
    vertex.u = fraction(vertex.x, box.x, box.width);
    vertex.v = y_up ? 1 - down : down;
}

} // namespace

class ShapePainter::Work {
public:
    Work(Plan& plan, int threads) : plan_(&plan), crew_(threads), patches_(plan) {}

    void reset() {
        patches_.reset();
        stock_.reset();
        quads_.reset();
        looks_.reset();
        vertices_.reset();
        indices_.reset();
        on_canvas_ = none;
    }

    void finish() {
        stock_.finish(crew_);
        patches_.finish(crew_);
    }

    void paint(const draw::FrameData& frame, Batch& batch, Run& run, bool picking) {
        const draw::Quad& marker = *run.quads;
        const draw::ShapeRecords& records = frame.shapes;
        shape_ = marker.kind == draw::QuadKind::shape ? &records.shapes[marker.look] : nullptr;
        run.looks =
            shape_ != nullptr ? &white_look : &frame.recorder.looks[records.ribbons[marker.look].look];
        const bool on_canvas =
            !picking && batch.depth == Depth::unused && is_plain(plan_->textures[run.looks->texture]);
        // A shader that draws beyond its texture's frame looks for the edge there, and gets the tint apart.
        const bool as_texture = on_canvas && frame.recorder.growth(marker.style) > 0;
        patches_.quads.clear();
        patches_.looks.clear();
        if (shape_ != nullptr && on_canvas && batch.shading == none && use_stock(records, batch, run)) {
            return;
        }
        const PixelRect box =
            begin(records, run, as_texture ? image::white : std::exchange(run.tint, image::white));
        if (as_texture && std::max(box.width, box.height) <= largest_texture) {
            add_one_patch(box, *run.looks);
            use_patches(batch, run);
        } else if (on_canvas && batch.shading == none) {
            for_each_strip(intersection(box, batch.clip),
                           [&](const PixelRect& window) { patches_.add(strip(window, *run.looks)); });
            use_patches(batch, run);
        } else {
            use_slivers(box, batch, run, picking);
        }
    }

private:
    [[nodiscard]] std::span<const Vec2> points_in(const draw::ShapeRecords& records) const {
        return std::span(records.points).subspan(shape_->first_point, shape_->point_count);
    }

    /// Returns the pixels that may be touched.
    PixelRect begin(const draw::ShapeRecords& records, const Run& run, std::uint32_t tint) {
        const Placement& place = plan_->placements[run.placement];
        const Size canvas = plan_->passes.back().canvas;
        if (shape_ != nullptr) {
            return shapes_.begin(*shape_, points_in(records), tint, place, canvas);
        }
        const draw::RibbonDraw& ribbon = records.ribbons[run.quads->look];
        const auto points = std::span(records.ribbon_points).subspan(ribbon.first_point, ribbon.point_count);
        return ribbons_.begin(points, tint, place, canvas);
    }

    Strip& strip(const PixelRect& window, const draw::Look& look) {
        return shape_ != nullptr ? shapes_.paint(window)
                                 : ribbons_.paint(window, plan_->textures[look.texture], look);
    }

    void add_one_patch(const PixelRect& box, const draw::Look& look) {
        if (box.empty()) {
            return;
        }
        const Patches::Rows rows = patches_.add(box);
        for_each_strip(box, [&](const PixelRect& window) {
            strip(window, look)
                .write(box.x, box.right(), rows.first + (window.y - box.y) * rows.pitch, rows.pitch);
        });
    }

    bool use_stock(const draw::ShapeRecords& records, Batch& batch, Run& run) {
        const auto copy =
            stock_.find(*shape_, points_in(records), run.tint, plan_->placements[run.placement]);
        if (copy) {
            const std::span<draw::Quad> quads = quads_.take(copy->pixels.quads.size());
            std::ranges::transform(copy->pixels.quads, quads.begin(), [&](draw::Quad quad) {
                quad.x += copy->shift.x;
                quad.y += copy->shift.y;
                return quad;
            });
            run.tint = copy->tint;
            use_quads({quads, copy->pixels.looks}, batch, run);
        }
        return copy.has_value();
    }

    void use_patches(Batch& batch, Run& run) {
        use_quads({quads_.keep_all(patches_.quads), looks_.keep_all(patches_.looks).data()}, batch, run);
    }

    /// Makes the run one of quads on the canvas.
    void use_quads(Stock::Pixels pixels, Batch& batch, Run& run) {
        if (on_canvas_ == none) {
            on_canvas_ = static_cast<std::uint32_t>(plan_->placements.size());
            plan_->placements.emplace_back();
        }
        run.placement = on_canvas_;
        run.quads = pixels.quads.data();
        run.looks = pixels.looks;
        run.items = {static_cast<std::uint32_t>(plan_->items.size()),
                     static_cast<std::uint32_t>(pixels.quads.size())};
        for (std::uint32_t i = 0; i < run.items.count; ++i) {
            plan_->items.push_back(i);
        }
        batch.perspective = false;
        const std::uint32_t texture = run.items.count > 0 ? run.looks->texture : 0;
        batch.lone_texture = plan_->textures[texture].alone ? texture : none;
    }

    /// Makes the run one of triangles in the thing's own plane.
    void use_slivers(const PixelRect& box, Batch& batch, Run& run, bool with_box) {
        const Placement& place = plan_->placements[run.placement];
        slivers_.begin(place);
        for_each_strip(intersection(box, widened_for_slivers(batch.clip)), [&](const PixelRect& window) {
            if (shape_ != nullptr) {
                add_shape_slivers(window, place.y_up);
            } else {
                ribbons_.paint(window, slivers_);
            }
        });
        if (with_box && shape_ != nullptr) {
            add_clear_box();
        }
        const std::span<std::uint32_t> indices = indices_.take(slivers_.vertices.size());
        std::iota(indices.begin(), indices.end(), 0U);
        run.kind = RunKind::mesh;
        run.vertices = vertices_.keep_all(slivers_.vertices);
        run.indices = indices;
        batch.kind = BatchKind::triangles;
    }

    void add_shape_slivers(const PixelRect& strip, bool y_up) {
        const int pitch = in_whole_groups(strip.width);
        const std::span<std::uint32_t> colors = room(colors_, static_cast<std::size_t>(pitch) * strip.height);
        shapes_.paint(strip).write(strip.x, strip.right(), colors.data(), pitch);
        for (int y = strip.y; y < strip.bottom(); ++y) {
            const auto color = [&](int x) { return colors[(y - strip.y) * pitch + (x - strip.x)]; };
            for (int left = strip.x, right = left + 1; left < strip.right(); left = right++) {
                while (right < strip.right() && right % sliver_reach != 0 && color(right) == color(left)) {
                    ++right;
                }
                if (color(left) == 0) {
                    continue;
                }
                for (draw::MeshVertex& vertex : slivers_.add(y, left, right, color(left))) {
                    map_to_box(vertex, shape_->box, y_up);
                }
            }
        }
    }

    /// Picking by box counts it, and picking by alpha does not.
    void add_clear_box() {
        const Vec2 margin(shape_->stroke / 2, shape_->stroke / 2);
        const Vec2 min = shape_->box.min() - margin;
        const Vec2 max = shape_->box.max() + margin;
        for (const Vec2 corner : {min, Vec2(max.x, min.y), max, max, Vec2(min.x, max.y), min}) {
            slivers_.vertices.push_back({corner.x, corner.y, 0, 0, 0});
        }
    }

    Plan* plan_;
    const draw::ShapeDraw* shape_ = nullptr; ///< Null while a ribbon is painted.
    std::uint32_t on_canvas_ = none;         ///< The placement that changes nothing.
    Crew crew_;
    ShapeRaster shapes_;
    RibbonRaster ribbons_;
    Patches patches_;
    Stock stock_{patches_};
    Slivers slivers_;
    std::vector<std::uint32_t> colors_;
    Arena<draw::Quad> quads_;
    Arena<draw::Look> looks_;
    Arena<draw::MeshVertex> vertices_;
    Arena<std::uint32_t> indices_;
};

ShapePainter::ShapePainter(Plan& plan) : plan_(&plan) {}
ShapePainter::~ShapePainter() = default;

void ShapePainter::reset(bool picking) {
    picking_ = picking;
    if (work_) {
        work_->reset();
    }
}

void ShapePainter::paint(const draw::FrameData& frame, Batch& batch, Run& run) {
    if (!work_) {
        work_ = std::make_unique<Work>(*plan_, threads_);
    }
    work_->paint(frame, batch, run, picking_);
}

void ShapePainter::finish() {
    if (work_) {
        work_->finish();
    }
}

} // namespace diorama::internal::plan
