#include "cpu/backend.hpp"

#include "core/text.hpp"
#include "core/thread_pool.hpp"
#include "cpu/reference.hpp"
#include "cpu/shading/bindings.hpp"
#include "cpu/tiler.hpp"
#include "plan/room.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace diorama::internal::cpu {
namespace {

constexpr std::string_view reference_name = "scalar";

/// A picture whose rows start on cache lines, with slack for vectors to overhang it.
plan::Target target_in(std::vector<std::uint32_t>& memory, Size size) {
    constexpr std::size_t line = 16;
    constexpr std::size_t slack = draw::Picture::slack;
    const std::size_t stride = (size.width + line - 1) / line * line;
    memory.resize(std::max(memory.size(), stride * size.height + 2 * slack + line));
    const std::size_t misalignment = std::bit_cast<std::uintptr_t>(memory.data()) / 4 % line;
    return {memory.data() + slack + (line - misalignment), stride};
}

class Executor final : public plan::Executor {
public:
    Executor(std::unique_ptr<Painter> painter, std::string_view name, int threads)
        : painter_(std::move(painter)), name_(name), threads_(threads) {}

    void execute(const plan::Plan& plan) override {
        size_ = plan.passes.back().region.size();
        execute(plan, target_in(picture_, size_));
    }

    void execute(const plan::Plan& plan, const plan::Target& target) override {
        const std::span<std::vector<std::uint32_t>> sheets =
            plan::room(pass_pictures_, plan.passes.size() - 1);
        const auto own_target = [&](std::size_t pass) {
            return target_in(sheets[pass], plan.passes[pass].region.size());
        };
        texels_.clear();
        for (const plan::Texture& texture : plan.textures) {
            Texels& texels = texels_.emplace_back();
            if (texture.picture != nullptr) {
                texels = Texels::of(*texture.picture);
            } else if (texture.pass != plan::none) {
                const plan::Target drawn = own_target(texture.pass);
                texels = {drawn.pixels, static_cast<int>(drawn.stride)};
            }
        }
        const std::span<const shading::Binding> shaders = bindings_.bind(plan, texels_);
        for (std::size_t i = 0; i < plan.passes.size(); ++i) {
            painter_->paint(
                {plan, plan.passes[i], texels_, i < sheets.size() ? own_target(i) : target, shaders});
        }
    }

    void read(const plan::Target& target) override {
        const plan::Target own = target_in(picture_, size_);
        for (int y = 0; y < size_.height; ++y) {
            const std::uint32_t* row = own.pixels + y * own.stride;
            std::transform(
                row, row + size_.width, target.pixels + y * target.stride,
                [&](std::uint32_t pixel) { return target.bgra ? swap_red_and_blue(pixel) : pixel; });
        }
    }

    [[nodiscard]] bool skips_unseen_texels() const override { return name_ != reference_name; }
    [[nodiscard]] std::string name() const override { return std::string(name_); }
    [[nodiscard]] int threads() const override { return threads_; }

private:
    std::unique_ptr<Painter> painter_;
    std::string_view name_;
    int threads_;
    std::vector<Texels> texels_;
    shading::Bindings bindings_;
    std::vector<std::vector<std::uint32_t>> pass_pictures_;
    std::vector<std::uint32_t> picture_;
    Size size_;
};

} // namespace

std::vector<std::string> instruction_sets() {
    std::vector<std::string> names;
    for (const Kernels& kernels : supported_kernels()) {
        names.emplace_back(kernels.name);
    }
    names.emplace_back(reference_name);
    return names;
}

std::unique_ptr<plan::Executor> make_executor(std::string_view simd, int threads) {
    threads = core::thread_count(threads);
    const bool best = core::equal_ignoring_case(simd, "best");
    std::string known = "best";
    for (const Kernels& kernels : supported_kernels()) {
        if (best || core::equal_ignoring_case(simd, kernels.name)) {
            return std::make_unique<Executor>(std::make_unique<Tiler>(kernels, threads), kernels.name,
                                              threads);
        }
        known += fmt::format(", {}", kernels.name);
    }
    if (best || core::equal_ignoring_case(simd, reference_name)) {
        return std::make_unique<Executor>(std::make_unique<Reference>(), reference_name, 1);
    }
    throw Error(fmt::format("this machine has no instruction set \"{}\"; it has {}, {}", simd, known,
                            reference_name));
}

} // namespace diorama::internal::cpu
