#include "document/keys.hpp"

#include <diorama/draw/resources.hpp>
#include <diorama/scene/tween_fields.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace diorama::editor {

FieldValue first_value(const Field& field) {
    switch (field.type) {
    case FieldType::color:
        return colors::black;
    case FieldType::rect:
        return Rect(0, 0, 1000, 1000);
    case FieldType::frame:
        return PixelRect{0, 0, 1, 1};
    case FieldType::slice:
        return Slice();
    case FieldType::boolean:
        return true;
    case FieldType::choice:
        return 0.0;
    case FieldType::text:
        return std::string();
    default:
        break;
    }
    const std::string& name = field.name;
    const double usual = name == "far"              ? 1000
                         : name == "size"           ? 100
                         : name == "font_size"      ? 16
                         : name.ends_with("height") ? 32
                                                    : 1;
    return can_be_keyed(field.type)
               ? field_value(field.type, std::clamp(usual, field.range.min, field.range.max))
               : FieldValue();
}

FieldValue first_value(const Document& document, Entity entity, const Field& field) {
    const auto* sprite = document.scene().find<Sprite>(entity);
    const bool size = field.name == "size" && field.type == FieldType::pair;
    if (sprite == nullptr || (!size && field.type != FieldType::frame)) {
        return first_value(field);
    }
    const Size whole = sprite->texture ? document.scene().resources().size(sprite->texture) : Size{100, 100};
    const PixelRect frame = sprite->frame.value_or(PixelRect{0, 0, whole.width, whole.height});
    return size ? FieldValue(sprite->size.value_or(frame.size().vec())) : FieldValue(frame);
}

Property::Property(const ComponentTypes& types, std::string_view name)
    : type(types.find(name.substr(0, name.find('.')))),
      field(type != nullptr ? type->find(name.substr(name.find('.') + 1)) : nullptr) {
    if (field == nullptr) {
        throw Error(fmt::format("there is no property \"{}\"", name));
    }
}

std::optional<TweenValue> key_value(const FieldValue& value) {
    return std::visit(
        []<class T>(const T& held) -> std::optional<TweenValue> {
            if constexpr (std::is_same_v<T, Vec3>) {
                return held.z == 0 ? TweenValue(held.xy()) : TweenValue(held);
            } else if constexpr (std::is_same_v<T, Vec4>) {
                return Rect(held.x, held.y, held.z, held.w);
            } else if constexpr (std::is_same_v<T, PixelRect>) {
                return Rect(held.x, held.y, held.width, held.height);
            } else if constexpr (std::is_same_v<T, SortKey>) {
                return held.number;
            } else if constexpr (std::is_same_v<T, double> || std::is_same_v<T, Vec2> ||
                                 std::is_same_v<T, Color> || std::is_same_v<T, Rect>) {
                return held;
            } else {
                return std::nullopt;
            }
        },
        value);
}

std::vector<Tween> tweens_of(const Document& document, Entity entity) {
    return std::get<std::vector<Tween>>(document.get(entity, "tweens.list"));
}

void set_tweens(Document& document, Entity entity, const std::vector<Tween>& tweens) {
    document.step("Edit tweens", [&] {
        if (tweens_of(document, entity).empty() && !document.draft().problems(entity).empty() &&
            document.draft().json(entity, {"tweens"}).size() > std::string_view("[]").size()) {
            throw Error("the entity's tweens cannot be read; mend them in Details first");
        }
        if (tweens.empty()) {
            document.remove_component({&entity, 1}, "tweens");
        } else {
            document.add_component({&entity, 1}, "tweens");
            document.set(entity, "tweens.list", tweens);
        }
    });
}

std::size_t put_key(Tween& tween, const TweenKey& key) {
    constexpr double same_moment = 1e-4;
    auto place = std::ranges::upper_bound(tween.keys, key.time + same_moment, {}, &TweenKey::time);
    if (place != tween.keys.begin() && (place - 1)->time >= key.time - same_moment) {
        (--place)->value = key.value;
    } else {
        place = tween.keys.insert(place, {std::round(key.time / same_moment) / 1e4, key.value});
    }
    return place - tween.keys.begin();
}

void add_key(Document& document, Entity entity, std::string_view property) {
    const Property keyed(document.scene().types(), property);
    if (!can_be_keyed(keyed.field->type)) {
        throw Error(fmt::format("\"{}\" is not made of numbers, so it cannot be keyed", property));
    }
    FieldValue value = document.get(entity, property);
    value = value.index() == 0 ? first_value(document, entity, *keyed.field) : value;
    std::vector<Tween> tweens = tweens_of(document, entity);
    const auto found = std::ranges::find(tweens.rbegin(), tweens.rend(), property, &Tween::property);
    put_key(found != tweens.rend() ? *found : tweens.emplace_back(Tween{std::string(property)}),
            {document.time(), key_value(value).value()});
    document.step("Add a key", [&] { set_tweens(document, entity, tweens); });
}

std::size_t move_key(Document& document, Entity entity, std::size_t tween, std::size_t key, double time) {
    std::vector<Tween> tweens = tweens_of(document, entity);
    std::vector<TweenKey>& keys = tweens.at(tween).keys;
    keys.at(key).time = std::max(time, 0.0);
    for (; key > 0 && keys[key - 1].time > keys[key].time; --key) {
        std::swap(keys[key - 1], keys[key]);
    }
    for (; key + 1 < keys.size() && keys[key + 1].time < keys[key].time; ++key) {
        std::swap(keys[key + 1], keys[key]);
    }
    document.step("Move a key", [&] { set_tweens(document, entity, tweens); });
    return key;
}

void delete_key(Document& document, Entity entity, std::size_t tween, std::size_t key) {
    std::vector<Tween> tweens = tweens_of(document, entity);
    std::vector<TweenKey>& keys = tweens.at(tween).keys;
    keys.erase(keys.begin() + (&keys.at(key) - keys.data()));
    if (keys.empty()) {
        tweens.erase(tweens.begin() + static_cast<std::ptrdiff_t>(tween));
    }
    document.step("Delete a key", [&] { set_tweens(document, entity, tweens); });
}

} // namespace diorama::editor
