#include "draw/derived.hpp"

#include "image/premultiply.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace diorama::internal::draw {
namespace {

/// All that a picture made from a texture or region depends on.
struct Origin {
    std::uint64_t identity = 0;
    std::uint64_t version = 0;
    PixelRect in_atlas;
    Turn turn = Turn::none;
    PixelRect stored;
    Size size;

    Origin() = default;
    Origin(const Picture& source, const TextureSlot& slot)
        : identity(source.identity()), version(source.version()), in_atlas(slot.region.stored),
          turn(slot.region.turn), stored(slot.stored), size(slot.size) {}

    friend bool operator==(const Origin&, const Origin&) = default;
};

struct Remake {
    Origin origin;
    EditablePicture texels;

    /// Calls write(picture) if the copy is out of date.
    template <class Write>
    std::shared_ptr<const Picture> of(const Origin& wanted, Size size, Write write) {
        if (origin != wanted) {
            if (origin.stored != wanted.stored || origin.size != wanted.size || !texels.current()) {
                texels = EditablePicture(size);
            }
            write(texels.edit());
            origin = wanted;
        }
        return texels.current();
    }
};

std::uint32_t texel(const Picture& picture, const TextureSlot& slot, int x, int y) {
    const bool stored = !intersection({x, y, 1, 1}, slot.stored).empty();
    return stored ? picture.row(y + slot.offset_y)[x + slot.offset_x] : 0;
}

std::uint32_t average(const Picture& picture, const TextureSlot& slot, const PixelRect& part) {
    std::array<std::uint32_t, 4> sums{};
    for (int y = part.y; y < part.bottom(); ++y) {
        for (int x = part.x; x < part.right(); ++x) {
            for (int i = 0; i < 4; ++i) {
                sums[i] += image::channel(texel(picture, slot, x, y), i);
            }
        }
    }
    const auto count = static_cast<std::uint32_t>(part.size().area());
    return image::from_channels([&](int i) { return (sums[i] + count / 2) / count; });
}

std::vector<Segment> trace_alpha(const Picture& picture, const TextureSlot& slot, const PixelRect& frame) {
    std::vector<CellRun> runs;
    for (int y = 0; y < frame.height; ++y) {
        for (int x = 0; x < frame.width; ++x) {
            if (texel(picture, slot, frame.x + x, frame.y + y) >> 24 < 128) {
                continue;
            }
            if (runs.empty() || runs.back().y != y || runs.back().right != x) {
                runs.push_back({y, x, x});
            }
            ++runs.back().right;
        }
    }
    std::vector<Segment> edges = trace_cells(runs);
    for (Segment& edge : edges) {
        edge = {edge.from / frame.size().vec(), edge.to / frame.size().vec()};
    }
    return edges;
}

} // namespace

struct Derived {
    static Derived& of(const TextureSlot& slot) {
        if (!slot.derived) {
            slot.derived = std::make_shared<Derived>();
        }
        return *slot.derived;
    }

    Remake normal;
    Remake emission;
    Remake cookie;
    Origin traced;
    std::map<std::array<int, 4>, std::shared_ptr<const Contour>> contours; ///< By frame.
};

std::shared_ptr<const Picture> map_picture(const Store& store, const TextureSlot& slot,
                                           TextureId TextureMaps::* which) {
    const TextureSlot& whole = store.owner(slot);
    const TextureId map = whole.maps.*which;
    if (!store.contains(map) || store.texture(map).size != whole.size) {
        return nullptr;
    }
    const std::shared_ptr<Picture>& source = store.texture(map).texels.current();
    if (&slot == &whole || !slot.texels.current()) {
        return source;
    }
    if (!slot.region.stored.fits(source->size())) {
        return nullptr;
    }
    Remake& copy = which == &TextureMaps::normal ? Derived::of(slot).normal : Derived::of(slot).emission;
    return copy.of({*source, slot}, slot.texels.current()->size(),
                   [&](Picture& upright) { lay_upright(slot, *source, upright); });
}

std::shared_ptr<const Picture> cookie_picture(const Store& store, const TextureSlot& slot) {
    const Picture& source = *store.picture(slot);
    const Size size{std::min(slot.size.width, longest_cookie), std::min(slot.size.height, longest_cookie)};
    return Derived::of(slot).cookie.of({source, slot}, size, [&](Picture& cookie) {
        const auto column = [&](int x) { return x * slot.size.width / size.width; };
        const auto row = [&](int y) { return y * slot.size.height / size.height; };
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                cookie.row(y)[x] = average(
                    source, slot, {column(x), row(y), column(x + 1) - column(x), row(y + 1) - row(y)});
            }
        }
        cookie.changed({0, 0, size.width, size.height});
    });
}

std::shared_ptr<const Contour> alpha_contour(const Store& store, const TextureSlot& slot,
                                             const PixelRect& frame) {
    constexpr std::size_t most_kept = 4096;
    const Picture& source = *store.picture(slot);
    Derived& derived = Derived::of(slot);
    if (const Origin now(source, slot); derived.traced != now || derived.contours.size() > most_kept) {
        derived.traced = now;
        derived.contours.clear();
    }
    std::shared_ptr<const Contour>& contour = derived.contours[{frame.x, frame.y, frame.width, frame.height}];
    if (!contour) {
        contour = std::make_shared<Contour>(trace_alpha(source, slot, frame));
    }
    return contour;
}

} // namespace diorama::internal::draw
