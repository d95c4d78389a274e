#include "cpu/shading/lowering.hpp"
#include "cpu/shading/variables.hpp"
#include "shader/program.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace diorama::internal::cpu::shading {
namespace {

using Words = std::span<const std::uint32_t>;

/// No block has this label. It stands for the one that all returns go to.
constexpr Id exit_label = 0;

/// Writes a module's function as a draft, a number at a time.
class Translator {
public:
    explicit Translator(const shader::Program& program)
        : module_(program.spirv), images_(static_cast<std::uint32_t>(program.images.size())),
          values_(module_.facts.size()), types_(module_.facts.size()),
          variables_(module_, values_, writer_, 2 * images_,
                     2 * images_ + static_cast<std::uint32_t>(program.defaults.size())) {}

    Code run() {
        writer_.start_block();
        for (const Statement& statement : module_.globals) {
            translate(statement);
        }
        for (const Id label : module_.order) {
            label_ = label;
            starts_[label] = label == module_.order.front() ? 0 : writer_.start_block();
            for (const Statement& statement : module_.blocks.at(label).statements) {
                translate(statement);
            }
        }
        starts_[exit_label] = writer_.start_block();
        Values color = output_.variable != 0 ? variables_.load(output_) : Values();
        color.resize(4, writer_.word(0));
        writer_.add(reading(Op::finish, color));
        for (std::vector<Instruction>& block : writer_.draft.blocks) {
            if (Instruction& last = block.back(); last.op == Op::jump) {
                last.place = starts_.at(last.place);
            }
        }
        simplify(writer_.draft);
        Code code = allocate(std::move(writer_.draft));
        code.constants = std::move(variables_.constants);
        return code;
    }

private:
    static Instruction reading(Op op, const Values& operands) {
        Instruction instruction{.op = op};
        std::ranges::transform(operands, instruction.in.begin(), &Value::at);
        return instruction;
    }

    void translate(const Statement& statement) {
        const auto [op, words] = statement;
        if (leave_block(op, words) || use_pointer(statement)) {
            return;
        }
        const bool is_constant = op >= spv::OpConstantTrue && op < spv::OpSpecConstantOp;
        Values result;
        if (is_constant || shader::runs_everywhere(op)) {
            types_[words[1]] = words[0];
            result = value_of(op, words[0], words[1], words.subspan(2));
        }
        if (result.empty()) {
            throw Error(fmt::format("the CPU cannot run its SPIR-V instruction {}", static_cast<int>(op)));
        }
        values_[words[1]] = std::move(result);
    }

    [[nodiscard]] std::uint32_t size_of(Id type) const { return module_.facts[type].size; }

    /// The registers that carry a phi's value into its block.
    const Values& carriers(Id type, Id phi) {
        Values& registers = carriers_[phi];
        while (registers.size() < size_of(type)) {
            registers.push_back(writer_.fresh());
        }
        return registers;
    }

    /// Ends the draft's block with the way from the module's block to another. Until all are written, a jump
    /// holds a label.
    void go_to(Id target) {
        for (const auto& [op, words] : module_.blocks.at(target).statements) {
            if (op != spv::OpPhi) {
                break;
            }
            for (std::size_t i = 2; i < words.size(); i += 2) {
                for (std::size_t k = 0; words[i + 1] == label_ && k < size_of(words[0]); ++k) {
                    writer_.assign(carriers(words[0], words[1])[k], values_[words[i]][k]);
                }
            }
        }
        writer_.add({.op = Op::jump, .place = target});
    }

    /// The pixels for which it does not hold go on in a new block.
    void go_if(Value truth, Id target) {
        Instruction branch = reading(Op::branch, {truth});
        branch.place = static_cast<std::uint32_t>(writer_.draft.blocks.size());
        branch.reach = branch.place + 1;
        writer_.add(branch);
        writer_.start_block();
        go_to(target);
        writer_.start_block();
    }

    bool leave_block(spv::Op op, Words words) {
        switch (op) {
        case spv::OpBranch:
            go_to(words[0]);
            return true;
        case spv::OpBranchConditional:
            go_if(values_[words[0]][0], words[1]);
            go_to(words[2]);
            return true;
        case spv::OpSwitch:
            for (std::size_t i = 2; i < words.size(); i += 2) {
                go_if(with_word(Op::equal_words, values_[words[0]][0], words[i]), words[i + 1]);
            }
            go_to(words[1]);
            return true;
        case spv::OpReturn:
            writer_.add({.op = Op::jump, .place = exit_label});
            return true;
        case spv::OpKill:
        case spv::OpUnreachable:
            writer_.add({.op = Op::discard});
            return true;
        default:
            return false;
        }
    }

