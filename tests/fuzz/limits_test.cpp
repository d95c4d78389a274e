#ifdef DIORAMA_PROGRAM

#include "sheets/aseprite_bytes.hpp"
#include "support/folder.hpp"

#include <diorama/shader/shader.hpp>

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

namespace diorama::test {
namespace {

using namespace std::string_literals;

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr const char* memory_cap = "unlimited"; // A sanitizer reserves terabytes.
#else
constexpr const char* memory_cap = "400000"; // KiB: less than the 512 MiB that a limit must not wait to fill.
#endif

std::string times(int count, std::string_view text) {
    std::string all;
    for (int i = 0; i < count; ++i) {
        all += fmt::format(fmt::runtime(text), fmt::arg("i", i + 1));
    }
    return all;
}

std::string big_endian(std::uint32_t number) {
    const std::string bytes = ase::numbers(4, {number});
    return {bytes.rbegin(), bytes.rend()};
}

/// Black, at one bit a pixel.
std::string png(int width, int height) {
    const auto chunk = [](const std::string& data) {
        const uLong sum =
            crc32(0, reinterpret_cast<const Bytef*>(data.data()), static_cast<uInt>(data.size()));
        return big_endian(static_cast<std::uint32_t>(data.size() - 4)) + data +
               big_endian(static_cast<std::uint32_t>(sum));
    };
    return "\x89PNG\r\n\x1a\n" + chunk("IHDR" + big_endian(width) + big_endian(height) + "\1\0\0\0\0"s) +
           chunk("IDAT" + ase::deflated(ase::zeros(static_cast<std::size_t>((width + 7) / 8 + 1) * height))) +
           chunk("IEND");
}

/// Grey, with a code of one bit for each table, and no end.
std::string jpeg(int side, std::size_t data) {
    const std::string sides = big_endian(side << 16 | side);
    return "\xff\xd8\xff\xdb\0\x43\0"s + std::string(64, '\1') + "\xff\xc0\0\x0b\x08"s + sides +
           "\1\1\x11\0"s + "\xff\xc4\0\x14\0\1"s + ase::zeros(16) + "\xff\xc4\0\x14\x10\1"s + ase::zeros(16) +
           "\xff\xda\0\x08\1\1\0\0\x3f\0"s + ase::zeros(data);
}

/// A zlib stream with no end, of as many MiB of zeros.
std::string bomb(int mebibytes) {
    std::string zeros = ase::zeros(1 << 20);
    std::string part = ase::zeros(1 << 12);
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(zeros.data()),
                    .avail_in = static_cast<uInt>(zeros.size()),
                    .next_out = reinterpret_cast<Bytef*>(part.data()),
                    .avail_out = static_cast<uInt>(part.size())};
    deflateInit(&stream, Z_BEST_COMPRESSION);
    deflate(&stream, Z_FULL_FLUSH);
    std::string all = part.substr(0, 2);
    for (int i = 0; i < mebibytes; ++i) {
        all += part.substr(2, stream.total_out - 2);
    }
    deflateEnd(&stream);
    return all;
}

std::string base64(std::string_view bytes) {
    std::string text;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const auto byte = [&](std::size_t at) { return at < bytes.size() ? bytes[at] & 0xff : 0; };
        const int digit = (byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63;
        text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[digit];
    }
    return text;
}

std::string tmx(const std::string& body, Size size = {2, 2}) {
    return fmt::format(
        "<map orientation='orthogonal' width='{}' height='{}' tilewidth='1' tileheight='1'>{}</map>",
        size.width, size.height, body);
}

std::string scene(const std::string& keys) {
    return R"({"diorama": 1, )" + keys + '}';
}

/// Runs the built program, with little memory, on a small file that asks for too much.
class Limits : public ::testing::Test {
protected:
    [[nodiscard]] ::testing::AssertionResult refuses(const std::string& name, std::string_view words) const {
        const bool shader = name.ends_with(".glsl") || name.ends_with(".spv");
        const std::string command = fmt::format(
            "cd '{}' && ulimit -v {} && '{}' {} {} 2>said", folder.path().string(), memory_cap,
            DIORAMA_PROGRAM, shader ? "compile -o out.spv" : "render --threads 1 -o out.png", name);
        const int status = std::system(command.c_str());
        const std::string said = read_file(folder / "said");
        if (WIFEXITED(status) && WEXITSTATUS(status) == 1 && said.find(name) != std::string::npos &&
            said.find(words) != std::string::npos) {
            return ::testing::AssertionSuccess();
        }
        return ::testing::AssertionFailure() << name << " gave " << status << ": " << said;
    }

