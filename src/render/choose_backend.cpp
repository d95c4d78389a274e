#include "render/choose_backend.hpp"

#include "core/thread_pool.hpp"
#include "cpu/backend.hpp"
#include "vulkan/backend.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

namespace diorama::internal::render {
namespace {

class NullExecutor final : public plan::Executor {
public:
    void execute(const plan::Plan& /*plan*/) override {}
    void execute(const plan::Plan& /*plan*/, const plan::Target& /*target*/) override {}
    void read(const plan::Target& /*target*/) override {}
    [[nodiscard]] std::string name() const override { return {}; }
};

Chosen start_cpu(const RendererOptions& options) {
    return {Backend::cpu, cpu::make_executor(options.simd, options.threads)};
}

Chosen start_vulkan([[maybe_unused]] const RendererOptions& options) {
#ifdef DIORAMA_HAS_VULKAN
    const VulkanSurface surface = options.surface.value_or(VulkanSurface());
    return {Backend::vulkan, vulkan::make_executor({.hardware_only = options.backend == Backend::automatic,
                                                    .validate = options.validate,
                                                    .vsync = options.vsync,
                                                    .threads = core::thread_count(options.threads),
                                                    .surface_extensions = surface.extensions,
                                                    .create_surface = surface.create,
                                                    .log = options.log})};
#else
    throw Error("this build has no Vulkan backend; configure it with DIORAMA_VULKAN=ON");
#endif
}

Chosen start_best(const RendererOptions& options) {
    Chosen chosen;
    std::string why = "it is a hardware device";
    try {
        chosen = start_vulkan(options);
    } catch (const Error& error) {
        chosen = start_cpu(options);
        why = error.what();
    }
    if (options.log) {
        options.log(Severity::info, fmt::format("using the {} backend ({}): {}", to_string(chosen.backend),
                                                chosen.executor->name(), why));
    }
    return chosen;
}

} // namespace

Chosen choose_backend(const RendererOptions& options) {
    switch (options.backend) {
    case Backend::automatic:
        return start_best(options);
    case Backend::cpu:
        return start_cpu(options);
    case Backend::vulkan:
        return start_vulkan(options);
    default:
        return {Backend::null, std::make_unique<NullExecutor>()};
    }
}

} // namespace diorama::internal::render
