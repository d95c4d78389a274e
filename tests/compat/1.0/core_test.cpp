#include "fixture.hpp"

#include <array>
#include <cstdlib>
#include <numbers>
#include <set>
#include <unordered_set>

namespace kept {

static_assert(DIORAMA_VERSION_MAJOR >= 1 && DIORAMA_VERSION_MINOR + DIORAMA_VERSION_PATCH >= 0);
static_assert(Number<int> && Number<float> && !Number<Angle>);
static_assert(counts_from(0, {Severity::info, Severity::warning, Severity::error}));
static_assert(counts_from(0, {ImageFormat::png, ImageFormat::jpeg, ImageFormat::webp}));
static_assert(counts_from(0, {AnimationFormat::gif, AnimationFormat::webp}));

// A limit may be raised.
static_assert(limits::picture_side >= 16384 && limits::output_side >= 1 << 20 && limits::nesting >= 256);
static_assert(limits::file_bytes >= 1 << 29 && limits::tile_cells >= 1 << 28 && limits::particles >= 1 << 24);
static_assert(limits::shader_steps >= 1 << 20 && limits::prefab_entities >= 1 << 20);
static_assert(limits::stepped_seconds >= 86400);

TEST(Version, OfTheLibraryIsThatOfTheHeaders) {
    CHECK(version() == std::to_string(DIORAMA_VERSION_MAJOR) + '.' + std::to_string(DIORAMA_VERSION_MINOR) +
                           '.' + std::to_string(DIORAMA_VERSION_PATCH));
}

TEST(Vectors, DoArithmeticPartByPart) {
    Vec2 a{3, 4.0F};
    const Vec2 b{1, 2};
    CHECK(Vec2{}.x == 0 && Vec2{}.y == 0 && a.x == 3 && a.y == 4);
    CHECK(a + b == Vec2(4, 6) && a - b == Vec2(2, 2) && a * b == Vec2(3, 8) && a / b == Vec2(3, 2));
    CHECK(-a == Vec2(-3, -4) && a * 2 == Vec2(6, 8) && 2 * a == Vec2(6, 8) && a / 2 == Vec2(1.5, 2));
    CHECK(dot(a, b) == 11 && cross(a, b) == 2 && length(a) == 5 && lerp(a, b, 0.5) == Vec2(2, 3));
    CHECK(about(normalized(a), {0.6, 0.8}) && normalized({}) == Vec2());
    CHECK((a += b) == Vec2(4, 6));
    CHECK((a *= 3) == Vec2(12, 18));
    CHECK((a /= 2) == Vec2(6, 9));
    CHECK((a -= b) == Vec2(5, 7));

    Vec3 p{1, 2, 3};
    const Vec3 flat = b;
    CHECK(p.x == 1 && p.y == 2 && p.z == 3 && p.xy() == b && Vec3(b, 3) == p && Vec3{} == Vec3(0, 0, 0));
    CHECK(flat == Vec3(1, 2) && p + flat == Vec3(2, 4, 3) && p - flat == Vec3(0, 0, 3));
    CHECK(p * 2 == Vec3(2, 4, 6) && 2 * p == p / 0.5 && -p == Vec3(-1, -2, -3));
    CHECK((p += flat) == Vec3(2, 4, 3));
    CHECK((p *= 4) == Vec3(8, 16, 12));
    CHECK((p /= 2) == Vec3(4, 8, 6));
    CHECK((p -= flat) == Vec3(3, 6, 6));

    const Vec4 four{1, 2.0, 3, 4};
    CHECK(four.x == 1 && four.y == 2 && four.z == 3 && four.w == 4 && Vec4{} == Vec4(0, 0, 0, 0));
}

TEST(Angles, TurnXTowardY) {
    Angle right = degrees(90);
    CHECK(Angle{}.degrees() == 0 && about(right.radians(), std::numbers::pi / 2));
    CHECK(about(radians(std::numbers::pi).degrees(), 180) && right.direction() == Vec2(0, 1));
    CHECK(right + right == degrees(180) && right - right == Angle() && -right == degrees(-90));
    CHECK(right * 2 == 2 * right && right / 2 == degrees(45) && right < degrees(360));
    CHECK(angle_of({-1, 1}) == degrees(135) && rotated({2, 0}, right) == Vec2(0, 2));
    CHECK((right += degrees(30)) == degrees(120));
    CHECK((right -= degrees(20)) == degrees(100));
}

TEST(Colors, AreStraightAndRunFromZeroToOne) {
    const Color part{0.25, 0.5F, 1};
    CHECK(part.r == 0.25 && part.g == 0.5 && part.b == 1 && part.a == 1 && Color{} == Color(1, 1, 1, 1));
    CHECK(colors::white == Color() && colors::black == Color(0, 0, 0));
    CHECK(colors::transparent == Color(0, 0, 0, 0) && Color::rgb(0xff00ff) == Color(1, 0, 1));
    CHECK(Color::rgba(0x00ff0000) == Color(0, 1, 0, 0) && part.with_alpha(0) == Color(0.25, 0.5, 1, 0));
    CHECK(Color::parse("#F0f") == Color(1, 0, 1) && Color::parse("#0000ff00") == Color(0, 0, 1, 0));
    CHECK(!Color::parse("red") && part * part == Color(0.0625, 0.25, 1));
    CHECK(lerp(colors::black, colors::white, 0.5) == Color(0.5, 0.5, 0.5));
}

TEST(Rectangles, HoldTheirTopAndLeftEdges) {
    const Size size{.width = 4, .height = 3};
    CHECK(Size{}.empty() && Size{} == Size{0, 0} && size.area() == 12 && size.vec() == Vec2(4, 3));

    const PixelRect pixels{.x = 1, .y = 2, .width = 4, .height = 3};
    CHECK(pixels.right() == 5 && pixels.bottom() == 5 && pixels.size() == size && !pixels.empty());
    CHECK(pixels.fits({5, 5}) && !pixels.fits({5, 4}) && PixelRect{} == PixelRect{0, 0, 0, 0});
    CHECK(intersection(pixels, {3, 0, 9, 4}) == PixelRect{3, 2, 2, 2});

    const Rect rect{1, 2, 4, 3.0};
    CHECK(rect.x == 1 && rect.y == 2 && rect.width == 4 && rect.height == 3 && Rect{} == Rect(0, 0, 0, 0));
    CHECK(rect == Rect(pixels) && rect == Rect(Vec2(1, 2), Vec2(4, 3)) && rect.size() == Vec2(4, 3));
    CHECK(rect.min() == Vec2(1, 2) && rect.max() == Vec2(5, 5) && rect.center() == Vec2(3, 3.5));
    CHECK(rect.contains({1, 2}) && !rect.contains({5, 2}));
    CHECK(rect.overlaps({4, 4, 9, 9}) && !rect.overlaps({5, 2, 1, 1}));
}

TEST(Transforms, ScaleThenTurnThenMove) {
    CHECK(Transform{} == Transform{.position = {0, 0, 0}, .rotation = degrees(0), .scale = {1, 1}});
    const Affine place = Transform{.position = {10, 20, 1}, .rotation = degrees(90), .scale = {2, 4}};
    CHECK(place.x_axis == Vec2(0, 2) && place.y_axis == Vec2(-4, 0) && place.position == Vec3(10, 20, 1));
    CHECK(place.apply({1, 1, 1}) == Vec3(6, 22, 2) && place.apply_offset({1, 1}) == Vec2(-4, 2));
    CHECK(*place.inverse() * place == Affine() && !Affine(Transform{.scale = {0, 1}}).inverse());
    const Affine moved{{1, 0}, {0, 1}, {3, 4, 0}};
    CHECK(moved == Affine{3, 4} && moved == Affine(Vec2(3, 4)) && moved == Affine(Vec3(3, 4, 0)));
}

TEST(Optionals, TakeTheirValuesNumbers) {
    const Optional<Vec2> size = {16, 24};
    const std::optional<Vec2> plain = size;
    CHECK(size == Vec2(16, 24) && size == plain && size == Optional<Vec2>(plain));
    CHECK(!Optional<Vec2>() && Optional<Vec2>(std::nullopt).value_or(Vec2(1, 2)) == Vec2(1, 2));
}

TEST(Handles, AreKeys) {
    const Handle<struct Tag> handle{.index = 3, .generation = 1};
    CHECK(handle && !Entity() && !TextureId() && handle != decltype(handle){3, 2});
    CHECK(std::set<Entity>{{1, 1}, {1, 2}, {1, 1}}.size() == 2);
    CHECK(std::unordered_set<TextureId>{{1, 1}, {1, 2}, {1, 1}}.size() == 2);
    CHECK(std::unordered_set<MaterialId>{Blend::alpha, Blend::opaque, MaterialId()}.size() == 2);
    CHECK(std::unordered_set<Cell>{{1, 2}, {2, 1}, {1, 2}}.size() == 2);
    CHECK(Cell{1, 9} < Cell{2, 0} && MaterialId(Blend::alpha) < MaterialId(Blend::opaque));
}

TEST(Errors, GiveTheFileThePlaceAndTheCause) {
    const Error error("a.json", "line 2", "broken");
    const std::runtime_error& standard = error;
    CHECK(error.file() == "a.json" && error.place() == "line 2" && error.cause() == "broken");
    CHECK(standard.what() == std::string("a.json: line 2: broken"));
    CHECK(Error("broken").what() == std::string("broken"));
}

TEST(LogDeathTest, GoesToStandardErrorByDefault) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT((log_to_stderr(Severity::warning, "careful"), std::_Exit(0)), testing::ExitedWithCode(0),
                "diorama: warning: careful");
}

