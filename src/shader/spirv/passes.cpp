#include "shader/spirv/passes.hpp"

#include "shader/spirv/inlined_size.hpp"

#include <diorama/core/error.hpp>

#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace diorama::internal::shader {

namespace {

spvtools::MessageConsumer keep_first(std::string& message) {
    return [&message](spv_message_level_t level, const char*, const spv_position_t&, const char* text) {
        if (level <= SPV_MSG_ERROR && message.empty()) {
            message = text;
            message.erase(std::min(message.find('\n'), message.size()));
        }
    };
}

template <class... Passes>
Words run(const Words& words, Passes... passes) {
    std::string message;
    spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_0);
    optimizer.SetMessageConsumer(keep_first(message));
    (optimizer.RegisterPass(std::move(passes)), ...);
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    Words result;
    if (!optimizer.Run(words.data(), words.size(), &result, options)) {
        throw Error("the shader cannot be optimised: " + message);
    }
    return result;
}

/// GLSL leaves a variable with no initialiser undefined, and many shaders count on the zero of most drivers.
void zero_variables(Module& module) {
    std::unordered_map<std::uint32_t, std::uint32_t> zeros; // By pointer type.
    std::unordered_set<std::uint32_t> tables;
    std::vector<Instruction> result;
    for (Instruction& instruction : module.instructions) {
        Words& operands = instruction.operands;
        // glslang's own copy of an array that is indexed by a variable, which it always fills.
        if (instruction.op == spv::OpName && instruction.text(1) == "indexable") {
            tables.insert(operands[0]);
        } else if (instruction.op == spv::OpTypePointer &&
                   (operands[1] == spv::StorageClassFunction || operands[1] == spv::StorageClassPrivate)) {
            zeros[operands[0]] = module.new_id();
            result.push_back({spv::OpConstantNull, {operands[2], zeros[operands[0]]}});
        } else if (instruction.op == spv::OpVariable && operands.size() == 3 && zeros.contains(operands[0]) &&
                   !tables.contains(operands[1])) {
            operands.push_back(zeros[operands[0]]);
        }
        result.push_back(std::move(instruction));
    }
    module.instructions = std::move(result);
}

bool is_float_arithmetic(spv::Op op) {
    return op == spv::OpFNegate || op == spv::OpFAdd || op == spv::OpFSub || op == spv::OpFMul ||
           op == spv::OpFDiv || (op >= spv::OpFRem && op <= spv::OpDot);
}

/// Without NoContraction, the optimiser turns a * b + c into a fused operation and x / 3 into a product.
void forbid_contraction(Module& module) {
    std::unordered_set<std::uint32_t> marked;
    std::vector<Instruction> marks;
    for (const Instruction& instruction : module.instructions) {
        if (instruction.op == spv::OpDecorate && instruction.operands[1] == spv::DecorationNoContraction) {
            marked.insert(instruction.operands[0]);
        } else if (is_float_arithmetic(instruction.op) && !marked.contains(instruction.operands[1])) {
            marks.push_back({spv::OpDecorate, {instruction.operands[1], spv::DecorationNoContraction}});
        }
    }
    const auto decorations = std::ranges::find(module.instructions, spv::OpDecorate, &Instruction::op);
    module.instructions.insert(decorations, marks.begin(), marks.end());
}

/// The optimiser drops a loop that has no effect, though it may never end, and an endless loop must be an
/// error and not a picture. So each loop is given a volatile store to the output, until unpin_loops().
void pin_loops(Module& module) {
    const std::uint32_t zero = module.new_id();
    std::unordered_map<std::uint32_t, std::uint32_t> pointees;
    std::uint32_t output = 0;
    std::vector<Instruction> result;
    for (Instruction& instruction : module.instructions) {
        const Words& operands = instruction.operands;
        if (instruction.op == spv::OpTypePointer) {
            pointees[operands[0]] = operands[2];
        } else if (instruction.op == spv::OpVariable && operands[2] == spv::StorageClassOutput) {
            output = operands[1];
            result.push_back({spv::OpConstantNull, {pointees[operands[0]], zero}});
        } else if (instruction.op == spv::OpLoopMerge) {
            result.push_back({spv::OpStore, {output, zero, spv::MemoryAccessVolatileMask}});
        }
        result.push_back(std::move(instruction));
    }
    module.instructions = std::move(result);
}

