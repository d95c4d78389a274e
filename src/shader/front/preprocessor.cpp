#include "shader/front/preprocessor.hpp"

#include "shader/embedded.hpp"
#include "shader/front/condition.hpp"
#include "shader/front/macros.hpp"

#include <diorama/core/file.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace diorama::internal::shader {

namespace {

/// An #if whose #endif is yet to come.
struct Branch {
    Place place;
    bool live = false;
    bool settled = false; ///< No later arm can be live.
    bool after_else = false;
};

/// The same for every way of naming one file.
std::filesystem::path true_name(const std::filesystem::path& path) {
    std::error_code failed;
    const std::filesystem::path name = std::filesystem::weakly_canonical(path, failed);
    return failed ? path : name;
}

class Preprocessor {
public:
    explicit Preprocessor(const ShaderOrigin& origin) : origin_(origin) {
        source_.files.paths = {origin.file};
    }

    Source run(std::string_view text) {
        read(embedded_file("front/words.glsl"), 0);
        read(text, 0);
        return std::move(source_);
    }

private:
    [[nodiscard]] Error error(Place place, std::string cause) const {
        return source_.files.error(place, std::move(cause));
    }

    void read(std::string_view text, std::uint32_t file) {
        const Tokens tokens = tokenize(text, file, source_.files);
        // Comments are work too, when a file is included over and over.
        macros_.spend(1 + tokens.size() + text.size() / 32, {file, 0});
        warn_of_vertex_shader(tokens);
        reading_.push_back(file);
        std::vector<Branch> branches;
        for (auto start = tokens.begin(); start != tokens.end();) {
            const bool directive = *start == "#";
            const auto end = std::find_if(start + 1, tokens.end(), [&](const Token& token) {
                return token.starts_line && (directive || token == "#");
            });
            const bool live = branches.empty() || branches.back().live;
            if (!directive && live) {
                write({start, end});
            } else if (directive && end - start > 1 && !branch(start[1], {start + 2, end}, branches) &&
                       live) {
                obey(start[1], {start + 2, end});
            }
            start = end;
        }
        if (!branches.empty()) {
            throw error(branches.back().place, "this #if has no #endif");
        }
        reading_.pop_back();
    }

    /// It is usually under `#ifdef VERTEX`, so nothing after this sees it.
    void warn_of_vertex_shader(TokenSpan tokens) const {
        constexpr std::array<std::string_view, 3> start{"vec4", "position", "("};
        const auto found = std::search(tokens.begin(), tokens.end(), start.begin(), start.end());
        if (found != tokens.end() && origin_.log) {
            origin_.log(Severity::warning,
                        error(found->place, "the vertex shader 'position' is not run").what());
        }
    }

    void write(TokenSpan tokens) {
        for (Token& token : macros_.expand(tokens)) {
            if (token.kind == TokenKind::stray && (token.text[0] < ' ' || token.text[0] > '~')) {
                throw error(token.place, "outside comments, GLSL has only the printable characters of ASCII");
            }
            if (token.kind == TokenKind::stray || token.kind == TokenKind::quoted || token.text[0] == '#') {
                throw error(token.place, fmt::format("unexpected {}", token.text));
            }
            source_.tokens.push_back(std::move(token));
        }
    }

    const std::string& name_after(const Token& directive, TokenSpan rest) const {
        if (rest.empty() || !rest[0].is_word()) {
            throw error(directive.place, fmt::format("#{} needs a name", directive.text));
        }
        return rest[0].text;
    }

    bool holds(const Token& directive, TokenSpan rest) {
        if (directive == "ifdef" || directive == "ifndef") {
            return macros_.has(name_after(directive, rest)) == (directive == "ifdef");
        }
        return directive == "else" || condition_holds(rest, directive.place, macros_, source_.files);
    }

