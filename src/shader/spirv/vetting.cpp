#include "shader/spirv/vetting.hpp"

#include "shader/instructions.hpp"
#include "shader/spirv/passes.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>
#include <utility>

namespace diorama::internal::shader {

namespace {

/// Whether an instruction may come before the function.
bool is_known_declaration(spv::Op op) {
    using namespace spv;
    const auto within = [op](Op first, Op last) { return op >= first && op <= last; };
    return op == OpUndef || within(OpSource, OpMemberName) || op == OpExtInstImport ||
           within(OpMemoryModel, OpTypeImage) || within(OpTypeSampledImage, OpTypeArray) ||
           op == OpTypeStruct || within(OpTypePointer, OpTypeFunction) ||
           within(OpConstantTrue, OpConstantComposite) || op == OpConstantNull || op == OpFunction ||
           op == OpVariable || within(OpDecorate, OpMemberDecorate);
}

/// For an instruction that is known.
bool makes_value(spv::Op op) {
    using namespace spv;
    return op == OpUndef || op == OpExtInst || (op >= OpConstantTrue && op <= OpConstantNull) ||
           (op >= OpVariable && op <= OpPhi && op != OpStore && op != OpCopyMemory && op != OpDecorate &&
            op != OpMemberDecorate);
}

Error unsupported(std::string_view what) {
    return Error(fmt::format("the shader uses {}, which is not supported", what));
}

class Vet {
public:
    explicit Vet(Program& program) : program_(program) {}

    void check(const Instruction& instruction) {
        if (instruction.op == spv::OpFunctionCall || instruction.op == spv::OpFunctionParameter) {
            throw unsupported("a call that cannot be inlined, such as one that discards in a loop's step");
        }
        if (has_function_ ? !runs_everywhere(instruction.op) && instruction.op != spv::OpFunctionEnd
                          : !is_known_declaration(instruction.op)) {
            throw unsupported(name_of(instruction.op));
        }
        check_header(instruction);
        note_type(instruction);
        check_code(instruction);
        count_numbers(instruction);
        note_fetches(instruction);
    }

private:
    struct Type {
        const Instruction* definition = nullptr;
        double words = 1; ///< Packed.
    };

    void check_header(const Instruction& instruction) {
        const Words& operands = instruction.operands;
        switch (instruction.op) {
        case spv::OpCapability:
            if (operands[0] == spv::CapabilityFloat64) {
                throw unsupported("double");
            }
            if (operands[0] != spv::CapabilityShader && operands[0] != spv::CapabilityImageQuery &&
                operands[0] != spv::CapabilityDerivativeControl) {
                throw unsupported(fmt::format("SPIR-V capability {}", operands[0]));
            }
            break;
        case spv::OpExtInstImport:
            if (instruction.text(1) != "GLSL.std.450") {
                throw unsupported(instruction.text(1));
            }
            break;
        case spv::OpEntryPoint:
            if (operands[0] != spv::ExecutionModelFragment || instruction.text(2) != "main") {
                throw unsupported("an entry point that is not a fragment shader's main");
            }
            break;
        case spv::OpExecutionMode:
            if (operands[1] != spv::ExecutionModeOriginUpperLeft) {
                throw unsupported(fmt::format("SPIR-V execution mode {}", operands[1]));
            }
            break;
        case spv::OpDecorate:
            note_decoration(operands[0], whole, std::span(operands).subspan(1));
            break;
        case spv::OpMemberDecorate:
            note_decoration(operands[0], operands[1], std::span(operands).subspan(2));
            break;
        default:
            break;
        }
    }

    void note_decoration(std::uint32_t id, std::uint32_t member, std::span<const std::uint32_t> words) {
        constexpr std::array<std::uint32_t, 10> known{
            spv::DecorationBlock,        spv::DecorationColMajor,      spv::DecorationArrayStride,
            spv::DecorationMatrixStride, spv::DecorationFlat,          spv::DecorationLocation,
            spv::DecorationBinding,      spv::DecorationDescriptorSet, spv::DecorationOffset,
            spv::DecorationNoContraction};
        if (words[0] == spv::DecorationSpecId) {
            throw unsupported("constant_id");
        }
        if (std::ranges::count(known, words[0]) == 0) {
            throw unsupported(words[0] == spv::DecorationBuiltIn
                                  ? "a built-in variable"
                                  : fmt::format("SPIR-V decoration {}", words[0]));
        }
        if (words.size() > 1 && !decorations_.emplace(std::array{id, member, words[0]}, words[1]).second) {
            throw unsupported("a decoration twice over");
        }
    }

