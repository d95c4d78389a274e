#include "fixture.hpp"

#include <array>

namespace kept {

static_assert(counts_from(0, {Loop::loop, Loop::once, Loop::ping_pong}));
static_assert(counts_from(0, {AnimationEvent::Kind::frame, AnimationEvent::Kind::finish}));
static_assert(counts_from(0, {ClipDirection::forward, ClipDirection::reverse, ClipDirection::ping_pong,
                              ClipDirection::ping_pong_reverse}));
static_assert(counts_from(0, {EmitterType::point, EmitterType::circle, EmitterType::box, EmitterType::line}));
static_assert(counts_from(0, {TextAlign::left, TextAlign::center, TextAlign::right}));
static_assert(counts_from(0,
                          {GlyphEncoding::picture, GlyphEncoding::distance, GlyphEncoding::median_distance}));
// clang-format off
static_assert(counts_from(0, {
    Ease::linear, Ease::step, Ease::smoothstep,
    Ease::in_sine, Ease::out_sine, Ease::in_out_sine, Ease::in_quad, Ease::out_quad, Ease::in_out_quad,
    Ease::in_cubic, Ease::out_cubic, Ease::in_out_cubic, Ease::in_quart, Ease::out_quart, Ease::in_out_quart,
    Ease::in_quint, Ease::out_quint, Ease::in_out_quint, Ease::in_expo, Ease::out_expo, Ease::in_out_expo,
    Ease::in_circ, Ease::out_circ, Ease::in_out_circ, Ease::in_back, Ease::out_back, Ease::in_out_back,
    Ease::in_elastic, Ease::out_elastic, Ease::in_out_elastic,
    Ease::in_bounce, Ease::out_bounce, Ease::in_out_bounce}));
// clang-format on

TEST(Easings, RunFromZeroToOne) {
    CHECK(eased(Ease::linear, 0.25) == 0.25 && eased(Ease::step, 0.9) == 0 && eased(Ease::out_back, 1) == 1);
    CHECK(about(eased(Ease::in_quad, 0.5), 0.25) && about(eased(Ease::out_cubic, 0.5), 0.875));
    CHECK(parse_ease("easeInOutQuad") == Ease::in_out_quad && parse_ease("ease-out") == Ease::out_quad);
    CHECK(!parse_ease("wobbly"));
}

TEST(Animations, StepThroughAGridAndReportEachFrame) {
    CHECK(Animation{} == Animation{.frame_size = {0, 0},
                                   .row = 0,
                                   .first = 0,
                                   .frames = 1,
                                   .margin = 0,
                                   .spacing = 0,
                                   .clip = "",
                                   .duration = std::nullopt,
                                   .speed = 1,
                                   .loop = std::nullopt,
                                   .playing = true,
                                   .time = 0,
                                   .events = {}});
    using Kind = AnimationEvent::Kind;
    CHECK(AnimationEvent{} == AnimationEvent{.kind = Kind::frame, .frame = 0} && AnimationEvents().empty());

    Canvas c;
    Sprite sprite{.texture = c.art};
    Animation animation{.frame_size = {8, 8}, .first = 1, .frames = 3, .duration = 3, .loop = Loop::once};
    animation.step(1, sprite, c.resources);
    CHECK(animation.index() == 1 && sprite.frame == PixelRect{0, 8, 8, 8} && !animation.finished());
    CHECK(animation.cell(2, {16, 16}) == PixelRect{8, 8, 8, 8});
    animation.step(5, sprite, c.resources);
    const AnimationEvents& events = animation.events;
    CHECK(std::vector(events.begin(), events.end()) ==
          std::vector<AnimationEvent>{{Kind::frame, 2}, {Kind::finish, 2}});
    AnimationEvents::Iterator place = events.begin();
    CHECK(*place++ == events[0]);
    CHECK(++place == events.end() && events.size() == 2 && animation.finished());

    animation.play();
    CHECK(animation.index() == 0);
    animation.seek(2.5);
    animation.pause();
    CHECK(animation.index() == 2 && !animation.playing);
}

TEST(Sheets, NameFramesAndClips) {
    CHECK(ClipFrame{} == ClipFrame{.texture = {}, .duration = 0.1} &&
          Sheet{} == Sheet{.frames = {}, .clips = {}});
    CHECK(Clip{} == Clip{.name = "", .frames = {}, .direction = ClipDirection::forward, .repeat = 0});
    CHECK(
        SheetFrame{} ==
        SheetFrame{.name = "", .texture = {}, .duration = 0.1, .pivot = std::nullopt, .slice = std::nullopt});

    Canvas c;
    const TextureId first = c.resources.add_region(c.art, "a", {.stored = {0, 0, 8, 8}});
    const TextureId second = c.resources.add_region(c.art, "b", {.stored = {8, 0, 8, 8}});
    Sheet made{.frames = {{.name = "walk_10", .texture = second, .pivot = {0.5, 1}, .slice = {1, 1, 1, 1}},
                          {.name = "walk_2", .texture = first}}};
    made.clips = numbered_clips(made.frames);
    set_sheet(c.resources, c.art, made);
    const std::shared_ptr<const Sheet> sheet = sheet_of(c.resources, first);
    CHECK(*sheet == made && sheet->clip("walk").frames == std::vector<ClipFrame>{{first}, {second}});
    CHECK(sheet->find_frame("walk_2") == sheet->find_frame(first) && !sheet->find_frame("none"));
    CHECK(frame_named(c.resources, c.art, "walk_10") == second);
    REFUSED(sheet->clip("none"));

    CHECK(sheet_sprite(c.resources, c.art, "walk_10") ==
          Sprite{.texture = second, .pivot = {0.5, 1}, .slice = {1, 1, 1, 1}});
    CHECK(sheet_sprite(c.resources, c.art, "walk_10", true).pivot == Vec2(0.5, 0));
    Sprite sprite;
    show_frame(sprite, second, c.resources, true);
    CHECK(sprite.pivot == Vec2(0.5, 0));
    sprite = {};
    show_frame(sprite, first, c.resources);

    Animation animation;
    animation.play("walk");
    animation.step(0.15, sprite, c.resources);
    CHECK(sprite.texture == second && animation.index(sheet->clip("walk")) == 1);
}

TEST(Fonts, ComeFromPicturesOrOutlines) {
    const BitmapFont usual;
    CHECK(usual.size == 0 && usual.line_height == 0 && usual.baseline == 0 &&
          usual.filter == Filter::automatic);
    CHECK(usual.encoding == GlyphEncoding::picture && usual.distance_range == 4 && usual.pages.empty());
    CHECK(BitmapGlyph{}.character == 0 && BitmapGlyph{}.page == 0 && BitmapGlyph{}.advance == 0);
    CHECK(Kerning{}.first == 0 && Kerning{}.second == 0 && Kerning{}.amount == 0);
    CHECK(!FontInfo{}.scalable && FontInfo{}.size == 0 && FontInfo{}.glyphs == 0);

    Font font(BitmapFont{
        .name = "Blocks",
        .size = 8,
        .line_height = 10,
        .baseline = 7,
        .pages = {Image({8, 8}, white)},
        .glyphs = {{.character = U'é', .page = 0, .frame = {0, 0, 8, 8}, .offset = {0, 0}, .advance = 9}},
        .kernings = {{.first = U'é', .second = U'é', .amount = -1}},
        .filter = Filter::nearest,
        .encoding = GlyphEncoding::picture,
        .distance_range = 4});
    const FontInfo& info = font.info();
    const FontInfo expected{.name = "Blocks",
                            .scalable = false,
                            .size = 8,
                            .line_height = 10,
                            .baseline = 7,
                            .glyphs = 1,
                            .kernings = 1};
    CHECK(info.name == expected.name && info.scalable == expected.scalable && info.size == expected.size);
    CHECK(info.line_height == expected.line_height && info.baseline == expected.baseline);
    CHECK(info.glyphs == expected.glyphs && info.kernings == expected.kernings);
    CHECK(Text{.text = "éé", .font = font}.measure().box == Rect(0, 0, 17, 10));

    const Font both = font.with_fallback(Font());
    CHECK(font.has(U'é') && !font.has('A') && both.has('A') && both.parts() == std::vector{font, Font()});
    font.replace(Font::from_opentype(read_file(TRUETYPE_FONT)));
    CHECK(both.info().scalable && both.info().size == 16);
}

TEST(Texts, AreMeasuredAndDrawnFromTheTopOfTheirFirstLine) {
    const Text usual;
    CHECK(usual.text.empty() && usual.font == Font() && !usual.font_size && usual.scale == 1);
    CHECK(usual.align == TextAlign::left && usual.spacing == 0 && usual.line_spacing == 0 &&
          usual.wrap_width == 0);
    CHECK(usual.spans.empty() && usual.facing == Facing::plane && usual.style == Style());
    CHECK(TextSpan{}.begin == 0 && TextSpan{}.end == 0 && TextSpan{}.color == colors::white);
    CHECK(TextMetrics{}.lines == 1 && Text{.text = "ab"}.measure().box == Rect(0, 0, 14, 15));

    Canvas c;
    const Text text{.text = "AB\nB",
                    .font = c.assets.font(files / "font.fnt"),
                    .font_size = 4,
                    .scale = 2,
                    .align = TextAlign::right,
                    .spacing = 0,
                    .line_spacing = -2,
                    .wrap_width = 100,
                    .spans = {{.begin = 3, .end = 4, .color = colors::black}},
                    .facing = Facing::plane,
                    .style = {.layer = layer::overlay},
                    .cache = TextCache()};
    const TextMetrics found = text.measure();
    const TextMetrics expected{.box = {-16, 0, 16, 18}, .ink = {-16, 0, 16, 16}, .lines = 2};
    CHECK(found.box == expected.box && found.ink == expected.ink && found.lines == expected.lines);
    text.draw(c.frame, {16, 0});
    CHECK(c.shows(red, green, clear, black));
    Text{.text = "BA", .font = text.font}.draw(c.frame);
    CHECK(c.shows(green, red, clear, clear));
    REFUSED(Text{.text = "\xff"}.measure());
}

TEST(Particles, HaveTheseDefaults) {
    CHECK(Interval{}.min == 0 && Interval{}.max == 0 && Interval(2) == Interval(2, 2.0));
    CHECK(Burst{} == Burst{.time = 0, .count = 0} &&
          LifeKey<double>{} == LifeKey<double>{.time = 0, .value = 0});
    CHECK(Particle{}.position == Vec2() && Particle{}.age == 0 && Particle{}.lifetime == 0);
    const Particles p;
    CHECK(!p.texture && !p.frame && p.rate == 10 && p.bursts.empty() && p.max == 1000 && p.duration == 5);
    CHECK(p.loop && p.prewarm == 0 && p.emitting && p.seed == 0 && p.emitter == EmitterType::point);
    CHECK(p.emitter_size == Vec2(100, 100) && !p.local && p.lifetime == 1 && p.speed == 50);
    CHECK(p.direction == Interval(0, 360) && p.rotation == 0 && p.spin == 0 && p.scale == 1);
    CHECK(p.gravity == Vec2() && p.drag == 0 && !p.size && !p.align && p.size_over_life.empty());
    CHECK(p.color_over_life.empty() && p.frame_size.empty() && p.row == 0 && p.first == 0 && p.frames == 1);
    CHECK(p.margin == 0 && p.spacing == 0 && p.clip.empty() && p.frame_rate == 0 && !p.random_frame);
    CHECK(p.style == Style{.layer = layer::effects} && p.cull && p.live.empty() && p.live.time() == 0);
}

TEST(Particles, FlyAndDie) {
    Canvas c;
    Particles sparks{.rate = 0,
                     .duration = 1,
                     .loop = false,
                     .lifetime = 2,
                     .speed = 8,
                     .direction = 0,
                     .style = {.color = {1, 0, 0}},
                     .cull = false,
                     .live = LiveParticles()};
    sparks.emit(1);
    sparks.step(0.5, {4, 4});
    sparks.teleport();
    sparks.emit(1, {4, 12});
    sparks.step(1);
    const Particle found = sparks.live[0];
    const Particle expected{.position = {12, 4}, .velocity = {8, 0}, .age = 1, .lifetime = 2};
    CHECK(about(found.position, expected.position) && about(found.velocity, expected.velocity));
    CHECK(about(found.age, expected.age) && about(found.lifetime, expected.lifetime));
    sparks.draw(c.frame);
    CHECK(c.shows(clear, red, red, clear));
    sparks.draw(c.frame, {}, 0.75);
    CHECK(c.take()(4, 4) == red);

    LiveParticles copy = sparks.live;
    LiveParticles other = std::move(copy);
    copy = other;
    other = std::move(copy);
    sparks.step(9);
    CHECK(sparks.finished() && other.size() == 2 && other.time() == 1.5);
    REFUSED(other[2]);
    sparks.restart();
    CHECK(!sparks.finished() && sparks.live.time() == 0);
}

TEST(Trails, StayWhereTheHeadHasBeen) {
    const Trail usual;
    CHECK(usual.time == 0.5 && usual.min_distance == 5 && usual.emitting && usual.start_width == 20);
    CHECK(usual.end_width == 0 && usual.start_color == colors::white && usual.end_color == Color(1, 1, 1, 0));
    CHECK(!usual.texture && usual.style == Style() && usual.path.empty());

    Canvas c;
    Trail trail{.time = 2,
                .start_width = 8,
                .end_width = 8,
                .start_color = {1, 0, 0},
                .end_color = {1, 0, 0},
                .path = TrailPath()};
    trail.follow({0, 4}, 0);
    trail.follow({16, 4}, 1);
    trail.draw(c.frame, {16, 4}, 1);
    CHECK(c.shows(red, red, clear, clear) && about(trail.time_left(), 2) && !trail.path.empty());
    trail.clear();
    CHECK(trail.path.empty());
}

} // namespace kept
