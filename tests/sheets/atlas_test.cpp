#include "fixture.hpp"

#include <diorama/content/animation.hpp>
#include <diorama/image/codec.hpp>
#include <diorama/io/file_kind.hpp>
#include <diorama/io/pack.hpp>

#include <map>

namespace diorama::test {
namespace {

/// 3 x 2 texels at (1, 2) of 6 x 5.
Image kept() {
    return sketch({"rgb", "wmk"});
}

Image upright() {
    return pasted(Image({6, 5}), kept(), 1, 2);
}

/// It lies clockwise at (1, 1) and counterclockwise at (3, 1), among texels that must never show.
Image page() {
    return pasted(pasted(confetti({8, 6}), turned_clockwise(kept()), 1, 1), turned_clockwise(kept(), 3), 3,
                  1);
}

const std::map<const char*, std::string_view>& forms() {
    static const std::map<const char*, std::string_view> all{
        {"hash.json", R"({"frames": {"a": {"frame": {"x": 1, "y": 1, "w": 3, "h": 2}, "rotated": true,
            "spriteSourceSize": {"x": 1, "y": 2}, "sourceSize": {"w": 6, "h": 5}}}, "meta": {"image": "p.png"}})"},
        {"array.JSON",
         "\xef\xbb\xbf"
         R"({"frames": [{"filename": "a", "frame": {"x": 1.0, "y": 1, "w": 3, "h": 2}, "rotated": true,
            "spriteSourceSize": {"x": 1, "y": 2}, "sourceSize": {"w": 6, "h": 5}}],
            "meta": {"image": ".\\p.png"}})"},
        {"multi.json", R"({"textures": [{"image": "p.png", "frames": [{"filename": "a", "rotated": true,
            "frame": {"x": 1, "y": 1, "w": 3, "h": 2}, "spriteSourceSize": {"x": 1, "y": 2},
            "sourceSize": {"w": 6, "h": 5}}]}]})"},
        {"old.atlas", "\np.png\nformat: RGBA8888\na\n  rotate: true\n  xy: 3, 1\n  size: 3, 2\n  orig: 6, 5\n"
                      "  offset: 1, 1\n  index: -1\n"},
        {"new.txt",
         "\xef\xbb\xbfp.png\r\nsize:8,6\r\na\r\nbounds:3.0,1,3,2\r\noffsets:1,1,6,5\r\nrotate:TRUE"},
        {"spine.atlas", "p.png\ra\rbounds:1,1,3,2\roffsets:1,1,6,5\rrotate:270\r"},
        {"starling.xml",
         R"(<TextureAtlas imagePath="p.png"><SubTexture name="a" x="1" y="1" width="2" height="3"
            rotated="true" frameX="-1" frameY="-2" frameWidth="6" frameHeight="5"/></TextureAtlas>)"}};
    return all;
}

DIORAMA_PICTURE_SUITE(AtlasRegions);

TEST_P(AtlasRegions, TrimmedAndTurnedDrawAsTheWholePictureFlippedSlicedOrTiled) {
    const Folder folder;
    folder.write("p.png", page());
    Assets assets(resources, [](Severity, std::string_view line) { ADD_FAILURE() << line; });
    const auto drawn = [&](TextureId texture) {
        Frame frame(resources, {.size = {72, 20}});
        const Sprite base{.texture = texture, .size = Vec2(18, 15), .pivot = {0, 0}};
        std::vector<Sprite> sprites(4, base);
        sprites[0].flip_x = sprites[1].flip_y = true;
        sprites[2].slice = Slice{2, 3, 3, 1};
        sprites[3].tile_size = {6, 5};
        for (int x = 0; Sprite & sprite : sprites) {
            sprite.position = {18 * x++, 2};
            frame.draw(sprite);
        }
        return render(frame);
    };
    const Image expected = drawn(resources.add_texture(upright(), Filter::nearest));
    for (const auto& [name, text] : forms()) {
        EXPECT_EQ(file_kind(folder.write(name, text)), FileKind::atlas) << name;
        const TextureId atlas = assets.texture(folder / name, Filter::nearest);
        EXPECT_TRUE(same_picture(drawn(resources.region(atlas, "a")), expected, within())) << name;
    }
}