    /// Obeys #if and its kin, and returns false for any other directive.
    bool branch(const Token& directive, TokenSpan rest, std::vector<Branch>& branches) {
        if (is_listed(directive.text, " if ifdef ifndef ")) {
            const bool skipped = !branches.empty() && !branches.back().live;
            branches.push_back({.place = directive.place, .settled = skipped});
        } else if (!is_listed(directive.text, " elif else endif ")) {
            return false;
        }
        if (branches.empty() || (branches.back().after_else && directive != "endif")) {
            throw error(directive.place, fmt::format("this #{} has no #if", directive.text));
        }
        if (directive == "endif") {
            branches.pop_back();
            return true;
        }
        Branch& open = branches.back();
        open.live = !open.settled && holds(directive, rest);
        open.settled = open.settled || open.live;
        open.after_else = directive == "else";
        return true;
    }

    void obey(const Token& directive, TokenSpan rest) {
        if (directive == "define") {
            name_after(directive, rest);
            macros_.define(rest);
        } else if (directive == "undef") {
            macros_.undefine(name_after(directive, rest));
        } else if (directive == "include") {
            include(spell(rest), directive.place);
        } else if (directive == "error") {
            throw error(directive.place, "#error " + spell(rest));
        } else if (directive == "pragma" && !rest.empty() && rest[0] == "once") {
            read_once_.insert(directive.place.file);
        } else if (directive == "pragma" && !rest.empty()) {
            source_.pragmas.emplace_back(rest.begin(), rest.end());
        } else if (!is_listed(directive.text, " pragma version extension line ")) {
            throw error(directive.place, fmt::format("there is no directive #{}", directive.text));
        }
    }

    [[nodiscard]] ShaderOrigin::Included fetch(std::string_view name, Place place) const {
        const std::filesystem::path folder = source_.files.paths[place.file].parent_path();
        try {
            if (origin_.include) {
                return origin_.include(folder, name);
            }
            const std::filesystem::path file = resolve_path(folder, name, origin_.log);
            return {file, read_file(file)};
        } catch (const Error& failure) {
            throw error(place, fmt::format("cannot include {}", failure.what()));
        }
    }

    void include(std::string_view quoted, Place place) {
        if (quoted.size() < 3 ||
            !(quoted.starts_with('"') ? quoted.ends_with('"')
                                      : quoted.starts_with('<') && quoted.ends_with('>'))) {
            throw error(place, "#include needs a file's name in quotes");
        }
        if (reading_.size() >= limits::nesting) {
            throw error(place, fmt::format("includes nest past the limit of {}", limits::nesting));
        }
        const ShaderOrigin::Included included = fetch(quoted.substr(1, quoted.size() - 2), place);
        const std::uint32_t file = number_of(included.file);
        if (const auto first = std::ranges::find(reading_, file); first != reading_.end()) {
            std::string circle;
            for (const std::uint32_t link : std::span(first, reading_.end())) {
                circle += source_.files.paths[link].filename().string() + " includes ";
            }
            throw error(place, "files include each other in a circle: " + circle +
                                   included.file.filename().string());
        }
        macros_.spend(included.text.size() / 32, place);
        if (!read_once_.contains(file)) {
            read(included.text, file);
        }
    }

    std::uint32_t number_of(const std::filesystem::path& path) {
        if (true_names_.empty()) {
            true_names_.push_back(true_name(origin_.file));
        }
        const std::filesystem::path name = true_name(path);
        const auto number =
            static_cast<std::uint32_t>(std::ranges::find(true_names_, name) - true_names_.begin());
        if (number == true_names_.size()) {
            true_names_.push_back(name);
            source_.files.paths.push_back(path);
        }
        return number;
    }

    const ShaderOrigin& origin_;
    Source source_;
    Macros macros_{source_.files};
    std::vector<std::filesystem::path> true_names_;
    std::vector<std::uint32_t> reading_;
    std::set<std::uint32_t> read_once_;
};

} // namespace

Source preprocess(std::string_view text, const ShaderOrigin& origin) {
    return Preprocessor(origin).run(text);
}

} // namespace diorama::internal::shader
