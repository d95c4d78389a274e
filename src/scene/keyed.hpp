#pragma once

#include <diorama/scene/scene.hpp>

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::internal::scene {

/// A scene's textures or materials, by their keys.
template <class Id>
class Keyed {
public:
    /// Null when there is no such key.
    [[nodiscard]] const Id* find(std::string_view name) const {
        const auto found = places_.find(name);
        return found == places_.end() ? nullptr : &list_[found->second].id;
    }

    void set(std::string_view name, Id id) {
        const auto [place, added] = places_.emplace(name, list_.size());
        if (added) {
            list_.push_back({place->first});
        }
        list_[place->second].id = id;
    }

    /// Replaces them all, with those of another list.
    template <class Iterator>
    void assign(Iterator first, Iterator last) {
        *this = {};
        for (; first != last; ++first) {
            set(first->name, first->id);
        }
    }

    /// In the order that they were first set.
    [[nodiscard]] std::span<const Named<Id>> all() const { return list_; }

private:
    std::vector<Named<Id>> list_;
    std::map<std::string, std::size_t, std::less<>> places_;
};

} // namespace diorama::internal::scene