class Atlases : public ::testing::Test, protected SheetFiles {
protected:
    void SetUp() override {
        folder.write("p.png", page());
        folder.write("q.png", sketch({"rgbw", "kkmm"}));
    }

    [[nodiscard]] std::string frames_of(TextureId texture, std::string_view clip) const {
        std::string names;
        for (const ClipFrame& frame : sheet_of(store, texture)->clip(clip).frames) {
            names += sheet_of(store, texture)->find_frame(frame.texture)->name + ' ';
        }
        return names;
    }
};

TEST_F(Atlases, OfLibGdxHavePagesIndicesSplitsAndHalfTurns) {
    folder.write("pma.png", Image({1, 1}, {51, 0, 0, 51}));
    const TextureId atlas =
        load("a.atlas", "p.png\nrun\nbounds:0,0,8,6\nindex:10\nsplit:1,2,3,0\n\n"
                        "q.png\nrun\nbounds:0,0,2,1\nindex:2\nover\nbounds:1,0,2,2\nrotate:180\n\n"
                        "pma.png\npma:true\nfaint\nbounds:0,0,1,1\n");
    EXPECT_EQ(frames_of(atlas, "run"), "run_2 run_10 ");
    EXPECT_EQ(picture(atlas, "run_2"), sketch({"rg"}));
    EXPECT_EQ(picture(atlas, "over"), sketch({"mk", "bg"}));
    EXPECT_EQ(picture(atlas, "faint")(0, 0), (Pixel{255, 0, 0, 51}));
    EXPECT_EQ(sheet_sprite(store, atlas, "run_10").slice, (Slice{1, 3, 2, 0}));
}

TEST_F(Atlases, MakeOneClipOfNamesThatAreOnlyNumbers) {
    const TextureId atlas = load("a.atlas", "q.png\n0010.png\nbounds:0,0,1,1\n0009.png\nbounds:1,0,1,1\n");
    EXPECT_EQ(frames_of(atlas, "all"), "0009.png 0010.png ");
}

TEST_F(Atlases, OfStarlingHandAPivotOnAndMayHaveEmptyFrames) {
    const TextureId atlas = load("a.xml", R"(<TextureAtlas imagePath="q.png">
        <SubTexture name="fx0" x="0" y="0" width="4" height="2" pivotX="1" pivotY="2"/>
        <SubTexture name="fx1" x="0" y="0" width="0" height="0" frameWidth="2" frameHeight="2"/></TextureAtlas>)");
    EXPECT_EQ(sheet_sprite(store, atlas, "fx0").pivot, Vec2(0.25, 1));
    EXPECT_EQ(sheet_sprite(store, atlas, "fx1").pivot, Vec2(0.5, 1));
    EXPECT_EQ(picture(atlas, "fx1"), sketch({"..", ".."}));
    const TextureId flat = store.add_texture(Image({4, 2}));
    EXPECT_EQ(assets.sheet(folder / "a.xml", {.maps = {.normal = flat}}).pages.size(), 1);
}

TEST_F(Atlases, FindAnImageThatWasMovedOrRenamedWithThemAndSaySo) {
    const Image image = load_image(folder / "q.png");
    EXPECT_EQ(picture(load("a.xml", R"(<TextureAtlas imagePath="C:\Art\q.png"/>)")), image);
    EXPECT_NE(warnings.find("so \"q.png\" is used"), std::string::npos) << warnings;
    EXPECT_EQ(picture(load("q.xml", R"(<TextureAtlas imagePath="sprites.png"/>)")), image);
    EXPECT_EQ(picture(load("q.json", R"({"frames": [], "meta": {"image": "sprites.png"}})")), image);
    EXPECT_EQ(picture(load("q.atlas", "sprites.png\na\nbounds:0,0,1,1\n\n\n")), image);
    // It could be any of several pages.
    EXPECT_TRUE(
        fails_with([&] { load("q.txt", "sprites.png\na\nbounds:0,0,1,1\n\np.png\n"); }, {"sprites.png"}));
}

