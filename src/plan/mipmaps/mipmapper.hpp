#pragma once

#include "plan/plan.hpp"

#include <memory>

namespace diorama::internal::draw {
struct FrameData;
}

namespace diorama::internal::plan {

/// Does Filter::mipmap for every backend. Where a frame is shown small, it swaps in a reduced picture of just
/// that frame, so backends see only linear textures and nothing can bleed in from the next frame.
class Mipmapper {
public:
    struct Part {
        Batch batch;
        Run run;
    };

    /// A grid that no other draw sorts into. Its tiles may come in several runs.
    struct WholeGrid {
        const draw::GridData* grid = nullptr;
        bool first_run = false;
    };

    explicit Mipmapper(Plan& plan);
    ~Mipmapper();
    Mipmapper(const Mipmapper&) = delete;
    Mipmapper& operator=(const Mipmapper&) = delete;

    /// Starts a plan. What the last one pointed to is used again.
    void reset();

    /// Whether a frame has any texture with that filter.
    static bool is_needed(const draw::FrameData& frame);

    /// What to draw in place of a run. The list lasts until the next call.
    std::span<const Part> reduce(const draw::FrameData& frame, const Batch& batch, const Run& run,
                                 WholeGrid whole);

private:
    class Work;

    Plan* plan_;
    std::unique_ptr<Work> work_; ///< Made when it is first needed.
};

} // namespace diorama::internal::plan
