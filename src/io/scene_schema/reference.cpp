#include <diorama/io/scene_schema.hpp>

#include "io/scene_file/layout.hpp"
#include "io/scene_schema/sections.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama {

using namespace internal::io;

namespace {

constexpr std::string_view introduction = R"(# Scene reference

Every key of a scene file. `diorama schema --markdown`, or `scene_reference()`, makes this page from the tables that load the file.

Times are in seconds, and words may be in any case. A key with no default here is unset until it is given, and
what is optional in C++ may be `null`.
)";

/// Text that stays in one cell of a table.
std::string cell(std::string_view text) {
    std::string result;
    for (const char letter : text) {
        result += letter == '|' ? "\\|" : std::string(1, letter == '\n' ? ' ' : letter);
    }
    return result;
}

std::string default_of(const SectionKey& key) {
    if (key.required) {
        return "required";
    }
    std::string text;
    if (key.initial.is_string()) {
        text = key.initial.get<std::string>();
    } else if (!key.initial.empty()) {
        append_laid_out(key.initial, text, 0);
    }
    return text.empty() ? text : '`' + text + '`';
}

std::string written(const Section& section, std::string_view level) {
    std::string text = fmt::format("\n{} {}\n\n{}\n", level, section.name, section.help);
    if (!section.keys.empty()) {
        text += "\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n";
    }
    for (const SectionKey& key : section.keys) {
        text += fmt::format("| `{}` | {} | {} | {} |\n", cell(key.name), cell(key.form.words),
                            cell(default_of(key)), cell(key.help));
    }
    return text;
}

/// Leaves a drawable only its own keys, and those for which it has another default.
Section without(Section section, const Section& drawable) {
    const auto among = [](const Section& other, const SectionKey& key) {
        return std::ranges::find_if(
            other.keys, [&](const SectionKey& its) { return its.name == key.name && its.help == key.help; });
    };
    if (std::ranges::all_of(drawable.keys, [&](const SectionKey& key) {
            return among(section, key) != section.keys.end();
        })) {
        std::erase_if(section.keys, [&](const SectionKey& key) {
            const auto found = among(drawable, key);
            return found != drawable.keys.end() && found->initial == key.initial;
        });
        section.help += " It also has the keys of [every drawable](#every-drawable).";
    }
    return section;
}

} // namespace

std::string scene_reference(const ComponentTypes& types) {
    std::string page(introduction);
    page += "\n| Value | Is written as |\n|---|---|\n";
    for (const auto& [word, meaning] : terms()) {
        page += fmt::format("| {} | {} |\n", word, meaning);
    }

    std::vector<std::string> links;
    for (const auto& table : types.all()) {
        links.push_back(fmt::format("[{0}](#{0})", table->name));
    }
    page += fmt::format("\nThe components are {}.\n\n## Settings and entities\n", fmt::join(links, ", "));
    page += written(file_section(), "###");
    for (const Section& section : named_sections(types)) {
        page += written(section, "###");
    }

    const Section drawable = drawable_section();
    page +=
        written({"Components", "Each is an object in an entity, and has this key.", {enabled_key()}}, "##");
    page += written(drawable, "###");
    for (const auto& table : types.all()) {
        page += written(without(component_section(*table), drawable), "###");
    }
    return page;
}

} // namespace diorama
