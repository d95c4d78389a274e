#pragma once

#include "plan/plan.hpp"

#include <memory>

namespace diorama::internal::draw {
struct FrameData;
}

namespace diorama::internal::plan {

/// Makes shapes and ribbons into runs that every backend knows. It works out the exact area that they cover
/// in each pixel of the canvas, so they are the same on every backend and need no multisampling.
class ShapePainter {
public:
    explicit ShapePainter(Plan& plan);
    ~ShapePainter();
    ShapePainter(const ShapePainter&) = delete;
    ShapePainter& operator=(const ShapePainter&) = delete;

    /// How many may work out shapes. It must come before the first plan.
    void set_threads(int threads) { threads_ = threads; }

    /// Starts a plan. What the last one pointed to is used again.
    void reset(bool picking);

    /// Fills in a run, for the plan's last pass, that has only a shape's or a ribbon's marker and placement.
    /// The batch gets the kind that suits it.
    void paint(const draw::FrameData& frame, Batch& batch, Run& run);

    /// Must come before the plan is drawn.
    void finish();

private:
    class Work;

    Plan* plan_;
    int threads_ = 1;
    bool picking_ = false;
    std::unique_ptr<Work> work_; ///< Made when the first shape is seen.
};

} // namespace diorama::internal::plan
