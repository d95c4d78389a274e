// Writes the manual's C++ samples as two sources, whose errors point at the pages.
//
// A sample with a main() is a whole program, and has only what it includes. Any other is the body of a
// function, or declarations if it defines a function itself, and has the names in prelude.hpp and those that
// it is given.

#include "manual/markdown.hpp"

#include <algorithm>
#include <fstream>
#include <iostream>

namespace diorama::test {
namespace {

struct Source {
    std::string includes;
    std::string code;
};

/// Whether a line at the margin reads as "Type name(...) {" or "TEST(...) {", which no statement does.
bool starts_a_function(const std::string& line) {
    const std::string head = line.substr(0, line.find('('));
    return line.ends_with(") {") && !line.starts_with(' ') && !line.starts_with('}') &&
           !head.ends_with(' ') && head.find_first_of("=.") == std::string::npos &&
           line.find("](") == std::string::npos;
}

void add(Source& source, const Page& page, const Sample& sample) {
    const auto from = [&](int line) {
        return "#line " + std::to_string(line) + " \"" + page.path.string() + "\"\n";
    };
    const bool body = std::ranges::none_of(sample.lines, starts_a_function);
    source.code += from(sample.line - 2) + "namespace sample_" + std::to_string(source.code.size()) + " { " +
                   (body ? "void sample(" + sample.given + ") { {" : "") + '\n' + from(sample.line);
    int number = sample.line;
    for (const std::string& line : sample.lines) {
        if (line.starts_with("#include")) {
            source.includes += from(number) + line + '\n';
            source.code += '\n';
        } else {
            source.code += line + '\n';
        }
        ++number;
    }
    source.code += body ? "} } }\n" : "}\n";
}

bool write(const Source& source, const char* path) {
    std::ofstream file(path);
    return static_cast<bool>(file << source.includes << source.code << std::flush);
}

bool extract(const char* project, const char* programs_path, const char* fragments_path) {
    Source programs;
    Source fragments{"#include \"manual/prelude.hpp\"\n"};
    for (const Page& page : read_manual(project)) {
        for (const Sample& sample : page.samples) {
            // A quotation is compiled where it comes from, and a test holds it to that.
            if (sample.language == "cpp" && sample.from.empty()) {
                add(sample.text().find("int main(") != std::string::npos ? programs : fragments, page,
                    sample);
            }
        }
    }
    return write(programs, programs_path) && write(fragments, fragments_path);
}

} // namespace
} // namespace diorama::test

int main(int argc, char** argv) {
    try {
        if (argc == 4 && diorama::test::extract(argv[1], argv[2], argv[3])) {
            return 0;
        }
        std::cerr << "usage: manual_extract PROJECT PROGRAMS.cpp FRAGMENTS.cpp, where both can be written\n";
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
    }
    return 1;
}
