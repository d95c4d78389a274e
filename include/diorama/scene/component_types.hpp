#pragma once

#include <diorama/scene/field.hpp>

#include <cstddef>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

namespace diorama {

class Scene;

namespace detail {

/// The most kinds of component that one query may ask for.
inline constexpr std::size_t query_limit = 16;

/// What a Scene must know to store a C++ type. Its address identifies the type.
struct Kind {
    const std::type_info* type;
    std::size_t size;
    std::size_t alignment;
    void (*move_to)(void* empty, void* value);
    void (*destroy)(void* value);
};

template <class T>
inline constexpr Kind kind_of{
    &typeid(T), sizeof(T), alignof(T),
    [](void* empty, void* value) { new (empty) T(std::move(*static_cast<T*>(value))); },
    [](void* value) { static_cast<T*>(value)->~T(); }};

} // namespace detail

/// The table of one kind of component.
struct ComponentType {
    std::string name{}; ///< Its key in the scene file.
    std::string help{}; ///< One line.
    std::vector<Field> fields{};
    const detail::Kind* kind = nullptr;
    /// Makes one with every field at its default.
    std::shared_ptr<void> (*make)() = nullptr;
    /// May be empty. Throws Error for fields that do not go together, or do not suit the entity.
    std::function<void(const void* component, const Scene& scene, Entity entity)> check{};

    /// The table of `T`.
    template <class T>
    static ComponentType of(const char* name, const char* help, std::initializer_list<FieldOf<T>> members) {
        ComponentType type{name, help, {}, &detail::kind_of<T>};
        type.make = [] { return std::shared_ptr<void>(std::make_shared<T>()); };
        for (const FieldOf<T>& member : members) {
            type.fields.push_back(member.field);
        }
        return type;
    }

    /// The field of that name, or null.
    [[nodiscard]] const Field* find(std::string_view field) const;
};

/// The components that a scene file can name and a tween can drive. Any other type can be a component too,
/// but is not saved.
class ComponentTypes {
public:
    /// Has the built-in ones.
    ComponentTypes();

    /// Registers a type of the game's own:
    ///
    ///     types.add<Health>("health", "What it takes to fell it.",
    ///                       {{"points", &Health::points, "Hit points left.", {0, 100}},
    ///                        {"mood", &Health::mood, "How it takes a hit.", {"calm", "angry"}}});
    template <class T>
    void add(const char* name, const char* help, std::initializer_list<FieldOf<T>> fields) {
        add(ComponentType::of<T>(name, help, fields));
    }

    /// Throws Error when the type, its name or the name of one of its fields is taken.
    void add(ComponentType type);

    /// The type of that name, or null. It lasts as long as any copy of this list.
    [[nodiscard]] const ComponentType* find(std::string_view name) const;

    /// The built-in ones, then the rest as they were added.
    [[nodiscard]] std::span<const std::shared_ptr<const ComponentType>> all() const { return types_; }

private:
    std::vector<std::shared_ptr<const ComponentType>> types_;
};

} // namespace diorama