    [[nodiscard]] ::testing::AssertionResult refuses(const std::string& name, std::string_view bytes,
                                                     std::string_view words) const {
        folder.write(name, bytes);
        return refuses(name, words);
    }

    Folder folder;
};

TEST_F(Limits, AFileOfAnyKindMayHave512MiB) {
    for (const char* name : {"a.png", "a.json", "a.tmx", "a.aseprite", "a.ttf", "a.spv"}) {
        std::filesystem::resize_file(folder.write(name, ""), (512 << 20) + 1);
        EXPECT_TRUE(refuses(name, "limit of 512 MiB"));
    }
}

TEST_F(Limits, APictureMayHave16384PixelsASide) {
    constexpr std::string_view limit = "limit of 16384 pixels a side";
    EXPECT_TRUE(refuses("a.png", png(16385, 1), limit));
    EXPECT_TRUE(refuses("a.jpg", jpeg(16385, 9), limit));
    EXPECT_TRUE(refuses("a.webp", "RIFF\x16\0\0\0WEBPVP8X\x0a\0\0\0\0\0\0\0\0\x50\0\0\x50\0"s, limit));
    EXPECT_TRUE(refuses("a.ase", ase::file({.size = {16385, 1}}, {{}}), limit));
    EXPECT_TRUE(refuses("a.json", scene(R"("view": {"size": [16385, 1]})"), limit));
    EXPECT_TRUE(refuses("a.json", scene(R"("textures": {"a": {"camera": "c", "size": [16385, 1]}})"), limit));
    EXPECT_TRUE(refuses("a.json", scene(R"("textures": {"a": "a.png"})"), limit));
    EXPECT_TRUE(refuses("a.tmx", tmx("", {16385, 1}), limit));
    folder.write("b.png", png(1, 1));
    EXPECT_TRUE(refuses("a.atlas", "b.png\na\nbounds:0,0,1,1\noffsets:0,0,16385,1\n", limit));
}

TEST_F(Limits, ALargePictureThatIsCutShortTakesNoMemory) {
    const std::string whole = png(16384, 8192);
    EXPECT_TRUE(refuses("a.png", whole.substr(0, whole.size() - 1), "cut short"));
    EXPECT_TRUE(refuses("a.jpg", jpeg(16384, 600'000), "cut short"));
    EXPECT_TRUE(
        refuses("a.webp", "RIFF\0\4\0\0WEBPVP8L\0\3\0\0\x2f\xff\xff\xff\x0f"s + ase::zeros(21), "cut short"));
}

TEST_F(Limits, AFontThatIsCutShortIsRefused) {
    folder.write("a.png", png(1, 1));
    const std::string font = "common lineHeight=9\npage file=a.png\nchars count=9\n" +
                             times(4, "char id={i} x=0 y=0 width=1 height=1 xadvance=10\n");
    EXPECT_TRUE(refuses("a.fnt", font.substr(0, font.size() - 2), "cut short"));
    EXPECT_TRUE(refuses("a.fnt", "BMF\3\4\xff\xff\xff\x7f", "cut short"));
    EXPECT_TRUE(refuses("a.ttf", "\0\1\0\0\xff\xff"s + ase::zeros(99), "cut short"));
    EXPECT_TRUE(refuses("a.ttf", "ttcf\0\1\0\0\x7f\xff\xff\xff"s + ase::zeros(99), "cut short"));
}

TEST_F(Limits, AnOldLibgdxAtlasThatIsCutShortIsRefused) {
    folder.write("a.png", png(16, 16));
    EXPECT_TRUE(refuses("a.atlas", "a.png\na\n xy: 0, 0\n size: 9, 9\n index: -1\nb\n xy: 0, 0\n size: 12, 1",
                        "cut short"));
}

TEST_F(Limits, PagesAndFramesAreCountedBeforeAnyIsMade) {
    constexpr std::string_view limit = "limit of 512 MiB";
    folder.write("a.png", png(4096, 4096));
    EXPECT_TRUE(refuses("a.atlas", times(20, "a.png\n\n"), limit));
    EXPECT_TRUE(refuses("a.atlas", "a.png\n" + times(20, "a{i}\nbounds:0,0,4096,4096\nrotate:90\n"), limit));
    EXPECT_TRUE(refuses("a.fnt",
                        "common lineHeight=9\nchar id=1 x=0 y=0 width=0 height=0 xadvance=1\n" +
                            times(20, "page id={i} file=a.png\n"),
                        limit));
    EXPECT_TRUE(refuses("a.ase", ase::file({.size = {4096, 4096}}, std::vector<ase::Frame>(20)), limit));
    EXPECT_TRUE(
        refuses("a.ase", ase::file({}, {{{ase::layer({}), ase::cel({}, {65535, 65535}, "")}}}), limit));
    const std::string cameras = times(20, R"("a{i}": {{"camera": "c", "size": 4096}},)");
    EXPECT_TRUE(refuses("a.json", scene(R"("textures": {)" + cameras + R"("b": "a.png"})"), limit));
}

TEST_F(Limits, CompressedCellsAreMeasuredBeforeTheyAreKept) {
    const auto layer = [](int mebibytes) {
        return "<layer><data encoding='base64' compression='zlib'>" + base64(bomb(mebibytes)) +
               "</data></layer>";
    };
    EXPECT_TRUE(refuses("a.tmx", tmx(layer(1), {16384, 16384}), "limit of 512 MiB"));
    EXPECT_TRUE(refuses("a.tmx", tmx(layer(600), {16384, 8192}), "limit of 512 MiB"));
    EXPECT_TRUE(refuses("a.tmx", tmx(layer(600)), "takes 4 cells, but its data has more"));
    EXPECT_TRUE(refuses("a.tmx", tmx(layer(2), {16384, 8192}), "cut short"));
}

TEST_F(Limits, AMapMayHave2To28Cells) {
    EXPECT_TRUE(refuses("a.tmx", tmx("", {16385, 16384}), "limit of 2^28"));
    EXPECT_TRUE(refuses("a.tmj", R"({"orientation": "orthogonal", "width": 16385, "height": 16384,
        "tilewidth": 1, "tileheight": 1})",
                        "limit of 2^28"));
    EXPECT_TRUE(refuses("a.ldtk", R"({"jsonVersion": "1", "levels": [{"layerInstances": [
        {"__type": "IntGrid", "__cWid": 16385, "__cHei": 16384, "intGrid": []}]}]})",
                        "limit of 2^28"));
}

