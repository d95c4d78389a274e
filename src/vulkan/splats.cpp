#include "vulkan/splats.hpp"

namespace diorama::internal::vulkan {
namespace {

/// Gathers splats into calls.
class Splats {
public:
    Splats(Traits traits, Encoder& encoder)
        : encoder_(encoder), call_{.source = Source::splats, .traits = traits} {}

    void add(const PixelRect& pixels, const plan::TileLight& entry) {
        constexpr std::size_t room = 2 * sizeof(shader::Splat);
        if (call_.count == Encoder::most_quads || !encoder_.has_room(room)) {
            flush();
        }
        const Vec2 from = Rect(pixels).min() - encoder_.center();
        const Vec2 to = Rect(pixels).max() - encoder_.center();
        const shader::Splat splat{{static_cast<float>(from.x), static_cast<float>(from.y),
                                   static_cast<float>(to.x), static_cast<float>(to.y)},
                                  {entry.light, entry.mask, entry.first_edge, entry.edge_count}};
        const std::uint32_t index = encoder_.reserve(room).add_front(std::span(&splat, 1));
        call_.first = call_.count++ == 0 ? index : call_.first;
    }

    void flush() {
        if (call_.count > 0) {
            encoder_.draw(call_);
        }
        call_.count = 0;
    }

private:
    Encoder& encoder_;
    Call call_;
};

/// Calls visit(pixels, entry, kind) for each light of each tile.
template <class Visit>
void for_each_splat(const plan::LightLists& lists, const plan::Lighting& lighting, const PixelRect& region,
                    Visit&& visit) {
    constexpr int side = plan::light_tile_side;
    for (int y = 0; y < region.height; y += side) {
        for (int x = 0; x < region.width; x += side) {
            const plan::LightTile& tile =
                lists.tiles[lighting.first_tile + y / side * lighting.columns + x / side];
            const PixelRect square = intersection({region.x + x, region.y + y, side, side}, region);
            for (const plan::TileLight& entry :
                 std::span(lists.tile_lights).subspan(tile.first, tile.count)) {
                const plan::Light& light = lists.lights[entry.light];
                const PixelRect pixels = intersection(square, light.box);
                if (light.first_layer <= lighting.layer && lighting.layer <= light.last_layer &&
                    !pixels.empty()) {
                    const Traits kind = kind_of(light) & (entry.edge_count > 0 ? ~0U : ~trait::soft_lights);
                    visit(pixels, entry, kind | (entry.mask != plan::none ? trait::masked_lights : 0));
                }
            }
        }
    }
}

} // namespace

Traits kind_of(const plan::Light& light) {
    const bool shaped = light.cone_steepness != 0 || (light.falloff != 1 && light.falloff != 2);
    return (shaped ? trait::shaped_lights : 0) | (light.softness > 0 ? trait::soft_lights : 0) |
           (light.cookie != plan::none ? trait::cookie_lights : 0);
}

void splat_all_lights(Traits traits, Encoder& encoder) {
    Splats splats(traits, encoder);
    splats.add(encoder.region(), {});
    splats.flush();
}

void splat_each_light(const plan::Lighting& lighting, Traits traits, Encoder& encoder) {
    // A sum has no order, so each kind of light goes with its like, and pays only for what it has.
    for (Traits kind = 0; kind <= trait::light_kinds; kind += trait::shaped_lights) {
        if ((kind & ~traits) != 0) {
            continue;
        }
        Splats splats((traits & trait::tilted) | kind, encoder);
        for_each_splat(encoder.plan().light, lighting, encoder.region(),
                       [&](const PixelRect& pixels, const plan::TileLight& entry, Traits its_kind) {
                           if (its_kind == kind) {
                               splats.add(pixels, entry);
                           }
                       });
        splats.flush();
    }
}

} // namespace diorama::internal::vulkan
