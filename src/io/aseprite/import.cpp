#include "io/sheets/import.hpp"

#include "core/text.hpp"
#include "io/aseprite/file.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::internal::io {
namespace {

using Layers = std::vector<aseprite::Layer>;

std::vector<std::size_t> named(const Layers& layers, std::string_view name, const SheetDraft& draft) {
    std::vector<std::size_t> found;
    std::string known;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        if (core::equal_ignoring_case(layers[index].name, name)) {
            found.push_back(index);
        }
        known += fmt::format("{}\"{}\"", index == 0 ? "" : ", ", layers[index].name);
    }
    if (found.empty()) {
        draft.fail({}, fmt::format("there is no layer \"{}\"; it has {:.1000}", name,
                                   layers.empty() ? "none" : known));
    }
    return found;
}

/// What is in a chosen group stays as it is, and the groups around a chosen layer show.
void show_only(Layers& layers, const std::vector<std::string>& names, const SheetDraft& draft) {
    std::vector<std::size_t> chosen;
    std::vector<bool> kept(layers.size());
    for (const std::string& name : names) {
        for (const std::size_t index : named(layers, name, draft)) {
            chosen.push_back(index);
            kept[index] = true;
        }
    }
    for (std::size_t index = 0; index < layers.size(); ++index) {
        aseprite::Layer& layer = layers[index];
        kept[index] = kept[index] || (layer.parent && kept[*layer.parent]);
        layer.visible = layer.visible && kept[index];
    }
    for (const std::size_t index : chosen) {
        for (std::optional<std::size_t> at = index; at; at = layers[*at].parent) {
            layers[*at].visible = true;
        }
    }
}

} // namespace

void import_aseprite(std::string_view bytes, const SheetOptions& options, SheetDraft& draft) {
    aseprite::File file = aseprite::parse(bytes, draft);
    if (!options.only_layers.empty()) {
        show_only(file.layers, options.only_layers, draft);
    }
    for (const SheetLayer& choice : options.layers) {
        for (const std::size_t index : named(file.layers, choice.name, draft)) {
            file.layers[index].visible = choice.visible;
        }
    }
    for (const aseprite::Layer& layer : file.layers) {
        draft.layers.push_back({layer.name, layer.visible});
    }
    draft.pages = aseprite::flatten(file, draft);
    draft.listed = file.frames.size();
    draft.numbered = false;
    for (std::size_t frame = 0; frame < draft.listed; ++frame) {
        draft.add({.name = std::to_string(frame),
                   .page = frame,
                   .region = {{0, 0, file.size.width, file.size.height}},
                   .whole = frame == 0,
                   .duration = file.frames[frame].milliseconds / 1000.0},
                  {});
    }
    if (file.tags.empty() && draft.listed > 1) {
        file.tags.push_back({"all", 0, draft.listed - 1});
    }
    draft.add_tags(file.tags);
    draft.add_slices(std::move(file.slices));
}

} // namespace diorama::internal::io
