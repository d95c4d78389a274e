#include "browser/frame_grid.hpp"
#include "browser/listing.hpp"
#include "browser/placing.hpp"
#include "browser/thumbnail.hpp"
#include "outliner/rows.hpp"
#include "support/errors.hpp"
#include "support/folder.hpp"
#include "support/pictures.hpp"
#include "viewport/editor_camera.hpp"
#include "viewport/manipulator.hpp"

#include <diorama/content/animation.hpp>
#include <diorama/content/text.hpp>
#include <diorama/draw/frame.hpp>
#include <diorama/draw/light.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/render/pick.hpp>
#include <diorama/render/renderer.hpp>
#include <diorama/scene/draw_through.hpp>
#include <diorama/scene/scene_tile_map.hpp>

#include <fmt/core.h>

namespace diorama::editor {
namespace {

const std::filesystem::path examples = DIORAMA_SOURCE_DIR "/examples/scenes";

::testing::AssertionResult near(Vec3 actual, Vec3 expected, double within = 1e-5) {
    if (length((actual - expected).xy()) + std::abs(actual.z - expected.z) <= within) {
        return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure()
           << fmt::format("({}, {}, {}) is not ({}, {}, {})", actual.x, actual.y, actual.z, expected.x,
                          expected.y, expected.z);
}

/// A scene in a picture of 400 by 300, with the world's origin in the middle at a pixel to a unit.
class Tools : public ::testing::Test {
protected:
    Document& open(std::string_view entities, std::string_view settings = "") {
        document.emplace(folder.write("level.json", fmt::format(R"({{"diorama": 1, {} "entities": [{}]}})",
                                                                settings, entities)),
                         assets);
        camera.set_picture({.size = {400, 300}}, scene().view());
        return *document;
    }

    Scene& scene() { return document->scene(); }
    Entity named(std::string_view name) { return scene().find(name); }
    Sight sight() { return {scene(), camera.viewport()}; }
    Vec2 pixel(Vec3 point) { return *sight().world().to_screen(point); }
    Transform transform(std::string_view name) { return scene().transform(named(name)); }

    Frame frame() {
        const Viewport eye = camera.viewport();
        Frame made(resources, {.size = {400, 300}}, eye.view());
        made.set_camera(*eye.camera());
        draw_through(scene(), made);
        return made;
    }

    void press(const Pointer& pointer) {
        hand.press(*document, sight(), pointer, scene().entities(pick(frame(), pointer.position)));
    }

    void drag(Vec2 from, std::initializer_list<Vec2> way, bool ctrl = false) {
        press({from});
        for (const Vec2 point : way) {
            hand.drag(*document, sight(), {point, false, ctrl});
        }
        hand.release(*document, sight(), {*(way.end() - 1), false, ctrl});
    }

    void click(const Pointer& pointer) {
        press(pointer);
        hand.release(*document, sight(), pointer);
    }

    Vec2 knob(Grip grip) {
        const auto handles = hand.handles(*document, sight());
        const auto found = std::ranges::find(handles.value().knobs, grip, &Handles::Knob::grip);
        return handles->knobs.at(found - handles->knobs.begin()).point;
    }

    std::string selected() {
        std::string names;
        for (const Entity entity : document->selection().entities()) {
            names += scene().name(entity);
        }
        return names;
    }

    test::Folder folder;
    Resources resources;
    Assets assets{resources};
    std::optional<Document> document;
    EditorCamera camera;
    Manipulator hand;
};

constexpr std::string_view three_squares = R"(
    {"name": "z", "sprite": {"size": 1000}},
    {"name": "a", "sprite": {"size": 40}},
    {"name": "b", "transform": {"position": [30, 0], "rotation": 45}, "sprite": {"size": 40}})";

TEST_F(Tools, ClicksSelectTheTopmostThenWhatIsBehindAndShiftAdds) {
    open(three_squares);
    for (const char* expected : {"b", "a", "z", "b"}) {
        click({pixel({15, 0})});
        EXPECT_EQ(selected(), expected);
    }
    click({pixel({-15, 0}), true});
    EXPECT_EQ(selected(), "ba");
    click({pixel({-15, 0}), true});
    EXPECT_EQ(selected(), "b");
    EXPECT_FALSE(document->dirty());
}

TEST_F(Tools, ABoxSelectsWhatItTouchesButNotTheBackdropItWasBegunOn) {
    open(three_squares);
    // It is inside the upright box around the turned square, which reaches 28.3 from its centre along x + y.
    drag(pixel({90, 90}), {pixel({50, 15})});
    EXPECT_EQ(selected(), "");
    drag(pixel({90, 90}), {pixel({40, 15})});
    EXPECT_EQ(selected(), "b");
    drag(pixel({-90, -90}), {pixel({25, 0})});
    EXPECT_EQ(selected(), "ab");
}

TEST_F(Tools, ADragIsOneStepThatKeepsFractionsOrSnapsAndEscapeTakesItBack) {
    open(R"({"name": "a", "transform": {"position": [0.25, 3]}, "sprite": {}})").selection().set(named("a"));
    drag(pixel({-30, -30}), {pixel({0, 0}), pixel({-9.7, -20.2})});
    EXPECT_EQ(transform("a").position, Vec3(20.25, 13));
    EXPECT_EQ(document->undo_name(), "Move");
    document->undo();
    EXPECT_FALSE(document->dirty());

    drag(knob(Grip::move_x), {knob(Grip::move_x) + Vec2(27, 50)}, true);
    EXPECT_EQ(transform("a").position, Vec3(32, 3));
    press({knob(Grip::move_y)});
    hand.drag(*document, sight(), {knob(Grip::move_y) + Vec2(9, 40)});
    EXPECT_EQ(transform("a").position, Vec3(32, 43));
    hand.cancel(*document);
    EXPECT_EQ(transform("a").position, Vec3(32, 3));
}

TEST_F(Tools, AChildFollowsThePointerUnderAnyParentAndMovesOnlyOnceWithIt) {
    open(R"({"name": "p", "transform": {"rotation": 30, "scale": [-2, 0.5]},
             "children": [{"name": "c", "transform": {"position": [10, 20]}, "sprite": {}}]})")
        .selection()
        .set(named("c"));
    const Vec3 start = scene().world(named("c")).position;
    drag(pixel(start), {pixel(start + Vec3(40, -25))});
    EXPECT_TRUE(near(scene().world(named("c")).position, start + Vec3(40, -25)));
    document->selection().toggle(named("p"));
    drag(knob(Grip::move), {knob(Grip::move) + Vec2(-40, 25)});
    EXPECT_TRUE(near(scene().world(named("c")).position, start));
}

TEST_F(Tools, SeveralTurnAndScaleAboutTheOneSelectedLast) {
    open(
        R"({"name": "a", "transform": {"position": [50, 0]}}, {"name": "b", "transform": {"position": [10, 0]}})");
    document->selection().set(scene().children());
    hand.tool = Tool::rotate;
    const auto ring = [&](double angle) { return pixel({10, 0}) + degrees(angle).direction() * hand.reach; };
    drag(ring(0), {ring(120), ring(240), ring(360), ring(447)}, true);
    EXPECT_EQ(transform("b"), (Transform{{10, 0}, degrees(450)}));
    EXPECT_EQ(transform("a"), (Transform{{10, 40}, degrees(450)}));

    hand.tool = Tool::scale;
    drag(knob(Grip::scale_x), {knob(Grip::scale_x) + Vec2(5, hand.reach / 2)});
    EXPECT_EQ(transform("b"), (Transform{{10, 0}, degrees(450), {1.5, 1}}));
    EXPECT_EQ(transform("a"), (Transform{{10, 60}, degrees(450), {1.5, 1}}));
    drag(knob(Grip::scale), {knob(Grip::scale) + Vec2(hand.reach, -hand.reach)});
    EXPECT_EQ(transform("b").scale, Vec2(3, 2));
}

TEST_F(Tools, InPerspectiveWhatIsOnTheScreenIsPickedAndStaysUnderThePointerAtAnyDepth) {
    open(R"({"name": "high", "transform": {"position": [-40, 10, 90]}, "sprite": {"size": 20}},
            {"name": "low", "transform": {"position": [60, 0, -150]}, "sprite": {"size": 20}})");
    camera.set_3d(true);
    camera.orbit({-70, 20}, false);
    camera.orbit({50, 0}, true);
    for (const char* name : {"high", "low"}) {
        const Vec3 start = transform(name).position;
        click({pixel(start)});
        ASSERT_EQ(selected(), name);
        drag(pixel(start), {pixel(start + Vec3(25, -15))});
        EXPECT_EQ(transform(name).position, start + Vec3(25, -15));
        const Vec3 now = transform(name).position;
        const double held = *sight().world().along(now, {0, 0, 1}, knob(Grip::move_z));
        drag(knob(Grip::move_z), {pixel(now + Vec3(0, 0, held - 35))});
        EXPECT_EQ(transform(name).position, now + Vec3(0, 0, -35));
    }
    EXPECT_EQ(document->text().find("camera"), std::string::npos);
}

TEST_F(Tools, OutlinesHoldJustThePixelsThatAreDrawnInEverySpace) {
    for (const bool y_up : {false, true}) {
        for (const char* extra : {R"("facing": "plane")", R"("facing": "camera")", R"("parallax": 0.4)",
                                  R"("space": "view")", R"("layer": "far")"}) {
            open(
                fmt::format(
                    R"({{"name": "a", "transform": {{"position": [90, 75, 20], "rotation": 20, "scale": [-1, 1.5]}},
                                "sprite": {{"size": [60, 30], "pivot": [0.2, 0.9], {}}}}})",
                    extra),
                fmt::format(
                    R"("view": {{"y_up": {}}}, "layers": [{{"name": "far", "index": 1, "parallax": 0.7}}],)",
                    y_up));
            camera.show({40, 20, 0, 0});
            for (const bool in_3d : {false, true}) {
                camera.set_3d(in_3d);
                const Quad outline = sight().outline(named("a")).value();
                const Vec2 centre = (outline[0] + outline[2]) / 2;
                const Frame drawn = frame();
                for (const Vec2 corner : outline) {
                    EXPECT_FALSE(pick(drawn, centre + (corner - centre) * 0.9).empty())
                        << extra << y_up << in_3d;
                    EXPECT_TRUE(pick(drawn, centre + (corner - centre) * 1.1).empty())
                        << extra << y_up << in_3d;
                }
            }
        }
    }
}

