#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::fuzz {

/// Edits to JSON, XML, GLSL and lines of keys that leave the syntax whole, which changing bytes seldom does.
class TextMutation {
public:
    TextMutation(std::string& text, unsigned seed) : text_(text), random_(seed) {}

    void apply() {
        switch (below(8)) {
        case 0:
            copy_over(is_word_letter);
            break;
        case 1:
            copy_over(is_digit);
            break;
        case 2:
            repeat_or_drop_item();
            break;
        case 3:
            change_type();
            break;
        default:
            replace(run_of(is_digit), numbers[below(numbers.size())]);
        }
    }

private:
    struct Range {
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    /// At and around the ends of the types and limits.
    static constexpr auto numbers = std::to_array<std::string_view>(
        {"0",          "1",          "2",           "3",           "-1",         "0.5",
         "-0.0",       "63",         "65",          "255",         "256",        "1000",
         "16384",      "16385",      "32767",       "-32768",      "65536",      "1048576",
         "16777216",   "268435456",  "536870912",   "1073741824",  "2147483647", "-2147483647",
         "2147483648", "4294967295", "-2147483648", "3758096385",  "1e15",       "9223372036854775807",
         "3e38",       "-3e38",      "1e100",       "1.7e308",     "-1.7e308",   "1e-9",
         "1e-40",      "1e-300",     "5e-324",      "0.999999999", "90",         "-100"});

    static constexpr auto values = std::to_array<std::string_view>(
        {"null", "true", "false", "0", "[]", "{}", "\"\"", "[[]]", "[0,0]", "[1,1,1,1]", "[{}]", "[null]"});

    static bool is_digit(char c) { return (c >= '0' && c <= '9') || c == '.' || c == '-'; }
    static bool is_word_letter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    }

    std::size_t below(std::size_t count) { return random_() % std::max<std::size_t>(count, 1); }
    [[nodiscard]] std::string part(Range range) const {
        return text_.substr(range.begin, range.end - range.begin);
    }
    void replace(Range range, std::string_view with) {
        text_.replace(range.begin, range.end - range.begin, with);
    }

    /// The first run of such characters after a random place.
    Range run_of(bool (*belongs)(char)) {
        Range range{below(text_.size())};
        while (range.begin < text_.size() && !belongs(text_[range.begin])) {
            ++range.begin;
        }
        range.end = range.begin;
        while (range.begin > 0 && belongs(text_[range.begin - 1])) {
            --range.begin;
        }
        while (range.end < text_.size() && belongs(text_[range.end])) {
            ++range.end;
        }
        return range;
    }

    void copy_over(bool (*belongs)(char)) {
        const std::string other = part(run_of(belongs));
        replace(run_of(belongs), other);
    }

    /// From just after one of `openers` to the next of `enders` outside brackets.
    Range balanced(std::string_view openers, std::string_view enders) {
        const std::size_t opener = text_.find_first_of(openers, below(text_.size()));
        Range range{opener == std::string::npos ? text_.size() : opener + 1};
        int depth = 0;
        for (range.end = range.begin; range.end < text_.size(); ++range.end) {
            const char c = text_[range.end];
            depth += static_cast<int>(c == '{' || c == '[') - static_cast<int>(c == '}' || c == ']');
            if (depth < 0 || (depth == 0 && enders.find(c) != std::string_view::npos)) {
                break;
            }
        }
        return range;
    }

    /// An item is a line, or what lies between commas.
    void repeat_or_drop_item() {
        const std::string_view separator = below(2) == 0 ? "," : "\n";
        const Range item = balanced(separator, separator);
        if (item.begin == item.end) {
            return;
        }
        if (below(2) == 0) {
            replace({item.begin - 1, item.end}, "");
            return;
        }
        const std::string copy = part({item.begin - 1, item.end});
        const std::size_t at = below(2) == 0 ? item.end : balanced(separator, separator).end;
        text_.insert(at, copy);
    }

    void change_type() {
        const std::string other =
            below(2) == 0 ? part(balanced(":", ",\n")) : std::string(values[below(values.size())]);
        replace(balanced(":[", ",\n"), other);
    }

    std::string& text_;
    std::minstd_rand random_;
};

} // namespace diorama::fuzz