TEST(Files, AppearWholeOrNotAtAll) {
    const Folder folder;
    const fs::path path = folder.path / "Save.txt";
    {
        DraftFile draft(path);
        draft.write("abc");
        draft.overwrite(1, "X");
        CHECK(draft.path() == path && !fs::exists(path));
        draft.commit();
    }
    DraftFile(path).write("abandoned");
    CHECK(read_file(path) == "aXc");
    write_file(path, "new");
    CHECK(read_file(path) == "new");
    REFUSED(read_file(folder.path / "none"));

    std::vector<Severity> heard;
    const Log log = [&](Severity severity, std::string_view /*line*/) { heard.push_back(severity); };
    CHECK(fs::equivalent(resolve_path(folder.path, ".\\save.TXT", log), path));
    CHECK(heard == std::vector{Severity::warning});
}

TEST(Images, AreRowsOfStraightPixels) {
    CHECK(Pixel{} == Pixel{.r = 0, .g = 0, .b = 0, .a = 0} && Image().size().empty());
    const std::array<std::uint8_t, 8> bytes{255, 0, 0, 255, 0, 255, 0, 255};
    const Image given({2, 1}, bytes);
    Image made({2, 1});
    CHECK(made.width() == 2 && made.height() == 1 && made.size() == Size{2, 1} && made(1, 0) == clear);
    made(0, 0) = red;
    made.pixels()[1] = green;
    CHECK(made == given && given(1, 0) == green && given.pixels().size() == 2);
    CHECK(given.crop({1, 0, 1, 1}) == Image({1, 1}, green));
    REFUSED(given.crop({1, 0, 2, 1}));
    REFUSED(Image({0, 1}));
}