TEST_F(Tools, DraggingAPivotLeavesTheArtTheChildrenAndTheHitAreaStill) {
    for (const char* view : {"", R"("view": {"y_up": true},)"}) {
        open(R"({"transform": {"rotation": -15, "scale": [1.5, 1]}, "children": [
                 {"name": "a", "transform": {"position": [5, 8], "rotation": 70, "scale": [-1.5, 0.75]},
                  "sprite": {"size": [80, 40]}, "hit_area": {"size": 30},
                  "children": [{"name": "c", "transform": {"position": [50, 9], "rotation": 10}, "sprite": {"size": 9}}]}]})",
             view)
            .selection()
            .set(named("a"));
        const auto landmarks = [&] {
            const auto& area = scene().get<HitArea>(named("a"));
            const Quad art = *sight().outline(named("a"));
            return std::array<Vec3, 4>{art[0], art[2], scene().world(named("c")).position,
                                       scene().world(named("a")).apply(-area.pivot * area.size)};
        };
        const auto before = landmarks();
        const Affine start = scene().world(named("a"));
        hand.tool = Tool::select;
        drag(knob(Grip::pivot), {pixel({0, 60}), pixel(start.apply({20, -10}))});
        EXPECT_EQ(scene().get<Sprite>(named("a")).pivot, Vec2(0.75, 0.25));
        EXPECT_TRUE(near(scene().world(named("a")).position, start.apply({20, -10})));
        drag(knob(Grip::pivot), {pixel(start.apply({-40, 20})) + Vec2(2, 2)});
        EXPECT_EQ(scene().get<Sprite>(named("a")).pivot, Vec2(0, 1)) << "a corner draws it in";
        for (std::size_t i = 0; i < before.size(); ++i) {
            EXPECT_TRUE(near(landmarks().at(i), before.at(i), 1e-4)) << i;
        }
        document->undo();
        document->undo();
        EXPECT_FALSE(document->dirty());
    }
}

