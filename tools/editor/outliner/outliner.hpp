#pragma once

#include "browser/placing.hpp"
#include "outliner/rows.hpp"

#include <functional>
#include <utility>

namespace diorama::editor {

/// The tree of entities, back to front. Only the rows in sight cost anything.
class Outliner {
public:
    /// Fills the current window. New entities go to `landing`, and `edit_items` fills a row's menu.
    void draw(Document& document, Vec2 landing, const std::function<void()>& edit_items);

    /// Starts renaming the entity that was selected last.
    void rename(const Document& document);

    /// Whether it had the keyboard when it was last drawn. The arrow keys are then its own.
    [[nodiscard]] bool focused() const { return focused_; }

    /// Whether a row has been double-clicked since this was last called.
    [[nodiscard]] bool take_double_click() { return std::exchange(double_clicked_, false); }

private:
    using Row = OutlinerRows::Row;

    void follow_selection(const Document& document, double row_height);
    void follow_keys(Document& document, std::span<const Row> rows);
    void draw_row(Document& document, std::span<const Row> rows, std::size_t index, const Rect& area);
    void draw_label(const Document& document, const Row& row, const Rect& area, bool hovered) const;
    void draw_name_entry(Document& document, Entity entity, const Rect& area);
    void draw_menus(Document& document, bool create_wanted, const std::function<void()>& edit_items);
    void choose(Document& document, std::span<const Row> rows, std::size_t index);
    void offer_drag(Document& document, Entity entity) const;
    void take_row_drop(Document& document, const Row& row, const Rect& area);
    void take_drop(Document& document, Spot place, Entity onto, const Rect& mark);

    OutlinerRows rows_;
    std::string search_;
    Vec2 landing_;
    Entity anchor_;   ///< Where a range that is chosen with Shift starts.
    Entity followed_; ///< The selected entity that was last scrolled to.
    Entity pressed_;  ///< The row that a click will select, unless it is dragged.
    Entity renaming_;
    std::string name_;
    bool name_needs_focus_ = false;
    bool focused_ = false;
    bool double_clicked_ = false;
    bool menu_wanted_ = false;
    std::function<void()> command_; ///< Run after the rows, which it may outdate.
};

} // namespace diorama::editor
