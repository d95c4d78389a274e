#include "commands.hpp"
#include "printing.hpp"

#include <fmt/core.h>

#include <utility>

namespace diorama::cli {
namespace {

void print_json(const Document& document, Size size) {
    std::string layers;
    for (const DocumentLayer& layer : document.layers()) {
        layers += (layers.empty() ? "" : ", ") + json_string(layer.name);
    }
    const bool layered =
        document.kind() == "scene" || document.kind() == "map" || document.kind() == "aseprite";
    std::string rest = layered ? fmt::format(", \"layers\": [{}]", layers) : "";
    for (const NameList& list : document.lists()) {
        std::string names;
        for (const std::string& name : list.names) {
            names += (names.empty() ? "" : ", ") + json_string(name);
        }
        rest += fmt::format(", \"{}\": [{}]", list.name, names);
    }
    for (const auto& [name, count] : document.counts()) {
        rest += fmt::format(", \"{}\": {}", name, count);
    }
    fmt::print("{{\"kind\": \"{}\", \"size\": [{}, {}]{}}}\n", document.kind(), size.width, size.height,
               rest);
}

void print_text(const Document& document, Size size) {
    fmt::print("kind: {}\nsize: {}x{}\n", document.kind(), size.width, size.height);
    for (const auto& [name, count] : document.counts()) {
        fmt::print("{}: {}\n", name, count);
    }
    const char* heading = "layers:\n";
    for (const DocumentLayer& layer : document.layers()) {
        fmt::print("{}  {}{}\n", std::exchange(heading, ""), printable(layer.name),
                   layer.visible ? "" : " (hidden)");
    }
    for (const NameList& list : document.lists()) {
        fmt::print("{}:{}\n", list.name, list.names.empty() ? " none" : "");
        for (const std::string& name : list.names) {
            fmt::print("  {}\n", printable(name));
        }
    }
}

} // namespace

int run_info(const InfoOptions& options) {
    Resources resources;
    Assets assets(resources, report);
    const std::unique_ptr<Document> document = open_document(options.file, assets, options.selection);
    const Size size = on_behalf_of(options.file, [&] { return document->size(); });
    (options.json ? print_json : print_text)(*document, size);
    return exit_success;
}

} // namespace diorama::cli
