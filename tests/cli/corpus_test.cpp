#include "program.hpp"
#include "support/corpus.hpp"

#include <diorama/draw/resources.hpp>
#include <diorama/io/assets.hpp>

#include <sstream>
#include <vector>

/// Real files with reference pictures, listed in the cases.tsv of a folder outside the project.
namespace diorama::test {
namespace {

namespace fs = std::filesystem;

struct Case {
    fs::path input;
    fs::path reference;
    std::vector<std::string> hidden;
    std::vector<std::string> features;
    std::string frame;

    [[nodiscard]] bool has(const std::string& feature) const {
        return std::ranges::count(features, feature) > 0;
    }
};

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) {
        parts.push_back(part);
    }
    return parts;
}

/// An RGBA picture in Netpbm's PAM format.
Image read_pam(const fs::path& path) {
    const std::string bytes = read_file(path);
    const auto field = [&](const std::string& name) {
        return std::stoi(bytes.substr(bytes.find(name) + name.size(), 8));
    };
    const std::vector<std::uint8_t> rgba(
        bytes.begin() + static_cast<std::ptrdiff_t>(bytes.find("ENDHDR\n") + 7), bytes.end());
    return {{field("WIDTH"), field("HEIGHT")}, rgba};
}

class Corpus : public NeedsCorpus<Program> {
protected:
    /// The columns of each row under the heading.
    [[nodiscard]] std::vector<std::vector<std::string>> rows() const {
        std::vector<std::vector<std::string>> all;
        for (const std::string& line : split(read_file(root_ / "cases.tsv"), '\n')) {
            if (!line.empty() && !line.starts_with("kind\t")) {
                all.push_back(split(line + '\t', '\t'));
            }
        }
        return all;
    }

    template <class Wanted>
    std::vector<Case> cases(const std::string& kind, Wanted wanted) const {
        std::vector<Case> found;
        for (const std::vector<std::string>& columns : rows()) {
            if (columns.size() == 6 && columns[0] == kind) {
                found.push_back({root_ / columns[1], root_ / columns[2], split(columns[4], ','),
                                 split(columns[5], ' '), columns[3]});
            }
        }
        std::erase_if(found, [&](const Case& one) { return !wanted(one); });
        EXPECT_FALSE(found.empty());
        return found;
    }

private:
    fs::path root_ = corpus_folder();
};

/// Within 2 levels on all but 0.5% of the pixels that the reference draws.
Tolerance nearly(const Image& reference) {
    const auto drawn = std::ranges::count_if(reference.pixels(), [](Pixel pixel) { return pixel.a > 0; });
    return {.levels = 2,
            .outliers = 0.005 * static_cast<double>(drawn) / static_cast<double>(reference.size().area())};
}

/// The references are from a tmxrasterizer that could not load XML templates, as none could before 1.11, and
/// drew an outline at each instance's position. This takes those parts from `drawn`, which must have the
/// tile.
void mend_templates(const fs::path& input, const Image& drawn, Image& reference) {
    Resources resources;
    const TileMap map = Assets(resources).tile_map(input);
    const auto mend = [&](const Rect& area) {
        const Rect wider(area.min() - Vec2(2, 2) - map.canvas().min(), area.size() + Vec2(4, 4));
        int changed = 0;
        for (int y = std::max(0, static_cast<int>(wider.y));
             y < std::min<double>(wider.max().y, drawn.height()); ++y) {
            for (int x = std::max(0, static_cast<int>(wider.x));
                 x < std::min<double>(wider.max().x, drawn.width()); ++x) {
                changed += std::exchange(reference(x, y), drawn(x, y)) != drawn(x, y) ? 1 : 0;
            }
        }
        return changed;
    };
    for (const std::string& line : split(read_file(input), '\n')) {
        if (line.find(" template=") != std::string::npos) {
            const MapObject& object = *map.find_object_by_id(split(line, '"').at(1));
            EXPECT_GT(mend(object.bounds()), object.size.x * object.size.y / 4) << line;
            const bool sized = line.find(" width=") != std::string::npos;
            mend(sized ? Rect(object.position, object.size) : Rect(object.position - Vec2(10, 10), {20, 20}));
        }
    }
}

TEST_F(Corpus, HasNoRowThatTheseTestsPassOver) {
    const std::vector<std::string> tested{"png", "bmfont", "tiled", "ldtk", "aseprite", "atlas"};
    for (const std::vector<std::string>& columns : rows()) {
        EXPECT_TRUE(columns.size() == 6 && std::ranges::count(tested, columns[0]) == 1)
            << ::testing::PrintToString(columns);
    }
}

