#include "view_panels.hpp"

#include <diorama/draw/frame.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace diorama::cli {

namespace {

/// Over any layer that a file is likely to use, and under the counters.
constexpr std::int32_t panel_layer = std::numeric_limits<std::int32_t>::max() - 1;

constexpr Color backdrop = Color::rgba(0x10131ce6);
constexpr Color bright = Color::rgb(0xeef1f8);
constexpr Color dim = Color::rgb(0x939cb4);
constexpr Color off = Color::rgb(0x566078);
constexpr Color accent = Color::rgb(0xffcf5c);

constexpr std::array<std::pair<std::string_view, std::string_view>, 16> controls{{
    {"drag, arrows", "pan"},
    {"wheel, + -", "zoom"},
    {"0, Home", "reset pan and zoom"},
    {"Space", "pause or play"},
    {".", "step one frame"},
    {"[ ]", "slower, faster"},
    {"1-9, click", "hide or show a layer"},
    {"Tab", "hide or show the panels"},
    {"F1, ?", "this help"},
    {"F2", "list of layers"},
    {"F3", "counters"},
    {"F4", "overdraw, then batches"},
    {"F6", "light, normals, then casters"},
    {"F11", "full screen"},
    {"F12", "screenshot"},
    {"Esc", "quit"},
}};

void fill(Frame& frame, const Rect& rect, Color color) {
    frame.draw_rect(rect, {.color = color, .layer = panel_layer, .space = Space::screen});
}

Vec2 padding(const Output& output) {
    return Vec2(8, 5) * DebugFont::scale(output);
}

/// Where the rows of the layer list lie. The topmost layer, which is the document's last, comes first.
class LayerList {
public:
    /// Characters before a name: its key, its check box and the gaps.
    static constexpr int indent = 4;

    LayerList(const Output& output, std::span<const DocumentLayer> layers)
        : count_(layers.size()), padding_(padding(output)), row_(DebugFont::measure(" ", output)) {
        double widest = 0;
        for (const DocumentLayer& layer : layers) {
            widest = std::max(widest, DebugFont::measure(layer.name, output).x);
        }
        row_.x = row_.x * indent + widest + padding_.x;
        const double room = output.size.height - 4 * row_.y;
        rows_ = std::min(static_cast<std::size_t>(std::max(room / row_.y, 1.0)), count_);
        const Vec2 size = row_ * Vec2((count_ + rows_ - 1) / rows_, rows_) + Vec2(padding_.x, 2 * padding_.y);
        box_ = {{output.size.width - size.x - padding_.x, padding_.x}, size};
    }

    [[nodiscard]] Rect box() const { return box_; }

    [[nodiscard]] Rect row(std::size_t layer) const {
        const std::size_t place = count_ - 1 - layer;
        return {box_.min() + padding_ + row_ * Vec2(place / rows_, place % rows_), row_};
    }

private:
    std::size_t count_;
    std::size_t rows_ = 1;
    Vec2 padding_;
    Vec2 row_;
    Rect box_;
};

} // namespace

void ViewPanels::status(Frame& frame, std::string_view state, std::string_view notice,
                        std::string_view hint) const {
    const Output& output = frame.output();
    const Vec2 pad = padding(output);
    const Vec2 cell = DebugFont::measure(" ", output);
    const double height = cell.y + pad.y;
    fill(frame, {0, output.size.height - height, output.size.width, height}, backdrop);

    Vec2 pen{pad.x, output.size.height - height + std::floor(pad.y / 2)};
    for (const auto& [text, color] : {std::pair{state, bright}, std::pair{notice, accent}}) {
        font_.draw(frame, text, pen, color, panel_layer);
        pen.x += DebugFont::measure(text, output).x + 3 * cell.x;
    }
    const double hint_x = output.size.width - pad.x - DebugFont::measure(hint, output).x;
    if (hint_x >= pen.x) {
        font_.draw(frame, hint, {hint_x, pen.y}, dim, panel_layer);
    }
}

void ViewPanels::layers(Frame& frame, std::span<const DocumentLayer> layers) const {
    if (layers.empty()) {
        return;
    }
    const LayerList list(frame.output(), layers);
    const double unit = DebugFont::scale(frame.output());
    const double column = DebugFont::measure(" ", frame.output()).x;
    fill(frame, list.box(), backdrop);
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const Vec2 corner = list.row(index).min();
        const bool visible = layers[index].visible;
        if (const std::size_t place = layers.size() - 1 - index; place < 9) {
            font_.draw(frame, std::string_view("123456789").substr(place, 1), corner, dim, panel_layer);
        }
        const Rect check{corner + Vec2(2 * column, 4 * unit), Vec2(7, 7) * unit};
        if (visible) {
            fill(frame, check, accent);
        } else {
            frame.draw_rect_outline(check, unit,
                                    {.color = off, .layer = panel_layer, .space = Space::screen});
        }
        font_.draw(frame, layers[index].name, corner + Vec2(LayerList::indent * column, 0),
                   visible ? bright : off, panel_layer);
    }
}

std::optional<std::size_t> ViewPanels::layer_at(Vec2 point, const Output& output,
                                                std::span<const DocumentLayer> layers) {
    if (layers.empty()) {
        return std::nullopt;
    }
    const LayerList list(output, layers);
    for (std::size_t index = 0; index < layers.size(); ++index) {
        if (list.row(index).contains(point)) {
            return index;
        }
    }
    return std::nullopt;
}

void ViewPanels::help(Frame& frame) const {
    constexpr int key_columns = 15;
    constexpr int action_columns = 23;
    const Output& output = frame.output();
    const Vec2 cell = DebugFont::measure(" ", output);
    const Vec2 pad = padding(output) * 2;
    const Vec2 size = cell * Vec2(key_columns + action_columns, controls.size()) + pad * 2;
    const Vec2 centred = (output.size.vec() - size) / 2;
    const Vec2 corner{std::floor(centred.x), std::floor(centred.y)};
    fill(frame, {corner, size}, backdrop);

    Vec2 pen = corner + pad;
    for (const auto& [keys, action] : controls) {
        font_.draw(frame, keys, pen, accent, panel_layer);
        font_.draw(frame, action, pen + Vec2(key_columns * cell.x, 0), bright, panel_layer);
        pen.y += cell.y;
    }
}

} // namespace diorama::cli
