#include "plan/shadows.hpp"

#include "plan/room.hpp"

#include <bit>
#include <cmath>

namespace diorama::internal::plan {
namespace {

using draw::Segment;

/// A light this near an edge, in world units, is on it, and counts as outside the caster.
constexpr double touching = 1e-4;

/// How far a circle's polygon may stand out, in pixels. A penumbra hides more.
constexpr double circle_error = 0.125;
constexpr double circle_error_by_softness = 0.04;

/// The umbra of a shorter edge, in pixels, saves a backend less than it costs to find.
constexpr double shortest_umbra = 24;

/// Products of coordinates within this fit a float.
constexpr double farthest = 1e12;

constexpr int cell_side = 8;

class Hash {
public:
    void add(std::uint64_t word) {
        value_ = (value_ ^ word) * 0x9e3779b97f4a7c15;
        value_ = (value_ ^ value_ >> 32) * 0xd6e8feb86659fd93;
        value_ ^= value_ >> 29;
    }
    void add(double number) { add(std::bit_cast<std::uint64_t>(number)); }
    void add(Vec2 point) { add(point.x, point.y); }
    void add(const PixelRect& pixels) { add(Rect(pixels).min(), Rect(pixels).max()); }
    void add(const auto& first, const auto& second, const auto&... rest) {
        add(first);
        add(second, rest...);
    }

    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 1;
};

bool within(double distance, Vec2 point, const Segment& edge) {
    const Vec2 along = edge.to - edge.from;
    const Vec2 offset = point - edge.from;
    const double squared = dot(along, along);
    if (const double aside = cross(along, offset); aside * aside > distance * distance * squared) {
        return false;
    }
    const Vec2 gap = offset - along * std::clamp(dot(offset, along) / squared, 0.0, 1.0);
    return dot(gap, gap) <= distance * distance;
}

std::uint32_t moved(std::uint32_t index, std::uint32_t by) {
    return index == none ? none : index + by;
}

} // namespace

void Shadows::reset() {
    const auto retire = [](auto& list, auto& old) {
        list.swap(old);
        list.clear();
    };
    retire(kept_, old_kept_);
    retire(shadows_, old_shadows_);
    retire(lists_->masks, old_masks_);
    retire(lists_->edges, old_edges_);
    std::ranges::sort(old_kept_, {}, &Kept::key);
    worked_out_ = 0;
}

void Shadows::begin(const draw::Illumination& illumination, const Ground& ground) {
    ground_ = &ground;
    ++canvas_;
    blockers_.begin(illumination, ground);
    room(insides_, blockers_.count());
    inside_masks_.clear();
}

std::span<const TileShadow> Shadows::cast(const Lamp& lamp, const PixelRect& box) {
    lamp_ = lamp;
    box_ = box;
    tiles_ = ground_->tiles_over(box);
    const Corridor area = surroundings();
    const std::span<const Blocker> near = blockers_.find(area);
    if (near.empty()) {
        return {};
    }
    Kept kept{key_of(near), {count(shadows_)}, {count(lists_->masks)}, {count(lists_->edges)}};
    const auto old = std::ranges::lower_bound(old_kept_, kept.key, {}, &Kept::key);
    if (old != old_kept_.end() && old->key == kept.key) {
        copy(*old);
    } else {
        ++worked_out_;
        const std::span<TileMask> masks = room(sheet_, static_cast<std::size_t>(tiles_.size().area()));
        std::ranges::fill(masks, TileMask());
        binned_.clear();
        const MaskSheet sheet(*ground_, tiles_, masks.data());
        for (const Blocker& blocker : near) {
            add(blocker, area, sheet);
        }
        finish(sheet);
    }
    kept.tiles.count = count(shadows_) - kept.tiles.first;
    kept.masks.count = count(lists_->masks) - kept.masks.first;
    kept.edges.count = count(lists_->edges) - kept.edges.first;
    kept_.push_back(kept);
    // The two sets of lists change places, and the next frame should find this much room in the other.
    old_kept_.reserve(kept_.capacity());
    old_shadows_.reserve(shadows_.capacity());
    old_masks_.reserve(lists_->masks.capacity());
    old_edges_.reserve(lists_->edges.capacity());
    return kept.tiles.of(shadows_);
}

/// Holds all that can stand between the lamp and a pixel that it reaches.
Corridor Shadows::surroundings() const {
    const double margin = lamp_.softness + ground_->pixel;
    if (lamp_.w != 0) {
        const Vec2 reach = Vec2(1, 1) * (lamp_.radius + margin);
        return Corridor::of({lamp_.position - reach, lamp_.position + reach});
    }
    const Rect seen = ground_->seen.rect();
    const double run = length(lamp_.position);
    const Vec2 sunward = lamp_.position / run;
    const auto past_seen = [&](Vec2 outward, double by) -> HalfPlane {
        const double extent = (std::abs(outward.x) * seen.width + std::abs(outward.y) * seen.height) / 2;
        return {-outward, dot(outward, seen.center()) + extent + by + ground_->pixel};
    };
    const Vec2 aside(-sunward.y, sunward.x);
    const Vec2 lean = sunward * (lamp_.softness / run);
    const double lowest = lamp_.height - lamp_.softness;
    const double longest = lowest > 0 ? std::min(blockers_.tallest() * run / lowest, farthest) : farthest;
    return {{past_seen(-sunward, 0), past_seen(aside - lean, 0), past_seen(-aside - lean, 0),
             past_seen(sunward, longest)}};
}

std::uint64_t Shadows::key_of(std::span<const Blocker> blockers) const {
    Hash hash;
    hash.add(lamp_.position, lamp_.w, lamp_.height, lamp_.radius, lamp_.softness, box_, ground_->region,
             ground_->clip, ground_->unit, ground_->pixel, ground_->seen.min, ground_->seen.max);
    for (const HalfPlane& row : ground_->rows) {
        hash.add(row.normal, row.offset);
    }
    for (const Blocker& blocker : blockers) {
        const draw::CasterRecord& record = *blocker.record;
        hash.add(blocker.place.x_axis, blocker.place.y_axis, blocker.place.position.xy(), blocker.height,
                 (record.contour ? record.contour->identity << 8 : 0) +
                     static_cast<std::uint64_t>(record.form));
        for (const Segment& edge :
             std::span(blocker.list->edges).subspan(record.first_edge, record.edge_count)) {
            hash.add(edge.from);
        }
    }
    return hash.value();
}

void Shadows::copy(const Kept& old) {
    const std::uint32_t mask_shift = count(lists_->masks) - old.masks.first;
    const std::uint32_t edge_shift = count(lists_->edges) - old.edges.first;
    const std::span<const TileMask> masks = old.masks.of(old_masks_);
    lists_->masks.insert(lists_->masks.end(), masks.begin(), masks.end());
    for (ShadowEdge edge : old.edges.of(old_edges_)) {
        edge.spared = moved(edge.spared, mask_shift);
        lists_->edges.push_back(edge);
    }
    for (TileShadow shadow : old.tiles.of(old_shadows_)) {
        shadow.seen.mask = moved(shadow.seen.mask, mask_shift);
        shadow.seen.first_edge += edge_shift;
        shadows_.push_back(shadow);
    }
}

void Shadows::add(const Blocker& blocker, const Corridor& area, const MaskSheet& sheet) {
    edges_.clear();
    blocker.add_edges(
        area, std::max(circle_error * ground_->pixel, circle_error_by_softness * lamp_.softness), edges_);
    if (!choose_edges(blocker)) {
        return;
    }
    // From inside a convex caster no edge is seen from its outer side. Any other has its pixels put back.
    const std::optional<MaskSheet> spared = blocker.record->convex ? std::nullopt : inside(blocker);
    const PixelRect shared = spared ? intersection(spared->tiles(), tiles_) : PixelRect();
    saved_.clear();
    for_each_tile(shared, [&](int column, int row) { saved_.push_back(sheet.at(column, row)); });
    spared_.assign(spared && lamp_.softness > 0 ? spared->tiles().size().area() : 0, none);
    for (const Segment& edge : edges_) {
        if (lamp_.softness > 0) {
            add_soft_edge(edge, blocker.height, spared);
            const double size = length(edge.to - edge.from);
            if (size < shortest_umbra * ground_->pixel ||
                lamp_.behind(edge) <= lamp_.softness * size * 1.001) {
                continue;
            }
        }
        sheet.add(wedge(*ground_, box_, lamp_, edge, blocker.height, -lamp_.softness));
    }
    const TileMask* before = saved_.data();
    for_each_tile(shared, [&](int column, int row) {
        TileMask& now = sheet.at(column, row);
        const TileMask& own = spared->at(column, row);
        for (int y = 0; y < light_tile_side; ++y) {
            now[y] &= (*before)[y] | ~own[y];
        }
        ++before;
    });
}

/// Leaves in `edges_` those that have some of the lamp behind them. False when none has.
bool Shadows::choose_edges(const Blocker& blocker) {
    const double hair = touching * ground_->unit;
    const auto near = [&](double distance, const Segment& edge) {
        return lamp_.w != 0 && within(distance, lamp_.position, edge);
    };
    if (lamp_.w != 0 && blocker.contains(lamp_.position, edges_) &&
        std::ranges::none_of(edges_, [&](const Segment& edge) { return near(hair, edge); })) {
        return false;
    }
    std::erase_if(edges_, [&](const Segment& edge) {
        const double behind = lamp_.behind(edge);
        if (!(std::abs(edge.from.x) + std::abs(edge.from.y) + std::abs(edge.to.x) + std::abs(edge.to.y) <
              farthest)) {
            return true;
        }
        if (behind > 0) {
            return near(hair, edge);
        }
        // A soft lamp on a wall is not dimmed by the part of it that would be in the wall.
        return lamp_.softness == 0 || behind + lamp_.softness * length(edge.to - edge.from) <= 0 ||
               near(lamp_.softness, edge);
    });
    return !edges_.empty();
}

/// None when no pixel is. It lasts until the next call.
std::optional<MaskSheet> Shadows::inside(const Blocker& blocker) {
    Inside& known = insides_[blocker.number];
    const bool fresh = known.canvas != canvas_;
    PixelRect box;
    if (fresh) {
        ConvexPixels around = ground_->around(blocker.bounds());
        box = around.trim() ? ground_->box_of(around) : PixelRect();
        known = {canvas_, box.empty() ? PixelRect() : ground_->tiles_over(box), inside_masks_.size()};
        inside_masks_.resize(inside_masks_.size() + known.tiles.size().area());
    }
    if (known.tiles.empty()) {
        return std::nullopt;
    }
    const MaskSheet sheet(*ground_, known.tiles, &inside_masks_[known.first_mask]);
    if (fresh) {
        // A pixel is inside when an odd number of edges lie to its left.
        const Vec2 margin = Vec2(1, 1) * ground_->pixel;
        rim_.clear();
        blocker.add_edges(
            Corridor::of({{-farthest, ground_->seen.min.y - margin.y}, ground_->seen.max + margin}), 0, rim_);
        for (Segment edge : rim_) {
            if (edge.from.y < edge.to.y) {
                std::swap(edge.from, edge.to);
            }
            ConvexPixels right = ground_->pixels(box);
            right.keep(ground_->on_canvas({{0, 1}, -edge.to.y}));
            right.keep(ground_->on_canvas({{0, -1}, edge.from.y}));
            right.keep(ground_->on_canvas(HalfPlane::beside(edge.from, edge.to - edge.from)));
            if (edge.from.y != edge.to.y && right.trim()) {
                sheet.toggle(right);
            }
        }
    }
    return sheet;
}

void Shadows::add_soft_edge(const Segment& edge, double height, const std::optional<MaskSheet>& spared) {
    const ConvexPixels pixels = wedge(*ground_, box_, lamp_, edge, height, lamp_.softness);
    if (pixels.empty()) {
        return;
    }
    const auto narrow = [](double number) { return static_cast<float>(number); };
    ShadowEdge record{narrow(edge.from.x), narrow(edge.from.y), narrow(edge.to.x), narrow(edge.to.y),
                      height < farthest ? std::max(narrow(height), 1e-20F) : 0};
    const PixelRect rows = ground_->tiles_over({box_.x, pixels.top(), 1, pixels.bottom() - pixels.top()});
    for (int row = rows.y; row < rows.bottom(); ++row) {
        std::array<std::pair<int, int>, cell_side> spans{}; // In cells, from the region's left.
        int first = std::numeric_limits<int>::max();
        int end = 0;
        for (int i = 0; i < cell_side; ++i) {
            const int y = ground_->pixels_of_tile(0, row).y + i * cell_side;
            if (const auto [from, to] = pixels.columns(y, y + cell_side); from < to) {
                spans[i] = {(from - ground_->region.x) / cell_side,
                            (to - 1 - ground_->region.x) / cell_side + 1};
                first = std::min(first, spans[i].first);
                end = std::max(end, spans[i].second);
            }
        }
        for (int column = first / cell_side; column * cell_side < end; ++column) {
            const auto below = [&](int cell) {
                return (1U << std::clamp(cell - column * cell_side, 0, cell_side)) - 1;
            };
            for (int i = 0; i < cell_side; ++i) {
                record.cells[i] = static_cast<std::uint8_t>(below(spans[i].second) & ~below(spans[i].first));
            }
            record.spared = spared ? spared_mask(*spared, column, row) : none;
            binned_.push_back(
                {static_cast<std::uint32_t>((row - tiles_.y) * tiles_.width + column - tiles_.x), record});
        }
    }
}

std::uint32_t Shadows::spared_mask(const MaskSheet& spared, int column, int row) {
    const PixelRect& tiles = spared.tiles();
    if (intersection(tiles, {column, row, 1, 1}).empty()) {
        return none;
    }
    std::uint32_t& mask = spared_[(row - tiles.y) * tiles.width + column - tiles.x];
    if (mask == none && spared.at(column, row) != TileMask()) {
        mask = count(lists_->masks);
        lists_->masks.push_back(spared.at(column, row));
    }
    return mask;
}

/// Puts the masks and edges that are worth having in the lists, tile by tile.
void Shadows::finish(const MaskSheet& sheet) {
    const std::size_t first = shadows_.size();
    for_each_tile(tiles_, [&](int column, int row) {
        const TileMask& mask = sheet.at(column, row);
        const PixelRect tile = ground_->pixels_of_tile(column, row);
        const PixelRect part = intersection(tile, box_);
        std::uint64_t any = 0;
        std::uint64_t all = ~std::uint64_t{0};
        for (int y = part.y - tile.y; y < part.bottom() - tile.y; ++y) {
            any |= mask[y];
            all &= mask[y];
        }
        TileShadow& shadow = shadows_.emplace_back();
        shadow.dark = std::popcount(all) == part.width;
        if (any != 0 && !shadow.dark) {
            shadow.seen.mask = count(lists_->masks);
            lists_->masks.push_back(mask);
        }
    });
    const std::span<TileShadow> tiles = std::span(shadows_).subspan(first);
    std::erase_if(binned_, [&](const BinnedEdge& binned) { return tiles[binned.tile].dark; });
    for (const BinnedEdge& binned : binned_) {
        ++tiles[binned.tile].seen.edge_count;
    }
    std::uint32_t next = count(lists_->edges);
    for (TileShadow& tile : tiles) {
        tile.seen.first_edge = next;
        next += std::exchange(tile.seen.edge_count, 0);
    }
    lists_->edges.resize(next);
    for (const BinnedEdge& binned : binned_) {
        TileLight& seen = tiles[binned.tile].seen;
        lists_->edges[seen.first_edge + seen.edge_count++] = binned.edge;
    }
}

} // namespace diorama::internal::plan