    /// The instructions that make a pointer or write through one.
    bool use_pointer(const Statement& statement) {
        const auto [op, words] = statement;
        if (op == spv::OpVariable) {
            pointers_[words[1]] = variables_.declare(statement);
            output_ = words[2] == spv::StorageClassOutput ? pointers_[words[1]] : output_;
        } else if (op == spv::OpAccessChain || op == spv::OpInBoundsAccessChain ||
                   (op == spv::OpCopyObject && pointers_.contains(words[2]))) {
            Pointer pointer = pointers_.at(words[2]);
            for (const Id index : words.subspan(3)) {
                pointer = variables_.part(pointer, values_[index][0]);
            }
            pointers_[words[1]] = pointer;
        } else if (op == spv::OpStore || op == spv::OpCopyMemory) {
            variables_.store(pointers_.at(words[0]), op == spv::OpStore
                                                         ? values_[words[1]]
                                                         : variables_.load(pointers_.at(words[1])));
        } else {
            return false;
        }
        return true;
    }

    [[nodiscard]] std::vector<Values> operands(Words ids) const {
        std::vector<Values> found;
        for (const Id id : ids) {
            found.push_back(values_[id]);
        }
        return found;
    }

    [[nodiscard]] Values joined(Words ids) const {
        Values all;
        for (const Id id : ids) {
            all.insert(all.end(), values_[id].begin(), values_[id].end());
        }
        return all;
    }

    /// Where a part of a composite starts among its numbers.
    [[nodiscard]] std::uint32_t start_of(Id composite, Words indices) const {
        std::uint32_t start = 0;
        Id type = types_[composite];
        for (const std::uint32_t index : indices) {
            const Facts& facts = module_.facts[type];
            const bool is_struct = facts.kind == spv::OpTypeStruct;
            type = facts.parts[is_struct ? index : 0];
            for (std::uint32_t i = 0; i < index; ++i) {
                start += size_of(is_struct ? facts.parts[i] : type);
            }
        }
        return start;
    }

    [[nodiscard]] bool holds_reals(Id type) const {
        const Facts& facts = module_.facts[type];
        return facts.parts.empty() ? facts.kind == spv::OpTypeFloat : holds_reals(facts.parts[0]);
    }

    Values value_of(spv::Op op, Id type, Id id, Words in) {
        Values result(size_of(type), writer_.word(0));
        switch (op) {
        case spv::OpUndef:
        case spv::OpConstantNull:
        case spv::OpConstantFalse:
        case spv::OpSpecConstantFalse:
            return result;
        case spv::OpConstantTrue:
        case spv::OpSpecConstantTrue:
            return {writer_.word(~0U)};
        case spv::OpConstant:
        case spv::OpSpecConstant:
            return {writer_.word(in[0])};
        case spv::OpConstantComposite:
        case spv::OpSpecConstantComposite:
        case spv::OpCompositeConstruct:
        case spv::OpCopyObject:
        case spv::OpImage:
            return joined(in);
        case spv::OpBitcast:
            result = values_[in[0]];
            if (holds_reals(types_[in[0]])) {
                std::ranges::transform(result, result.begin(), bits_of_real);
            }
            return result;
        case spv::OpLoad:
            return variables_.load(pointers_.at(in[0]));
        case spv::OpPhi:
            for (std::size_t i = 0; i < result.size(); ++i) {
                writer_.assign(result[i] = writer_.fresh(), carriers(type, id)[i]);
            }
            return result;
        case spv::OpCompositeExtract:
            std::copy_n(&values_[in[0]][start_of(in[0], in.subspan(1))], result.size(), result.begin());
            return result;
        case spv::OpCompositeInsert:
            result = values_[in[1]];
            std::ranges::copy(values_[in[0]], &result[start_of(in[1], in.subspan(2))]);
            return result;
        case spv::OpVectorShuffle:
            // A component that is undefined has an index past the end.
            std::ranges::transform(
                in.subspan(2), result.begin(),
                [both = joined(in.first(2))](std::uint32_t i) { return both[i < both.size() ? i : 0]; });
            return result;
        case spv::OpExtInst:
            return call(static_cast<GLSLstd450>(in[1]), in.subspan(2));
        default:
            if (op >= spv::OpImageSampleImplicitLod && op <= spv::OpImageQueryLevels) {
                return use_image(op, in);
            }
            const Facts& facts = module_.facts[type];
            return lower_operator(op, operands(in), facts.parts.empty() ? 1 : size_of(facts.parts[0]));
        }
    }

