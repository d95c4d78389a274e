#pragma once

#include "plan/plan.hpp"

#include <cstddef>
#include <cstdint>
#include <string>

namespace diorama::internal::plan {

/// Memory for premultiplied pixels, the size of the last pass's region.
struct Target {
    std::uint32_t* pixels = nullptr;
    std::size_t stride = 0; ///< In pixels.
    bool bgra = false;      ///< Blue in the low byte instead of red.
};

/// What only a backend can count.
struct Traffic {
    double gpu_ms = 0;
    std::size_t uploaded_bytes = 0;
    std::size_t streamed_bytes = 0;
};

/// A backend: it fills pixels as a plan says, and decides nothing.
class Executor {
public:
    Executor() = default;
    virtual ~Executor() = default;
    Executor(const Executor&) = delete;
    Executor& operator=(const Executor&) = delete;

    /// Draws into its own picture, and presents that if it has a window. It is done with the plan on return.
    virtual void execute(const Plan& plan) = 0;

    /// Draws into memory instead, and has finished on return.
    virtual void execute(const Plan& plan, const Target& target) = 0;

    /// Copies out its own picture, which an execute(plan) has made.
    virtual void read(const Target& target) = 0;

    /// Waits for work that is still under way.
    virtual void finish() {}

    virtual void set_vsync(bool /*on*/) {}

    /// Whether clear and hidden texels cost it next to nothing.
    [[nodiscard]] virtual bool skips_unseen_texels() const { return false; }

    /// For the last plan.
    [[nodiscard]] virtual Traffic traffic() const { return {}; }

    /// The instruction set or the device.
    [[nodiscard]] virtual std::string name() const = 0;

    [[nodiscard]] virtual int threads() const { return 1; }
};

} // namespace diorama::internal::plan