TEST(Images, SurviveAPngAndCanBeCompared) {
    const Folder folder;
    const Image art = load_image(files / "art.png");
    CHECK(art.size() == Size{16, 16} && art(0, 0) == red && art(15, 15) == white);
    save_png(art, folder.path / "a.png");
    CHECK(load_image(folder.path / "a.png") == art && decode_image(encode_png(art)) == art);
    CHECK(image_format(encode_png(art)) == ImageFormat::png && !image_format("text"));
    CHECK(image_format("\xff\xd8\xff\xe0") == ImageFormat::jpeg);
    REFUSED(decode_image("text", "a.png"));

    Image other = art;
    other(1, 0).r = 250;
    const Difference found = compare(art, other);
    const Difference expected{.largest = 5, .pixels = 1};
    CHECK(found.largest == expected.largest && found.pixels == expected.pixels);
    CHECK(compare(art, other, 5).pixels == 0 && Difference{}.largest == 0 && Difference{}.pixels == 0);
    CHECK(diff_picture(art, other)(1, 0).r == 255 && diff_picture(art, other, 5) == diff_picture(art, art));
}

TEST(AnimatedPictures, AppearWhenFinished) {
    const AnimationOptions usual;
    CHECK(usual.format == AnimationFormat::gif && usual.fps == 30 && usual.loop);
    const Folder folder;
    AnimationWriter first(folder.path / "a.gif", {});
    first.add(Image({2, 2}, red));
    CHECK(!fs::exists(folder.path / "a.gif"));
    AnimationWriter writer = std::move(first);
    writer.finish();
    CHECK(read_file(folder.path / "a.gif").starts_with("GIF89a"));

    writer =
        AnimationWriter(folder.path / "a.webp", {.format = AnimationFormat::webp, .fps = 10, .loop = false});
    writer.add(Image({2, 2}, red));
    writer.finish();
    CHECK(image_format(read_file(folder.path / "a.webp")) == ImageFormat::webp);
    REFUSED(writer.add(Image({2, 2}, red)));
}

} // namespace kept