TEST_F(Tools, ThePivotShowsOnlyForOneSpriteWithNoTransformHandleUp) {
    open(three_squares).selection().set(named("a"));
    const auto grip = [&] { return hand.handles(*document, sight())->grip_at(pixel({0, 0})); };
    EXPECT_EQ(grip(), Grip::move);
    hand.tool = Tool::select;
    EXPECT_EQ(grip(), Grip::pivot);
    document->selection().toggle(named("z"));
    EXPECT_EQ(grip(), Grip::none);
}

TEST_F(Tools, ALightsRimSetsItsRadius) {
    open(R"({"name": "a", "light": {"radius": 120}})").selection().set(named("a"));
    drag(pixel({120, 0}), {pixel({30, 40})});
    EXPECT_EQ(scene().get<Light>(named("a")).radius, 50);
}

TEST_F(Tools, PanningAndZoomingKeepTheGroundUnderThePointer) {
    open("");
    for (const bool in_3d : {false, true}) {
        camera.set_3d(in_3d);
        const Vec2 held = *sight().world().to_plane({90, 220});
        camera.zoom_about({90, 220}, 1.7);
        EXPECT_TRUE(near(pixel(held), {90, 220}));
        camera.pan({90, 220}, {300, 120});
        EXPECT_TRUE(near(pixel(held), {300, 120}));
    }
}

