#include "tiled_fixture.hpp"

#include <zlib.h>
#include <zstd.h>

namespace diorama::test {
namespace {

using namespace std::string_literals;

/// The cells 1, 0 and 64, the last flipped across.
const std::string three_cells = "\1\0\0\0\0\0\0\0\x40\0\0\x80"s;

std::string base64(std::string_view bytes) {
    std::string text;
    const auto bit = [&](std::size_t at) {
        return at / 8 < bytes.size() ? bytes[at / 8] >> (7 - at % 8) & 1 : 0;
    };
    for (std::size_t at = 0; at < bytes.size() * 8; at += 6) {
        int digit = 0;
        for (std::size_t i = 0; i < 6; ++i) {
            digit = digit * 2 + bit(at + i);
        }
        text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[digit];
    }
    return text.append(-text.size() % 4, '=');
}

std::string compressed(std::string bytes, std::string_view method) {
    std::string packed(bytes.size() + 100, '\0');
    if (method == "zstd") {
        return packed.substr(0, ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    }
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                    .avail_in = static_cast<uInt>(bytes.size()),
                    .next_out = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_out = static_cast<uInt>(packed.size())};
    deflateInit2(&stream, 1, Z_DEFLATED, method == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return method.empty() ? bytes : packed.substr(0, stream.total_out);
}

std::string packed_layer(std::string_view bytes, std::string_view method) {
    return fmt::format("<layer><data encoding='base64' compression='{}'>\n {}\n </data></layer>", method,
                       base64(bytes));
}

std::string json_row(std::string_view layer,
                     std::string_view tileset = R"("tilewidth": 1, "tileheight": 1, "image": "sheet.png")") {
    return fmt::format(R"({{"width": 3, "height": 1, "tilewidth": 1, "tileheight": 1,
        "tilesets": [{{"firstgid": 1, {}}}], "layers": [{{"type": "tilelayer", {}}}]}})",
                       tileset, layer);
}

Image three_tiles() {
    Image image({3, 1});
    image(0, 0) = number_at(0, 0);
    image(2, 0) = number_at(7, 7);
    return image;
}

TEST_F(Tiled, ReadsEveryEncodingInBothSyntaxes) {
    std::vector<std::string> maps{
        row(3, csv("\n1,0,2147483712\n")),
        row(3, "<layer><data><tile gid='1'/><tile/><tile gid='2147483712'/></data></layer>"),
        json_row(R"("data": [1, 0, 2147483712])")};
    for (const char* method : {"", "zlib", "gzip", "zstd"}) {
        const std::string bytes = compressed(three_cells, method);
        maps.push_back(row(3, packed_layer(bytes, method)));
        maps.push_back(json_row(fmt::format(R"("encoding": "base64", "compression": "{}", "data": "{}")",
                                            method, base64(bytes))));
    }
    for (const std::string& map : maps) {
        EXPECT_TRUE(same_picture(picture(map), three_tiles())) << map;
    }
}

TEST_F(Tiled, DecompressesLayersOfManyPieces) {
    std::string bytes(std::size_t{4} << 16, '\0');
    bytes[bytes.size() - 4] = 1;
    for (const char* method : {"zlib", "zstd"}) {
        const TileMap map = load(row(1 << 16, packed_layer(compressed(bytes, method), method)));
        EXPECT_EQ(map.layers()[0].tiles->get({65535, 0}).id, 1U);
    }
}

TEST_F(Tiled, FindsTilesetsOfEitherSyntaxAndTheirImagesBesideThem) {
    folder.write("sets/in.png", numbered({8, 8}));
    folder.write("sets/a.tsx", "<tileset tilewidth='1' tileheight='1'><image source='in.png'/></tileset>");
    folder.write("sets/a.tsj", R"({"type": "tileset", "tilewidth": 1, "tileheight": 1, "image": "in.png"})");
    for (const std::string name : {"sets/a.tsx", "sets/a.tsj"}) {
        EXPECT_TRUE(same_picture(
            picture(tmx({3, 1}, {1, 1}, "<tileset firstgid='1' source='" + name + "'/>" + csv("1,0,64"))),
            three_tiles()));
        EXPECT_TRUE(same_picture(picture(json_row(R"("data": [1, 0, 64])", "\"source\": \"" + name + "\"")),
                                 three_tiles()));
    }
}

