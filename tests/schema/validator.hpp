#pragma once

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <regex>
#include <stdexcept>
#include <string>

namespace diorama::test {

/// The part of JSON Schema's draft 7 that the scene's schema uses. Any other keyword throws.
class Validator {
public:
    using Json = nlohmann::json;

    explicit Validator(const std::string& schema) : root_(Json::parse(schema)) {}

    [[nodiscard]] const Json& schema() const { return root_; }

    bool accepts(const std::string& text) { return accepts(root_, Json::parse(text, nullptr, true, true)); }

private:
    bool accepts(const Json& schema, const Json& value) {
        if (schema.is_boolean()) {
            return schema.get<bool>();
        }
        if (schema.contains("$ref")) {
            return accepts(root_.at(Json::json_pointer(schema["$ref"].get<std::string>().substr(1))), value);
        }
        for (const auto& [word, rule] : schema.get_ref<const Json::object_t&>()) {
            if (!keeps(word, rule, schema, value)) {
                return false;
            }
        }
        return true;
    }

    bool keeps(const std::string& word, const Json& rule, const Json& schema, const Json& value) {
        const auto among = [&](std::initializer_list<std::string_view> words) {
            return std::ranges::count(words, word) != 0;
        };
        if (word == "type") {
            return rule == "integer" ? value.is_number() && value == std::floor(value.get<double>())
                                     : rule == value.type_name();
        }
        if (word == "enum") {
            return std::count(rule.begin(), rule.end(), value) != 0;
        }
        if (word == "anyOf" || word == "oneOf") {
            const auto count =
                std::count_if(rule.begin(), rule.end(), [&](const Json& one) { return accepts(one, value); });
            return count == 1 || (count > 1 && word == "anyOf");
        }
        if (word == "pattern") {
            const auto& pattern = rule.get_ref<const std::string&>();
            return !value.is_string() ||
                   std::regex_search(value.get_ref<const std::string&>(),
                                     patterns_.try_emplace(pattern, pattern).first->second);
        }
        if (among({"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"})) {
            return !value.is_number() ||
                   (value == rule ? word[0] == 'm' : (value > rule) == word.ends_with("inimum"));
        }
        if (among({"items", "contains", "minItems", "maxItems"})) {
            return !value.is_array() || list_keeps(word, rule, value);
        }
        if (among({"properties", "additionalProperties", "required", "dependencies"})) {
            return !value.is_object() || object_keeps(word, rule, schema, value);
        }
        if (among(
                {"description", "default", "examples", "title", "$schema", "definitions", "allowComments"})) {
            return true;
        }
        throw std::logic_error("the validator does not know the keyword " + word);
    }

    bool list_keeps(const std::string& word, const Json& rule, const Json& list) {
        if (word == "contains") {
            return std::any_of(list.begin(), list.end(),
                               [&](const Json& item) { return accepts(rule, item); });
        }
        if (word != "items") {
            const auto count = rule.get<std::size_t>();
            return word == "minItems" ? list.size() >= count : list.size() <= count;
        }
        for (std::size_t i = 0; i < list.size(); ++i) {
            if (rule.is_array() ? i < rule.size() && !accepts(rule[i], list[i]) : !accepts(rule, list[i])) {
                return false;
            }
        }
        return true;
    }

    bool object_keeps(const std::string& word, const Json& rule, const Json& schema, const Json& object) {
        const auto has_all = [&](const Json& keys) {
            return std::all_of(keys.begin(), keys.end(),
                               [&](const Json& key) { return object.contains(key.get<std::string>()); });
        };
        if (word == "required") {
            return has_all(rule);
        }
        return std::ranges::all_of(object.get_ref<const Json::object_t&>(), [&](const auto& member) {
            const auto& [key, value] = member;
            if (word == "additionalProperties") {
                return (schema.contains("properties") && schema["properties"].contains(key)) ||
                       accepts(rule, value);
            }
            return !rule.contains(key) ||
                   (word == "properties" ? accepts(rule[key], value) : has_all(rule[key]));
        });
    }

    Json root_;
    std::map<std::string, std::regex> patterns_;
};

} // namespace diorama::test
