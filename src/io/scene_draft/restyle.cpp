#include "io/scene_draft/restyle.hpp"

#include "io/scene_file/layout.hpp"
#include "io/text_place.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <vector>

namespace diorama::internal::io {
namespace {

using Text = std::string_view;
constexpr std::size_t none = Text::npos;

bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

/// The length of the string or the comment that valid JSON goes on with; 1 for anything else.
std::size_t token_length(Text text) {
    if (text.starts_with("//")) {
        return std::min(text.find_first_of("\r\n"), text.size());
    }
    if (text.starts_with("/*")) {
        return std::min(text.find("*/", 2), text.size() - 2) + 2;
    }
    std::size_t end = 1;
    if (text.starts_with('"')) {
        while (end < text.size() && text[end] != '"') {
            end += text[end] == '\\' ? 2 : 1;
        }
        ++end;
    }
    return std::min(end, text.size());
}

Text take(Text& text, std::size_t length) {
    const Text front = text.substr(0, length);
    text.remove_prefix(front.size());
    return front;
}

/// Takes white space, comments and any `separator` among them, which is left out.
std::string take_gap(Text& text, char separator = '\0') {
    std::string gap;
    while (!text.empty() && (is_blank(text[0]) || text[0] == '/' || text[0] == separator)) {
        const Text token = take(text, token_length(text));
        gap += token[0] == separator ? Text() : token;
    }
    return gap;
}

Text take_value(Text& text) {
    if (Text("{[\"").find(text[0]) == none) {
        return take(text, text.find_first_of(",]}/ \t\r\n"));
    }
    std::size_t end = 0;
    int depth = 0;
    do {
        const char letter = text[end];
        depth += letter == '{' || letter == '[' ? 1 : letter == '}' || letter == ']' ? -1 : 0;
        end += letter == '"' || letter == '/' ? token_length(text.substr(end)) : 1;
    } while (depth > 0);
    return take(text, end);
}

/// A member of an object or an item of a list, as it was written.
struct Item {
    std::string lead; ///< From the end of the line before, or else from the comma.
    Text key;         ///< With its colon, and what stands around that.
    Text value;
    std::string remark; ///< What follows it on its line, if it is the last there.
};

struct Container {
    std::string remark; ///< After the opening bracket.
    std::vector<Item> items;
    std::string closing;

    explicit Container(Text text) {
        const bool object = take(text, 1) == "{";
        for (;;) {
            std::string gap = take_gap(text, ',');
            Text rest = gap;
            while (!rest.empty() && rest[0] != '\n' && rest[0] != '\r') {
                take(rest, token_length(rest));
            }
            if (!rest.empty()) {
                (items.empty() ? remark : items.back().remark) = gap.substr(0, gap.size() - rest.size());
                gap = std::string(rest);
            }
            if (text.size() == 1) {
                closing = std::move(gap);
                return;
            }
            const Text start = text;
            if (object) {
                take_value(text);
                take_gap(text, ':');
            }
            const Text key = start.substr(0, start.size() - text.size());
            items.push_back({std::move(gap), key, take_value(text)});
        }
    }
};

/// The white space that a gap ends with, from its last line break if it has one.
std::string spacing(Text gap) {
    const std::size_t line = gap.rfind('\n');
    const Text last = gap.substr(line == none ? 0 : line);
    return std::string(last.begin(), std::ranges::find_if_not(last, is_blank));
}

std::size_t likeness(const Json& a, const Json& b) {
    std::size_t score = 0;
    for (auto item = a.begin(); a.is_object() && b.is_object() && item != a.end(); ++item) {
        if (const auto other = b.find(item.key()); other != b.end()) {
            score += *other != *item ? 1 : item.key() == "name" ? 16 : 3;
        }
    }
    return score;
}

/// For each item of `list`, the item of `was` that it is, or is an edited form of.
std::vector<std::size_t> match_items(const Json& list, const Json& was) {
    std::vector<std::size_t> matches(list.size(), none);
    std::vector<bool> taken(was.size());
    const auto pair = [&](std::size_t item, std::size_t old) {
        matches[item] = old;
        taken[old] = true;
    };
    const bool in_place = list.size() == was.size();
    for (std::size_t i = 0; i < std::min(list.size(), was.size()); ++i) {
        if (list[i] == was[i] || (in_place && list[i].is_number())) {
            pair(i, i);
        }
    }
    std::unordered_map<std::size_t, std::deque<std::size_t>> by_hash;
    for (std::size_t old = 0; old < was.size(); ++old) {
        if (!taken[old]) {
            by_hash[std::hash<Json>()(was[old])].push_back(old);
        }
    }
    for (std::size_t i = 0; i < list.size(); ++i) {
        const auto same = matches[i] == none ? by_hash.find(std::hash<Json>()(list[i])) : by_hash.end();
        if (same != by_hash.end() && !same->second.empty() && was[same->second.front()] == list[i]) {
            pair(i, same->second.front());
            same->second.pop_front();
        }
    }
    // An edited item is looked for just after where the one before it was.
    constexpr std::size_t reach = 8;
    std::size_t next = 0;
    for (std::size_t i = 0; i < list.size(); ++i) {
        std::size_t best = none;
        for (std::size_t old = next; matches[i] == none && old < std::min(next + reach, was.size()); ++old) {
            if (!taken[old] && (best == none || likeness(list[i], was[old]) > likeness(list[i], was[best]))) {
                best = old;
            }
        }
        if (best != none && (in_place || likeness(list[i], was[best]) > 0)) {
            pair(i, best);
        }
        next = matches[i] == none ? next : matches[i] + 1;
    }
    return matches;
}

std::vector<std::size_t> match_members(const Json& object, const Json& was) {
    std::unordered_map<Text, std::size_t> places;
    for (auto item = was.begin(); item != was.end(); ++item) {
        places.emplace(item.key(), places.size());
    }
    std::vector<std::size_t> matches;
    for (auto item = object.begin(); item != object.end(); ++item) {
        const auto found = places.find(item.key());
        matches.push_back(found == places.end() ? none : found->second);
    }
    return matches;
}

class Restyler {
public:
    std::string out;