TEST_F(Corpus, EveryValidPngIsDrawnWithinOneLevel) {
    for (const Case& png : cases("png", [](const Case& one) { return !one.has("invalid"); })) {
        EXPECT_TRUE(same_picture(render(shell_word(png.input)), read_pam(png.reference), {.levels = 1}))
            << png.input;
    }
}

TEST_F(Corpus, EveryFontHasItsListedCountsAndWritesLetters) {
    for (const Case& font : cases("bmfont", [](const Case&) { return true; })) {
        SCOPED_TRACE(font.input);
        const std::string info = output_of("info " + shell_word(font.input));
        EXPECT_TRUE(info.starts_with("kind: font\n")) << info;
        for (std::string count : std::span(font.features).last(2)) {
            EXPECT_NE(info.find(count.replace(count.find('='), 1, ": ") + '\n'), std::string::npos) << info;
        }
        // A page that is misread gives nothing, solid blocks, or the magenta of a raw distance field.
        const Image image = render(shell_word(font.input));
        const auto inked = std::ranges::count_if(image.pixels(), [](Pixel pixel) { return pixel.a > 127; });
        EXPECT_GT(inked, image.size().area() / 25);
        EXPECT_LT(inked, image.size().area() * 2 / 3);
        EXPECT_TRUE(std::ranges::none_of(
            image.pixels(), [](Pixel pixel) { return pixel.g + 100 < std::min(pixel.r, pixel.b); }));
    }
}

TEST_F(Corpus, EveryInvalidPngIsRefusedByName) {
    for (const Case& png : cases("png", [](const Case& one) { return one.has("invalid"); })) {
        EXPECT_TRUE(refuses("render -o out.png " + shell_word(png.input), 1,
                            {png.input.string(), "not a valid PNG"}));
    }
}

TEST_F(Corpus, TiledMapsAreDrawnAsTiledDrawsThem) {
    for (const Case& map : cases("tiled", [](const Case&) { return true; })) {
        std::string arguments = "render -o out.png " + shell_word(map.input);
        for (const std::string& layer : map.hidden) {
            arguments += " --hide-layer " + shell_word(layer);
        }
        const Outcome outcome = run(arguments);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(outcome.err.empty(), !map.has("ignored-tint")) << outcome.err;
        const Image drawn = load_image(folder / "out.png");
        Image reference = load_image(map.reference);
        if (map.has("template")) {
            mend_templates(map.input, drawn, reference);
        }
        EXPECT_TRUE(same_picture(drawn, reference, nearly(reference))) << map.input;
    }
}

TEST_F(Corpus, LdtkLevelsAreDrawnAsLdtkExportsThem) {
    for (const Case& level : cases("ldtk", [](const Case&) { return true; })) {
        std::string arguments =
            shell_word(level.input) + (level.has("no-background") ? " --hide-layer background" : "");
        for (const std::string& feature : level.features) {
            const std::string value = shell_word(feature.substr(feature.find('=') + 1));
            arguments += feature.starts_with("level=") ? " --level " + value : "";
            arguments += feature.starts_with("layer=") ? " --only-layer " + value : "";
        }
        const Image reference = load_image(level.reference);
        EXPECT_TRUE(same_picture(render(arguments), reference, nearly(reference))) << arguments;
    }
}

/// The names under "frames:" in what `info` prints.
std::string frame_count(const std::string& info) {
    const std::size_t first = info.find("\nframes:\n") + 9;
    return "frames=" + std::to_string(split(info.substr(first, info.find("\nclips:") - first), '\n').size());
}

TEST_F(Corpus, AsepriteFilesAreDrawnAsAsepriteExportsThem) {
    for (const Case& sprite : cases("aseprite", [](const Case&) { return true; })) {
        SCOPED_TRACE(sprite.input);
        EXPECT_EQ(frame_count(output_of("info " + shell_word(sprite.input))), sprite.features.back());
        if (!sprite.frame.empty()) {
            const Image reference = load_image(sprite.reference);
            EXPECT_TRUE(same_picture(render(shell_word(sprite.input) + " --frame " + sprite.frame), reference,
                                     nearly(reference)));
        }
    }
}

TEST_F(Corpus, EveryAtlasHasItsListedFrames) {
    for (const Case& atlas : cases("atlas", [](const Case&) { return true; })) {
        const Outcome outcome = run("info " + shell_word(atlas.input));
        EXPECT_TRUE(outcome.out.starts_with("kind: atlas\n")) << atlas.input;
        EXPECT_EQ(frame_count(outcome.out), atlas.features.back()) << atlas.input;
        // One of them has two tags of one name.
        for (const std::string& line : split(outcome.err, '\n')) {
            EXPECT_NE(line.find("two clips are named"), std::string::npos) << line;
        }
    }
}

} // namespace
} // namespace diorama::test
