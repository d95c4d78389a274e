#include "manual/markdown.hpp"

#include <cctype>
#include <fstream>
#include <stdexcept>

namespace diorama::test {
namespace {

namespace fs = std::filesystem;

/// What a line such as "<!-- from: main.cpp -->" says after its word.
std::string note(const std::string& line, const std::string& word) {
    const std::string start = "<!-- " + word + ": ";
    const std::size_t at = line.find(start);
    return at == std::string::npos ? ""
                                   : line.substr(at + start.size(), line.rfind(" -->") - at - start.size());
}

void add_anchor(Page& page, const std::string& heading) {
    std::string anchor;
    for (const unsigned char letter : heading.substr(heading.find(' ') + 1)) {
        if (std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter == ' ') {
            anchor += letter == ' ' ? '-' : static_cast<char>(std::tolower(letter));
        }
    }
    std::string unique = anchor;
    for (int number = 1; !page.anchors.insert(unique).second; ++number) {
        unique = anchor + '-' + std::to_string(number);
    }
}

void add_links(Page& page, const std::string& line, int number) {
    bool in_code = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        in_code = in_code != (line[at] == '`');
        for (const auto& [start, end] : {std::pair<std::string, char>{"](", ')'}, {"src=\"", '"'}}) {
            if (!in_code && line.compare(at, start.size(), start) == 0) {
                const std::size_t first = at + start.size();
                page.links.push_back({number, line.substr(first, line.find(end, first) - first)});
            }
        }
    }
}

} // namespace

std::string Sample::text() const {
    std::string result;
    for (const std::string& code : lines) {
        result += code + '\n';
    }
    return result;
}

Page read_page(const fs::path& path) {
    std::ifstream file(path);
    if (!file) {
        throw std::runtime_error("cannot read " + path.string());
    }
    Page page{path};
    bool fenced = false;
    int number = 1;
    for (std::string line, before; std::getline(file, line); before = line, ++number) {
        const std::size_t indent = line.find_first_not_of(' ');
        if (indent != std::string::npos && line.compare(indent, 3, "```") == 0) {
            fenced = !fenced;
            if (fenced) {
                page.samples.push_back(
                    {line.substr(indent + 3), number + 1, {}, note(before, "given"), note(before, "from")});
            }
        } else if (fenced) {
            page.samples.back().lines.push_back(line);
        } else if (line.starts_with('#')) {
            add_anchor(page, line);
        } else {
            add_links(page, line, number);
        }
    }
    if (fenced) {
        throw std::runtime_error(page.place(page.samples.back().line) + ": the block has no end");
    }
    return page;
}

std::vector<Page> read_manual(const fs::path& project) {
    std::vector<Page> pages{read_page(project / "README.md")};
    for (const fs::path& path : std::set<fs::path>(fs::directory_iterator(project / "docs"), {})) {
        if (path.extension() == ".md") {
            pages.push_back(read_page(path));
        }
    }
    return pages;
}

} // namespace diorama::test