TEST_F(Tools, TheEditorsCameraLeavesTheScenesOwnAlone) {
    open(
        R"({"name": "eye", "transform": {"position": [900, 0]}, "camera": {"zoom": 3}}, {"name": "a", "sprite": {}})",
        R"("post": ["invert"],)");
    Frame own(resources, {.size = {8, 8}});
    own.set_camera({});
    draw_through(scene(), own, {.post = false});
    EXPECT_TRUE(test::same_picture(Renderer().render(own), Image({8, 8}, {255, 255, 255, 255})));
    EXPECT_EQ(camera_of(scene(), named("eye")), (Camera{.position = {900, 0}, .zoom = 3}));
    EXPECT_TRUE(test::fails_with([&] { static_cast<void>(camera_of(scene(), named("a"))); }, {"\"a\""}));
}

TEST_F(Tools, FilesOfEachKindDropInAsOneStepAndBadOnesNotAtAll) {
    open("");
    const auto drop = [&](const std::filesystem::path& file) {
        return place_file(*document, file, {.position = {7, 9}});
    };
    const Entity tree = drop(examples / "art/tree.png");
    EXPECT_EQ(scene().name(tree), "tree");
    EXPECT_EQ(sight().bounds({&tree, 1}), Rect(7 - 16, 9 - 20, 32, 40));
    give_file(*document, examples / "art/crate.png", tree);
    EXPECT_EQ(sight().bounds({&tree, 1}), Rect(7 - 8, 9 - 8, 16, 16));
    EXPECT_NE(scene().get<Animation>(drop(examples / "art/slime.aseprite")).clip, "");
    EXPECT_TRUE(document->draft().has(drop(examples / "art/coin.json"), {"sprite", "frame"}));
    EXPECT_FALSE(scene().get<SceneTileMap>(drop(examples / "maps/island.tmx")).map.layers().empty());
    EXPECT_TRUE(
        scene().get<Text>(drop("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")).font.info().scalable);
    EXPECT_FALSE(scene().children(drop(examples / "parts/knight.json")).empty());
    EXPECT_TRUE(document->draft().problems().empty());

    EXPECT_TRUE(test::fails_with(
        [&] { drop(folder.write("cut.png", read_file(examples / "art/tree.png").substr(0, 60))); },
        {"cut.png"}));
    EXPECT_TRUE(test::fails_with([&] { drop(document->path()); }, {"itself"}));
    for (int step = 0; step < 7; ++step) {
        document->undo();
    }
    EXPECT_EQ(scene().size(), 0U);
    EXPECT_FALSE(document->dirty());
}

