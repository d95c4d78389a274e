#pragma once

#include "support/errors.hpp"
#include "support/folder.hpp"

#include <diorama/draw/resources.hpp>
#include <diorama/io/scene_file.hpp>
#include <diorama/scene/scene_tile_map.hpp>

#include <gtest/gtest.h>

namespace diorama::test {

/// A folder with "art/hero.png", of 8 by 4 texels, to load scenes in.
class SceneFileTest : public ::testing::Test {
protected:
    SceneFileTest() { folder.write("art/hero.png", Image({8, 4}, {255, 0, 0, 255})); }

    /// A whole file, from the members that follow its version.
    static std::string file_with(const std::string& members) { return R"({"diorama": 1, )" + members + "}"; }

    /// A whole file, from the items of its list of entities.
    static std::string file_of(const std::string& entities) {
        return file_with(R"("entities": [)" + entities + "]");
    }

    Scene parse(const std::string& text) { return parse_scene(text, folder / "level.json", assets, types); }
    std::string text_of(const Scene& scene) { return scene_text(scene, folder / "level.json", assets); }

    ::testing::AssertionResult refuses(const std::string& text,
                                       std::initializer_list<std::string_view> words) {
        return fails_with([&] { parse(text); }, words);
    }

    Folder folder;
    Resources resources;
    std::vector<std::string> warnings;
    Assets assets{resources, [this](Severity, std::string_view line) { warnings.emplace_back(line); }};
    ComponentTypes types;
};

} // namespace diorama::test