TEST_F(Limits, WhatTemplatesAndTilesetsRepeatIsCountedBeforeItIsMade) {
    constexpr std::string_view limit = "expands past the limit of 512 MiB";
    const std::string properties = "<properties>" + times(2000, "<property name='p{i}'/>") + "</properties>";
    const std::string start = "<tileset tilewidth='1' tileheight='1'><image source='a.png'/><tile id='0'>";
    const std::string instances =
        "<objectgroup>" + times(4000, "<object template='a.tx'/>") + "</objectgroup>";
    folder.write("a.png", png(1, 1));
    folder.write("a.tx", "<template><object>" + properties + "</object></template>");
    folder.write("a.tsx", start + properties + "</tile></tileset>");
    folder.write("b.tsx", start + instances + "</tile></tileset>");
    EXPECT_TRUE(refuses("a.tmx", tmx(instances), limit));
    EXPECT_TRUE(refuses("a.tmx", tmx(times(4000, "<tileset firstgid='{i}' source='a.tsx'/>")), limit));
    EXPECT_TRUE(refuses("a.tmx", tmx("<tileset firstgid='1' source='b.tsx'/>"), limit));
    EXPECT_TRUE(refuses("a.tmx",
                        tmx("<tileset firstgid='1' source='a.tsx'/><objectgroup>" +
                            times(4000, "<object gid='1'/>") + "</objectgroup>"),
                        limit));
}

