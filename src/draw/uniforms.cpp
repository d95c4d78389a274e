#include <diorama/draw/uniforms.hpp>

#include <algorithm>

namespace diorama {

Uniforms::Uniforms(std::initializer_list<std::pair<std::string_view, UniformValue>> values) {
    for (const auto& [name, value] : values) {
        set(name, value);
    }
}

void Uniforms::set(std::string_view name, const UniformValue& value) {
    const auto known = std::ranges::find(entries_, name, &Entry::name);
    Entry& entry = known != entries_.end() ? *known : entries_.emplace_back(Entry{std::string(name)});
    entry.width = value.width_;
    entry.colors = value.colors_;
    entry.texture = value.texture_;
    // The list may be this entry's own numbers, so they are neither cleared nor moved before they are read.
    const std::size_t count = value.items_ * value.width_;
    entry.numbers.resize(std::max(count, entry.numbers.size()));
    for (std::size_t i = 0; i < value.items_; ++i) {
        const UniformValue::Parts parts = value.read_ != nullptr ? value.read_(value.list_, i) : value.one_;
        std::copy_n(parts.begin(), value.width_, entry.numbers.data() + i * value.width_);
    }
    entry.numbers.resize(count);
}

void Uniforms::remove(std::string_view name) {
    std::erase_if(entries_, [&](const Entry& entry) { return entry.name == name; });
}

const Uniforms::Entry* Uniforms::find(std::string_view name) const {
    const auto found = std::ranges::find(entries_, name, &Entry::name);
    return found == entries_.end() ? nullptr : &*found;
}

} // namespace diorama
