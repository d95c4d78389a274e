#include "support/allocations.hpp"
#include "support/backends.hpp"
#include "support/errors.hpp"
#include "support/primaries.hpp"

#include <diorama/content/tile_map.hpp>

#include <array>
#include <limits>

namespace diorama::test {
namespace {

constexpr Pixel clear{};

/// A map of 4 x 4 cells of one pixel each, whose layers each have one tile.
class Maps : public PictureTest {
protected:
    std::size_t add(MapLayer layer, int x, int y, Color color = colors::white) {
        const auto byte = [](float part) { return static_cast<std::uint8_t>(part * 255); };
        const TextureId texture =
            resources.add_texture(Image({1, 1}, {byte(color.r), byte(color.g), byte(color.b), 255}));
        layer.tiles.emplace(resources, TileLayerOptions{.size = {4, 4}, .layout = {.cell_size = {1, 1}}},
                            Tilesets(resources, {{.texture = texture, .tile_size = {1, 1}}}));
        layer.tiles->set({x, y}, {.id = 1});
        return map.add_layer(std::move(layer));
    }

    std::size_t add_group(MapLayer layer) {
        layer.kind = MapLayerKind::group;
        return map.add_layer(std::move(layer));
    }

    Image picture(const Affine& place = {}, const Style& style = {.layer = layer::terrain}) {
        map.draw(frame, place, style, routes);
        Image image = render(frame);
        frame.clear();
        return image;
    }

    void cover(std::int32_t layer) { frame.draw_rect({0, 0, 4, 4}, {.color = {0, 0, 1}, .layer = layer}); }