TEST_F(Atlases, LeaveOutInnerPaddingAndTheTrimOfWhatIsNotTrimmed) {
    const TextureId atlas = load("p.json", R"({"frames": {
        "padded": {"frame": {"x": 1, "y": 0, "w": 7, "h": 6}, "trimmed": true,
            "spriteSourceSize": {"x": 1, "y": 0, "w": 3, "h": 2}, "sourceSize": {"w": 4, "h": 2}},
        "cropped": {"frame": {"x": 1, "y": 0, "w": 3, "h": 2}, "trimmed": false,
            "spriteSourceSize": {"x": 1, "y": 0, "w": 3, "h": 2}, "sourceSize": {"w": 4, "h": 2}}}})");
    const auto expected = [&](const Image& image) { return picture(store.add_texture(image)); };
    EXPECT_EQ(picture(atlas, "padded"), expected(pasted(Image({4, 2}), page().crop({3, 2, 3, 2}), 1, 0)));
    EXPECT_EQ(picture(atlas, "cropped"), expected(page().crop({1, 0, 3, 2})));
    EXPECT_EQ(warnings, "");
}

TEST_F(Atlases, OfAsepriteOpenByTheirImagesName) {
    folder.write("q.json", R"({"frames": [
        {"filename": "q 0", "frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "duration": 50},
        {"filename": "q 1", "frame": {"x": 2, "y": 0, "w": 2, "h": 2}, "duration": 200}],
        "meta": {"frameTags": [{"name": "go", "from": 0, "to": 1, "direction": "PingPong", "repeat": "3"}],
        "slices": [{"name": "top", "keys": [{"frame": 1, "bounds": {"x": 0, "y": 0, "w": 2, "h": 1}}]}]}})");
    const SheetFile file = assets.sheet(folder / "q.png");
    EXPECT_EQ(file.frames, 2);
    const Clip go{"go",
                  {{store.region(file.texture, "q 0"), 0.05}, {store.region(file.texture, "q 1"), 0.2}},
                  ClipDirection::ping_pong,
                  3};
    EXPECT_EQ(sheet_of(store, file.texture)->clips, std::vector{go});
    EXPECT_EQ(picture(file.texture, "top"), sketch({"bw"}));
    EXPECT_TRUE(fails_with([&] { assets.sheet(folder / "p.png"); }, {"p.json"}));
}

TEST_F(Atlases, OfAsepriteFindATagsFramesWhenTheSheetIsNotTheWholeTimeline) {
    int files = 0;
    // Each clip, with the places of its frames in the sheet.
    const auto clips = [&](const std::vector<std::string>& names) {
        std::string frames;
        for (const std::string& name : names) {
            frames += std::string(frames.empty() ? "" : ",") + '"' + name +
                      R"(.ase": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}})";
        }
        const TextureId texture = load(std::to_string(++files).c_str(), R"({"frames": {)" + frames + R"(},
            "meta": {"image": "q.png", "frameTags": [{"name": "idle", "from": 0, "to": 1},
            {"name": "walk", "from": 2, "to": 3}, {"name": "hit 2", "from": 3, "to": 3}]}})");
        std::string found;
        for (const Clip& clip : sheet_of(store, texture)->clips) {
            found += clip.name + ':';
            for (const auto& frame : clip.frames) {
                const auto is_it = [&](const std::string& name) {
                    return store.region(texture, name + ".ase") == frame.texture;
                };
                found += std::to_string(std::ranges::find_if(names, is_it) - names.begin());
            }
            found += ' ';
        }
        return found;
    };
    EXPECT_EQ(clips({"h 0", "h 1", "h 2", "h 3"}), "idle:01 walk:23 hit 2:3 ");
    EXPECT_EQ(clips({"h #idle 0", "h #idle 1", "h #walk 2", "h #hit 2 3"}), "idle:01 walk:23 hit 2:3 ");
    EXPECT_EQ(clips({"h #walk 0", "h #walk 1"}), "walk:01 ");
    EXPECT_EQ(clips({"h #idle 0", "h #walk 0", "h #walk 1", "h #hit 2"}), "idle:0 walk:12 hit 2:3 ");
    EXPECT_EQ(clips({"h (a) #walk 0", "h (a) #walk 1", "h (b) #walk 0", "h (b) #walk 1"}), "walk:01 ");
    EXPECT_EQ(warnings, "");
    clips({"h 0", "h 2", "h 3", "h 4"});
    EXPECT_NE(warnings.find("whole timeline"), std::string::npos) << warnings;
}

