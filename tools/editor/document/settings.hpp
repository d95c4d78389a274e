#pragma once

#include "document/document.hpp"

#include <nlohmann/json_fwd.hpp>

namespace diorama::editor {

/// The keys, and the places in lists, that lead from the top of the file to a setting:
/// {"post", "0", "uniforms", "radius"}.
using Place = std::vector<std::string>;

inline Place operator/(Place place, std::string key) {
    place.push_back(std::move(key));
    return place;
}

/// What a document's file says of its settings, and the commands that change that. A texture or a pass that
/// is written as its text alone counts as an object with that "file" or "shader". It is a view for one frame:
/// what it reads does not follow its own changes.
class Settings {
public:
    explicit Settings(Document& document);
    ~Settings();
    Settings(const Settings&) = delete;
    Settings& operator=(const Settings&) = delete;

    [[nodiscard]] bool has(const Place& place) const;

    /// Empty where there is no such text or JSON.
    [[nodiscard]] std::string text(const Place& place) const;
    [[nodiscard]] std::string json(const Place& place) const;

    /// An object's keys, or the places in a list.
    [[nodiscard]] std::vector<std::string> keys(const Place& place) const;

    /// A layer's entry. For one that has none, this is where setting something will make it.
    [[nodiscard]] Place layer(std::int32_t index) const;

    /// No JSON removes it, and with it whatever then says nothing.
    void set_json(const Place& place, std::string_view json);

    /// Sets a field of the settings at `place`. `now` is what they come to, of the type that `table` is of.
    void set(const Place& place, const ComponentType& table, const void* now, const Field& field,
             const FieldValue& value);

    /// Adds to the end of a list, or to an object under a key made from `stem`, which is returned.
    void append(const Place& list, std::string_view json);
    std::string add(const Place& object, const std::string& stem, std::string_view json);

    void swap(const Place& list, std::size_t first, std::size_t second);

    /// Gives a layer a name and an entry. Throws Error when the name is taken.
    void add_layer(const std::string& name, std::int32_t index);

private:
    using Json = nlohmann::ordered_json;

    [[nodiscard]] const Json* find(const Place& place) const;
    void change(const Place& place, const std::function<void(Json&)>& edit);

    Document& document_;
    std::unique_ptr<Json> root_;
};

} // namespace diorama::editor
