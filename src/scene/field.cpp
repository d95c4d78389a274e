#include <diorama/scene/field.hpp>

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

/// Checks each kind of FieldValue.
struct Checker {
    const Field& field;

    [[noreturn]] void fail(std::string cause) const { throw Error({}, field.name, std::move(cause)); }

    void number(double value, const FieldRange& range = {}) const {
        if (!std::isfinite(value)) {
            fail(fmt::format("{} is not a finite number", value));
        }
        if (value < range.min || (range.exclusive && value == range.min)) {
            fail(fmt::format("must be {} {}, and is {}", range.exclusive ? "above" : "at least", range.min,
                             value));
        }
        if (value > range.max || (range.exclusive && value == range.max)) {
            fail(fmt::format("must be {} {}, and is {}", range.exclusive ? "below" : "at most", range.max,
                             value));
        }
    }

    void numbers(std::initializer_list<double> values, const FieldRange& range = {}) const {
        for (const double value : values) {
            number(value, range);
        }
    }

    void operator()(double value) const {
        number(value, field.range);
        const bool whole = field.type == FieldType::integer || field.type == FieldType::size;
        if (whole && value != std::floor(value)) {
            fail(fmt::format("must be a whole number, and is {}", value));
        }
    }

    void operator()(Vec2 pair) const {
        (*this)(pair.x);
        (*this)(pair.y);
    }

    void operator()(Vec3 point) const { numbers({point.x, point.y, point.z}, field.range); }
    void operator()(Vec4 v) const { numbers({v.x, v.y, v.z, v.w}, field.range); }
    void operator()(Color color) const { numbers({color.r, color.g, color.b, color.a}, {0, 1}); }
    void operator()(SortKey key) const { number(key.number); }

    void operator()(const Rect& rect) const {
        numbers({rect.x, rect.y, rect.width, rect.height});
        if (rect.width < 0 || rect.height < 0) {
            fail(fmt::format("the size {} x {} is negative", rect.width, rect.height));
        }
    }

    void operator()(const Slice& slice) const {
        number(std::min({slice.left, slice.top, slice.right, slice.bottom}), FieldRange::at_least(0));
    }

    void operator()(LayerRange range) const {
        if (range.from > range.to) {
            fail(fmt::format("the first layer, {}, is above the last, {}", range.from, range.to));
        }
    }

    template <class Item>
        requires(std::is_same_v<Item, Vec2> || std::is_same_v<Item, Color>)
    void operator()(const std::vector<Item>& list) const {
        for (const Item item : list) {
            (*this)(item);
        }
    }

    /// Every value of the other kinds is allowed.
    template <class Other>
    void operator()(const Other& /*value*/) const {}
};

} // namespace

void Field::check(const FieldValue& value) const {
    std::visit(Checker{*this}, value);
}

Field detail::describe(const char* name, const char* help, FieldType type, bool optional, FieldRange wanted,
                       FieldRange possible, std::initializer_list<const char*> words) {
    if (type == FieldType::choice) {
        possible = {0, static_cast<double>(words.size()) - 1};
    }
    const FieldRange range{std::max(wanted.min, possible.min), std::min(wanted.max, possible.max),
                           wanted.exclusive};
    return {name, help, type, optional, range, {words.begin(), words.end()}};
}

} // namespace diorama
