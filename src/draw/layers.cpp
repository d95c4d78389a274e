#include <diorama/draw/layers.hpp>

#include "core/text.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace diorama {

using namespace internal;

namespace {

using Hash = std::pair<std::uint32_t, std::uint32_t>;

/// The names that may equal this one in some case, in the order given.
std::span<const Hash> alike(std::span<const Hash> hashes, std::string_view name) {
    return std::ranges::equal_range(hashes, core::hash_ignoring_case(name), {}, &Hash::first);
}

} // namespace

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
    const std::span<const Hash> others = alike(hashes_, name);
    if (const auto old =
            std::ranges::find_if(others, [&](Hash one) { return names_[one.second].name == name; });
        old != others.end()) {
        const Hash gone = *old;
        names_.erase(names_.begin() + gone.second);
        std::erase(hashes_, gone);
        for (Hash& hash : hashes_) {
            hash.second -= hash.second > gone.second ? 1 : 0;
        }
    }
    const Hash hash(core::hash_ignoring_case(entry.name), static_cast<std::uint32_t>(names_.size()));
    hashes_.insert(std::ranges::upper_bound(hashes_, hash), hash);
    names_.push_back(std::move(entry));
    return (*this)[index];
}

std::optional<std::int32_t> Layers::find(std::string_view name) const {
    std::optional<std::int32_t> in_another_case;
    for (const Hash& hash : alike(hashes_, name)) {
        const Name& entry = names_[hash.second];
        if (entry.name == name) {
            return entry.index;
        }
        if (!in_another_case && core::equal_ignoring_case(entry.name, name)) {
            in_another_case = entry.index;
        }
    }
    return in_another_case;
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
