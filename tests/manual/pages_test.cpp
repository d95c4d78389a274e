#include "cli/program.hpp"
#include "manual/markdown.hpp"

#include <diorama/diorama.hpp>
#include <diorama/io/scene_schema.hpp>

#include <map>
#include <sstream>

namespace diorama::test {
namespace {

namespace fs = std::filesystem;

const fs::path project = DIORAMA_SOURCE_DIR;

/// Calls `check` for each sample in a language, of which there must be some.
void each_sample(std::string_view language, const std::function<void(const Sample&)>& check) {
    int count = 0;
    for (const Page& page : read_manual(project)) {
        for (const Sample& sample : page.samples) {
            if (sample.language == language) {
                SCOPED_TRACE(page.place(sample.line));
                ++count;
                EXPECT_NO_THROW(check(sample));
            }
        }
    }
    EXPECT_GT(count, 0);
}

std::string without_indents(const std::string& text) {
    std::istringstream lines(text);
    std::string result = "\n";
    for (std::string line; std::getline(lines >> std::ws, line);) {
        result += line + '\n';
    }
    return result;
}

/// A sample's files are those of their names in tests/manual/files, or else among the examples. Any other
/// picture is blank.
FileReader sample_files() {
    std::map<fs::path, fs::path> by_name;
    for (const char* folder : {"tests/manual/files", "examples/scenes", "examples"}) {
        for (const fs::path& path : fs::recursive_directory_iterator(project / folder)) {
            by_name.emplace(path.filename(), path);
        }
    }
    return {.read = [by_name](const std::string& name) -> std::optional<std::string> {
        if (const auto found = by_name.find(fs::path(name).filename()); found != by_name.end()) {
            return read_file(found->second);
        }
        return name.ends_with(".png") ? std::optional(encode_png(Image({64, 64}))) : std::nullopt;
    }};
}

/// A sample is a whole scene, some members of one, or some entities.
std::string as_scene(const Sample& sample) {
    std::string text = sample.text();
    if (text.find(R"("diorama")") != std::string::npos) {
        return text;
    }
    return text.starts_with('{')
               ? fmt::format(R"({{"diorama": 1, "entities": [{}{}{}]}})", text,
                             sample.given.empty() ? "" : ",", sample.given)
               : fmt::format(R"({{"diorama": 1, {}, "entities": [{}]}})", text, sample.given);
}

TEST(Pages, LinksLeadToFilesAndHeadingsThatExist) {
    for (const Page& page : read_manual(project)) {
        for (const auto& [line, target] : page.links) {
            if (target.starts_with("https://")) {
                continue;
            }
            const std::size_t hash = target.find('#');
            const fs::path file = hash == 0 ? page.path : page.path.parent_path() / target.substr(0, hash);
            EXPECT_TRUE(fs::exists(file) && (hash == std::string::npos ||
                                             read_page(file).anchors.contains(target.substr(hash + 1))))
                << page.place(line) << ": " << target;
        }
    }
}

TEST(Pages, AreAllInTheReadmeAndShowEveryPicture) {
    std::set<fs::path> linked;
    for (const Page& page : read_manual(project)) {
        for (const Link& link : page.links) {
            if (page.path.filename() == "README.md" || link.target.starts_with("images/")) {
                linked.insert(page.path.parent_path() / link.target);
            }
        }
    }
    for (const fs::path& path : fs::recursive_directory_iterator(project / "docs")) {
        EXPECT_TRUE(fs::is_directory(path) || linked.contains(path)) << path;
    }
}

TEST(Pages, QuoteFilesAsTheyAre) {
    for (const Page& page : read_manual(project)) {
        for (const Sample& sample : page.samples) {
            EXPECT_TRUE(
                sample.from.empty() ||
                without_indents(read_file(project / sample.from)).find(without_indents(sample.text())) !=
                    std::string::npos)
                << page.place(sample.line) << " is not in " << sample.from;
        }
    }
}

TEST(Pages, NameOnlyLanguagesThatAreCheckedOrThatAreNotCode) {
    const std::set<std::string> known{"cpp", "json", "glsl", "console", "sh", "cmake", "text", ""};
    for (const Page& page : read_manual(project)) {
        for (const Sample& sample : page.samples) {
            EXPECT_TRUE(known.contains(sample.language))
                << page.place(sample.line) << ": " << sample.language;
        }
    }
}

TEST(Pages, SceneSamplesLoadAndDraw) {
    // As docs/scene.md has it.
    enum class Mood { calm, angry };
    struct Guard {
        double health = 100;
        Mood mood = Mood::calm;
        Entity post;
    };
    ComponentTypes types;
    types.add<Guard>("guard", "",
                     {{"health", &Guard::health, ""},
                      {"mood", &Guard::mood, "", {"calm", "angry"}},
                      {"post", &Guard::post, ""}});
    Resources resources;
    Assets assets(resources, sample_files(), [](Severity, std::string_view line) { ADD_FAILURE() << line; });
    each_sample("json", [&](const Sample& sample) {
        if (sample.from.empty()) {
            Scene scene = parse_scene(as_scene(sample), "sample.json", assets, types);
            Frame frame(resources, {.size = {64, 36}});
            scene.draw(frame);
            Renderer().draw(frame);
        }
    });
}

TEST(Pages, ShaderSamplesCompile) {
    each_sample("glsl", [](const Sample& sample) {
        EXPECT_TRUE(sample.from.empty() ? Shader::compile(sample.text())
                                        : Shader::load(project / sample.from));
    });
}

TEST(Pages, ListEveryBuiltInShaderWithItsUniforms) {
    const std::string page = read_file(project / "docs/built-in-shaders.md");
    for (const std::string_view name : Shader::built_in_names()) {
        const std::size_t start = page.find(fmt::format("### {}\n", name));
        ASSERT_NE(start, std::string::npos) << name;
        const std::string section = page.substr(start, page.find("\n#", start) - start);
        for (const DeclaredUniform& uniform : Shader::built_in(name).uniforms()) {
            EXPECT_NE(section.find('`' + uniform.name + '`'), std::string::npos)
                << name << ": " << uniform.name;
        }
    }
}

class Commands : public Program {
protected:
    /// The words that start with two hyphens.
    static std::set<std::string> flags_in(const std::string& text) {
        std::set<std::string> flags;
        for (std::size_t at = text.find("--"); at != std::string::npos; at = text.find("--", at + 2)) {
            flags.insert(text.substr(at, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz-", at) - at));
        }
        std::erase_if(flags, [](const std::string& flag) { return flag.ends_with('-') || flag == "--help"; });
        return flags;
    }
};

TEST_F(Commands, MakeTheSchemaAndTheReferenceThatAreCommitted) {
    for (const auto& [command, file] : {std::pair("schema", "docs/scene.schema.json"),
                                        std::pair("schema --markdown", "docs/scene-reference.md")}) {
        EXPECT_TRUE(output_of(command) == read_file(project / file))
            << file << " is stale. Make it again with:\n  build/release/bin/diorama " << command << " -o "
            << file;
    }
    EXPECT_EQ(output_of("schema -o mine.json"), "");
    EXPECT_TRUE(read_file(folder / "mine.json") == scene_schema());
    EXPECT_TRUE(refuses("schema -o missing/mine.json", 1, {"missing/mine.json"}));
}

TEST_F(Commands, EachHaveASectionWithTheFlagsOfTheirHelp) {
    const std::string page = read_file(project / "docs/cli.md");
    const std::string help = output_of("--help");
    std::istringstream lines(help.substr(help.find("Subcommands:")));
    std::set<std::string> known = flags_in(help);
    std::string line;
    std::getline(lines, line);
    for (std::string name; lines >> name && std::getline(lines, line);) {
        const std::size_t start = page.find("\n## " + name + '\n');
        ASSERT_NE(start, std::string::npos) << name;
        const std::set<std::string> told =
            flags_in(page.substr(start, page.find("\n## ", start + 1) - start));
        for (const std::string& flag : flags_in(output_of(name + " --help"))) {
            EXPECT_TRUE(told.contains(flag)) << name << ' ' << flag;
            known.insert(flag);
        }
    }
    EXPECT_EQ(flags_in(page), known);
}

TEST_F(Commands, PrintWhatTheManualShows) {
    fs::create_directory_symlink(project / "examples", folder / "examples");
    each_sample("console", [&](const Sample& sample) {
        constexpr std::string_view prompt = "$ diorama ";
        if (const std::string& first = sample.lines.at(0); first.starts_with(prompt)) {
            EXPECT_EQ(first + '\n' + output_of(first.substr(prompt.size())), sample.text());
        }
    });
}

} // namespace
} // namespace diorama::test