TEST_F(Atlases, OfAsepriteShowEachCellOfASplitGrid) {
    const TextureId atlas = load("grid.json", R"({"meta": {"image": "p.png"}, "frames": [
        {"filename": "cell", "frame": {"x": 2, "y": 0, "w": 2, "h": 2}, "trimmed": true, "duration": 100,
         "spriteSourceSize": {"x": 2, "y": 0, "w": 2, "h": 2}, "sourceSize": {"w": 2, "h": 2}}]})");
    EXPECT_EQ(picture(atlas, "cell"), picture(store.add_texture(page().crop({2, 0, 2, 2}))));
    EXPECT_EQ(warnings, "");
}

TEST_F(Atlases, GiveASceneTheirPivotsAndSlicesUnlessItHasItsOwnAndSaveSo) {
    folder.write(
        "b.json",
        R"({"frames": {"f2": {"frame": {"x": 0, "y": 0, "w": 4, "h": 2}, "anchor": {"x": 1, "y": 1}}},
        "meta": {"image": "q.png", "related_multi_packs": ["a.json"]}})");
    folder.write(
        "a.json",
        R"({"frames": {"f1": {"frame": {"x": 0, "y": 0, "w": 8, "h": 6}, "pivot": {"x": 0, "y": 0.25},
        "scale9Borders": {"x": 1, "y": 2, "w": 4, "h": 3}}}, "meta": {"image": "p.png", "related_multi_packs": ["b.json"]}})");
    std::string text = R"({"diorama": 1, "view": {"y_up": true}, "entities": [
        {"name": "given", "sprite": {"texture": "a.json", "frame": "f1"}},
        {"name": "own", "sprite": {"texture": "a.json", "frame": "f1", "pivot": 0.5, "slice": null}},
        {"name": "far", "sprite": {"texture": "a.json", "frame": "f2", "space": "view"}},
        {"name": "follows", "sprite": {"texture": "a.json"}, "animation": {"clip": "f"}},
        {"name": "stays", "sprite": {"texture": "a.json", "pivot": [0, 0.75]}, "animation": {"clip": "f"}}]})";
    for (int round = 0; round < 2; ++round) {
        SCOPED_TRACE(text);
        Scene scene = parse_scene(text, folder / "scene.json", assets);
        const auto sprite = [&](const char* name) { return scene.get<Sprite>(scene.find(name)); };
        scene.step(0.01);
        EXPECT_EQ(sprite("follows").pivot, Vec2(0, 0.75));
        EXPECT_EQ(sprite("follows").slice, (Slice{1, 2, 3, 1}));
        scene.step(0.1);
        EXPECT_EQ(sprite("given").pivot, Vec2(0, 0.75));
        EXPECT_EQ(sprite("given").slice, (Slice{1, 2, 3, 1}));
        EXPECT_EQ(sprite("own").pivot, Vec2(0.5, 0.5));
        EXPECT_FALSE(sprite("own").slice);
        EXPECT_EQ(sprite("far").pivot, Vec2(1, 1));
        EXPECT_EQ(sprite("follows").pivot, Vec2(1, 0));
        EXPECT_FALSE(sprite("follows").slice);
        EXPECT_EQ(sprite("stays").pivot, Vec2(0, 0.75));
        text = scene_text(scene, folder / "scene.json", assets);
    }
}