    [[nodiscard]] std::uint32_t decoration(std::uint32_t id, spv::Decoration kind,
                                           std::uint32_t member = whole) const {
        const auto found = decorations_.find({id, member, static_cast<std::uint32_t>(kind)});
        return found == decorations_.end() ? whole : found->second;
    }

    void note_type(const Instruction& instruction) {
        const Words& operands = instruction.operands;
        if (instruction.op == spv::OpConstant) {
            constants_[operands[1]] = operands[2];
        }
        if (instruction.op < spv::OpTypeVoid || instruction.op > spv::OpTypePointer) {
            return;
        }
        Type type{&instruction};
        if (instruction.op == spv::OpTypeVector || instruction.op == spv::OpTypeMatrix) {
            type.words = types_[operands[1]].words * operands[2];
        } else if (instruction.op == spv::OpTypeArray) {
            type.words = types_[operands[1]].words * constants_[operands[2]];
        } else if (instruction.op == spv::OpTypeStruct) {
            type.words = operands.size() == 1 ? 1 : 0;
            for (const std::uint32_t member : std::span(operands).subspan(1)) {
                type.words += types_[member].words;
            }
        } else if (instruction.op == spv::OpTypeImage) {
            if (!is(operands[1], spv::OpTypeFloat) || operands[2] != spv::Dim2D || operands[3] != 0 ||
                operands[4] != 0 || operands[5] != 0 || operands[6] != 1) {
                throw unsupported("an image that is not a sampler2D");
            }
        }
        if (type.words > most_variable_words) {
            throw Error(fmt::format("an array is past the limit of {} numbers", most_variable_words));
        }
        types_[operands[0]] = type;
    }

    bool is(std::uint32_t type, spv::Op op) {
        return types_[type].definition != nullptr && types_[type].definition->op == op;
    }

    const Words& operands_of(std::uint32_t type) { return types_[type].definition->operands; }

    /// The bytes from the start of a type in the uniform block to the end of its last number.
    double reach(std::uint32_t type, std::uint32_t matrix_stride) {
        const Words& operands = operands_of(type);
        if (is(type, spv::OpTypeArray)) {
            return (constants_[operands[2]] - 1.0) * decoration(type, spv::DecorationArrayStride) +
                   reach(operands[1], matrix_stride);
        }
        if (is(type, spv::OpTypeMatrix)) {
            return (operands[2] - 1.0) * matrix_stride + reach(operands[1], 0);
        }
        double end = types_[type].words * 4;
        for (std::uint32_t i = 0; is(type, spv::OpTypeStruct) && i + 1 < operands.size(); ++i) {
            end = std::max(end, decoration(type, spv::DecorationOffset, i) +
                                    reach(operands[i + 1], decoration(type, spv::DecorationMatrixStride, i)));
        }
        return end;
    }

    bool is_float_vector(std::uint32_t type, std::uint32_t size) {
        return is(type, spv::OpTypeVector) && is(operands_of(type)[1], spv::OpTypeFloat) &&
               operands_of(type)[2] == size;
    }

    bool is_expected_variable(std::uint32_t id, std::uint32_t type, std::uint32_t storage) {
        constexpr std::array<std::uint32_t, 4> input_sizes{4, 2, 2, 4};
        const std::uint32_t location = decoration(id, spv::DecorationLocation);
        const std::uint32_t binding = decoration(id, spv::DecorationDescriptorSet) == 0
                                          ? decoration(id, spv::DecorationBinding)
                                          : whole;
        switch (storage) {
        case spv::StorageClassInput:
            return location < input_sizes.size() && is_float_vector(type, input_sizes[location]);
        case spv::StorageClassOutput:
            return location == 0 && is_float_vector(type, 4);
        case spv::StorageClassUniform:
            return binding == 0 && !std::exchange(has_block_, true) && is(type, spv::OpTypeStruct) &&
                   reach(type, 0) <= static_cast<double>(program_.defaults.size() * 4);
        case spv::StorageClassUniformConstant:
            return binding - 1 < program_.images.size() && is(type, spv::OpTypeSampledImage) &&
                   !std::exchange(program_.images[binding - 1].read, true);
        case spv::StorageClassFunction:
        case spv::StorageClassPrivate:
            variable_words_ += types_[type].words;
            return !is(type, spv::OpTypeSampledImage) && !is(type, spv::OpTypeImage);
        default:
            return false;
        }
    }