    Frame frame{resources, {.size = {4, 4}}};
    TileMap map{{4, 4}, {1, 1}};
    std::vector<LayerRoute> routes;
};
DIORAMA_ON_EVERY_BACKEND(Maps);

TEST_P(Maps, PutLayersOnSuccessiveFrameLayersAndDoNotCountGroups) {
    add({.parent = add_group({})}, 0, 0, {1, 0, 0});
    map.add_layer({.kind = MapLayerKind::objects});
    add({}, 1, 0, {0, 1, 0});
    cover(layer::terrain + 1);
    const Image image = picture();
    EXPECT_EQ(image(0, 0), blue);
    EXPECT_EQ(image(1, 0), green);
    EXPECT_EQ(map.frame_layer(3, 100), 102);
}

TEST_P(Maps, KeepTheirOrderOnTheLastLayerThatThereIs) {
    add({}, 0, 0, {1, 0, 0});
    add({}, 0, 0, {0, 1, 0});
    cover(0);
    EXPECT_EQ(picture({}, {.layer = std::numeric_limits<std::int32_t>::max()})(0, 0), green);
}

TEST_P(Maps, FollowTheInnermostRoute) {
    const std::size_t group = add_group({.name = "Forest"});
    add({.name = "Trees", .parent = group}, 0, 0, {1, 0, 0});
    add({.name = "Roots", .parent = group}, 1, 0, {0, 1, 0});
    routes = {{"forest", layer::entities}, {"ROOTS", layer::background}};
    cover(layer::decals);
    const Image image = picture();
    EXPECT_EQ(image(0, 0), red);
    EXPECT_EQ(image(1, 0), blue);
}

TEST_P(Maps, RefuseUnknownNamesAndListTheKnownOnes) {
    add({.name = "Ground"}, 0, 0);
    routes = {{"Tres", 0}};
    EXPECT_TRUE(fails_with([&] { picture(); }, {"Tres", "Ground"}));
    EXPECT_TRUE(fails_with([&] { map.set_visible("Tres", false); }, {"Tres", "Ground"}));
    EXPECT_FALSE(map.has_layer("Tres"));
}

TEST_P(Maps, CombineALayersSettingsWithItsGroups) {
    const std::size_t group = add_group({.opacity = 0.5, .tint = {1, 1, 0}, .offset = {1, 0}});
    add({.parent = group, .opacity = 0.4, .tint = {0, 1, 1}, .offset = {1, 2}}, 0, 0);
    EXPECT_EQ(picture()(2, 2), (Pixel{0, 255, 0, 51}));
}

TEST_P(Maps, MultiplyParallaxThroughGroups) {
    add({.parent = add_group({.parallax = {0.5, 1}}), .parallax = {0.5, 1}}, 0, 1, {1, 0, 0});
    // The tile is drawn at 0 + 4 * (1 - 0.25), and the view starts at 4 - 2.
    frame.set_camera({.position = {4, 2}});
    EXPECT_EQ(picture()(1, 1), red);
}

TEST_P(Maps, StayUprightWhenYPointsUp) {
    add({.offset = {1, 2}}, 1, 0, {1, 0, 0});
    const Image y_down = picture();
    ASSERT_EQ(y_down(2, 2), red);
    frame.set_view({.y_up = true});
    EXPECT_TRUE(same_picture(picture(Transform{.position = {0, 4}}), y_down));
    EXPECT_TRUE(same_picture(picture({}, {.space = Space::view}), y_down));
}

TEST_P(Maps, ConvertBetweenCellsAndTheWorldAsTheyDraw) {
    add({.name = "Ground", .parent = add_group({.name = "All", .offset = {1, 0}}), .offset = {0, -1}}, 0, 2,
        {1, 0, 0});
    frame.set_view({.y_up = true});
    const Affine place = Transform{.position = {-2, 4}, .scale = {2, 2}};
    EXPECT_EQ(picture(place)(1, 3), red);
    EXPECT_EQ(map.cell_at("Ground", {1.5, 0.5}, place, true), (Cell{0, 2}));
    EXPECT_EQ(map.cell_center("Ground", {0, 2}, place, true), Vec2(1, 1));
    EXPECT_EQ(map.layers_within("all"), (std::vector<std::size_t>{0, 1}));
    EXPECT_TRUE(fails_with([&] { return map.cell_at("All", {}); }, {"not a tile layer"}));
}

TEST_P(Maps, HideEveryLayerOfANameAndAllInAGroup) {
    add({.name = "Fog"}, 0, 0);
    add({.name = "Fog"}, 1, 0);
    add({.parent = add_group({.name = "Sky"})}, 2, 0);
    map.set_visible("FOG", false);
    map.set_visible("sky", false);
    EXPECT_TRUE(same_picture(picture(), Image({4, 4})));
}

TEST_P(Maps, TellApartNamesThatDifferOnlyInCase) {
    add({.name = "a"}, 0, 0);
    add({.name = "A"}, 1, 0, {1, 0, 0});
    map.set_visible("a", false);
    const Image image = picture();
    EXPECT_EQ(image(0, 0), clear);
    EXPECT_EQ(image(1, 0), red);
}

TEST_P(Maps, ShowOnlyWhatIsNamed) {
    const std::size_t hidden = add_group({.name = "Hidden", .visible = false});
    add({.name = "Wanted", .parent = hidden, .visible = false}, 0, 0, {1, 0, 0});
    add({.name = "Sibling", .parent = hidden}, 1, 0);
    const std::size_t group = add_group({.name = "Group"});
    add({.parent = group}, 2, 0, {0, 1, 0});
    add({.parent = group, .visible = false}, 3, 0);
    add({.name = "Other"}, 0, 1);
    map.show_only(std::array<std::string, 2>{"wanted", "group"});
    Image expected({4, 4});
    expected(0, 0) = red;
    expected(2, 0) = green;
    EXPECT_TRUE(same_picture(picture(), expected));
}

TEST_P(Maps, GrowTheirCanvasByTheOffsetsOfAllButGroups) {
    add({.parent = add_group({.offset = {-10, 0}}), .visible = false, .offset = {8.5, 0}}, 0, 0);
    map.add_layer({.kind = MapLayerKind::objects, .offset = {0.25, 3}});
    EXPECT_EQ(map.canvas(), Rect(-2, 0, 7, 7));
}

TEST_P(Maps, RefuseAParentThatIsNoGroup) {
    const std::size_t tiles = add({}, 0, 0);
    EXPECT_TRUE(fails_with([&] { add({.name = "Stray", .parent = tiles}, 0, 0); }, {"Stray", "not a group"}));
    EXPECT_TRUE(fails_with([&] { add_group({.parent = 1}); }, {"not a group"}));
    EXPECT_EQ(map.layers().size(), 1U);
}

TEST_P(Maps, AreNotChangedByEditingACopy) {
    add({.name = "Ground"}, 0, 0, {1, 0, 0});
    TileMap copy = map;
    copy.tiles("Ground").set({0, 0}, {});
    EXPECT_EQ(picture()(0, 0), red);
}

TEST_P(Maps, AllocateNothingInASteadyFrame) {
    add({.name = "A name that is too long for a small string", .parent = add_group({})}, 0, 0);
    routes = {{"a name that is too long for a small string", 7}};
    const auto build = [&] {
        frame.clear();
        map.draw(frame, {}, {}, routes);
    };
    build();
    EXPECT_EQ(count_allocations(build), 0U);
}

} // namespace
} // namespace diorama::test
