#include "vulkan/backend.hpp"

#include "vulkan/entry.hpp"
#include "vulkan/workshop.hpp"

#include <diorama/core/error.hpp>

namespace diorama::internal::vulkan {
namespace {

class Backend final : public plan::Executor {
public:
    Backend(const Options& options, PFN_vkGetInstanceProcAddr entry)
        : instance_(options, entry), device_(instance_, options.hardware_only), pipelines_(device_),
          threads_(options.threads) {
        if (instance_.surface() != VK_NULL_HANDLE) {
            window_.emplace(device_, instance_.surface(), options.vsync);
        }
    }

    void execute(const plan::Plan& plan) override {
        work([&](Workshop& workshop) { workshop.draw(plan, window_ ? &*window_ : nullptr); });
    }

    void execute(const plan::Plan& plan, const plan::Target& target) override {
        work([&](Workshop& workshop) { workshop.draw(plan, target); });
    }

    void read(const plan::Target& target) override {
        if (!lost_ && (!workshop_ || !workshop_->has_picture())) {
            throw Error(
                "there is no picture to read: none was drawn since the Vulkan backend started or failed");
        }
        work([&](Workshop& workshop) { workshop.read(target); });
    }

    void finish() override {
        if (workshop_) {
            work([](Workshop& workshop) { workshop.finish(); });
        }
    }

    void set_vsync(bool on) override {
        if (window_) {
            window_->set_vsync(on);
        }
    }

    [[nodiscard]] plan::Traffic traffic() const override {
        return workshop_ ? workshop_->traffic() : plan::Traffic();
    }

    [[nodiscard]] std::string name() const override { return device_.properties.deviceName; }

private:
    /// A failure frees all device memory, so a smaller frame can follow one that did not fit.
    template <class Job>
    void work(Job&& job) {
        if (lost_) {
            fail(VK_ERROR_DEVICE_LOST, "drawing an earlier frame");
        }
        try {
            job(workshop_ ? *workshop_ : workshop_.emplace(device_, pipelines_, threads_));
        } catch (const DeviceLost&) {
            lost_ = true;
            workshop_.reset();
            throw;
        } catch (...) {
            workshop_.reset();
            throw;
        }
    }

    Instance instance_;
    Device device_;
    Pipelines pipelines_;
    int threads_;
    std::optional<Swapchain> window_;
    std::optional<Workshop> workshop_; ///< Last, as its end waits for the device.
    bool lost_ = false;
};

} // namespace

std::unique_ptr<plan::Executor> make_executor(const Options& options, PFN_vkGetInstanceProcAddr entry) {
    return std::make_unique<Backend>(options, entry);
}

std::unique_ptr<plan::Executor> make_executor(const Options& options) {
    return make_executor(options, open_loader());
}

} // namespace diorama::internal::vulkan
