#include "fuzz/bundle.hpp"
#include "fuzz/targets.hpp"
#include "support/corpus.hpp"
#include "support/errors.hpp"

#include <diorama/core/file.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/io/assets.hpp>
#include <diorama/shader/shader.hpp>

#include <map>

namespace diorama::test {
namespace {

namespace fs = std::filesystem;

/// By their files' names.
std::map<fs::path, std::string> seeds_of(std::string_view target) {
    const fs::path top = DIORAMA_SOURCE_DIR;
    if (target == "aseprite") {
        return {{"slime.aseprite", read_file(top / "examples/scenes/art/slime.aseprite")}};
    }
    if (target == "spirv") {
        return {{"flash.spv", Shader::built_in("flash").compiled()}};
    }
    std::map<fs::path, std::string> seeds;
    for (const fs::path& file : fs::directory_iterator(top / "tests/fuzz/seeds" / target)) {
        seeds[file.filename()] = read_file(file);
    }
    return seeds;
}

TEST(FuzzTargets, TakeTheirSeeds) {
    for (const fuzz::Target& target : fuzz::targets()) {
        EXPECT_FALSE(seeds_of(target.name).empty()) << target.name;
        for (const auto& [name, bytes] : seeds_of(target.name)) {
            try {
                target.load_and_use(bytes);
            } catch (const Error& error) {
                ADD_FAILURE() << name << ": " << error.what();
            }
        }
    }
}

TEST(FuzzTargets, RefuseASeedThatIsCutShortWhereItsFormatMarksAnEnd) {
    for (const fuzz::Target& target : fuzz::targets()) {
        for (const auto& [name, bytes] : seeds_of(target.name)) {
            const bool open_ended = name == "text.fnt" || name == "binary.fnt" || name == "libgdx.atlas" ||
                                    target.name == "glsl" || target.name == "recording";
            const std::string_view main = fuzz::Bundle(bytes).main();
            for (std::size_t length = 0; length + 1 < main.size(); length += 1 + main.size() / 200) {
                const bool taken = fuzz::run(target, bytes.substr(0, length) + bytes.substr(main.size()));
                EXPECT_TRUE(open_ended || !taken) << name << " cut to " << length;
            }
        }
    }
}

using CutCorpusFiles = NeedsCorpus<testing::Test>;

TEST_F(CutCorpusFiles, AreRefusedByName) {
    const fs::path corpus = corpus_folder();
    Resources resources;
    Assets assets(resources, Log());
    int count = 0;
    for (const fs::path& file : fs::recursive_directory_iterator(corpus)) {
        const std::string kind = file.lexically_relative(corpus).begin()->string();
        const std::string extension = file.extension().string() + ' ';
        if (extension.size() == 1 ||
            std::string_view(".tmx .tmj .ldtk .json .xml .ase .aseprite ").find(extension) ==
                std::string::npos) {
            continue;
        }
        const std::string bytes = read_file(file);
        for (std::size_t length = 0; length + 8 < bytes.size(); length += 1 + bytes.size() / 7) {
            assets.add_file(file, bytes.substr(0, length));
            const auto load = [&] {
                kind == "bmfont"                    ? void(assets.font(file))
                : kind == "tiled" || kind == "ldtk" ? void(assets.tile_map(file))
                                                    : void(assets.texture(file));
            };
            EXPECT_TRUE(fails_with(load, {file.filename().string()})) << file << " cut to " << length;
            ++count;
        }
    }
    EXPECT_GT(count, 0);
}

} // namespace
} // namespace diorama::test
