#include "vulkan/linking.hpp"

#include "shader/program.hpp"
#include "vulkan/image_calls.hpp"

#include <diorama/core/error.hpp>

#include <spirv-tools/linker.hpp>

#include <algorithm>

namespace diorama::internal::vulkan {
namespace {

constexpr spv_target_env environment = SPV_ENV_VULKAN_1_1;

/// By shader::Input.
constexpr std::array<std::string_view, 4> inputs{"program_color", "program_uv", "program_pixel",
                                                 "program_custom"};
constexpr std::string_view output = "program_result";
constexpr std::string_view entry = "run_program";

/// Offers what the program needs, and asks for its code.
SpirvModule opened_host(std::span<const std::uint32_t> words) {
    SpirvModule host(words);
    for (const std::span<const std::string_view> names :
         {std::span<const std::string_view>(inputs), {&output, 1}, {image_functions}}) {
        for (const std::string_view name : names) {
            host.share(host.named(name), name, spv::LinkageTypeExport);
        }
    }
    const std::uint32_t stub = host.named(entry);
    host.share(stub, entry, spv::LinkageTypeImport);
    const auto start = std::ranges::find_if(host.functions, [&](const Instruction& instruction) {
        return instruction.op == spv::OpFunction && instruction.operands[1] == stub;
    });
    host.functions.erase(
        start + 1, std::ranges::find(start, host.functions.end(), spv::OpFunctionEnd, &Instruction::op));
    return host;
}

bool is_interface(std::uint32_t storage) {
    return storage == spv::StorageClassInput || storage == spv::StorageClassOutput;
}

/// Whether something that the program declares would be wrong, or would need a feature, in the joined shader.
bool is_dropped(const Instruction& instruction) {
    const auto& [op, words] = instruction;
    if (op == spv::OpCapability) {
        return words[0] == spv::CapabilityImageGatherExtended || words[0] == spv::CapabilityMinLod;
    }
    if (op == spv::OpDecorate || op == spv::OpMemberDecorate) {
        const std::uint32_t decoration = words[op == spv::OpDecorate ? 1 : 2];
        return decoration == spv::DecorationRelaxedPrecision || decoration == spv::DecorationSpecId;
    }
    return op == spv::OpEntryPoint || op == spv::OpExecutionMode || op == spv::OpName ||
           op == spv::OpMemberName;
}

/// Makes the entry point a plain function, and its inputs and output the host's variables. Returns the images
/// that it took out, for replace_images().
std::map<std::uint32_t, std::uint32_t> take_interface(SpirvModule& program) {
    std::map<std::uint32_t, std::uint32_t> places; // Locations and bindings.
    std::map<std::uint32_t, std::string_view> shared;
    std::map<std::uint32_t, std::uint32_t> images;
    std::uint32_t function = 0;
    for (Instruction& instruction : program.globals) {
        auto& [op, words] = instruction;
        if (op == spv::OpEntryPoint) {
            function = words[1];
        } else if (op == spv::OpDecorate && words[1] == spv::DecorationDescriptorSet) {
            words[2] = 1;
        } else if (op == spv::OpDecorate &&
                   (words[1] == spv::DecorationLocation || words[1] == spv::DecorationBinding)) {
            places[words[0]] = words[2];
        } else if (op == spv::OpTypePointer && is_interface(words[1])) {
            words[1] = spv::StorageClassPrivate;
        } else if (op == spv::OpVariable && is_interface(words[2])) {
            shared[words[1]] = words[2] == spv::StorageClassInput ? inputs.at(places[words[1]]) : output;
            words = {words[0], words[1], spv::StorageClassPrivate};
        } else if (op == spv::OpVariable && words[2] == spv::StorageClassUniformConstant) {
            images[words[1]] = places[words[1]] - 1;
            op = spv::OpNop;
        }
    }
    std::erase_if(program.globals, [&](const Instruction& instruction) {
        return is_dropped(instruction) ||
               (instruction.op == spv::OpDecorate && shared.contains(instruction.operands[0]));
    });
    for (const auto& [variable, name] : shared) {
        program.share(variable, name, spv::LinkageTypeImport);
    }
    program.share(function, entry, spv::LinkageTypeExport);
    return images;
}

/// A plain derivative may be taken once for a whole square of pixels, or for each row and column of it.
void make_derivatives_fine(SpirvModule& program) {
    program.globals.push_back({spv::OpCapability, {spv::CapabilityDerivativeControl}});
    for (Instruction& instruction : program.functions) {
        if (instruction.op >= spv::OpDPdx && instruction.op <= spv::OpFwidth) {
            instruction.op = static_cast<spv::Op>(instruction.op + (spv::OpDPdxFine - spv::OpDPdx));
        }
    }
}

/// Vulkan leaves a remainder undefined when either number is negative, but not a quotient.
void define_remainders(SpirvModule& program) {
    std::vector<Instruction> code;
    for (Instruction& instruction : program.functions) {
        if (instruction.op != spv::OpSMod && instruction.op != spv::OpSRem) {
            code.push_back(std::move(instruction));
            continue;
        }
        const Words& words = instruction.operands; // The type, the result, the dividend and the divisor.
        const auto emit = [&](spv::Op op, auto... operands) {
            return code.emplace_back(Instruction{op, {words[0], program.new_id(), operands...}}).operands[1];
        };
        const std::uint32_t divisor = words[3];
        const std::uint32_t rest =
            emit(spv::OpISub, words[2], emit(spv::OpIMul, emit(spv::OpSDiv, words[2], divisor), divisor));
        if (instruction.op == spv::OpSMod) {
            // It takes the divisor's sign. Only a null constant suits vectors of any length, so 31 is made of
            // one.
            const std::uint32_t ones = emit(spv::OpNot, program.add_value(spv::OpConstantNull, words[0]));
            const std::uint32_t to_sign = emit(spv::OpIAdd, emit(spv::OpBitCount, ones), ones);
            const std::uint32_t not_zero = emit(spv::OpBitwiseOr, rest, emit(spv::OpSNegate, rest));
            const std::uint32_t wrong_side =
                emit(spv::OpBitwiseAnd, not_zero, emit(spv::OpBitwiseXor, rest, divisor));
            emit(spv::OpIAdd, rest,
                 emit(spv::OpBitwiseAnd, divisor, emit(spv::OpShiftRightArithmetic, wrong_side, to_sign)));
        }
        code.back().operands[1] = words[1];
    }
    program.functions = std::move(code);
}

Words joined(std::span<const std::uint32_t> host_words, const Words& program_words) {
    std::string fault;
    const spvtools::MessageConsumer listen = [&](spv_message_level_t level, const char*,
                                                 const spv_position_t&, const char* message) {
        fault = level <= SPV_MSG_ERROR && fault.empty() ? message : fault;
    };
    const auto require = [&](bool succeeded) {
        if (!succeeded) {
            throw Error(fault);
        }
    };

    const SpirvModule host = opened_host(host_words);
    SpirvModule program(program_words);
    program.header[1] = host.header[1]; // The linker wants one version, and a later one allows no less.
    replace_images(program, take_interface(program));
    make_derivatives_fine(program);
    define_remainders(program);

    Words linked;
    spvtools::Context context(environment);
    context.SetMessageConsumer(listen);
    require(spvtools::Link(context, {host.words(), program.words()}, &linked) == SPV_SUCCESS);
    spvtools::SpirvTools tools(environment);
    tools.SetMessageConsumer(listen);
    require(tools.Validate(linked));
    return linked;
}

} // namespace

Words link(std::span<const std::uint32_t> host, const diorama::internal::shader::Program& program) {
    try {
        return joined(host, program.spirv);
    } catch (const Error& error) {
        throw Error(program.name, "", "Vulkan cannot run this shader: " + error.cause());
    }
}

} // namespace diorama::internal::vulkan
