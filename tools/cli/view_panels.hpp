#pragma once

#include "document.hpp"

#include <diorama/app/debug_font.hpp>
#include <diorama/core/rect.hpp>

#include <optional>
#include <span>
#include <string_view>

namespace diorama::cli {

/// What the viewer draws over the document.
class ViewPanels {
public:
    explicit ViewPanels(Resources& resources) : font_(resources) {}

    /// A bar along the bottom. `notice` stands out after `state`, and `hint` is at the right if it fits.
    void status(Frame& frame, std::string_view state, std::string_view notice, std::string_view hint) const;

    /// A list in the top-right corner, in more columns when it is too long for one.
    void layers(Frame& frame, std::span<const DocumentLayer> layers) const;

    /// The layer whose row in that list holds a screen point.
    static std::optional<std::size_t> layer_at(Vec2 point, const Output& output,
                                               std::span<const DocumentLayer> layers);

    /// The controls, in the middle.
    void help(Frame& frame) const;

private:
    DebugFont font_;
};

} // namespace diorama::cli