TEST_F(Limits, NestingMayBe256Deep) {
    constexpr std::string_view limit = "limit of 256";
    EXPECT_TRUE(refuses(
        "a.json", scene(R"("entities": [)" + times(300, R"({{"children": [)") + times(300, "]}}") + ']'),
        limit));
    EXPECT_TRUE(refuses("a.json", scene(R"("entities": )" + times(9999, "[")), limit));
    EXPECT_TRUE(refuses("a.tmx", tmx(times(9999, "<group>") + times(9999, "</group>")), limit));
    EXPECT_TRUE(refuses("a.ldtk", R"({"jsonVersion": )" + times(9999, "["), limit));
    EXPECT_TRUE(refuses("a.fnt", times(9999, "<font>") + times(9999, "</font>"), limit));
    EXPECT_TRUE(refuses("a.ase", ase::file({}, {{{ase::layer({.level = 256})}}}), "256 deep"));
    EXPECT_TRUE(refuses("a.glsl", times(9999, "(") + times(9999, ")"), limit));
    EXPECT_TRUE(refuses("a.glsl", "#if " + times(9999, "(") + "\n#endif", limit));
}

TEST_F(Limits, ASceneMayHave2To24ParticlesInAll) {
    const auto emitters = [](int count, std::string_view keys) {
        return scene(R"("entities": [)" + times(count, R"({{"particles": {{)" + std::string(keys) + "}}}},") +
                     "{}]");
    };
    EXPECT_TRUE(refuses("a.json", emitters(1, R"("max": 16777217)"), "limit of 16777216"));
    EXPECT_TRUE(refuses("a.json", emitters(2, R"("max": 9e6, "bursts": [[0, 9e6]])"), "limit of 2^24"));
    folder.write("b.json", emitters(100, R"("max": 1e5, "rate": 1e6)"));
    EXPECT_TRUE(refuses("a.json", scene(R"("entities": [{"prefab": "b.json"}, {"prefab": "b.json"}])"),
                        "limit of 2^24"));
    // A `max` that no rate comes near does not count, so this goes on to its next fault.
    folder.write("b.json", emitters(100, R"("max": 1e6)"));
    EXPECT_TRUE(
        refuses("a.json", scene(R"("entities": [{"prefab": "b.json"}, {"sprite": 1}])"), "[1].sprite"));
}

TEST_F(Limits, CirclesAndNumbersThatAreNotFiniteAreErrors) {
    EXPECT_TRUE(refuses("a.json", scene(R"("entities": [{"prefab": "a.json"}])"), "circle"));
    EXPECT_TRUE(refuses("a.glsl", "#include \"a.glsl\"", "circle"));
    EXPECT_TRUE(refuses("a.json", scene(R"("ambient": [1e999, 0, 0])"), "finite"));
    EXPECT_TRUE(refuses("a.tmx", tmx("<group offsetx='inf'/>"), "finite"));
    EXPECT_TRUE(refuses("a.fnt", "common lineHeight=nan", "finite"));
}

TEST_F(Limits, CompiledShadersCannotClaimMoreThanTheyHold) {
    const std::string whole = Shader::built_in("invert").compiled();
    EXPECT_TRUE(
        refuses("a.spv", std::string(whole).replace(12, 4, "\xff\xff\xff\x7f"), "more ids than words"));
    EXPECT_TRUE(refuses("a.spv", whole + ase::zeros(4 << 20), "limit of 4 MiB"));
    EXPECT_TRUE(refuses("a.spv", whole.substr(0, whole.size() - 1), "cut short"));
}

} // namespace
} // namespace diorama::test

#endif
