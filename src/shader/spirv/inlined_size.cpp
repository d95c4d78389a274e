#include "shader/spirv/inlined_size.hpp"

#include "shader/program.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace diorama::internal::shader {

namespace {

/// A loop counts as this many levels, so loops nest 16 deep.
constexpr std::size_t levels_in_loop = limits::nesting / 16;

struct Call {
    std::uint32_t function = 0;
    std::size_t depth = 0;
};

struct Function {
    std::size_t instructions = 0;
    std::size_t blocks = 0;
    std::size_t depth = 0;
    std::size_t returns = 0; ///< Each becomes a branch round all that follows it.
    std::vector<Call> calls;
};

void require_within_limits(std::size_t instructions, std::size_t blocks, std::size_t depth) {
    if (instructions > most_instructions) {
        throw Error(fmt::format("with its calls inlined, the shader is past the limit of {} instructions",
                                most_instructions));
    }
    if (blocks > most_blocks) {
        throw Error(
            fmt::format("with its calls inlined, the shader is past the limit of {} blocks between branches",
                        most_blocks));
    }
    if (depth > limits::nesting) {
        throw Error(fmt::format(
            "the shader is past the limit of {} nested branches, {} nested loops or {} returns in a function",
            limits::nesting, limits::nesting / levels_in_loop, limits::nesting));
    }
}

std::unordered_map<std::uint32_t, Function> measure_functions(const Module& module) {
    struct Construct {
        std::uint32_t merge;
        std::size_t depth;
    };
    std::unordered_map<std::uint32_t, Function> functions;
    Function* function = nullptr;
    std::vector<Construct> open;
    std::size_t instructions = 0;
    std::size_t blocks = 0;
    for (const auto& [op, operands] : module.instructions) {
        if (op == spv::OpFunction && operands.size() > 1) {
            function = &functions[operands[1]];
        }
        if (function == nullptr) {
            continue;
        }
        const std::size_t depth = open.empty() ? 0 : open.back().depth;
        if ((op == spv::OpSelectionMerge || op == spv::OpLoopMerge) && !operands.empty()) {
            open.push_back({operands[0], depth + (op == spv::OpLoopMerge ? levels_in_loop : 1)});
        } else if (op == spv::OpLabel && !operands.empty()) {
            open.erase(std::ranges::find(open, operands[0], &Construct::merge), open.end());
            ++function->blocks;
            ++blocks;
        } else if (op == spv::OpFunctionCall && operands.size() > 2) {
            function->calls.push_back({operands[2], depth});
        } else if (op == spv::OpReturn || op == spv::OpReturnValue) {
            ++function->returns;
        }
        ++function->instructions;
        function->depth = std::max(function->depth, depth);
        require_within_limits(++instructions, blocks, std::max(depth, function->returns));
    }
    return functions;
}

/// The validator walks every member of every struct within a struct, and their number can double each time.
void check_members(const Module& module) {
    std::unordered_map<std::uint32_t, std::size_t> members;
    for (const auto& [op, operands] : module.instructions) {
        if ((op != spv::OpTypeStruct && op != spv::OpTypeArray) || operands.empty()) {
            continue;
        }
        std::size_t total = 0;
        for (const std::uint32_t part : std::span(operands).subspan(1)) {
            total += 1 + members[part];
        }
        if (total > most_instructions) {
            throw Error(fmt::format("a struct is past the limit of {} members", most_instructions));
        }
        members[operands[0]] = total;
    }
}

} // namespace

void check_inlined_size(const Module& module) {
    check_members(module);
    std::unordered_map<std::uint32_t, Function> functions = measure_functions(module);
    std::vector<Call> calls;
    for (const auto& [op, operands] : module.instructions) {
        if (op == spv::OpEntryPoint && operands.size() > 1) {
            calls.push_back({operands[1]});
        }
    }
    // Each way of reaching a function counts, so the limits end the walk.
    std::size_t instructions = 0;
    std::size_t blocks = 0;
    while (!calls.empty()) {
        const Call call = calls.back();
        calls.pop_back();
        const Function& function = functions[call.function];
        instructions += function.instructions;
        blocks += function.blocks;
        require_within_limits(instructions, blocks, call.depth + function.depth);
        for (const Call& inner : function.calls) {
            calls.push_back({inner.function, call.depth + inner.depth});
        }
    }
}

} // namespace diorama::internal::shader
