#pragma once

#include "plan/planner.hpp"
#include "support/backends.hpp"
#include "vulkan/entry.hpp"

#include <map>
#include <string>

namespace diorama::test {

using namespace internal;

/// Stands between one backend and the real loader, with the validation layer below it. It counts the device's
/// calls, and can fail or replace them. One may exist at a time.
class Shim {
public:
    Shim();
    ~Shim();
    Shim(const Shim&) = delete;
    Shim& operator=(const Shim&) = delete;

    void start(vulkan::Options options = {});
    /// Ends the backend, at which the layer reports whatever was not destroyed.
    void stop() { backend_.reset(); }

    [[nodiscard]] plan::Executor& backend() { return *backend_; }
    void draw(const Frame& frame);
    [[nodiscard]] Image read(Size size);
    [[nodiscard]] Image render(const Frame& frame);

    /// Objects of a kind that exist, such as "Buffer" or "Image".
    [[nodiscard]] int live(const std::string& kind) {
        return calls["vkCreate" + kind] - calls["vkDestroy" + kind];
    }

    bool validates = true; ///< To be set before start().

    /// After this many more calls that could fail, the next returns `failure`. Below 0, none does.
    int calls_until_failure = -1;
    VkResult failure = VK_SUCCESS;

    std::map<std::string, int> calls;                       ///< By name; only those that reached the device.
    std::map<std::string, PFN_vkVoidFunction> replacements; ///< To be set before start().
    vulkan::Api real;
    VkDevice device = nullptr;

private:
    plan::Planner planner_;
    std::unique_ptr<plan::Executor> backend_;
};

/// What the scalar reference draws.
inline Image reference(const Frame& frame) {
    return Renderer(options_for(Painter::scalar)).render(frame);
}

} // namespace diorama::test