TEST_F(Atlases, SayWhereTheyAreWrongAndLeaveNothingBehind) {
    EXPECT_TRUE(fails_with([&] { load("a.atlas", "q.png\na\nbounds:3,0,2,2\n"); },
                           {"a.atlas", "line 2", "[3, 0, 2, 2]", "[0, 0, 4, 2]"}));
    EXPECT_TRUE(fails_with([&] { load("a.atlas", "q.png\na\nbounds:0,0,"); }, {"line 3", "4 whole numbers"}));
    EXPECT_TRUE(
        fails_with([&] { load("a.atlas", "q.png\na\nbounds:0,0,1,1\noffsets:0,0,99999,1"); }, {"16384"}));
    EXPECT_TRUE(fails_with([&] { load("a.atlas", "gone.png\n"); }, {"a.atlas", "gone.png"}));
    EXPECT_TRUE(fails_with([&] { load("a.atlas", ""); }, {"a.atlas", "no image"}));
    EXPECT_TRUE(
        fails_with([&] { load("q.json", R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 1}}}})"); },
                   {"q.json", "frames.a.frame.h", "missing"}));
    for (const char* name : {"hash.json", "starling.xml"}) {
        const std::string_view whole = std::ranges::find_if(forms(), [&](const auto& form) {
                                           return form.first == std::string(name);
                                       })->second;
        for (std::size_t length = 0; length < whole.size(); ++length) {
            ASSERT_TRUE(fails_with([&] { load(name, whole.substr(0, length)); }, {name})) << length;
        }
    }
    EXPECT_EQ(store.texture_bytes(), Resources().texture_bytes());
    load("b.atlas", "q.png\nsize:8,4\na\nbounds:0,0,1,1\na\nbounds:1,0,1,1\n");
    EXPECT_NE(warnings.find("not 8 x 4"), std::string::npos) << warnings;
    EXPECT_NE(warnings.find("two regions are named \"a\""), std::string::npos) << warnings;
}

std::vector<PackInput> assortment() {
    std::vector<PackInput> inputs{{"clear \"é\".png", Image({5, 3})}, {"a", upright()}, {"b", kept()}};
    for (int seed = 0; seed < 60; ++seed) {
        const Size size{1 + seed * 7 % 23, 1 + seed * 11 % 19};
        inputs.push_back({"n" + std::to_string(seed), pasted(Image({size.width + 4, size.height + 3}),
                                                             lace(size, seed), seed % 5, seed % 4)});
    }
    return inputs;
}

TEST_F(Atlases, ThatWerePackedGiveTheOriginalsBack) {
    for (const PackOptions options :
         {PackOptions(), {.max_size = 40, .padding = 0}, {.max_size = 64, .trim = false}}) {
        const std::vector<PackedPage> pages = pack_atlas(assortment(), options);
        EXPECT_EQ(pages.size() > 1, options.max_size < 100);
        const auto path = folder / (std::to_string(options.max_size) + ".json");
        save_atlas(pages, path);
        const TextureId atlas = assets.texture(path);
        for (const PackInput& input : assortment()) {
            EXPECT_TRUE(same_picture(picture(atlas, input.name), input.image)) << input.name;
        }
    }
    EXPECT_EQ(warnings, "");
}

TEST(Packing, TrimsMergesPadsAndDoesNotDependOnOrder) {
    const PackedPage first = pack_atlas(assortment()).at(0);
    EXPECT_EQ(first.regions[0].region.stored.size(), (Size{3, 2}));
    EXPECT_EQ(first.regions[0].region.stored, first.regions[1].region.stored);
    std::int64_t needed = 0;
    for (const PackedRegion& one : first.regions) {
        const PixelRect at = one.region.stored;
        needed += (at.width + 2) * (at.height + 2);
        for (const PackedRegion& other : first.regions) {
            EXPECT_TRUE(
                other.region.stored == at ||
                intersection(other.region.stored, {at.x - 2, at.y - 2, at.width + 4, at.height + 4}).empty());
        }
    }
    EXPECT_LT(first.image.size().area(), needed * 5 / 4);
    std::vector<PackInput> inputs = assortment();
    std::ranges::reverse(inputs);
    EXPECT_EQ(pack_atlas(inputs).at(0).image, first.image);
    EXPECT_TRUE(fails_with([] { pack_atlas({{"wide", kept()}}, {.max_size = 2}); }, {"wide", "3 x 2"}));
    EXPECT_TRUE(fails_with([] { pack_atlas({{"a", kept()}, {"a", upright()}}); }, {"two", "\"a\""}));
}

} // namespace
} // namespace diorama::test
