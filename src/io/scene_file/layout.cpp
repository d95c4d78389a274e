#include "io/scene_file/layout.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace diorama::internal::io {
namespace {

constexpr std::size_t line_width = 110;

std::string in_quotes(const std::string& text) {
    try {
        return Json(text).dump();
    } catch (const Json::type_error&) {
        throw Error(fmt::format("the text {} is not UTF-8",
                                Json(text).dump(-1, ' ', false, Json::error_handler_t::replace)));
    }
}

/// Appends the value on one line. Gives up, returning false, once `out` is longer than `limit`.
bool append_line(const Json& json, std::string& out, std::size_t limit) {
    if (!json.is_structured() || json.empty()) {
        out += json.is_string() ? in_quotes(json.get_ref<const std::string&>()) : json.dump();
        return out.size() <= limit;
    }
    const char* before = json.is_object() ? "{ " : "[";
    for (auto item = json.begin(); item != json.end(); ++item) {
        out += std::exchange(before, ", ");
        out += json.is_object() ? in_quotes(item.key()) + ": " : "";
        if (out.size() > limit || !append_line(*item, out, limit)) {
            return false;
        }
    }
    out += json.is_object() ? " }" : "]";
    return out.size() <= limit;
}

/// With `spread`, it takes several lines however short it is.
void append(const Json& json, std::string& out, std::size_t indent, bool spread = false) {
    const std::size_t start = out.size();
    const std::size_t limit = out.rfind('\n') + line_width;
    if ((!spread && append_line(json, out, limit)) || !json.is_structured() || json.empty()) {
        return;
    }
    out.resize(start);
    const char* before = json.is_object() ? "{\n" : "[\n";
    for (auto item = json.begin(); item != json.end(); ++item) {
        out.append(std::exchange(before, ",\n")).append(indent + 2, ' ');
        out += json.is_object() ? in_quotes(item.key()) + ": " : "";
        append(*item, out, indent + 2);
    }
    out.append("\n").append(indent, ' ').append(json.is_object() ? "}" : "]");
}

} // namespace

void append_laid_out(const Json& json, std::string& out, std::size_t indent) {
    append(json, out, indent);
}

std::string lay_out(const Json& json) {
    std::string text;
    append(json, text, 0, json.is_structured() && !json.empty());
    return text + '\n';
}

} // namespace diorama::internal::io
