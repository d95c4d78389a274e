#include "renderers/diorama.hpp"
#include "workloads/discs.hpp"
#include "workloads/workloads.hpp"

#include <diorama/scene/scene.hpp>

namespace diorama::bench {
namespace {

/// A family is a root, three children and six grandchildren: each member's parent, by its place in the
/// family.
constexpr std::array<int, 10> parents{-1, 0, 1, 1, 0, 4, 4, 0, 7, 7};
constexpr int moving_one_in = 10;

/// The same sprites twice: as entities, and as a flat list in world positions.
struct Crowd {
    Crowd(const Discs& discs, int families) : scene(discs.resources) {
        scene.view() = discs.frame.view();
        for (const Blit& blit : discs.scatter(families)) {
            const std::size_t root = entities.size();
            for (const int parent : parents) {
                const Vec2 offset = parent < 0 ? discs.instance(blit).position.xy()
                                               : Vec2(static_cast<int>(entities.size() % 7) - 3, -4);
                const Entity entity = scene.create({}, parent < 0 ? Entity{} : entities[root + parent]);
                Sprite sprite = discs.kinds[entities.size() % Discs::kind_count];
                scene.transform(entity).position = offset;
                scene.add(entity, sprite);
                sprite.position = parent < 0 ? Vec3(offset) : sprites[root + parent].position + offset;
                entities.push_back(entity);
                sprites.push_back(sprite);
            }
        }
    }

    Scene scene;
    std::vector<Entity> entities;
    std::vector<Sprite> sprites;
};

} // namespace

/// 100,000 entities, a tenth of them moving, stepped and planned. The variant "span" has no Scene.
void hierarchy(Match& match) {
    Discs discs(match);
    Crowd crowd(discs, match.count(10'000));
    constexpr std::size_t stride = parents.size() * moving_one_in;
    double step = 0;

    const Build as_span = [&](Frame& frame) {
        for (std::size_t root = 0; root < crowd.sprites.size(); root += stride) {
            for (Sprite& sprite : std::span(crowd.sprites).subspan(root, parents.size())) {
                sprite.position.x += step;
            }
        }
        frame.draw(crowd.sprites);
    };
    enter_null(match, discs.frame, as_span, "span");
    enter_null(match, discs.frame, [&](Frame& frame) {
        for (std::size_t root = 0; root < crowd.entities.size(); root += stride) {
            crowd.scene.transform(crowd.entities[root]).position.x += step;
        }
        crowd.scene.step(1.0 / 60);
        crowd.scene.draw(frame);
    });
    match.play([&](int number) { step = number % 2 == 0 ? 1 : -1; });
}

} // namespace diorama::bench
