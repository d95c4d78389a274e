#pragma once

#include "viewport/pivot.hpp"
#include "viewport/sight.hpp"

namespace diorama::editor {

struct Pointer {
    Vec2 position;      ///< In the picture's pixels.
    bool shift = false; ///< Adds to the selection.
    bool ctrl = false;  ///< So does this, in a click. In a drag it switches snapping.
};

/// What the left button does in the viewport. A click selects, and another in the same place goes to what is
/// behind. A drag of a handle or of the selection changes it, as one step; any other drag selects with a box.
class Manipulator {
public:
    Tool tool = Tool::move;
    Snapping snapping;
    double reach = 72; ///< The length of a handle in pixels, which gives its other sizes.

    /// None with nothing selected.
    [[nodiscard]] std::optional<Handles> handles(const Document& document, const Sight& sight) const;

    /// `under` is what the pointer is on, topmost first.
    void press(const Document& document, const Sight& sight, const Pointer& pointer, Entities under);
    void drag(Document& document, const Sight& sight, const Pointer& pointer);
    void release(Document& document, const Sight& sight, const Pointer& pointer);

    /// Lets go, and puts back whatever was being dragged.
    void cancel(Document& document);

    /// Forgets the press, and leaves the document alone.
    void let_go();

    [[nodiscard]] bool pressed() const { return pressed_.has_value(); }
    [[nodiscard]] Grip grip() const { return grip_; }

    /// The box that is being dragged.
    [[nodiscard]] std::optional<Rect> box() const;

private:
    void begin(Document& document, const Sight& sight);
    void click(Selection& selection) const;

    std::optional<Pointer> pressed_;
    Vec2 latest_;
    Vec2 last_click_{-1000, -1000};
    bool moved_ = false;
    std::vector<Entity> under_;
    Grip grip_ = Grip::none;
    std::optional<TransformDrag> transform_;
    std::optional<PivotMove> pivot_;
};

} // namespace diorama::editor