    void write(const Json& json, const Json& was, Text model) {
        if (json == was) {
            out += model;
            return;
        }
        const bool alike = json.is_structured() && json.type() == was.type() && !json.empty() && !was.empty();
        const bool outgrown = alike && json.is_array() && json.size() > was.size() && json[0].is_object() &&
                              model.find('\n') == none;
        if (!alike || outgrown) {
            append_laid_out(json, out, indent());
        } else {
            write_items(json, was, Container(model));
        }
    }

private:
    [[nodiscard]] std::size_t column() const { return out.size() - (out.rfind('\n') + 1); }

    [[nodiscard]] std::size_t indent() const {
        const std::size_t line = out.rfind('\n') + 1;
        return std::min(out.find_first_not_of(" \t", line), out.size()) - line;
    }

    /// What goes ahead of an item that has nothing of its own there. An object gets a line to itself.
    [[nodiscard]] static std::string usual_lead(const Container& old, const Json& item, std::size_t bracket) {
        const auto breaks = [](const Item& other) { return other.lead.find('\n') != none; };
        const auto broken = std::ranges::find_if(old.items, breaks);
        const bool packed = !breaks(old.items.front()) || !breaks(old.items.back());
        if (packed && !item.is_object()) {
            return " ";
        }
        return broken != old.items.end()
                   ? spacing(broken->lead)
                   : '\n' + std::string(bracket + 1 + spacing(old.items.front().lead).size(), ' ');
    }

    /// A comment that runs to the end of its line must still do so.
    void write_gap(const std::string& remark, const std::string& lead) {
        const bool unended = remark.find("//") != none && !lead.starts_with('\n') && !lead.starts_with('\r');
        out += remark + (unended ? '\n' + std::string(indent(), ' ') : "") + lead;
    }

    void write_items(const Json& json, const Json& was, const Container& old) {
        const auto matches = json.is_object() ? match_members(json, was) : match_items(json, was);
        std::vector<const Json*> values;
        for (const Json& value : was) {
            values.push_back(&value);
        }
        const bool adds = std::ranges::count(matches, none) != 0 || matches.front() != 0;
        const std::size_t bracket = adds ? column() : 0;
        out += json.is_object() ? '{' : '[';
        std::string remark = old.remark;
        std::size_t place = 0;
        for (auto item = json.begin(); item != json.end(); ++item, ++place) {
            const std::size_t match = matches[place];
            const Item* model = match == none ? nullptr : &old.items[match];
            const bool own =
                model != nullptr && ((match == 0) == (place == 0) || count_comments(model->lead) != 0);
            out += place == 0 ? "" : ",";
            write_gap(remark, own          ? model->lead
                              : place == 0 ? spacing(old.items.front().lead)
                                           : usual_lead(old, *item, bracket));
            if (model != nullptr) {
                out += model->key;
                write(*item, *values[match], model->value);
            } else {
                out += json.is_object() ? Json(item.key()).dump() + ": " : "";
                append_laid_out(*item, out, indent());
            }
            remark = model != nullptr ? model->remark : "";
        }
        write_gap(remark, old.closing);
        out += json.is_object() ? '}' : ']';
    }
};

/// Gives new lines the ending that the model's first has.
std::string with_line_ends(std::string text, Text model) {
    if (const std::size_t end = model.find('\n'); end == none || end == 0 || model[end - 1] != '\r') {
        return text;
    }
    std::string result;
    for (const char letter : text) {
        result += letter == '\n' && !result.ends_with('\r') ? Text("\r\n") : Text(&letter, 1);
    }
    return result;
}

} // namespace

std::string restyle(const Json& json, const Json& was, std::string_view model) {
    if (json == was) {
        return std::string(model);
    }
    Text rest = without_bom(model);
    take_gap(rest);
    Restyler restyler;
    restyler.out = model.substr(0, model.size() - rest.size());
    restyler.write(json, was, take_value(rest));
    restyler.out += rest;
    return with_line_ends(std::move(restyler.out), model);
}

std::size_t count_comments(std::string_view json) {
    std::size_t count = 0;
    while (!json.empty()) {
        count += take(json, token_length(json))[0] == '/' ? 1 : 0;
    }
    return count;
}

} // namespace diorama::internal::io
