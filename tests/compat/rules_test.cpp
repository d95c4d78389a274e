#include "support/folder.hpp"

#include <diorama/core/file.hpp>
#include <diorama/scene/settings_tables.hpp>
#include <diorama/shader/shader.hpp>

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <cstdlib>
#include <set>
#include <sstream>

namespace diorama {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

const fs::path include = fs::path(DIORAMA_SOURCE_DIR) / "include";
const fs::path compat = fs::path(DIORAMA_SOURCE_DIR) / "tests" / "compat";

/// The files under a folder for which `wanted` holds, in order.
std::set<fs::path> files_in(const fs::path& folder, const std::function<bool(const fs::path&)>& wanted) {
    std::set<fs::path> found;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file() && wanted(entry.path())) {
            found.insert(entry.path());
        }
    }
    EXPECT_FALSE(found.empty()) << folder;
    return found;
}

struct Outcome {
    bool succeeded = false;
    std::string said;
};

Outcome run(const std::string& command) {
    const test::Folder folder;
    const fs::path log = folder / "log";
    const int status =
        std::system(fmt::format("cd '{}' && {} >'{}' 2>&1", compat.string(), command, log.string()).c_str());
    return {status == 0, read_file(log)};
}

Outcome compile(const fs::path& file) {
    return run(fmt::format("'{}' -std=c++20 -fsyntax-only -Wall -Wextra -DDIORAMA_HAS_APP -I'{}' -x c++ '{}'",
                           COMPILER, include.string(), file.string()));
}

std::set<std::string> lines_of(const std::string& text) {
    std::set<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines.insert(line);
    }
    return lines;
}

TEST(Releases, AreAsTheyWereSealed) {
    for (const fs::path& seal :
         files_in(compat, [](const fs::path& file) { return file.extension() == ".sha256"; })) {
        std::string command = fmt::format("'{}' -E sha256sum", CMAKE);
        for (const fs::path& file : files_in(compat / seal.stem(), [](const fs::path&) { return true; })) {
            command += fmt::format(" '{}'", file.lexically_relative(compat).string());
        }
        std::vector<std::string> changed;
        std::ranges::set_symmetric_difference(lines_of(run(command).said), lines_of(read_file(seal)),
                                              std::back_inserter(changed));
        EXPECT_EQ(changed, std::vector<std::string>())
            << "A release's files are never edited: see tests/compat/README.md.";
    }
}

TEST(Compiler, ComplainsOfEachMisuseAndOfNothingElse) {
    for (const fs::path& file :
         files_in(compat, [](const fs::path& one) { return one.filename() == "refused.inl"; })) {
        const std::string said = compile(file).said;
        std::istringstream text(read_file(file));
        int number = 0;
        for (std::string line; std::getline(text, line);) {
            constexpr std::string_view mark = "// refused:";
            const std::size_t marked = line.find(mark);
            const bool blamed = said.find(fmt::format("refused.inl:{}:", ++number)) != std::string::npos;
            EXPECT_EQ(blamed && !line.starts_with('#'), marked != std::string::npos) << line << '\n' << said;
            if (marked != std::string::npos) {
                // The compiler quotes the line too, and that does not count.
                const std::string words = line.substr(marked + mark.size());
                EXPECT_TRUE(words.empty() ||
                            std::ranges::any_of(lines_of(said),
                                                [&](const std::string& one) {
                                                    return one.find("error: ") != std::string::npos &&
                                                           one.find(words.substr(1)) != std::string::npos;
                                                }))
                    << line << '\n'
                    << said;
            }
        }
    }
}

TEST(Headers, CompileBesideOtherLibrariesMacros) {
    for (const fs::path& file :
         files_in(compat, [](const fs::path& one) { return one.filename() == "beside_macros.inl"; })) {
        const Outcome outcome = compile(file);
        EXPECT_TRUE(outcome.succeeded);
        EXPECT_EQ(outcome.said, "");
    }
}

