#include "plan/textures.hpp"

#include <algorithm>

namespace diorama::internal::plan {

Texture texture_of(const draw::Picture& picture, Sampler sampler, const View& view) {
    const auto sampling = [&](Filter filter) {
        const bool nearest = filter == Filter::nearest || (filter == Filter::automatic && view.pixel_art);
        return nearest ? Sampling::nearest : Sampling::linear;
    };
    return {.picture = &picture,
            .min = sampling(sampler.min_filter),
            .mag = sampling(sampler.mag_filter),
            .wrap_x = sampler.wrap_x,
            .wrap_y = sampler.wrap_y,
            .alone = std::max(picture.size().width, picture.size().height) > shared_texture_side};
}

void add_maps(const draw::Bindings::Binding& binding, std::uint32_t texture, Plan& plan) {
    const auto add = [&, own = plan.textures[texture]](const draw::Picture* picture) {
        if (picture == nullptr) {
            return none;
        }
        plan.textures.emplace_back(own).picture = picture;
        return static_cast<std::uint32_t>(plan.textures.size() - 1);
    };
    const std::uint32_t normal = add(binding.normal.get());
    const std::uint32_t emission = add(binding.emission.get());
    plan.textures[texture].normal = normal;
    plan.textures[texture].emission = emission;
}

} // namespace diorama::internal::plan