void unpin_loops(Module& module) {
    std::erase_if(module.instructions, [](const Instruction& instruction) {
        return instruction.op == spv::OpStore && instruction.operands.size() > 2;
    });
}

/// The variables that are written once, whole, with a constant; and that constant.
std::unordered_map<std::uint32_t, std::uint32_t> find_tables(const Module& module) {
    std::unordered_set<std::uint32_t> constants;
    std::unordered_map<std::uint32_t, std::uint32_t> roots; // The variable that each pointer points into.
    std::unordered_map<std::uint32_t, std::uint32_t> tables;
    for (const auto& [op, operands] : module.instructions) {
        if (op == spv::OpConstantComposite) {
            constants.insert(operands[1]);
        } else if (op == spv::OpVariable && operands[2] == spv::StorageClassFunction &&
                   operands.size() == 3) {
            roots[operands[1]] = operands[1];
        } else if (op == spv::OpAccessChain && roots.contains(operands[2])) {
            roots[operands[1]] = roots[operands[2]];
        } else if (op == spv::OpStore && roots.contains(operands[0])) {
            const std::uint32_t root = roots[operands[0]];
            const bool table =
                root == operands[0] && constants.contains(operands[1]) && !tables.contains(root);
            tables[root] = table ? operands[1] : 0;
        }
    }
    std::erase_if(tables, [](const auto& table) { return table.second == 0; });
    return tables;
}

/// glslang copies a constant array to a new variable wherever it is indexed, in a loop too. This leaves one
/// variable for each constant, filled by its initialiser.
void share_tables(Module& module) {
    const std::unordered_map<std::uint32_t, std::uint32_t> tables = find_tables(module);
    std::unordered_map<std::uint32_t, std::uint32_t> kept; // By constant.
    for (auto& [op, operands] : module.instructions) {
        if (op == spv::OpVariable && tables.contains(operands[1])) {
            operands.push_back(tables.at(operands[1]));
            op = kept.emplace(operands[3], operands[1]).second ? op : spv::OpNop;
        } else if (op == spv::OpStore && tables.contains(operands[0])) {
            op = spv::OpNop;
        } else if ((op == spv::OpAccessChain || op == spv::OpLoad) && tables.contains(operands[2])) {
            operands[2] = kept.at(tables.at(operands[2]));
        }
    }
    std::erase_if(module.instructions,
                  [](const Instruction& instruction) { return instruction.op == spv::OpNop; });
}

} // namespace

Words optimise(Module module) {
    using namespace spvtools;
    check_inlined_size(module);
    zero_variables(module);
    forbid_contraction(module);
    pin_loops(module);
    module = Module(
        run(module.words(), CreateStripDebugInfoPass(), CreateDeadBranchElimPass(), CreateMergeReturnPass(),
            CreateInlineExhaustivePass(), CreateEliminateDeadFunctionsPass(), CreatePrivateToLocalPass(),
            CreateScalarReplacementPass(), CreateLocalAccessChainConvertPass(), CreateAggressiveDCEPass(),
            CreateLocalSingleBlockLoadStoreElimPass(), CreateSSARewritePass(), CreateSimplificationPass(),
            CreateDeadBranchElimPass(), CreateAggressiveDCEPass(), CreateBlockMergePass(),
            CreateVectorDCEPass(), CreateDeadInsertElimPass(), CreateSimplificationPass(),
            CreateRedundancyEliminationPass(), CreateAggressiveDCEPass(), CreateCompactIdsPass()));
    unpin_loops(module);
    share_tables(module);
    return module.words();
}

void validate(const Words& words) {
    std::string message;
    spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_0);
    tools.SetMessageConsumer(keep_first(message));
    if (!tools.Validate(words)) {
        throw Error("the SPIR-V is not valid: " + message);
    }
}

Words clamp_indices(const Words& words) {
    return run(words, spvtools::CreateStripDebugInfoPass(), spvtools::CreateGraphicsRobustAccessPass());
}

std::string name_of(spv::Op op) {
    return std::string("Op") + spvOpcodeString(op);
}

} // namespace diorama::internal::shader
