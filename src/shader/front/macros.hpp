#pragma once

#include "shader/front/tokens.hpp"

#include <string>
#include <unordered_map>
#include <vector>

namespace diorama::internal::shader {

/// What #define has defined. A few lines of macros can stand for endless text, and glslang would expand it
/// all, so it is done here, where the work is counted.
class Macros {
public:
    explicit Macros(const Files& files) : files_(files) {}

    /// From the tokens after `#define`, of which there is at least one.
    void define(TokenSpan line);
    void undefine(const std::string& name) { macros_.erase(name); }
    [[nodiscard]] bool has(const std::string& name) const { return macros_.contains(name); }

    /// What a macro gives has the place where it was used.
    Tokens expand(TokenSpan tokens, int depth = 0);

    /// Counts work against the shader's limit.
    void spend(std::size_t tokens, Place place);

private:
    struct Macro {
        bool takes_arguments = false;
        std::vector<std::string> parameters;
        Tokens body;
        bool expanding = false;
    };

    /// Tokens yet to be read, last first, and the macros that they came from.
    struct Pending {
        struct Open {
            Macro* macro;
            std::size_t tokens_after;
        };
        Tokens tokens;
        std::vector<Open> open;

        Token take();
        void close_finished();
    };

    Tokens take_arguments(Pending& pending, const Token& name);
    Tokens substitute(const Macro& macro, const Token& name, TokenSpan arguments, int depth);
    void paste(Token& left, const Token& right) const;

    const Files& files_;
    std::unordered_map<std::string, Macro> macros_;
    std::size_t spent_ = 0;
};

} // namespace diorama::internal::shader
