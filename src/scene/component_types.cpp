#include <diorama/scene/component_types.hpp>

#include "scene/tables.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace diorama {

using namespace internal;

const Field* ComponentType::find(std::string_view field) const {
    const auto found = std::ranges::find(fields, field, &Field::name);
    return found == fields.end() ? nullptr : &*found;
}

ComponentTypes::ComponentTypes() {
    static const auto built_in = [] {
        std::vector<std::shared_ptr<const ComponentType>> types;
        for (ComponentType& type : scene::built_in_components()) {
            types.push_back(std::make_shared<const ComponentType>(std::move(type)));
        }
        return types;
    }();
    types_ = built_in;
}

void ComponentTypes::add(ComponentType type) {
    if (type.name.empty() || type.name.find('.') != std::string::npos) {
        throw Error(fmt::format("\"{}\" cannot name a component: it is empty or has a dot", type.name));
    }
    if (find(type.name) != nullptr || std::ranges::count(scene::entity_keys, type.name) != 0) {
        throw Error(fmt::format("the name \"{}\" is taken, so it cannot be a component's", type.name));
    }
    for (const auto& other : types_) {
        if (other->kind == type.kind) {
            throw Error(fmt::format("the type of \"{}\" is already \"{}\"", type.name, other->name));
        }
    }
    for (const Field& field : type.fields) {
        if (field.name == "enabled" || type.find(field.name) != &field) {
            throw Error(fmt::format("the field name \"{}\" is taken in \"{}\"", field.name, type.name));
        }
    }
    types_.push_back(std::make_shared<const ComponentType>(std::move(type)));
}

const ComponentType* ComponentTypes::find(std::string_view name) const {
    const auto found = std::ranges::find(types_, name, &ComponentType::name);
    return found == types_.end() ? nullptr : found->get();
}

} // namespace diorama
