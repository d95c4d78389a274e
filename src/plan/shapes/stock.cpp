#include "plan/shapes/stock.hpp"

#include "image/premultiply.hpp"
#include "plan/digest.hpp"
#include "plan/shapes/disc.hpp"

#include <cmath>

namespace diorama::internal::plan {
namespace {

/// In pixels a side. All of a small shape is worked out, even where it is out of view.
constexpr int largest = 128;

/// A curved shape is placed to this many steps a pixel, which moves its edge no more than tracing a curve
/// does. Any number of equal ones then come to at most the square of this.
constexpr double curved_steps = 16;

constexpr Size aside_canvas{2 * largest + 1, 2 * largest + 1};

/// The edges are in its look.
constexpr draw::Quad promised_quad{.x_axis = {1, 0}, .y_axis = {0, 1}, .color = image::white};

Vec2 anchor_of(const draw::ShapeDraw& shape) {
    return shape.type == ShapeType::circle ? shape.box.center() : shape.box.min();
}

Placement placement_of(const draw::ShapeDraw& shape, const Affine& aside) {
    return {anchor_of(shape),
            {aside.x_axis.x, aside.y_axis.x, 0, aside.position.x},
            {aside.x_axis.y, aside.y_axis.y, 0, aside.position.y}};
}

Vec2 rounded(const Corner& at, ShapeType type) {
    const bool curved =
        type == ShapeType::circle || type == ShapeType::capsule || type == ShapeType::rounded_rect;
    const double steps = curved ? curved_steps : fine_steps;
    return Vec2(std::floor(at.x * steps + 0.5), std::floor(at.y * steps + 0.5)) / steps;
}

/// Makes a shape of one colour white, so that it is shared whatever its colour, and returns that colour.
std::optional<std::uint32_t> bleach(draw::ShapeDraw& shape) {
    if (shape.stroke == 0) {
        shape.stroke_color = 0;
        return std::exchange(shape.fill_color, image::white);
    }
    if (shape.type == ShapeType::line || shape.fill_color == 0) {
        shape.fill_color = 0;
        return std::exchange(shape.stroke_color, image::white);
    }
    return std::nullopt;
}

template <class... Reals>
void add_reals(Digest& digest, Reals... reals) {
    digest.add(std::bit_cast<std::uint64_t>(reals)...);
}

} // namespace

void Stock::reset() {
    ++plan_;
    jobs_.clear();
    quads_.reset();
    looks_.reset();
}

/// The one that has the key, or else one to put it in.
Stock::Slot& Stock::slot_for(std::uint64_t key) {
    for (std::uint64_t i = key; i != key + 4; ++i) {
        if (Slot& slot = slots_[i % slots_.size()]; slot.plan != plan_ || slot.key == key) {
            return slot;
        }
    }
    return slots_[key % slots_.size()];
}

std::optional<Stock::Copy> Stock::find(draw::ShapeDraw shape, std::span<const Vec2> points,
                                       std::uint32_t tint, const Placement& place) {
    const Vec2 size = shape.reach.max - shape.reach.min;
    const auto extent = [&](const Row& row) { return std::abs(row.x) * size.x + std::abs(row.y) * size.y; };
    const double side = std::max(extent(place.x), extent(place.y));
    const std::optional<Disc> disc = Disc::of(shape, place);
    if (!disc && (place.perspective || !(extent(place.x) <= largest && extent(place.y) <= largest) ||
                  is_faint(shape, place))) {
        return std::nullopt;
    }
    const Vec2 anchor = anchor_of(shape);
    const Vec2 seen = rounded(place.project(anchor.x, anchor.y, 0), shape.type);
    Copy copy{.shift = Vec2(std::floor(seen.x), std::floor(seen.y)) - Vec2(largest, largest),
              .tint = image::white};
    const Vec2 at = seen - copy.shift;
    if (const std::optional<std::uint32_t> color = bleach(shape)) {
        copy.tint = image::multiply(*color, std::exchange(tint, image::white));
    }

    Digest key;
    key.add(shape.type, shape.fill_color, shape.stroke_color, tint);
    add_reals(key, at.x, at.y);
    if (disc) {
        add_reals(key, disc->radius(), disc->stroke());
    } else {
        add_reals(key, place.x.x, place.x.y, place.y.x, place.y.y, shape.box.x, shape.box.y, shape.box.width,
                  shape.box.height, shape.corner_radius, shape.stroke);
        std::ranges::for_each(points, [&](Vec2 point) { add_reals(key, point.x, point.y); });
    }
    Slot& slot = slot_for(key.value());
    if (slot.plan != plan_ || slot.key != key.value()) {
        const Job job{shape, points, tint, disc, {{place.x.x, place.y.x}, {place.x.y, place.y.y}, at}};
        slot = {plan_, key.value(),
                disc || side < Strip::most_rows - 1 ? promise(job) : paint_in_strips(job)};
    }
    copy.pixels = slot.pixels;
    return copy;
}

Stock::Pixels Stock::paint_in_strips(const Job& job) {
    ShapeRaster& raster = rasters_.front();
    const Placement place = placement_of(job.shape, job.aside);
    for_each_strip(raster.begin(job.shape, job.points, job.tint, place, aside_canvas),
                   [&](const PixelRect& window) { patches_->add(raster.paint(window)); });
    return {quads_.keep_all(patches_->quads), looks_.keep_all(patches_->looks).data()};
}

Stock::Pixels Stock::promise(const Job& job) {
    jobs_.emplace_back(job).look = &looks_.keep({.right = 0, .bottom = 0});
    return {{&promised_quad, 1}, jobs_.back().look};
}

void Stock::keep_promise(const Job& job, ShapeRaster& raster) {
    const Placement place = placement_of(job.shape, job.aside);
    const Vec2 centre = job.aside.position.xy();
    const PixelRect box =
        job.disc ? job.disc->box(centre) : raster.begin(job.shape, job.points, job.tint, place, aside_canvas);
    if (box.empty()) {
        return;
    }
    const Rect edges(box);
    *job.look = {.left = edges.x, .top = edges.y, .right = edges.max().x, .bottom = edges.max().y};
    std::unique_lock lock(patches_mutex_);
    const Patches::Rows rows = patches_->find_room(box.size(), *job.look);
    lock.unlock();
    if (job.disc) {
        job.disc->write(centre, inks_of(job.shape, job.tint), rows.first, rows.pitch);
    } else {
        raster.paint(box).write(box.x, box.right(), rows.first, rows.pitch);
    }
}

void Stock::finish(Crew& crew) {
    constexpr std::size_t batch = 32;
    crew.run(jobs_.size(), batch,
             [&](std::size_t job, int thread) { keep_promise(jobs_[job], rasters_[thread]); });
}

} // namespace diorama::internal::plan
