#include "io/text_place.hpp"
#include "io/tiled/element.hpp"

#include <diorama/core/limits.hpp>

#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>

namespace diorama::internal::io::tiled {
namespace {

class XmlReader {
public:
    explicit XmlReader(std::string_view text) : text_(text) {}

    void read(const pugi::xml_node& node, Element& element, int depth) {
        element.name = node.name();
        element.place = place_of(node);
        if (depth > limits::nesting) {
            element.fail(fmt::format("elements are nested past the limit of {} deep", limits::nesting));
        }
        for (const pugi::xml_attribute& attribute : node.attributes()) {
            element.attributes.emplace_back(attribute.name(), attribute.value());
        }
        for (const pugi::xml_node& child : node.children()) {
            if (child.type() != pugi::node_element) {
                element.content += child.value();
            } else if ((element.name == "data" || element.name == "chunk") &&
                       std::string_view(child.name()) == "tile") {
                element.content.append(child.attribute("gid").as_string("0")).push_back(',');
            } else {
                read(child, element.add({}, {}), depth + 1);
            }
        }
    }

private:
    /// Nodes come in the order of the text, so lines are counted once.
    std::string place_of(const pugi::xml_node& node) {
        if (text_.empty()) {
            return fmt::format("<{}>", node.name());
        }
        const auto offset = std::clamp<std::size_t>(node.offset_debug(), counted_, text_.size());
        line_ += std::ranges::count(text_.substr(counted_, offset - counted_), '\n');
        counted_ = offset;
        return fmt::format("line {}", line_);
    }

    std::string_view text_;
    std::size_t counted_ = 0;
    std::ptrdiff_t line_ = 1;
};

} // namespace

void read_xml(std::string_view text, Element& root) {
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
    // The library's offsets are into its own UTF-8 copy, so they find no line in any other encoding.
    const bool utf8 = result.encoding == pugi::encoding_utf8;
    if (!result) {
        root.place = utf8 ? text_place(text, result.offset) : "";
        root.fail(fmt::format("not valid XML: {}", result.description()));
    }
    XmlReader(utf8 ? text : "").read(document.document_element(), root, 1);
}

} // namespace diorama::internal::io::tiled
