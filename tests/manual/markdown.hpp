#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

/// As much of Markdown as it takes to check the manual.
namespace diorama::test {

/// A fenced block. A comment on the line before it may say more: `<!-- given: ... -->` or `<!-- from: ...
/// -->`.
struct Sample {
    std::string language;
    int line = 0; ///< Of its first line of code, from 1.
    std::vector<std::string> lines;
    std::string given; ///< For C++, parameters for the names that it uses; for JSON, entities that it names.
    std::string from;  ///< The file, from the project's top, that it quotes.

    [[nodiscard]] std::string text() const;
};

struct Link {
    int line = 0;
    std::string target;
};

struct Page {
    std::filesystem::path path;
    std::vector<Sample> samples;
    std::vector<Link> links;       ///< Pictures too.
    std::set<std::string> anchors; ///< Of its headings, as GitHub spells them.

    [[nodiscard]] std::string place(int line) const { return path.string() + ':' + std::to_string(line); }
};

Page read_page(const std::filesystem::path& path);

/// The README, then the pages in docs by name.
std::vector<Page> read_manual(const std::filesystem::path& project);

} // namespace diorama::test
