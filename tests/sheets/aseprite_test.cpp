#include "aseprite_bytes.hpp"
#include "fixture.hpp"

#include <diorama/content/animation.hpp>

#include <cmath>
#include <map>

namespace diorama::test {
namespace {

using ase::cel;
using ase::layer;
using ase::numbers;

class Aseprite : public ::testing::Test, protected SheetFiles {
protected:
    TextureId open(const std::string& bytes) {
        return load((std::to_string(++count_) + ".ASE").c_str(), bytes);
    }

    Image flat(const ase::Header& header, std::vector<std::string> chunks) {
        return picture(open(ase::file(header, {{std::move(chunks)}})));
    }

private:
    int count_ = 0;
};

TEST_F(Aseprite, BlendsAsEachModesFormulaSays) {
    const auto screen = [](double b, double s) { return b + s - b * s; };
    const auto hard = [&](double b, double s) { return s < 0.5 ? 2 * b * s : screen(b, 2 * s - 1); };
    const std::map<int, std::function<double(double, double)>> formulas{
        {0, [](double, double s) { return s; }},
        {1, [](double b, double s) { return b * s; }},
        {2, screen},
        {3, [&](double b, double s) { return hard(s, b); }},
        {4, [](double b, double s) { return std::min(b, s); }},
        {5, [](double b, double s) { return std::max(b, s); }},
        {6, [](double b, double s) { return b / (1 - s); }},
        {7, [](double b, double s) { return 1 - (1 - b) / s; }},
        {8, hard},
        {9, [](double b, double s) { return b + (2 * s - 1) * (s < 0.5 ? b * (1 - b) : std::sqrt(b) - b); }},
        {10, [](double b, double s) { return std::abs(b - s); }},
        {11, [](double b, double s) { return b + s - 2 * b * s; }},
        {16, [](double b, double s) { return b + s; }},
        {17, [](double b, double s) { return b - s; }},
        {18, [](double b, double s) { return b / s; }}};
    const auto blended = [&](int mode, Pixel under, Pixel over) {
        return flat({}, {layer({"a"}), layer({.name = "b", .mode = mode}), cel({0}, Image({1, 1}, under)),
                         cel({1}, Image({1, 1}, over))})(0, 0);
    };
    for (const auto& [mode, formula] : formulas) {
        const auto level = [&, &rule = formula](int b, int s) {
            return static_cast<std::uint8_t>(
                std::lround(255 * std::clamp(rule(b / 255.0, s / 255.0), 0.0, 1.0)));
        };
        EXPECT_TRUE(same_pixel(blended(mode, {200, 90, 70, 255}, {100, 140, 220, 255}),
                               {level(200, 100), level(90, 140), level(70, 220), 255}, {.levels = 1}))
            << mode;
    }
    // Their luminosities are 130 and 105.9, and their saturations 100 and 10.
    constexpr Pixel pink{200, 100, 100, 255};
    constexpr Pixel moss{100, 110, 100, 255};
    EXPECT_TRUE(same_pixel(blended(12, pink, moss), {71, 171, 71, 255}, {.levels = 1}));
    EXPECT_TRUE(same_pixel(blended(13, pink, moss), {137, 127, 127, 255}, {.levels = 1}));
    EXPECT_TRUE(same_pixel(blended(14, pink, moss), {124, 134, 124, 255}, {.levels = 1}));
    EXPECT_TRUE(same_pixel(blended(15, pink, moss), {176, 76, 76, 255}, {.levels = 1}));
    EXPECT_EQ(blended(1, clear, pink), pink);
}

TEST_F(Aseprite, BlendsSaturationAsTheVersionThatSavedTheFileDid) {
    // Grey under a pure colour. Early versions left its red, 100, and then added 70 for its luminosity.
    const auto blended = [&](std::vector<std::string> chunks) {
        chunks.insert(chunks.end(), {layer({"a"}), layer({.name = "b", .mode = 13}),
                                     cel({0}, Image({1, 1}, {100, 100, 100, 255})), cel({1}, sketch({"b"}))});
        return flat({}, std::move(chunks))(0, 0);
    };
    const std::string large = ase::chunk(0x2019, numbers(4, {1, 0, 0, 0, 0}) + ase::zeros(6));
    const std::string small = ase::chunk(0x0004, numbers(1, {1, 0, 0, 1, 0, 0, 0}));
    EXPECT_TRUE(same_pixel(blended({large, small}), {170, 70, 70, 255}, {.levels = 1}));
    EXPECT_TRUE(same_pixel(blended({large}), {100, 100, 100, 255}, {.levels = 1}));
    EXPECT_TRUE(same_pixel(blended({small}), {100, 100, 100, 255}, {.levels = 1}));
}

TEST_F(Aseprite, ReadsGreyAndIndexedPixelsAndAPaletteThatChanges) {
    EXPECT_EQ(flat({{2, 1}, 16}, {layer({"a"}), cel({}, {2, 1}, numbers(1, {255, 255, 9, 0}))}),
              sketch({"w."}));
    const std::string palette = ase::chunk(0x0004, numbers(1, {1, 0, 0, 2, 255, 0, 0, 0, 255, 0}));
    const std::string change =
        ase::chunk(0x2019, numbers(4, {2, 0, 0, 0, 0}) + numbers(1, {0, 0, 0, 0, 255, 255}));
    const std::string pixels = cel({}, {2, 1}, numbers(1, {0, 1}));
    const TextureId texture =
        open(ase::file({{2, 1}, 8, 1, 1}, {{{palette, layer({"a"}), pixels}},
                                           {{change, ase::cel_chunk({}, 1, ase::zeros(2))}}}));
    EXPECT_EQ(picture(texture), sketch({"r."}));
    EXPECT_EQ(picture(texture, "1"), sketch({"b."}));
    EXPECT_EQ(flat({{2, 1}, 8, 1, 1}, {palette, layer({"background", 9}), pixels}), sketch({"rg"}));
}

TEST_F(Aseprite, OrdersCelsByLayerPlusZIndexAndCutsThemToTheCanvas) {
    EXPECT_EQ(flat({{3, 1}}, {layer({"a"}), layer({"b"}), layer({"c"}),
                              cel({.layer = 0, .x = -1, .z = 1}, sketch({"rrr"})),
                              cel({1}, sketch({"gggg", "gggg"})), cel({2}, sketch({"b"}))}),
              sketch({"brg"}));
}

TEST_F(Aseprite, BlendsAGroupAsOneOnlyWhenTheFileSaysSo) {
    const std::vector chunks{layer({.name = "group", .type = 1, .opacity = 51}),
                             layer({.name = "a", .level = 1}), layer({.name = "b", .level = 1}),
                             cel({1}, sketch({"r"})), cel({2}, sketch({"g"}))};
    EXPECT_EQ(flat({.flags = 1}, chunks), sketch({"g"}));
    EXPECT_EQ(flat({.flags = 3}, chunks)(0, 0), (Pixel{0, 255, 0, 51}));
}

TEST_F(Aseprite, ShowsTheLayersThatAreAskedFor) {
    const auto path = folder.write(
        "a.ase", ase::file({{3, 1}}, {{{layer({"Base"}), layer({"Kit", 0, 1}), layer({"Hat", 1, 0, 1}),
                                        layer({"Cape", 0, 0, 1}), cel({0}, sketch({"r"})),
                                        cel({2, 1}, sketch({"g"})), cel({3, 2}, sketch({"b"}))}}}));
    const auto shown = [&](const SheetOptions& options) {
        return picture(assets.sheet(path, options).texture);
    };
    EXPECT_EQ(shown({}), sketch({"r.."}));
    EXPECT_EQ(shown({.only_layers = {"kit"}}), sketch({".g."}));
    EXPECT_EQ(shown({.only_layers = {"CAPE"}}), sketch({"..b"}));
    EXPECT_EQ(shown({.layers = {{"Kit", true}, {"Base", false}}}), sketch({".g."}));
    EXPECT_TRUE(fails_with([&] { shown({.only_layers = {"Boots"}}); }, {"a.ase", "Boots", "Cape"}));
}

TEST_F(Aseprite, FlipsTilesAndWarnsOfLayersThatItLeavesOut) {
    const std::string tiles = ase::deflated(ase::rgba(sketch({"mm", "mm", "rg", "bw"})));
    const std::string tileset =
        ase::chunk(0x2023, numbers(4, {0, 6, 2}) + numbers(2, {2, 2}) + ase::zeros(18) +
                               numbers(4, {std::ssize(tiles)}) + tiles);
    const std::string map =
        ase::cel_chunk({}, 3,
                       numbers(2, {5, 1, 32}) + numbers(4, {0xff, 0x100, 0x200, 0x400}) + ase::zeros(10) +
                           ase::deflated(numbers(4, {1, 0x101, 0x201, 0x501, 0})));
    EXPECT_EQ(
        flat({{10, 2}}, {tileset, layer({"map", 1, 2}), layer({"Photo", 65}), map, cel({1}, sketch({"k"}))}),
        sketch({"rggrbwbr..", "bwwbrgwg.."}));
    EXPECT_NE(warnings.find("\"Photo\" is a reference layer"), std::string::npos) << warnings;
}

DIORAMA_PICTURE_SUITE(AsepriteClips);

TEST_P(AsepriteClips, KeepTheFilesTimingAtEveryRate) {
    const Folder folder;
    const auto path = folder.write(
        "a.ase",
        ase::file({}, {{{layer({"a"}), ase::tag("on", 0, 2, 0), ase::tag("back", 0, 2, 1),
                         ase::tag("swing", 0, 2, 2), ase::tag("twice", 0, 2, 3, 2), cel({}, sketch({"r"}))},
                        50},
                       {{cel({}, sketch({"g"}))}, 200},
                       {{cel({}, sketch({"b"}))}, 100}}));
    const TextureId texture = Assets(resources).texture(path);
    // The frame in each 50 ms of a cycle.
    const std::map<std::string, std::string> cycles{{"on", "rggggbb"},
                                                    {"back", "bbggggr"},
                                                    {"swing", "rggggbbgggg"},
                                                    {"twice", "bbggggrgggg" + std::string(40, 'b')}};
    for (const auto& [clip, cycle] : cycles) {
        for (const int rate : {30, 144}) {
            // Each step is a pixel.
            Frame frame(resources, {.size = {2 * rate, 1}});
            std::string expected;
            Sprite sprite{.texture = texture, .pivot = {0, 0}};
            Animation animation{.clip = clip};
            for (int step = 1; step <= 2 * rate; ++step) {
                animation.step(1.0 / rate, sprite, resources);
                sprite.position = {step - 1, 0};
                frame.draw(sprite);
                expected += cycle[step * 20 / rate % cycle.size()];
            }
            EXPECT_TRUE(same_picture(render(frame), sketch({expected.c_str()}), within())) << clip << rate;
        }
    }
}

TEST_F(Aseprite, MakesRegionsOfSlicesAndGivesTheFramesAMovingPivot) {
    const std::string slice = ase::chunk(0x2022, numbers(4, {2, 3, 0}) + ase::text("box") +
                                                     numbers(4, {0, 1, 0, 4, 2, 1, 0, 2, 1, 1, 2}) +
                                                     numbers(4, {1, 0, 0, 4, 2, 1, 0, 2, 1, 1, 1}));
    const TextureId texture =
        open(ase::file({{4, 2}}, {{{layer({"a"}), cel({}, sketch({"rgbw", "wbgr"})), slice}}, {}}));
    EXPECT_EQ(picture(texture, "box"), sketch({"gbw.", "bgr."}));
    EXPECT_EQ(sheet_sprite(store, texture, "box").pivot, Vec2(0.25, 1));
    EXPECT_EQ(sheet_sprite(store, texture, "box").slice, (Slice{1, 0, 1, 1}));
    Sprite sprite = sheet_sprite(store, texture, "0");
    EXPECT_EQ(sprite.pivot, Vec2(0.5, 1));
    Animation animation{.clip = "all"};
    animation.step(0.1, sprite, store);
    EXPECT_EQ(sprite.pivot, Vec2(0.25, 0.5));
    sprite.pivot = {0, 0};
    animation.step(0.1, sprite, store);
    EXPECT_EQ(sprite.pivot, Vec2(0, 0));
}

TEST_F(Aseprite, IsATilesetsImage) {
    folder.write("tiles.aseprite", ase::file({{2, 1}}, {{{layer({"a"}), cel({}, sketch({"rg"}))}}, {}}));
    const TileMap map = assets.tile_map(folder.write("map.tmx", R"(
        <map orientation="orthogonal" width="3" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="tiles.aseprite"/></tileset>
        <layer width="3" height="1"><data encoding="csv">2,1,2</data></layer></map>)"));
    Frame frame(store, {.size = {3, 1}});
    map.draw(frame, Transform{});
    EXPECT_EQ(reference.render(frame), sketch({"grg"}));
}

TEST_F(Aseprite, RefusesEveryTruncationAndEachLimit) {
    const std::string whole =
        ase::file({{2, 1}}, {{{layer({"a"}), ase::tag("t", 0, 1, 0)}}, {{cel({}, sketch({"rg"}))}}});
    for (std::size_t length = 0; length < whole.size(); ++length) {
        ASSERT_TRUE(fails_with([&] { open(whole.substr(0, length)); }, {".ASE", "cut short"})) << length;
    }
    EXPECT_TRUE(fails_with([&] { flat({{16385, 1}}, {}); }, {"16384"}));
    EXPECT_TRUE(fails_with([&] { flat({{16384, 16384}}, {}); }, {"512 MiB"}));
    EXPECT_TRUE(fails_with([&] { flat({}, {layer({"a"}), cel({}, {65535, 65535}, "x")}); }, {"512 MiB"}));
    EXPECT_TRUE(fails_with([&] { flat({}, {layer({"a"}), cel({}, {2, 2}, "x")}); }, {"needs 16"}));
    EXPECT_TRUE(fails_with([&] { flat({}, {layer({.name = "a", .level = 256})}); }, {"256 deep"}));
    EXPECT_TRUE(
        fails_with([&] { flat({}, {layer({"a"}), ase::cel_chunk({}, 1, ase::zeros(2))}); }, {"linked"}));
    EXPECT_EQ(store.texture_bytes(), Resources().texture_bytes());
}

} // namespace
} // namespace diorama::test
