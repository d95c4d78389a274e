#include "io/font_file.hpp"
#include "io/scene_fixture.hpp"
#include "support/backends.hpp"
#include "text/fonts.hpp"

#include <diorama/draw/frame.hpp>
#include <diorama/io/file_kind.hpp>
#include <diorama/render/renderer.hpp>

#include <fmt/core.h>

namespace diorama::test {

using namespace internal;

namespace {

/// Each of the four forms says the same as block_font(), for 'A', 'V' and 'é'.
const std::string as_text = R"(info face="Blocks A" size=-8 charset= padding=0,0,0,0
common lineHeight=10 base=8 pages=2
page id=0 file="first page.png"
page id=1 file="second.png"
chars count=3
char id=65  x=0 y=0 width=4 height=6 xoffset=1  yoffset=2  xadvance=7 page=0 chnl=15
char id=86  x=4 y=0 width=3 height=5 letter=""" xoffset=0  yoffset=3  xadvance=4 page=0 chnl=15
char id=233 x=0 y=0 width=2 height=3 letter=" " xoffset=-1 yoffset=-2 xadvance=3 page=1 chnl=15
kerning first=65 second=86 amount=-2
)";

const std::string as_xml = R"(<?xml version="1.0"?>
<font><info face="Blocks A" size="8"/><common lineHeight="10" base="8"/>
<pages><page id="1" file="second.png"/><page id="0" file="first page.png"/></pages>
<chars><char id="65" x="0" y="0" width="4" height="6" xoffset="1" yoffset="2" xadvance="7" page="0"/>
<char id="86" x="4" y="0" width="3" height="5" xoffset="0" yoffset="3" xadvance="4" page="0"/>
<char id="233" x="0" y="0" width="2" height="3" xoffset="-1" yoffset="-2" xadvance="3" page="1"/></chars>
<kernings><kerning first="65" second="86" amount="-2"/></kernings></font>)";

const std::string as_json = R"({"pages": ["first page.png", "second.png"], "chars": [
{"id": 65, "x": 0, "y": 0, "width": 4.0, "height": 6, "xoffset": 1, "yoffset": 2, "xadvance": 7, "page": 0},
{"id": 86, "x": 4, "y": 0, "width": 3, "height": 5, "xoffset": 0, "yoffset": 3, "xadvance": 4, "page": 0},
{"id": 233, "x": 0, "y": 0, "width": 2, "height": 3, "xoffset": -1, "yoffset": -2, "xadvance": 3, "page": 1}],
"info": {"face": "Blocks A", "size": 8, "charset": ["A"]}, "common": {"lineHeight": 10, "base": 8},
"kernings": [{"first": 65, "second": 86, "amount": -2}]})";

std::string as_binary() {
    const auto little = [](std::initializer_list<int> numbers) {
        std::string bytes = words(numbers);
        for (std::size_t i = 0; i < bytes.size(); i += 2) {
            std::swap(bytes[i], bytes[i + 1]);
        }
        return bytes;
    };
    const auto block = [&](char type, const std::string& body) {
        return type + little({static_cast<int>(body.size()), 0}) + body;
    };
    return "BMF\3" + block(1, little({-8, 0xc0, 100, 1, 0, 0, 0}) + "Blocks A" + '\0') +
           block(2, little({10, 8, 8, 8, 2, 0, 0}) + '\0') +
           block(3, std::string("first page.png") + '\0' + "second.png" + '\0') +
           block(4, little({65, 0, 0, 0, 4, 6, 1, 2, 7, 0xf00}) +
                        little({86, 0, 4, 0, 3, 5, 0, 3, 4, 0xf00}) +
                        little({233, 0, 0, 0, 2, 3, -1, -2, 3, 0xf01})) +
           block(5, little({65, 0, 86, 0, -2}));
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

class FontFiles : public SceneFileTest {
protected:
    FontFiles() {
        folder.write("first page.png", block_font().pages[0]);
        folder.write("second.png", block_font().pages[1]);
    }

    Font load(const std::string& bytes) {
        return Assets(resources, Log()).font(folder.write("font.fnt", bytes));
    }

    Image picture(const Text& text) {
        Frame frame(resources, {.size = size});
        text.draw(frame, Transform{.position = {0, 2}});
        return renderer.render(frame);
    }

    /// A font whose 'A' is all of `page`, with more words on its "common" and "char" lines.
    Font of_page(const Image& page, const std::string& common, const std::string& glyph = "") {
        folder.write("page.png", page);
        return load("common lineHeight=4 base=4 " + common +
                    "\npage id=0 file=page.png\nchar id=65 x=0 y=0 width=" + std::to_string(page.width()) +
                    " height=1 yoffset=-2 xadvance=4 " + glyph);
    }

    static Image row(std::initializer_list<Pixel> pixels, Size canvas = {}) {
        Image image(canvas.empty() ? Size{static_cast<int>(pixels.size()), 1} : canvas);
        std::ranges::copy(pixels, image.pixels().begin());
        return image;
    }

    static constexpr Size size{24, 16};
    const Image written = blocks(size, {{{1, 4, 4, 6}, red}, {{5, 5, 3, 5}, green}, {{8, 0, 2, 3}, blue}});
    Renderer renderer{{.backend = Backend::cpu, .threads = 1}};
};

TEST_F(FontFiles, AreTheSameInAllFourFormsAndKnownByTheirContent) {
    for (const std::string& bytes : {as_text, as_xml, as_json, as_binary()}) {
        SCOPED_TRACE(bytes.substr(0, 4));
        const Font font = load(bytes);
        EXPECT_EQ(font.info().name, "Blocks A");
        EXPECT_EQ(font.info().size, 8);
        EXPECT_EQ(font.info().glyphs, 3U);
        EXPECT_EQ(font.info().kernings, 1U);
        EXPECT_TRUE(same_picture(picture({.text = "AVé", .font = font}), written));
        EXPECT_EQ(file_kind(folder.write("unnamed", bytes)), FileKind::font);
    }
    EXPECT_EQ(file_kind(folder.write("unnamed", box_font())), FileKind::font);
    EXPECT_EQ(file_kind(folder.write("unnamed", file_of(R"({"data": {"xadvance": 1}})"))), FileKind::scene);
}

TEST_F(FontFiles, AreTheSameAsPeopleSaveThem) {
    for (const std::string& bytes :
         {"\xef\xbb\xbf" + replaced(as_text, "\n", " \r\n\r\n"), replaced(as_text, "\n", "\r"),
          replaced(as_text, " x", "\tx"), replaced(as_text, "xadvance=7", "xadvance = 7.0"),
          replaced(as_text, "second.png", ".\\Second.PNG"), "\xef\xbb\xbf" + as_xml,
          "\xef\xbb\xbf" + as_json}) {
        EXPECT_TRUE(same_picture(picture({.text = "AVé", .font = load(bytes)}), written)) << bytes;
    }
}

TEST_F(FontFiles, TakeCoverageFromAGreyPageOrOneChannel) {
    const Image half = row({white, {255, 255, 255, 128}}, size);
    const auto drawn = [&](const Font& font) { return picture({.text = "A", .font = font}); };
    const Image grey = row({white, {128, 128, 128, 255}, {0, 0, 0, 255}});
    EXPECT_TRUE(same_picture(drawn(of_page(grey, "alphaChnl=1")), half));
    EXPECT_TRUE(
        same_picture(drawn(of_page(row({{9, 255, 9, 0}, {9, 128, 9, 0}}), "packed=1", "chnl=2")), half));
    // The upper half of the range is the glyph, and the lower its outline.
    EXPECT_TRUE(
        same_picture(drawn(of_page(row({{255, 0, 0, 0}, {64, 0, 0, 0}}), "packed=1 alphaChnl=2", "chnl=4")),
                     row({white, {0, 0, 0, 128}}, size)));
    const char* no_outline = "\ninfo outline=0\ncommon lineHeight=4 packed=1 alphaChnl=2";
    EXPECT_TRUE(
        same_picture(drawn(of_page(row({{255, 0, 0, 0}, {128, 0, 0, 0}}), no_outline, "chnl=4")), half));
    EXPECT_TRUE(same_picture(drawn(of_page(row({red, blue}), "")), row({red, blue}, size)));
}

TEST_F(FontFiles, ReadEachKindOfDistanceField) {
    const std::map<std::string, Image> pages{{"sdf", row({white, {255, 255, 255, 90}})},
                                             {"PSDF", row({white, {90, 90, 90, 255}})},
                                             {"msdf", row({{255, 0, 255, 255}, {90, 255, 0, 255}})},
                                             {"mtsdf", row({{255, 0, 255, 0}, {90, 255, 0, 255}})}};
    for (const auto& [type, page] : pages) {
        // Over a range of 4 texels, 90 is more than half of one outside.
        const Font font = of_page(page, "\ndistanceField distanceRange=4 fieldType=" + type);
        EXPECT_TRUE(same_picture(picture({.text = "A", .font = font}), row({white}, size))) << type;
    }
}

TEST_F(FontFiles, AreRefusedWithTheFileThePlaceAndTheCause) {
    const auto refused = [&](const std::string& bytes, std::initializer_list<std::string_view> words) {
        return fails_with([&] { load(bytes); }, words);
    };
    EXPECT_TRUE(refused(replaced(as_text, "second.png", "gone.png"), {"font.fnt", "line 4", "gone.png"}));
    EXPECT_TRUE(refused(replaced(as_text, "page=1", "page=5"), {"font.fnt", "character 233", "page 5"}));
    EXPECT_TRUE(refused(replaced(as_text, "x=4", "x=6"), {"font.fnt", "character 86", "[6, 0, 3, 5]"}));
    EXPECT_TRUE(refused(replaced(as_text, "width=3", "width=wide"), {"font.fnt", "line 7", "width", "wide"}));
    EXPECT_TRUE(refused(replaced(as_text, "xadvance=7", "xadvance=1e99"), {"character 65", "advance"}));
    EXPECT_TRUE(refused(replaced(as_text, "second.png\"", "second.png"), {"line 4", "quote"}));
    EXPECT_TRUE(refused(replaced(as_json, "\"x\": 4", "\"x\": -4"), {"font.fnt", "chars[1]", "-4"}));
    EXPECT_TRUE(refused(as_binary().substr(0, 100), {"font.fnt", "cut short"}));
    EXPECT_TRUE(refused(box_font().substr(0, box_font().size() - 8), {"font.fnt", "cut short"}));
    EXPECT_TRUE(refused("common lineHeight=10", {"font.fnt", "no characters"}));
    EXPECT_TRUE(refused("", {"font.fnt", "empty"}));
}

TEST_F(FontFiles, GiveAFontOrAnErrorWhereverTheyAreCutOrDamaged) {
    const io::PageFile page_file{"page.png", encode_png(Image({8, 8}, red))};
    const io::LoadPage page = [&](std::string_view) -> const io::PageFile& { return page_file; };
    for (const std::string& whole : {as_text, as_xml, as_json, as_binary(), box_font()}) {
        std::size_t refusals = 0;
        for (std::size_t at = 0; at < whole.size(); ++at) {
            for (const std::string& bytes :
                 {whole.substr(0, at), std::string(whole).replace(at, 1, "\xff")}) {
                try {
                    (void)Text{
                        .text = "AVC é", .font = io::read_font(bytes, "font", {}, page), .wrap_width = 9}
                        .measure();
                } catch (const Error& error) {
                    refusals += error.file() == "font" ? 1 : 0;
                }
            }
        }
        EXPECT_GT(refusals, whole.size() / 2);
    }
}

TEST_F(FontFiles, GiveTheMeasuresOfTrueType) {
    const FontInfo info = load(box_font()).info();
    EXPECT_TRUE(info.scalable);
    EXPECT_EQ(Vec2(info.line_height, info.baseline), Vec2(16, 12));
    EXPECT_EQ(Vec2(info.glyphs, info.kernings), Vec2(4, 1));
}

TEST_F(FontFiles, AreLoadedOnce) {
    const Font font = assets.font(folder.write("font.fnt", as_text));
    EXPECT_EQ(assets.font(folder / "art/../font.fnt"), font);
    EXPECT_EQ(assets.file(font), folder / "font.fnt");
    EXPECT_EQ(assets.image_files().size(), 2U);
}

TEST_F(FontFiles, AreNamedByASceneWhichSavesThemAgain) {
    folder.write("font.fnt", as_text);
    folder.write("art/boxes.ttf", box_font());
    const Scene first =
        parse(file_of(R"({"transform": {"position": [0, 2]}, "text": {"text": "AVé", "font": "font.fnt"}},
                                         {"text": {"font": ["art\\boxes.ttf", "font.fnt", null]}})"));
    const std::string saved = text_of(first);
    EXPECT_NE(saved.find(R"(["art/boxes.ttf", "font.fnt", null])"), std::string::npos) << saved;
    Scene again = parse(saved);
    EXPECT_EQ(text_of(again), saved);
    Frame frame(resources, {.size = size});
    again.draw(frame);
    EXPECT_TRUE(same_picture(renderer.render(frame), written));
}

TEST_F(FontFiles, ThatASceneCannotLoadOrSaveAreNamed) {
    EXPECT_TRUE(refuses(file_of(R"({"text": {"font": "gone.fnt"}})"), {"entities[0].text.font", "gone.fnt"}));
    EXPECT_TRUE(refuses(file_of(R"({"text": {"font_size": 0}})"), {"entities[0].text.font_size"}));
    EXPECT_TRUE(refuses(file_of("{\"text\": {\"text\": \"caf\xe9\"}}"), {"level.json", "UTF-8"}));

    Scene scene(resources);
    const Entity label = scene.create("label");
    EXPECT_TRUE(fails_with([&] { scene.add(label, Text{.text = "caf\xe9"}); }, {"UTF-8"}));
    scene.add(label, Text{.font = Font(block_font())});
    EXPECT_TRUE(fails_with([&] { text_of(scene); }, {"label", "font", "not loaded from a file"}));
    scene.get<Text>(label) = {.spans = {{0, 1}}};
    EXPECT_TRUE(fails_with([&] { text_of(scene); }, {"label", "spans"}));
}

DIORAMA_PICTURE_SUITE(EveryKindOfDrawable);

TEST_P(EveryKindOfDrawable, SortsInOneOrderOnAYLayer) {
    // Each covers the whole picture from anywhere near its top-left corner, in the colour that replaces "$".
    const std::vector<std::string> kinds{
        R"("sprite": {"size": 200, "color": "$"})",
        R"("text": {"text": "A", "font": "boxes.ttf", "font_size": 64, "color": "$"})",
        R"("shape": {"type": "circle", "size": 200, "color": "$"})",
        R"("particles": {"rate": 0, "bursts": [[0, 3]], "lifetime": 9, "speed": 0, "size": 200,
                         "layer": "entities", "color": "$"})",
        R"("trail": {"time": 9, "start_width": 200, "end_width": 200, "end_color": "#fff", "color": "$"},
           "tweens": [{"property": "transform.position", "keys": [[0, [100, @]], [0.25, [-8, @]]]}])"};
    const auto entity = [](const std::string& kind, const char* y, const char* color) {
        return replaced(replaced(R"({"transform": {"position": [-8, @]}, )" + kind + "}", "@", y), "$",
                        color);
    };
    const Folder folder;
    folder.write("boxes.ttf", box_font());
    Assets assets(resources);
    for (const std::string& lower : kinds) {
        for (const std::string& higher : kinds) {
            // The lower one comes first in the file, so only its y can put it in front.
            const std::string file = fmt::format(
                R"({{"diorama": 1, "layers": [{{"name": "entities", "sort": "y"}}], "entities": [{}, {}]}})",
                entity(lower, "-10", "#f00"), entity(higher, "-11", "#00f"));
            Scene scene = parse_scene(file, folder / "scene.json", assets);
            Frame frame(resources, {.size = {16, 16}});
            scene.advance_to(0.25, frame.output());
            scene.draw(frame);
            EXPECT_TRUE(same_picture(render(frame), Image({16, 16}, red), within())) << file;

            scene.layers()[layer::entities].sort = Sort::z;
            frame.clear();
            scene.draw(frame);
            EXPECT_TRUE(same_picture(render(frame), Image({16, 16}, blue), within())) << file;
        }
    }
}

} // namespace
} // namespace diorama::test
