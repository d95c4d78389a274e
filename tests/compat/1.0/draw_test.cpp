#include "fixture.hpp"

#include <array>

namespace kept {

static_assert(counts_from(0, {Blend::alpha, Blend::additive, Blend::multiply, Blend::opaque}));
static_assert(counts_from(0, {Filter::automatic, Filter::nearest, Filter::linear, Filter::mipmap}));
static_assert(counts_from(0, {Wrap::clamp, Wrap::repeat, Wrap::mirror}));
static_assert(counts_from(0, {Turn::none, Turn::clockwise, Turn::counterclockwise}));
static_assert(counts_from(0, {FrameOrigin::top_left, FrameOrigin::bottom_left}));
static_assert(counts_from(0, {SliceFill::stretch, SliceFill::tile}));
static_assert(counts_from(0, {Facing::plane, Facing::camera}));
static_assert(counts_from(0, {Space::world, Space::view, Space::screen}));
static_assert(counts_from(0, {Sort::z, Sort::y, Sort::top_down, Sort::isometric, Sort::depth}));
static_assert(counts_from(0, {SortKey::Kind::none, SortKey::Kind::number, SortKey::Kind::y}));
static_assert(counts_from(0, {Masked::none, Masked::inside, Masked::outside}));
static_assert(counts_from(0, {MaskCombine::replace, MaskCombine::unite, MaskCombine::intersect}));
static_assert(counts_from(0, {ShapeType::rect, ShapeType::rounded_rect, ShapeType::circle, ShapeType::capsule,
                              ShapeType::polygon, ShapeType::line}));
static_assert(layer::background == 0 && layer::terrain == 100 && layer::decals == 200);
static_assert(layer::entities == 300 && layer::effects == 400 && layer::overlay == 500 &&
              layer::debug == 1000);

constexpr Color pure_red{1, 0, 0};
constexpr Color pure_green{0, 1, 0};
constexpr Rect all{0, 0, 16, 16};

TEST(Sprites, HaveTheseDefaults) {
    const Style style{.color = colors::white,
                      .layer = 300,
                      .order = 0,
                      .material = Blend::alpha,
                      .custom = {0, 0, 0, 0},
                      .space = std::nullopt,
                      .parallax = {1, 1},
                      .lit = std::nullopt,
                      .masked = Masked::none,
                      .sort_offset = {0, 0},
                      .sort_key = {},
                      .clip_rect = std::nullopt};
    const Sprite sprite{.texture = {},
                        .frame = std::nullopt,
                        .frame_origin = FrameOrigin::top_left,
                        .position = {0, 0, 0},
                        .rotation = degrees(0),
                        .scale = {1, 1},
                        .size = std::nullopt,
                        .pivot = {0.5, 0.5},
                        .flip_x = false,
                        .flip_y = false,
                        .uv_offset = {0, 0},
                        .uv_scale = {1, 1},
                        .tile_size = {0, 0},
                        .tile_spacing = {0, 0},
                        .slice = std::nullopt,
                        .slice_fill = SliceFill::stretch,
                        .facing = Facing::plane,
                        .color = colors::white,
                        .layer = 300,
                        .order = 0,
                        .material = Blend::alpha,
                        .custom = {0, 0, 0, 0},
                        .space = std::nullopt,
                        .parallax = {1, 1},
                        .lit = std::nullopt,
                        .masked = Masked::none,
                        .sort_offset = {0, 0},
                        .sort_key = {},
                        .clip_rect = std::nullopt};
    CHECK(Style{} == style && Sprite{} == sprite && sprite.style() == style);
    CHECK(Slice{} == Slice{.left = 0, .top = 0, .right = 0, .bottom = 0});
    CHECK(MaterialId().index == 0 && MaterialId().generation == 0);
    CHECK(SortKey().kind == SortKey::Kind::none && SortKey::y().kind == SortKey::Kind::y);
    CHECK(SortKey(2.5).kind == SortKey::Kind::number && SortKey(2).number == 2);

    const Instance instance;
    CHECK(instance.kind == 0 && instance.position == Vec3() && instance.rotation == Angle());
    CHECK(instance.scale == Vec2(1, 1) && instance.color == colors::white);
}

TEST(Sprites, ShowTheirFrameWhereTheyAre) {
    Canvas c;
    c.frame.draw({.texture = c.art, .position = {8, 8}});
    CHECK(c.shows_art());
    c.frame.draw({.texture = c.art, .pivot = {0, 0}, .flip_x = true, .flip_y = true});
    CHECK(c.shows(white, blue, green, red));
    c.frame.draw({.texture = c.art, .rotation = degrees(90)}, Transform{.position = {8, 8}});
    CHECK(c.shows(blue, red, white, green));
    c.frame.draw(
        {.texture = c.art, .frame = {0, 0, 8, 8}, .frame_origin = FrameOrigin::bottom_left, .scale = {2, 1}},
        {8, 4});
    CHECK(c.shows(blue, blue, clear, clear));
    c.frame.draw({.texture = c.art, .size = {32, 32}, .pivot = {0, 0}, .tile_size = {16, 16}});
    CHECK(c.shows_art());
    c.frame.draw({.texture = c.art, .pivot = {0, 0}, .uv_offset = {0.5, 0}, .uv_scale = {0.5, 1}});
    CHECK(c.shows(green, green, white, white));
    c.frame.draw({.texture = c.art, .size = {64, 64}, .pivot = {0, 0}, .slice = {12, 12, 1, 1}});
    CHECK(c.shows_art());
    c.frame.draw({.color = pure_red, .clip_rect = {0, 0, 8, 16}});
    CHECK(c.shows(red, clear, red, clear));
}

TEST(Sprites, DrawAlikeInBulkAndRetained) {
    Canvas c;
    const std::array sprites{Sprite{.position = {4, 4}, .size = {8, 8}, .color = pure_red},
                             Sprite{.position = {12, 12}, .size = {8, 8}}};
    const std::array kinds{Sprite{.size = {8, 8}, .color = pure_red}, Sprite{.size = {1, 1}}};
    const std::vector<Instance> instances{
        {.position = {4, 4}},
        {.kind = 1, .position = {12, 4}, .rotation = degrees(90), .scale = {8, 8}, .color = pure_green}};
    c.frame.draw(sprites);
    CHECK(c.shows(red, clear, clear, white));
    c.frame.draw(kinds, instances);
    CHECK(c.shows(red, green, clear, clear));

    const SpriteChunk chunk(c.resources, sprites);
    c.frame.draw(chunk);
    CHECK(c.shows(red, clear, clear, white) && chunk.bytes() > 0);
    c.frame.draw(SpriteChunk(c.resources, kinds, instances), {0, 8});
    CHECK(c.shows(clear, clear, red, green));
}

TEST(Blends, FollowTheirFormulas) {
    Canvas c;
    const auto over_brown = [&](Color color, MaterialId material) {
        c.frame.draw({.color = Color::rgb(0x804000)});
        c.frame.draw({.color = color, .material = material});
        return c.take()(0, 0);
    };
    CHECK(over_brown(Color::rgba(0x0000ff80), Blend::alpha) == Pixel{64, 32, 128, 255});
    CHECK(over_brown(Color::rgb(0xff4080), Blend::additive) == Pixel{255, 128, 128, 255});
    CHECK(over_brown(pure_red, Blend::multiply) == Pixel{128, 0, 0, 255});
    CHECK(over_brown(pure_red.with_alpha(0.6), Blend::opaque) == red);
}

TEST(Textures, BelongToTheirResources) {
    CHECK(Sampler{} == Sampler(Filter::automatic, Filter::automatic, Wrap::clamp, Wrap::clamp));
    const Sampler sampler{Filter::mipmap, Filter::nearest, Wrap::repeat, Wrap::mirror};
    CHECK(sampler.min_filter == Filter::mipmap && sampler.mag_filter == Filter::nearest);
    CHECK(sampler.wrap_x == Wrap::repeat && sampler.wrap_y == Wrap::mirror);
    CHECK(frame_from_uv({16, 8}, {0.5, 0, 0.25, 1}) == PixelRect{8, 0, 4, 8});

    Canvas c;
    const std::size_t before = c.resources.texture_bytes();
    const TextureId texture = c.resources.add_texture(Image({16, 16}, red));
    CHECK(c.resources.contains(texture) && c.resources.texture_bytes() > before);
    CHECK(c.resources.sampler(texture) == Sampler() && c.resources.maps(texture) == TextureMaps{});
    c.resources.update_texture(texture, Image({8, 8}, green));
    c.resources.update_texture(texture, Image({8, 8}, blue), 8, 8);
    c.frame.draw({.texture = texture, .pivot = {0, 0}});
    CHECK(c.shows(green, red, red, blue));

    c.resources.set_sampler(texture, {Filter::linear, Wrap::repeat});
    CHECK(c.resources.sampler(texture) ==
          Sampler(Filter::linear, Filter::linear, Wrap::repeat, Wrap::repeat));
    c.resources.set_maps(texture, {.normal = {}, .emission = c.art});
    CHECK(c.resources.maps(texture).emission == c.art && !c.resources.maps(texture).normal);
    c.resources.set_maps(texture, {});
    c.resources.replace_texture(texture, Image({2, 3}));
    CHECK(c.resources.size(texture) == Size{2, 3});
    c.resources.destroy(texture);
    CHECK(!c.resources.contains(texture));
    REFUSED(c.frame.draw({.texture = texture}));
}

TEST(Regions, DrawAsTheUprightUntrimmedPicture) {
    const Region usual;
    CHECK(usual.stored.empty() && usual.turn == Turn::none && usual.size.empty());
    CHECK(usual.trim_left == 0 && usual.trim_top == 0);
    Canvas c;
    const TextureId atlas = c.resources.add_texture(load_image(files / "art.png"), Filter::nearest);
    const TextureId region = c.resources.add_region(
        atlas, "top",
        {.stored = {0, 0, 16, 8}, .turn = Turn::clockwise, .size = {16, 16}, .trim_left = 8, .trim_top = 0});
    c.frame.draw({.texture = region, .pivot = {0, 0}});
    CHECK(c.shows(clear, green, clear, red));
    CHECK(c.resources.region(atlas, "top") == region && c.resources.find_region(atlas, "top") == region);
    CHECK(!c.resources.find_region(atlas, "none") && c.resources.region_names(atlas).at(0) == "top");
    REFUSED(c.resources.region(atlas, "none"));
}

TEST(Layers, HaveNamesAndSettings) {
    CHECK(Layer{} == Layer{.visible = true,
                           .space = Space::world,
                           .lit = std::nullopt,
                           .parallax = {1, 1},
                           .parallax_origin = {0, 0},
                           .sort = Sort::z});
    Layers layers;
    CHECK(layers.index("Entities") == layer::entities && !layers.find("sky") && layers.name(7).empty());
    layers.define("sky", -5).parallax = {0.5, 1};
    layers["sky"].sort = Sort::y;
    layers[-5].visible = false;
    const Layers& fixed = layers;
    const Layer sky{.visible = false, .parallax = {0.5, 1}, .sort = Sort::y};
    CHECK(fixed["sky"] == sky && fixed[-5] == sky && fixed.name(-5) == "sky" && fixed != Layers());
    CHECK(fixed.entries().front() == Layers::Entry{.index = -5, .settings = sky});
    CHECK(fixed.names().back() == Layers::Name{.name = "sky", .index = -5});
    CHECK(Layers::Entry{}.index == 0 && Layers::Name{}.index == 0);
    REFUSED(layers.index("none"));
}

TEST(Order, GoesByLayerThenOrderThenKeyThenSequence) {
    Canvas c;
    c.frame.layers()[layer::entities].sort = Sort::y;
    CHECK(std::as_const(c.frame).layers()[layer::entities].sort == Sort::y);
    const auto first_wins = [&](Sprite first, const Sprite& second) {
        first.color = pure_red;
        c.frame.draw(first);
        c.frame.draw(second);
        return c.shows(red);
    };
    CHECK(!first_wins({}, {}));
    CHECK(first_wins({.layer = layer::effects}, {.order = 9}));
    CHECK(first_wins({.order = 1}, {.position = {0, 9}}));
    CHECK(first_wins({.position = {0, 1}}, {}));
    CHECK(first_wins({.sort_offset = {0, 2}}, {.position = {0, 1}}));
    CHECK(first_wins({.sort_key = 2}, {.sort_key = 1}));
    CHECK(first_wins({.layer = layer::background, .space = Space::screen}, {}));

    CHECK(Group{} == Group{.layer = 300, .order = 0, .sort = Sort::z});
    c.frame.begin_group({}, {0, 5});
    c.frame.draw({.color = pure_red, .layer = layer::background});
    c.frame.end_group();
    c.frame.begin_group({});
    c.frame.draw({.order = 9});
    c.frame.end_group();
    CHECK(c.shows(red));
}

TEST(Masks, ClipWhatAsksForIt) {
    CHECK(Mask{} == Mask{.alpha_cutoff = 0, .until = std::nullopt, .combine = MaskCombine::replace});
    CHECK(MaskEnd{} == MaskEnd{.layer = 2147483647, .order = 32767});
    Canvas c;
    const Sprite square{.position = {4, 4}, .size = {8, 8}};
    c.frame.add_mask(square);
    c.frame.add_mask(square, {.until = MaskEnd{.layer = 300, .order = 1}, .combine = MaskCombine::unite},
                     {8, 8});
    c.frame.draw({.color = pure_red, .order = 1, .masked = Masked::inside});
    c.frame.draw({.color = pure_green, .order = 1, .masked = Masked::outside});
    CHECK(c.shows(red, green, green, red));
}

TEST(Shapes, AreFilledAndStroked) {
    CHECK(Shape{} == Shape{.type = ShapeType::rect,
                           .size = {100, 100},
                           .pivot = {0.5, 0.5},
                           .corner_radius = 0,
                           .points = {},
                           .fill_color = colors::white,
                           .stroke = 0,
                           .stroke_color = colors::white,
                           .style = {}});
    Canvas c;
    c.frame.draw_shape({});
    CHECK(c.shows(white));
    c.frame.draw_shape({.type = ShapeType::circle,
                        .size = {12, 12},
                        .fill_color = pure_red,
                        .stroke = 4,
                        .stroke_color = pure_green},
                       {8, 8});
    const Image disc = c.take();
    CHECK(disc(8, 8) == red && disc(2, 8) == green && disc(0, 0) == clear);

    c.frame.draw_rect({0, 0, 8, 8});
    c.frame.draw_rect({8, 0, 8, 8}, {.color = pure_red});
    c.frame.draw_line({0, 12.5}, {8, 12.5});
    c.frame.draw_line({8, 11}, {16, 11}, 6, {.color = pure_green});
    CHECK(c.shows(white, red, white, green));

    const std::array<Vec2, 4> square{{{4.5, 4.5}, {11.5, 4.5}, {11.5, 11.5}, {4.5, 11.5}}};
    c.frame.draw_rect_outline(all, 2, {.color = pure_red});
    c.frame.draw_rect_outline(all);
    c.frame.draw_polygon_outline(square, 3, {.color = pure_green});
    c.frame.draw_polygon_outline(square);
    const Image lines = c.take();
    CHECK(lines(0, 8) == white && lines(1, 8) == red && lines(2, 8) == clear);
    CHECK(lines(3, 8) == green && lines(4, 8) == white && lines(8, 8) == clear);
}

TEST(Triangles, DrawFromTheCallersMemoryOrAMesh) {
    CHECK(Vertex{}.position == Vec2() && Vertex{}.uv == Vec2() && Vertex{}.color == colors::white);
    CHECK(Triangles{}.vertices.empty() && Triangles{}.indices.empty() && !Triangles{}.texture);
    Canvas c;
    const std::vector<Vertex> vertices{{.position = {0, 0}, .uv = {0, 0}, .color = colors::white},
                                       {.position = {32, 0}, .uv = {2, 0}},
                                       {.position = {0, 32}, .uv = {0, 2}}};
    const std::array<std::uint32_t, 3> indices{2, 1, 0};
    c.frame.draw_triangles({.vertices = vertices, .indices = indices, .texture = c.art});
    CHECK(c.shows_art());
    c.frame.draw_triangles({.vertices = vertices}, {8, 0}, {.color = pure_red});
    CHECK(c.shows(clear, red, clear, red));
    const Mesh mesh({.vertices = vertices});
    c.frame.draw(mesh);
    c.frame.draw(mesh, {0, 8}, {.color = pure_red});
    CHECK(c.shows(white, white, red, red));
}

TEST(Ribbons, RunThroughTheirPoints) {
    const RibbonPoint usual;
    CHECK(usual.position == Vec2() && usual.width == 1 && usual.color == colors::white && usual.u == 0);
    CHECK(Ribbon{}.points.empty() && !Ribbon{}.texture && Ribbon{}.style == Style());
    Canvas c;
    const std::vector<RibbonPoint> points{{.position = {0, 8}, .width = 16, .color = colors::white, .u = 0},
                                          {.position = {16, 8}, .width = 16, .u = 1}};
    c.frame.draw_ribbon({.points = points, .texture = c.art, .style = {}});
    CHECK(c.shows_art());
    c.frame.draw_ribbon({.points = points, .style = {.color = pure_red}}, {0, 8});
    CHECK(c.shows(clear, clear, red, red));
}

} // namespace kept
