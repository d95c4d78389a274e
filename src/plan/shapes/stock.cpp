#include "plan/shapes/stock.hpp"

#include "image/premultiply.hpp"
#include "plan/digest.hpp"
#include "plan/shapes/disc.hpp"

#include <cmath>

namespace diorama::plan {
namespace {

/// In pixels a side. All of a small shape is worked out, even where it is out of view.
constexpr int largest = 128;

/// A curved shape is placed to this many steps a pixel, which moves its edge no more than tracing a curve
/// does. Any number of equal ones then come to at most the square of this.
constexpr double curved_steps = 16;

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
    const auto fits = [&](const Row& row) {
        return std::abs(row.x) * size.x + std::abs(row.y) * size.y <= largest;
    };
    const std::optional<Disc> disc = Disc::of(shape, place);
    if (!disc && (place.perspective || !fits(place.x) || !fits(place.y) || is_faint(shape, place))) {
        return std::nullopt;
    }
    const Vec2 anchor = shape.type == ShapeType::circle ? shape.box.center() : shape.box.min();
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
        if (disc) {
            const Patches::Rows rows = patches_->add(disc->box(at));
            disc->write(at, inks_of(shape, tint), rows.first, rows.pitch);
        } else {
            const Placement aside{anchor, {place.x.x, place.x.y, 0, at.x}, {place.y.x, place.y.y, 0, at.y}};
            for_each_strip(raster_->begin(shape, points, tint, aside, {2 * largest + 1, 2 * largest + 1}),
                           [&](const PixelRect& window) { patches_->add(raster_->paint(window)); });
        }
        slot = {
            plan_, key.value(), {quads_.keep_all(patches_->quads), looks_.keep_all(patches_->looks).data()}};
    }
    copy.pixels = slot.pixels;
    return copy;
}

} // namespace diorama::plan