TEST_F(Tools, TheBrowserListsWhatASceneCanUseWithPictures) {
    constexpr Pixel red{255, 0, 0, 255};
    for (const char* name : {"b.PNG", "A.png", ".hidden.png", "z/inner.png"}) {
        folder.write(name, Image({20, 10}, red));
    }
    folder.write("notes.txt", "words");
    folder.write("c.tmx", "<map");
    std::string names;
    for (const Listed& entry : list_folder(folder.path())) {
        names += entry.name + ' ';
    }
    EXPECT_EQ(names, "z A.png b.PNG c.tmx ");
    EXPECT_TRUE(list_folder(folder / "nowhere").empty());

    EXPECT_TRUE(test::same_picture(make_thumbnail(folder / "A.png", 64, {}).picture, Image({60, 30}, red)));
    EXPECT_TRUE(test::same_picture(make_thumbnail(folder / "A.png", 10, {}).picture, Image({10, 5}, red)));
    EXPECT_TRUE(make_thumbnail(folder / "c.tmx", 64, {}).broken);
    for (const char* name : {"art/slime.aseprite", "maps/cave.ldtk", "parts/knight.json", "lights.json"}) {
        const Image picture = make_thumbnail(examples / name, 64, {}).picture;
        EXPECT_TRUE(std::ranges::any_of(picture.pixels(), [](Pixel seen) { return seen.a != 0; })) << name;
    }
}

TEST(FrameGrid, CutsASheetAsAnAnimationDoes) {
    const FrameGrid grid{{70, 40}, {16, 12}, 2, 1};
    ASSERT_EQ(grid.count(), (Size{4, 3}));
    const Animation animation{.frame_size = grid.cell, .frames = 12, .margin = 2, .spacing = 1};
    for (int frame = 0; frame < 12; ++frame) {
        const PixelRect cell = animation.cell(frame, grid.texture);
        EXPECT_EQ(grid.texels(grid.cells_between(Rect(cell).center(), Rect(cell).center())), cell);
    }
    EXPECT_EQ(grid.texels(grid.cells_between({900, 20}, {40, -5})), (PixelRect{36, 2, 33, 25}));
    const FrameGrid free{grid.texture};
    EXPECT_EQ(free.texels(free.cells_between({9.5, 3.2}, {4.9, 7.9})), (PixelRect{4, 3, 6, 5}));
}

TEST_F(Tools, TheOutlinersRowsFollowFoldsSearchesAndUndo) {
    open(R"({"name": "a", "children": [{"name": "b", "children": [{"name": "Cab"}]}]}, {"name": "d"})");
    OutlinerRows rows;
    const auto listed = [&](const std::string& search = "") {
        std::string text;
        for (const OutlinerRows::Row& row : rows.update(*document, search)) {
            text += fmt::format("{}{} ", row.depth, scene().name(row.entity));
        }
        return text;
    };
    EXPECT_EQ(listed(), "0a 0d ");
    EXPECT_EQ(listed("c"), "0Cab ");
    rows.reveal(*document, named("Cab"));
    EXPECT_EQ(listed(), "0a 1b 2Cab 0d ");
    document->remove(std::array{named("a")});
    EXPECT_EQ(listed(), "0d ");
    document->undo();
    EXPECT_EQ(listed(), "0a 1b 2Cab 0d ");
}

} // namespace
} // namespace diorama::editor