TEST_F(Tiled, ReadsFromJsonWhatItReadsFromTmx) {
    const Image image = picture(R"({"width": 3, "height": 1, "tilewidth": 1, "tileheight": 1, "tilesets": [
        {"firstgid": 1, "tilewidth": 1, "tileheight": 1, "image": "sheet.png", "transparentcolor": "#0a0ac8",
         "tileoffset": {"x": 1, "y": 0}, "tiles": {"1": {"animation": [{"tileid": 9}]}}},
        {"firstgid": 65, "tiles": [{"id": 2, "image": "sheet.png", "x": 3, "y": 4, "width": 1, "height": 1}]}],
        "layers": [{"type": "group", "layers": [{"type": "tilelayer", "data": [67, 2, 0]},
            {"type": "tilelayer", "data": [1, 0, 0]}, {"type": "tilelayer", "visible": false, "data": [5, 5, 5]}]}]})");
    EXPECT_EQ(image(0, 0), number_at(3, 4));
    EXPECT_EQ(image(1, 0), Pixel());
    EXPECT_EQ(image(2, 0), pixel_tile(10));
}

TEST_F(Tiled, ReadsTilesPropertiesFromOldJson) {
    const TileMap map =
        load(R"({"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [], "tilesets": [
        {"firstgid": 1, "tilewidth": 1, "tileheight": 1, "image": "sheet.png", "tiles": {"1": {"type": "Wall"}},
         "tileproperties": {"0": {"tint": "#ff0000"}, "1": {"solid": true}},
         "tilepropertytypes": {"0": {"tint": "color"}}}]})");
    const Tilesets& sets = map.info().tilesets;
    EXPECT_EQ(sets.info(1).properties.get("tint", Color()), Color(1, 0, 0));
    EXPECT_TRUE(sets.info(2).properties.get("solid", false));
    EXPECT_EQ(sets.info(2).type, "Wall");
}

TEST_F(Tiled, ReadsFilesAsPeopleSaveThem) {
    folder.write("my art/плитки.png", numbered({8, 8}));
    const std::string xml =
        "\xef\xbb\xbf<?xml version='1.0'?>\r\n<!-- hello -->\r\n" +
        tmx({3, 1}, {1, 1},
            "<tileset firstgid='1.0' tilewidth=' 1 ' tileheight='1e0'><image source='My "
            "Art\\плитки.PNG'/></tileset>\r\n"
            "<layer visible='True'><data encoding='CSV'>\r\n1.0, 0,<!-- x -->\r\n64,\r\n</data></layer>",
            "orientation='Orthogonal'");
    EXPECT_TRUE(same_picture(picture(xml), three_tiles()));
    EXPECT_NE(warnings.find("only in case"), std::string::npos) << warnings;
    EXPECT_TRUE(same_picture(picture("\xef\xbb\xbf// hello\r\n" +
                                     json_row(R"("width": 3.0, "tintcolor": null, "data": [1, 0, 64.0])")),
                             three_tiles()));
}

TEST_F(Tiled, NeedsOnlyTheTilesetsThatItDraws) {
    EXPECT_TRUE(same_picture(picture(row(3, "<tileset firstgid='65' source='gone.tsx'/>" + csv("1,0,64"))),
                             three_tiles()));
    EXPECT_TRUE(fails_with(loading(row(1, "<tileset firstgid='65' source='gone.tsx'/>" + csv("65"))),
                           {"map2: line 3", "gone.tsx", "No such file"}));
    EXPECT_NE(warnings.find("gone.tsx"), std::string::npos) << warnings;
    const std::string images =
        "<tileset firstgid='65'><tile id='0'><image source='gone.png'/></tile>"
        "<tile id='1' width='1' height='1'><image source='sheet.png'/></tile></tileset>";
    EXPECT_EQ(picture(row(1, images + csv("66")))(0, 0), pixel_tile(1));
    EXPECT_TRUE(fails_with(loading(row(1, images + csv("65"))), {"gone.png"}));
}

TEST_F(Tiled, ReadsPicturesThatAreInsideTheFile) {
    const std::string png = base64(encode_png(numbered({8, 8})));
    const std::string tiles = "<tileset firstgid='1' tilewidth='1' tileheight='1'><image format='png'>"
                              "<data encoding='base64'>" +
                              png + "</data></image></tileset>";
    EXPECT_TRUE(same_picture(picture(tmx({3, 1}, {1, 1}, tiles + csv("1,0,64"))), three_tiles()));
    const std::string set =
        R"("tilewidth": 1, "tileheight": 1, "image": "data:image/png;base64,)" + png + '"';
    EXPECT_TRUE(same_picture(picture(json_row(R"("data": [1, 0, 64])", set)), three_tiles()));
}

TEST_F(Tiled, RefusesKindsOfMapThatItCannotDraw) {
    EXPECT_TRUE(fails_with(loading(row(1, "", "orientation='spherical'")), {"spherical", "hexagonal"}));
    EXPECT_TRUE(fails_with(loading(std::string(pixel_tiles)), {"not a Tiled map", "tileset"}));
}

