#include "fixture.hpp"

#include <type_traits>

namespace kept {

template <class From, class To>
constexpr bool kept_apart = !std::is_convertible_v<From, To>;

template <class A, class B>
constexpr bool multiply = requires(A a, B b) { a* b; };

template <class Id>
constexpr bool destroyable = requires(Resources& resources, Id id) { resources.destroy(id); };

// A handle is of one kind, and is not a number.
static_assert(kept_apart<Entity, TextureId> && kept_apart<TextureId, MaterialId> &&
              kept_apart<MaterialId, TextureId>);
static_assert(kept_apart<int, TextureId> && kept_apart<int, MaterialId> && kept_apart<Entity, int>);
static_assert(destroyable<TextureId> && !destroyable<Entity>);

// Units and spaces are said, and nothing is dropped or rounded unasked.
static_assert(kept_apart<double, Angle> && kept_apart<Angle, double> && kept_apart<int, Color>);
static_assert(kept_apart<Vec3, Vec2> && kept_apart<Vec2, Size> && kept_apart<Rect, PixelRect> &&
              kept_apart<Pixel, Color>);
static_assert(multiply<Affine, Transform> && !multiply<Affine, Vec2> && !multiply<Affine, Vec3>);
static_assert(std::is_constructible_v<Optional<PixelRect>, int, int, int, int>);
static_assert(!std::is_constructible_v<Optional<PixelRect>, double, int, int, int>);
static_assert(kept_apart<const char*, UniformValue> && kept_apart<std::string, UniformValue>);
static_assert(kept_apart<Result<TextureId>, TextureId> && kept_apart<Result<int>, bool>);

// What refers to a Resources does not take a temporary one, and the Resources stays where it is.
static_assert(std::is_constructible_v<Scene, Resources&> && !std::is_constructible_v<Scene, Resources>);
static_assert(std::is_constructible_v<Assets, Resources&> && !std::is_constructible_v<Assets, Resources>);
static_assert(!std::is_constructible_v<SceneDraft, std::string, fs::path, Assets>);
static_assert(!std::is_move_constructible_v<Resources>);

// An owner is moved, and never copied by accident.
template <class... Owners>
constexpr bool only_move =
    (... && (std::is_nothrow_move_constructible_v<Owners> && std::is_nothrow_move_assignable_v<Owners> &&
             !std::is_copy_constructible_v<Owners>));
static_assert(only_move<Frame, Renderer, Scene, Assets, Loading, SceneDraft, AnimationWriter>);

/// Leaves `value` as it is after a move.
template <class T>
T& moved_from(T&& value) { // NOLINT(bugprone-move-forwarding-reference)
    const std::remove_reference_t<T> taker = static_cast<T&&>(value);
    return value;
}

TEST(Misuse, OfWhatWasMovedFromIsAnError) {
    Canvas c;
    Scene scene(c.resources);
    const Sprite sprite;
    const std::vector<Vertex> corners(3);
    REFUSED(moved_from(Frame(c.resources)).draw(sprite));
    REFUSED(moved_from(Renderer({.threads = 1})).render(c.frame));
    REFUSED(moved_from(Scene(c.resources)).create());
    REFUSED(moved_from(Assets(c.resources)).texture(files / "art.png"));
    REFUSED(moved_from(Loading(c.assets, {})).poll());
    REFUSED(moved_from(SceneDraft(R"({"diorama": 1})", "a.json", c.assets)).scene());
    REFUSED(moved_from(Prefab(scenes / "prefab.json", c.assets)).instantiate(scene));
    REFUSED(c.frame.draw(moved_from(Mesh({.vertices = corners}))));
    REFUSED(c.frame.draw(moved_from(SpriteChunk(c.resources, {&sprite, 1}))));
    REFUSED(c.frame.draw(moved_from(TileGrid(c.resources, {.size = {1, 1}}))));
    REFUSED(moved_from(TileLayer(c.resources, {.size = {1, 1}}, {})).set({0, 0}, {}));
    REFUSED(c.resources.add_texture(moved_from(Image({4, 4}))));
    CHECK(scene.size() == 0 && c.shows(clear));
}

TEST(Misuse, OfAnotherOwnersHandleIsAnError) {
    Canvas ours;
    Canvas theirs;
    static_cast<void>(ours.resources.add_material({}));
    REFUSED(ours.frame.draw({.texture = theirs.art}));
    REFUSED(ours.frame.draw({.material = theirs.resources.add_material({})}));
    const Sprite sprite{.texture = theirs.art};
    REFUSED(ours.frame.draw(SpriteChunk(theirs.resources, {&sprite, 1})));

    Scene first(ours.resources);
    Scene second(ours.resources);
    const Entity stranger = first.create();
    CHECK(second.contains(second.create()) && !second.contains(stranger));
    REFUSED(second.transform(stranger));
}

TEST(Misuse, IsAnErrorAtTheCallAndLeavesTheFrameUsable) {
    Canvas c;
    REFUSED(c.frame.draw({.position = {std::nan(""), 0}}));
    REFUSED(c.frame.draw({.texture = c.art, .frame = {8, 8, 16, 16}}));
    REFUSED(c.frame.end_group());
    REFUSED(c.frame.set_camera({.zoom = 0}));
    c.frame.draw({.texture = c.art, .pivot = {0, 0}});
    CHECK(c.shows_art());
}

} // namespace kept