    void check_code(const Instruction& instruction) {
        const Words& operands = instruction.operands;
        const bool moves_value = instruction.op == spv::OpPhi || instruction.op == spv::OpSelect ||
                                 instruction.op == spv::OpCopyObject || instruction.op == spv::OpUndef ||
                                 instruction.op == spv::OpCompositeExtract;
        if (moves_value && (is(operands[0], spv::OpTypeSampledImage) || is(operands[0], spv::OpTypeImage))) {
            throw unsupported("a choice between images");
        }
        if (instruction.op == spv::OpVariable &&
            !is_expected_variable(operands[1], operands_of(operands[0])[2], operands[2])) {
            throw unsupported("an input, an output or a uniform that Diorama does not supply");
        }
        if (variable_words_ > most_variable_words) {
            throw Error(
                fmt::format("the shader's arrays are past the limit of {} numbers", most_variable_words));
        }
        has_function_ = has_function_ || instruction.op == spv::OpFunction;
        if (instruction.op == spv::OpExtInst && !runs_everywhere(static_cast<GLSLstd450>(operands[3]))) {
            throw unsupported(fmt::format("GLSL.std.450 instruction {}", operands[3]));
        }
    }

    /// A short shader can copy a large array many times, and the CPU keeps each number of each copy apart.
    void count_numbers(const Instruction& instruction) {
        const auto& [op, operands] = instruction;
        if (op == spv::OpLabel) {
            label_ = operands[0];
        } else if (op == spv::OpBranch) {
            ways_in_.push_back(operands[0]);
        } else if (op == spv::OpBranchConditional) {
            ways_in_.insert(ways_in_.end(), {operands[1], operands[2]});
        } else if (op == spv::OpSwitch) {
            for (std::size_t i = 1; i < operands.size(); i += 2) {
                ways_in_.push_back(operands[i]);
            }
        } else if (op == spv::OpStore || op == spv::OpCopyMemory) {
            numbers_ += pointee_words_[operands[0]];
        } else if (makes_value(op)) {
            const bool pointer = is(operands[0], spv::OpTypePointer);
            const double words = types_[pointer ? operands_of(operands[0])[2] : operands[0]].words;
            (pointer ? pointee_words_[operands[1]] : numbers_) += words;
            carried_words_[label_] += op == spv::OpPhi ? words : 0;
        } else if (op == spv::OpFunctionEnd) {
            for (const std::uint32_t label : ways_in_) {
                numbers_ += carried_words_[label];
            }
        }
        if (numbers_ > most_numbers_handled) {
            throw Error(fmt::format(
                "the shader's values, with each copy of an array, are past the limit of {} numbers",
                most_numbers_handled));
        }
    }

    void note_fetches(const Instruction& instruction) {
        const auto& [op, operands] = instruction;
        if (op == spv::OpVariable && operands[2] == spv::StorageClassUniformConstant) {
            images_[operands[1]] = &program_.images[decoration(operands[1], spv::DecorationBinding) - 1];
        } else if ((op == spv::OpLoad || op == spv::OpImage) && images_.contains(operands[2])) {
            images_[operands[1]] = images_.at(operands[2]);
        } else if (op == spv::OpImageFetch && images_.contains(operands[2])) {
            images_.at(operands[2])->fetched = true;
        }
    }

    /// No member, or no such decoration.
    static constexpr std::uint32_t whole = 0xffffffff;

    Program& program_;
    std::map<std::array<std::uint32_t, 3>, std::uint32_t> decorations_; ///< By id, member and kind.
    std::unordered_map<std::uint32_t, Type> types_;
    std::unordered_map<std::uint32_t, std::uint32_t> constants_;
    std::unordered_map<std::uint32_t, Image*> images_; ///< For each id that stands for one.
    double variable_words_ = 0;
    std::unordered_map<std::uint32_t, double> pointee_words_;
    std::unordered_map<std::uint32_t, double> carried_words_; ///< By each block's phis.
    std::vector<std::uint32_t> ways_in_;                      ///< A block's label, for each jump to it.
    std::uint32_t label_ = 0;
    double numbers_ = 0;
    bool has_block_ = false;
    bool has_function_ = false;
};

} // namespace

void vet(const Module& module, Program& program) {
    for (Image& image : program.images) {
        image.read = image.fetched = false;
    }
    Vet checker(program);
    for (const Instruction& instruction : module.instructions) {
        checker.check(instruction);
    }
}

} // namespace diorama::internal::shader
