#include <diorama/io/pack.hpp>

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

namespace diorama {
namespace {

/// Texels to be stored once, and the regions that show them.
struct Item {
    Image image;
    std::vector<PackedRegion> regions;
};

/// Never empty: a clear picture keeps one pixel.
PixelRect inked(const Image& image) {
    int left = image.width();
    int top = image.height();
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (image(x, y).a != 0) {
                left = std::min(left, x);
                top = std::min(top, y);
                right = std::max(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    return right == 0 ? PixelRect{0, 0, 1, 1} : PixelRect{left, top, right - left, bottom - top};
}

/// Trims the pictures, merges those that are then the same, and puts the tallest first.
std::vector<Item> items_of(std::vector<PackInput> inputs, const PackOptions& options) {
    std::ranges::sort(inputs, {}, &PackInput::name);
    if (const auto twin = std::ranges::adjacent_find(inputs, {}, &PackInput::name); twin != inputs.end()) {
        throw Error(fmt::format("two pictures are named \"{}\"", twin->name));
    }
    std::vector<Item> items;
    std::map<std::pair<int, std::string_view>, std::size_t> seen;
    for (PackInput& input : inputs) {
        const Image whole = std::exchange(input.image, {});
        const PixelRect kept = options.trim ? inked(whole) : PixelRect{0, 0, whole.width(), whole.height()};
        if (std::max(kept.width, kept.height) > options.max_size) {
            throw Error(fmt::format("\"{}\" needs {} x {} pixels, and a page's maximum size is {}",
                                    input.name, kept.width, kept.height, options.max_size));
        }
        Image image = whole.crop(kept);
        std::ranges::replace_if(image.pixels(), [](Pixel pixel) { return pixel.a == 0; }, Pixel{});
        // Moving an image leaves its pixels where they are.
        const std::string_view bytes(reinterpret_cast<const char*>(image.pixels().data()),
                                     image.pixels().size_bytes());
        const auto [entry, fresh] = seen.try_emplace({kept.width, bytes}, items.size());
        if (fresh) {
            items.push_back({std::move(image)});
        }
        items[entry->second].regions.push_back(
            {std::move(input.name), {{}, Turn::none, whole.size(), kept.x, kept.y}});
    }
    std::ranges::stable_sort(items, std::greater(), [](const Item& item) {
        return std::pair(item.image.height(), item.image.width());
    });
    return items;
}

/// The largest free rectangles of a page, which overlap: Jylänki's maximal rectangles.
class Room {
public:
    explicit Room(Size size) : free_{{0, 0, size.width, size.height}} {}

    /// Takes the highest place that fits, and of those the leftmost.
    std::optional<PixelRect> take(Size size) {
        std::optional<PixelRect> best;
        for (const PixelRect& gap : free_) {
            if (gap.width >= size.width && gap.height >= size.height &&
                (!best || std::pair(gap.y, gap.x) < std::pair(best->y, best->x))) {
                best = {gap.x, gap.y, size.width, size.height};
            }
        }
        if (best) {
            remove(*best);
        }
        return best;
    }

private:
    void remove(const PixelRect& used) {
        std::vector<PixelRect> rests;
        for (const PixelRect& gap : free_) {
            if (!intersection(gap, used).empty()) {
                rests.insert(rests.end(), {{gap.x, gap.y, used.x - gap.x, gap.height},
                                           {used.right(), gap.y, gap.right() - used.right(), gap.height},
                                           {gap.x, gap.y, gap.width, used.y - gap.y},
                                           {gap.x, used.bottom(), gap.width, gap.bottom() - used.bottom()}});
            }
        }
        std::erase_if(free_, [&](const PixelRect& gap) { return !intersection(gap, used).empty(); });
        // The larger go in first, so that none is inside a later one.
        std::ranges::sort(rests, std::greater(), [](const PixelRect& rest) { return rest.size().area(); });
        for (const PixelRect& rest : rests) {
            const auto holds = [&](const PixelRect& gap) { return intersection(gap, rest) == rest; };
            if (!rest.empty() && std::ranges::none_of(free_, holds)) {
                free_.push_back(rest);
            }
        }
    }

    std::vector<PixelRect> free_;
};

struct Layout {
    std::vector<std::optional<PixelRect>> places; ///< For each item; none where it is left for a later page.
    Size size;
    std::int64_t filled = 0;
};

Layout lay_out(const std::vector<Item>& items, int width, const PackOptions& options) {
    const int padding = options.padding;
    Room room({width + padding, options.max_size + padding});
    Layout layout;
    for (const Item& item : items) {
        const Size size = item.image.size();
        std::optional<PixelRect> place = room.take({size.width + padding, size.height + padding});
        if (place) {
            place = {place->x, place->y, size.width, size.height};
            layout.size = {std::max(layout.size.width, place->right()),
                           std::max(layout.size.height, place->bottom())};
            layout.filled += size.area();
        }
        layout.places.push_back(place);
    }
    return layout;
}

/// Tries several widths, and keeps the page that holds the most in the least area.
Layout best_layout(const std::vector<Item>& items, const PackOptions& options) {
    std::int64_t area = 0;
    int widest = 0;
    for (const Item& item : items) {
        area += Size{item.image.width() + options.padding, item.image.height() + options.padding}.area();
        widest = std::max(widest, item.image.width());
    }
    Layout best = lay_out(items, options.max_size, options);
    const auto rank = [](const Layout& layout) {
        // A long strip wastes nothing, and suits no GPU.
        const std::int64_t longer = std::max(layout.size.width, layout.size.height);
        return std::pair(-layout.filled, std::max(layout.size.area(), longer * longer / 2));
    };
    for (const double stretch : {0.9, 1.0, 1.05, 1.1, 1.2, 1.4}) {
        const double width = std::max<double>(widest, std::sqrt(static_cast<double>(area)) * stretch);
        if (width < options.max_size) {
            Layout layout = lay_out(items, static_cast<int>(width), options);
            if (rank(layout) < rank(best)) {
                best = std::move(layout);
            }
        }
    }
    return best;
}

} // namespace

std::vector<PackedPage> pack_atlas(std::vector<PackInput> inputs, const PackOptions& options) {
    if (options.max_size < 1 || options.padding < 0 ||
        std::max(options.max_size, options.padding) > limits::picture_side) {
        throw Error(
            fmt::format("a page's maximum size must be from 1, and its padding from 0, to the limit of {}",
                        limits::picture_side));
    }
    if (inputs.empty()) {
        throw Error("there are no pictures to pack");
    }
    std::vector<Item> items = items_of(std::move(inputs), options);
    std::vector<PackedPage> pages;
    while (!items.empty()) {
        const Layout layout = best_layout(items, options);
        PackedPage& page = pages.emplace_back(PackedPage{Image(layout.size)});
        std::vector<Item> left;
        for (std::size_t index = 0; index < items.size(); ++index) {
            Item& item = items[index];
            const std::optional<PixelRect>& place = layout.places[index];
            if (!place) {
                left.push_back(std::move(item));
                continue;
            }
            for (int y = 0; y < place->height; ++y) {
                std::copy_n(&item.image(0, y), place->width, &page.image(place->x, place->y + y));
            }
            for (PackedRegion& region : item.regions) {
                region.region.stored = *place;
                page.regions.push_back(std::move(region));
            }
        }
        std::ranges::sort(page.regions, {}, &PackedRegion::name);
        items = std::move(left);
    }
    return pages;
}

} // namespace diorama