TEST(Headers, AreAllInTheOneThatHasEverything) {
    const std::set<std::string> lines = lines_of(read_file(include / "diorama" / "diorama.hpp"));
    // The ImGui backend is a library of its own.
    const auto wanted = [](const fs::path& file) {
        return file.parent_path().filename() != "imgui" && file.filename() != "diorama.hpp";
    };
    for (const fs::path& header : files_in(include, wanted)) {
        EXPECT_TRUE(lines.contains(fmt::format("#include <{}>", header.lexically_relative(include).string())))
            << header;
    }
}

/// What scene files use, as "sprite", "sprite.facing" and "sprite.facing=camera".
class Uses {
public:
    void add_scene(const Json& scene) {
        add(view_table().name, scene.value("view", Json()));
        for (const Json& layer : scene.value("layers", Json())) {
            add(layer_table().name, layer);
            if (layer.contains("effect")) {
                add(effect_table().name, layer["effect"]);
                add_shaders(layer["effect"].value("passes", Json()));
            }
        }
        add_each(sampler_table().name, scene.value("textures", Json()));
        add_each(material_table().name, scene.value("materials", Json()));
        add_shaders(scene.value("materials", Json()));
        add_shaders(scene.value("post", Json()));
        add_entities(scene.value("entities", Json()));
    }

    void expect(const std::string& use) const {
        EXPECT_TRUE(found_.contains(use)) << "No scene in tests/compat uses " << use;
    }

private:
    void add(const std::string& name, const Json& object) {
        if (!object.is_object()) {
            return;
        }
        found_.insert(name);
        for (const auto& [key, value] : object.items()) {
            found_.insert(fmt::format("{}.{}", name, key));
            if (value.is_string()) {
                found_.insert(fmt::format("{}.{}={}", name, key, value.get<std::string>()));
            }
        }
    }

    void add_each(const std::string& name, const Json& objects) {
        for (const Json& object : objects) {
            add(name, object);
        }
    }

    void add_shaders(const Json& users) {
        for (const Json& user : users) {
            if (user.contains("uniforms")) {
                add("shader " + user.value("shader", ""), user["uniforms"]);
            }
        }
    }

    void add_entities(const Json& entities) {
        for (const Json& entity : entities) {
            for (const auto& [key, component] : entity.items()) {
                add(key, component);
            }
            const Json tweens = entity.value("tweens", Json());
            add_each(tween_table().name, tweens.is_object() ? tweens["list"] : tweens);
            add_entities(entity.value("children", Json()));
        }
    }

    std::set<std::string> found_;
};

TEST(Scenes, UseEveryKeyAndWordOfTheTablesAndEveryUniformOfTheBuiltInShaders) {
    Uses uses;
    const auto is_scene = [](const fs::path& file) {
        return file.parent_path().filename() == "scenes" && file.extension() == ".json";
    };
    for (const fs::path& file : files_in(compat, is_scene)) {
        uses.add_scene(Json::parse(read_file(file), nullptr, true, true));
    }
    std::vector<ComponentType> tables{view_table(),     layer_table(),  sampler_table(),
                                      material_table(), effect_table(), tween_table()};
    const ComponentTypes components;
    for (const auto& table : components.all()) {
        tables.push_back(*table);
    }
    for (const ComponentType& table : tables) {
        uses.expect(table.name);
        for (const Field& field : table.fields) {
            uses.expect(fmt::format("{}.{}", table.name, field.name));
            for (const std::string& word : field.choices) {
                uses.expect(fmt::format("{}.{}={}", table.name, field.name, word));
            }
        }
    }
    for (const std::string_view name : Shader::built_in_names()) {
        uses.expect(fmt::format("shader {}", name));
        for (const DeclaredUniform& uniform : Shader::built_in(name).uniforms()) {
            uses.expect(fmt::format("shader {}.{}", name, uniform.name));
        }
    }
}

} // namespace
} // namespace diorama
