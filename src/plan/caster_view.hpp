#pragma once

#include "plan/blockers.hpp"

#include <vector>

namespace diorama::internal::plan {

/// The debug view of casters: it draws their edges over a finished plan, and holds the triangles for that.
class CasterView {
public:
    void show(const draw::FrameData& frame, Plan& plan);

private:
    void trace(const draw::FrameData& frame, const Viewport& viewport, const PixelRect& clip);
    void add_line(Vec2 from, Vec2 to);

    struct Pane {
        PixelRect clip;
        Range indices;
    };

    Stage stage_;
    Blockers blockers_;
    std::vector<draw::Segment> edges_;
    std::vector<Pane> panes_;
    std::vector<draw::MeshVertex> vertices_;
    std::vector<std::uint32_t> indices_;
    draw::Look white_;
};

} // namespace diorama::internal::plan