    Values call(GLSLstd450 function, Words in) {
        if (function != GLSLstd450Modf && function != GLSLstd450Frexp) {
            return lower_function(function, operands(in));
        }
        const Values both = lower_function(
            function == GLSLstd450Modf ? GLSLstd450ModfStruct : GLSLstd450FrexpStruct, operands(in.first(1)));
        const auto middle = both.begin() + std::ssize(both) / 2;
        variables_.store(pointers_.at(in[1]), Values(middle, both.end()));
        return {both.begin(), middle};
    }

    Value image_size(std::uint32_t image, std::uint32_t axis) {
        return image == 0 ? Value{&writer_, writer_.draft.given[given_width + axis]}
                          : writer_.read_table(2 * image + axis, writer_.word(0), 0);
    }

    Values read_image(Op op, std::uint32_t image, Value x, Value y) {
        Instruction read = reading(op, {x, y});
        read.place = image;
        Values color{writer_.fresh(), writer_.fresh(), writer_.fresh(), writer_.fresh()};
        std::ranges::transform(color, read.out.begin(), &Value::at);
        writer_.add(read);
        return color;
    }

    /// The offsets in texels among an image instruction's optional operands. The others choose a level, and
    /// there is only one.
    [[nodiscard]] Values texel_offsets(Words optional) const {
        const auto has = [&](std::uint32_t masks) { return !optional.empty() && (optional[0] & masks) != 0; };
        if (!has(spv::ImageOperandsConstOffsetMask | spv::ImageOperandsOffsetMask |
                 spv::ImageOperandsConstOffsetsMask)) {
            return {};
        }
        return values_[optional[1 + (has(spv::ImageOperandsBiasMask | spv::ImageOperandsLodMask) ? 1 : 0) +
                                (has(spv::ImageOperandsGradMask) ? 2 : 0)]];
    }

    /// One channel of the four texels that a linear filter would mix.
    Values gather(std::uint32_t image, const Values& uv, std::uint32_t channel, Values offsets) {
        const bool one_each = offsets.size() == 8;
        offsets.resize(8, writer_.word(0));
        Values result;
        for (std::uint32_t i = 0; i < 4; ++i) {
            const auto texel = [&](std::uint32_t axis, bool second) {
                const Value size = apply(Op::from_signed, image_size(image, axis));
                const Value first = apply(Op::floor, uv[axis] * size - (0.5 - 1.0 / 512));
                const Value offset = apply(Op::from_signed, offsets[one_each ? 2 * i + axis : axis]);
                return (first + offset + (second && !one_each ? 1.5 : 0.5)) / size;
            };
            result.push_back(
                read_image(Op::sample, image, texel(0, i == 1 || i == 2), texel(1, i < 2))[channel % 4]);
        }
        return result;
    }

    Values use_image(spv::Op op, Words in) {
        const std::uint32_t image = writer_.constant(values_[in[0]][0]).value_or(images_);
        if (image >= images_) {
            return {};
        }
        if (op == spv::OpImageQueryLevels) {
            return {writer_.word(1)};
        }
        if (op == spv::OpImageQuerySizeLod) {
            return {image_size(image, 0), image_size(image, 1)};
        }
        Values at = values_[in[1]];
        if (op == spv::OpImageGather) {
            return gather(image, at, writer_.constant(values_[in[2]][0]).value_or(0),
                          texel_offsets(in.subspan(3)));
        }
        const Values offsets = texel_offsets(in.subspan(2));
        for (std::uint32_t axis = 0; axis < 2; ++axis) {
            if (op == spv::OpImageSampleProjImplicitLod || op == spv::OpImageSampleProjExplicitLod) {
                at[axis] = at[axis] / at[2];
            }
            if (!offsets.empty() && op == spv::OpImageFetch) {
                at[axis] = apply(Op::add_words, at[axis], offsets[axis]);
            } else if (!offsets.empty()) {
                at[axis] = at[axis] + apply(Op::from_signed, offsets[axis]) /
                                          apply(Op::from_signed, image_size(image, axis));
            }
        }
        return read_image(op == spv::OpImageFetch ? Op::fetch : Op::sample, image, at[0], at[1]);
    }

    Module module_;
    std::uint32_t images_;
    Writer writer_;
    std::vector<Values> values_; ///< By id.
    std::vector<Id> types_;      ///< Of each value.
    Variables variables_;
    std::unordered_map<Id, Pointer> pointers_;
    std::unordered_map<Id, Values> carriers_;
    std::unordered_map<Id, std::uint32_t> starts_; ///< The draft's block for each label.
    Pointer output_;
    Id label_ = 0;
};

} // namespace

Code translate(const shader::Program& program) {
    try {
        return Translator(program).run();
    } catch (const Error& error) {
        throw Error(program.name, "", error.cause());
    }
}

} // namespace diorama::internal::cpu::shading
