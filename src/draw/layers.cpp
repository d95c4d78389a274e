#include <diorama/draw/layers.hpp>

#include "core/text.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace diorama {

Layers::Layers() {
    define("background", layer::background);
    define("terrain", layer::terrain);
    define("decals", layer::decals);
    define("entities", layer::entities);
    define("effects", layer::effects);
    define("overlay", layer::overlay);
    define("debug", layer::debug);
}

Layer& Layers::define(std::string_view name, std::int32_t index) {
    if (name.empty()) {
        throw Error("a layer's name cannot be empty");
    }
    Name entry{std::string(name), index};
    std::erase_if(names_, [&](const Name& old) { return old.name == entry.name; });
    names_.push_back(std::move(entry));
    return (*this)[index];
}

std::optional<std::int32_t> Layers::find(std::string_view name) const {
    auto found = std::ranges::find(names_, name, &Name::name);
    if (found == names_.end()) {
        found = std::ranges::find_if(names_,
                                     [&](const Name& n) { return core::equal_ignoring_case(n.name, name); });
    }
    return found == names_.end() ? std::nullopt : std::optional(found->index);
}

std::int32_t Layers::index(std::string_view name) const {
    if (const auto found = find(name)) {
        return *found;
    }
    std::string known;
    for (const Name& entry : names_) {
        known += (known.empty() ? "" : ", ") + entry.name;
    }
    throw Error(fmt::format("there is no layer named \"{}\"; the layers are {}", name, known));
}

std::string_view Layers::name(std::int32_t index) const {
    const auto found = std::ranges::find(names_.rbegin(), names_.rend(), index, &Name::index);
    return found == names_.rend() ? std::string_view() : found->name;
}

Layer& Layers::operator[](std::int32_t index) {
    auto place = std::ranges::lower_bound(entries_, index, {}, &Entry::index);
    if (place == entries_.end() || place->index != index) {
        place = entries_.insert(place, {.index = index});
    }
    return place->settings;
}

Layer Layers::operator[](std::int32_t index) const {
    const auto place = std::ranges::lower_bound(entries_, index, {}, &Entry::index);
    return place != entries_.end() && place->index == index ? place->settings : Layer();
}

} // namespace diorama
