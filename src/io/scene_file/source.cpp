#include "io/scene_file/source.hpp"

#include "draw/store.hpp"
#include "scene/sprite_fit.hpp"

#include <diorama/io/scene_file.hpp>
#include <diorama/scene/scene_tile_map.hpp>

#include <algorithm>

namespace diorama {

using namespace internal;

namespace {

using namespace io;

/// Unlike a query, it visits those that are disabled.
template <class T, class Visit>
void each_component(scene::World& world, Visit visit) {
    const scene::Pool& pool = world.pool(detail::kind_of<T>);
    for (std::uint32_t slot = 0; slot < pool.slot_count(); ++slot) {
        if (pool.owner(slot) != 0) {
            visit(pool.owner(slot), *static_cast<T*>(pool.at(slot)));
        }
    }
}

/// Returns why a map was kept: the component names a layer that it no longer has.
std::optional<Error> refresh_maps(Scene& scene, const Assets& assets) {
    scene::World& world = scene::World::of(scene);
    std::optional<Error> misfit;
    each_component<SceneTileMap>(world, [&](scene::Index index, SceneTileMap& tiles) {
        TileMap other = tiles.map;
        if (!assets.refresh(other)) {
            return;
        }
        std::swap(other, tiles.map);
        try {
            world.pool(detail::kind_of<SceneTileMap>).table()->check(&tiles, scene, world.tree.entity(index));
        } catch (const Error& error) {
            misfit =
                world.blame(index, {tiles.map.info().files.front().string(), error.place(), error.cause()});
            std::swap(other, tiles.map);
        }
    });
    return misfit;
}

/// A sprite that had its frame's pivot or nine-slice gets the new one.
void refit_sprites(scene::World& world, std::span<const FormerFit> changes) {
    std::map<std::uint32_t, const FormerFit*> earliest;
    for (const FormerFit& change : changes) {
        earliest.emplace(change.frame.index, &change);
    }
    const scene::Pool& own_fits = world.pool(detail::kind_of<content::OwnFit>);
    each_component<Sprite>(world, [&](scene::Index index, Sprite& sprite) {
        const auto found = earliest.find(sprite.texture.index);
        if (found == earliest.end() || found->second->frame != sprite.texture || sprite.frame ||
            !world.resources.contains(sprite.texture)) {
            return;
        }
        const bool y_up = scene::points_up(world, sprite);
        const auto* own = static_cast<const content::OwnFit*>(own_fits.find(index));
        const content::Fit now = content::fit_of(world.resources, sprite.texture, y_up);
        const Vec2 pivot = found->second->pivot.value_or(Sprite().pivot);
        if ((own == nullptr || !own->pivot) && sprite.pivot == Vec2(pivot.x, y_up ? 1 - pivot.y : pivot.y)) {
            sprite.pivot = now.pivot;
        }
        if ((own == nullptr || !own->slice) && sprite.slice == found->second->slice) {
            sprite.slice = now.slice;
        }
    });
}

} // namespace

SceneSource::SceneSource(const Assets& from)
    : Asset(Kind::scene), assets(from.scope()), refreshed(from.revision()),
      store_(draw::Store::of(from.resources())) {}

SceneSource::~SceneSource() { // NOLINT(bugprone-exception-escape): destroy() throws only for a stale handle.
    const auto destroy = [&](const auto& handles) {
        for (const auto handle : handles) {
            if (store_->contains(handle)) {
                store_->destroy(handle);
            }
        }
    };
    destroy(materials);
    destroy(camera_textures);
}

std::shared_ptr<SceneSource> SceneSource::make(const Assets& assets) {
    auto source = std::make_shared<SceneSource>(assets);
    AssetCache::of(assets).watch_files_of(source);
    return source;
}

std::shared_ptr<SceneSource> SceneSource::of(const Scene& scene) {
    return std::static_pointer_cast<SceneSource>(scene::World::of(scene).source);
}

void refresh_assets(Scene& scene, Assets& assets) {
    scene::World& world = scene::World::of(scene);
    if (!world.source && assets.revision() > 0) {
        const std::shared_ptr<SceneSource> made = SceneSource::make(assets);
        made->refreshed = 0;
        world.source = made;
    }
    const std::shared_ptr<SceneSource> source = SceneSource::of(scene);
    if (!source || source->refreshed == source->assets.revision()) {
        return;
    }
    AssetCache& cache = AssetCache::of(source->assets);
    const std::vector<FormerFit>& fits = cache.former_fits;
    refit_sprites(world,
                  {std::ranges::lower_bound(fits, source->refreshed, {}, &FormerFit::revision), fits.end()});
    cache.report(source, &Asset::misfit, refresh_maps(scene, assets));
    source->refreshed = cache.revision;
}

bool outdated(const Scene& scene) {
    const std::shared_ptr<SceneSource> source = SceneSource::of(scene);
    return source && source->outdated;
}

} // namespace diorama