TEST_F(Tiled, NamesThePlaceAndTheValueThatIsWrong) {
    EXPECT_TRUE(fails_with(loading(row(1, csv("1", "opacity='0,5'"))), {"line 3", "opacity", "0,5"}));
    EXPECT_TRUE(fails_with(loading(row(1, csv("1", "offsetx='inf'"))), {"offsetx", "finite"}));
    EXPECT_TRUE(fails_with(loading(row(1, csv("1", "tintcolor='red'"))), {"tintcolor", "red"}));
    EXPECT_TRUE(fails_with(loading(tmx({1, 1}, {0, 1}, "")), {"line 1", "tilewidth", "from 1"}));
    EXPECT_TRUE(fails_with(loading(row(2, csv("1,x"))), {"(1, 0)", "\"x\""}));
    EXPECT_TRUE(fails_with(loading(row(2, csv("1,65", "name='Top'"))), {"(1, 0)", "Top", "tile 65"}));
    EXPECT_TRUE(fails_with(loading(json_row(R"("data": [1, [], 1])")), {"layers[0].data", "(1, 0)"}));
    EXPECT_TRUE(fails_with(loading(row(1, "<layer/>")), {"no data"}));
    EXPECT_TRUE(fails_with(loading(row(1, packed_layer("x", "lzma"))), {"lzma", "zstd"}));
    EXPECT_TRUE(fails_with(loading("<map>\n<layer></map>"), {"line 2", "not valid XML"}));
}

TEST_F(Tiled, RefusesTooFewOrTooManyCells) {
    EXPECT_TRUE(fails_with(loading(row(3, csv("1,2"))), {"takes 3 cells", "has 2"}));
    EXPECT_TRUE(fails_with(loading(row(3, csv("1,2,3,4"))), {"takes 3 cells", "has more"}));
    for (const char* method : {"", "gzip", "zstd"}) {
        const std::string layer = packed_layer(compressed(three_cells, method), method);
        EXPECT_TRUE(fails_with(loading(row(4, layer)), {"takes 4 cells", "has 3"}));
        EXPECT_TRUE(fails_with(loading(row(2, layer)), {"takes 2 cells", "has more"}));
    }
}

TEST_F(Tiled, RefusesDataOrAFileCutAtAnyLength) {
    for (const char* method : {"zlib", "gzip", "zstd"}) {
        const std::string bytes = compressed(three_cells, method);
        for (std::size_t length = 0; length < bytes.size(); ++length) {
            EXPECT_TRUE(
                fails_with(loading(row(3, packed_layer(bytes.substr(0, length), method))), {"cut short"}));
        }
    }
    const std::string file = row(3, csv("1,2,3"));
    for (std::size_t length = 0; length < file.size(); ++length) {
        EXPECT_TRUE(fails_with(loading(file.substr(0, length)), {"not valid XML"})) << length;
    }
}

TEST_F(Tiled, NamesEachLimit) {
    EXPECT_TRUE(fails_with(loading(tmx({20000, 20000}, {1, 1}, "")), {"limit of 2^28"}));
    EXPECT_TRUE(
        fails_with(loading(tmx({16384, 16384}, {1, 1}, csv("") + csv(""))), {"in all", "limit of 2^28"}));
    EXPECT_TRUE(
        fails_with(loading(tmx({16384, 16384}, {1, 1}, packed_layer("", "zlib"))), {"limit of 512 MiB"}));
    const auto chunks = [&](std::string_view list) {
        return loading(row(1, fmt::format("<layer><data>{}</data></layer>", list), "infinite='1'"));
    };
    EXPECT_TRUE(fails_with(chunks("<chunk x='2000000' width='1' height='1'/>"), {"limit of 1048576"}));
    EXPECT_TRUE(fails_with(chunks("<chunk x='1048575' width='2' height='1'/>"), {"limit of 1048576"}));
    std::string thin; // Few cells, but each takes a square of the grid's memory.
    for (int y = 0; y < 5; ++y) {
        thin += fmt::format("<chunk y='{}' width='1048576' height='1'/>", y * 64);
    }
    EXPECT_TRUE(fails_with(chunks(thin), {"limit of 2^28"}));
    folder.write("large.tx", "<template><object name='" + std::string(1 << 18, 'a') + "'/></template>");
    std::string instances;
    for (int i = 0; i < 2100; ++i) {
        instances += "<object template='large.tx'/>";
    }
    EXPECT_TRUE(
        fails_with(loading(row(1, "<objectgroup>" + instances + "</objectgroup>")), {"expands", "512 MiB"}));
    std::string groups;
    for (int i = 0; i < 300; ++i) {
        groups = fmt::format("<group>{}</group>", groups);
    }
    EXPECT_TRUE(fails_with(loading(row(1, groups)), {"limit of 256"}));
}

TEST_F(Tiled, DoesNotFollowATilesetThatNamesItself) {
    folder.write("loop.tsx", "<tileset source='loop.tsx'/>");
    EXPECT_TRUE(
        fails_with(loading(tmx({1, 1}, {1, 1}, "<tileset firstgid='1' source='loop.tsx'/>" + csv("1"))),
                   {"no tileset has"}));
}

} // namespace
} // namespace diorama::test
