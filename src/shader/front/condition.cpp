#include "shader/front/condition.hpp"

#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <array>
#include <cstdlib>

namespace diorama::internal::shader {

namespace {

/// Each value is cut to GLSL's 32 bits, so no operation on two of them overflows.
using Value = std::int64_t;

struct Operator {
    std::string_view symbol;
    int precedence;
    Value (*apply)(Value, Value);
};

constexpr std::array<Operator, 18> operators{{
    {"||", 1, [](Value a, Value b) -> Value { return a != 0 || b != 0; }},
    {"&&", 2, [](Value a, Value b) -> Value { return a != 0 && b != 0; }},
    {"|", 3, [](Value a, Value b) { return a | b; }},
    {"^", 4, [](Value a, Value b) { return a ^ b; }},
    {"&", 5, [](Value a, Value b) { return a & b; }},
    {"==", 6, [](Value a, Value b) -> Value { return a == b; }},
    {"!=", 6, [](Value a, Value b) -> Value { return a != b; }},
    {"<", 7, [](Value a, Value b) -> Value { return a < b; }},
    {">", 7, [](Value a, Value b) -> Value { return a > b; }},
    {"<=", 7, [](Value a, Value b) -> Value { return a <= b; }},
    {">=", 7, [](Value a, Value b) -> Value { return a >= b; }},
    {"<<", 8, [](Value a, Value b) { return a << (b & 31); }},
    {">>", 8, [](Value a, Value b) { return a >> (b & 31); }},
    {"+", 9, [](Value a, Value b) { return a + b; }},
    {"-", 9, [](Value a, Value b) { return a - b; }},
    {"*", 10, [](Value a, Value b) { return a * b; }},
    {"/", 10, [](Value a, Value b) { return b == 0 ? 0 : a / b; }},
    {"%", 10, [](Value a, Value b) { return b == 0 ? 0 : a % b; }},
}};

class Evaluator {
public:
    Evaluator(TokenSpan tokens, Place place, const Files& files)
        : rest_(tokens), place_(place), files_(files) {}

    Value whole() {
        const Value value = binary(0, 0);
        if (!rest_.empty()) {
            throw unexpected(rest_[0]);
        }
        return value;
    }

private:
    [[nodiscard]] Error unexpected(const Token& token) const {
        return files_.error(place_, fmt::format("unexpected '{}' in a condition", token.text));
    }

    const Token& take() {
        if (rest_.empty()) {
            throw files_.error(place_, "the condition is not finished");
        }
        const Token& token = rest_[0];
        rest_ = rest_.subspan(1);
        return token;
    }

    [[nodiscard]] const Operator* next_operator() const {
        for (const Operator& candidate : operators) {
            if (!rest_.empty() && rest_[0] == candidate.symbol) {
                return &candidate;
            }
        }
        return nullptr;
    }

    Value binary(int above, int depth) {
        Value value = unary(depth);
        for (const Operator* op = next_operator(); op != nullptr && op->precedence > above;
             op = next_operator()) {
            take();
            value = static_cast<std::int32_t>(op->apply(value, binary(op->precedence, depth)));
        }
        return value;
    }

    Value unary(int depth) {
        if (depth > limits::nesting) {
            throw files_.error(place_,
                               fmt::format("the condition nests past the limit of {}", limits::nesting));
        }
        const Token& token = take();
        if (token == "(") {
            const Value value = binary(0, depth + 1);
            if (const Token& close = take(); close != ")") {
                throw unexpected(close);
            }
            return value;
        }
        if (is_listed(token.text, " + - ~ ! ")) {
            const Value value = unary(depth + 1);
            return token == "+" ? value : token == "-" ? -value : token == "~" ? ~value : Value{value == 0};
        }
        if (token.is_word()) {
            return 0;
        }
        char* end = nullptr;
        const Value value = std::strtoll(token.text.c_str(), &end, 0);
        if (token.kind != TokenKind::number || (*end != '\0' && !is_listed(end, " u U "))) {
            throw unexpected(token);
        }
        return static_cast<std::int32_t>(value);
    }

    TokenSpan rest_;
    Place place_;
    const Files& files_;
};

} // namespace

bool condition_holds(TokenSpan expression, Place place, Macros& macros, const Files& files) {
    Tokens answered;
    for (std::size_t i = 0; i < expression.size(); ++i) {
        if (expression[i] != "defined") {
            answered.push_back(expression[i]);
            continue;
        }
        const bool bracketed =
            i + 3 < expression.size() && expression[i + 1] == "(" && expression[i + 3] == ")";
        const std::size_t name = i + (bracketed ? 2 : 1);
        if (name == expression.size() || !expression[name].is_word()) {
            throw files.error(place, "'defined' needs a name");
        }
        answered.push_back(
            {.text = macros.has(expression[name].text) ? "1" : "0", .kind = TokenKind::number});
        i = name + (bracketed ? 1 : 0);
    }
    const Tokens expanded = macros.expand(answered);
    return Evaluator(expanded, place, files).whole() != 0;
}

} // namespace diorama::internal::shader
