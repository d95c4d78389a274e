#include "cpu/shading/variables.hpp"

#include "shader/program.hpp"

#include <diorama/core/error.hpp>

#include <algorithm>

namespace diorama::internal::cpu::shading {

Variables::Variables(const Module& module, const std::vector<Values>& values, Writer& writer,
                     std::uint32_t uniforms_from, std::uint32_t uniforms_to)
    : module_(module), values_(values), writer_(writer), uniforms_from_(uniforms_from),
      uniforms_to_(uniforms_to) {
    for (const Statement& statement : module.globals) {
        survey(statement);
    }
    for (const Id label : module.order) {
        for (const Statement& statement : module.blocks.at(label).statements) {
            survey(statement);
        }
    }
}

void Variables::survey(const Statement& statement) {
    const auto [op, words] = statement;
    const auto is_constant = [&](Id id) {
        return module_.facts[id].kind >= spv::OpConstantTrue && module_.facts[id].kind <= spv::OpConstantNull;
    };
    const auto set = [&](Id pointer, Id content) {
        Variable& variable = variables_[roots_.at(pointer)];
        variable.changes |= roots_.at(pointer) != pointer || !is_constant(content) ||
                            (variable.content != 0 && variable.content != content);
        variable.content = content;
    };
    if (op == spv::OpVariable) {
        roots_[words[1]] = words[1];
        if (words.size() > 3) {
            set(words[1], words[3]);
        }
    } else if (op == spv::OpAccessChain || op == spv::OpInBoundsAccessChain ||
               (op == spv::OpCopyObject && roots_.contains(words[2]))) {
        const Id root = roots_.at(words[2]);
        roots_[words[1]] = root;
        variables_[root].indexed |= !std::ranges::all_of(words.subspan(3), is_constant);
    } else if (op == spv::OpStore || op == spv::OpCopyMemory) {
        set(words[0], words[1]);
    } else if (op == spv::OpExtInst && (words[3] == GLSLstd450Modf || words[3] == GLSLstd450Frexp)) {
        set(words[5], words[1]);
    }
}

Values Variables::input(std::uint32_t location) const {
    const auto [first, count] =
        std::array<std::pair<int, int>, 4>{{{given_color, 4}, {given_u, 2}, {given_x, 2}, {given_custom, 4}}}
            .at(location);
    static_assert(static_cast<int>(shader::Input::custom) == 3);
    Values values;
    for (int i = first; i < first + count; ++i) {
        values.push_back({&writer_, writer_.draft.given[i]});
    }
    return values;
}

void Variables::house_local(Variable& variable, std::uint32_t size) {
    if (!variable.indexed) {
        std::generate_n(std::back_inserter(variable.values), size, [&] { return writer_.fresh(); });
    } else if (variable.changes || variable.content == 0) {
        variable.home = Home::array;
        variable.place = writer_.draft.array_words;
        writer_.draft.array_words += size;
    } else {
        variable.home = Home::table;
        variable.place = uniforms_to_ + static_cast<std::uint32_t>(constants.size());
        for (const Value value : values_[variable.content]) {
            constants.push_back(*writer_.constant(value));
        }
    }
}

Pointer Variables::declare(const Statement& variable) {
    const auto words = variable.words;
    const Pointer whole{words[1], module_.facts[words[0]].parts[0], 0, writer_.word(0)};
    const std::uint32_t slot = module_.facts[whole.variable].slot;
    Variable& own = variables_[whole.variable];
    if (words[2] == spv::StorageClassUniform) {
        own.home = Home::uniforms;
        own.place = uniforms_from_;
    } else if (words[2] == spv::StorageClassInput || words[2] == spv::StorageClassUniformConstant) {
        own.home = Home::values;
        own.values = words[2] == spv::StorageClassInput ? input(slot) : Values{writer_.word(slot - 1)};
    } else {
        house_local(own, module_.facts[whole.type].size);
        if (words.size() > 3) {
            store(whole, values_[words[3]]);
        }
    }
    return whole;
}

Pointer Variables::part(Pointer pointer, Value index) const {
    const Facts& type = module_.facts[pointer.type];
    const bool laid_out = variables_.at(pointer.variable).home == Home::uniforms;
    if (type.kind == spv::OpTypeStruct) {
        const std::uint32_t member = *writer_.constant(index);
        pointer.type = type.parts[member];
        pointer.layout = type.layouts[member];
        pointer.offset += laid_out ? pointer.layout.offset : 0;
        for (std::uint32_t i = 0; i < member && !laid_out; ++i) {
            pointer.offset += module_.facts[type.parts[i]].size;
        }
        return pointer;
    }
    pointer.type = type.parts[0];
    std::uint32_t stride = module_.facts[pointer.type].size;
    if (laid_out && type.kind == spv::OpTypeMatrix) {
        stride = pointer.layout.row_major ? 1 : pointer.layout.matrix_stride;
        pointer.component_stride = pointer.layout.row_major ? pointer.layout.matrix_stride : 1;
    } else if (laid_out) {
        stride = type.kind == spv::OpTypeArray ? type.array_stride : pointer.component_stride;
    }
    const Value last = writer_.word(type.length - 1);
    index = choose(with_word(Op::less_signed, index, 0), writer_.word(0),
                   choose(apply(Op::less_signed, index, last), index, last));
    if (const auto known = writer_.constant(index)) {
        pointer.offset += *known * stride;
    } else {
        pointer.index = apply(Op::add_words, pointer.index, with_word(Op::multiply_words, index, stride));
        pointer.reach += (type.length - 1) * stride;
    }
    return pointer;
}

Value Variables::load_word(const Pointer& pointer) {
    const Variable& variable = variables_.at(pointer.variable);
    const std::uint32_t place = variable.place + pointer.offset;
    if (variable.home == Home::uniforms && std::uint64_t{place} + pointer.reach >= uniforms_to_) {
        throw Error("it reads past the end of its uniforms");
    }
    if (variable.home == Home::uniforms || variable.home == Home::table) {
        return writer_.read_table(place, pointer.index, pointer.reach);
    }
    if (variable.home == Home::values) {
        Value result = variable.values.at(pointer.offset);
        for (std::uint32_t i = 1; i <= pointer.reach; ++i) {
            result = choose(with_word(Op::equal_words, pointer.index, i),
                            variable.values.at(pointer.offset + i), result);
        }
        return result;
    }
    const Value result = writer_.fresh();
    if (variable.home == Home::registers) {
        writer_.assign(result, variable.values[pointer.offset]);
    } else {
        Instruction read{.op = Op::read_array, .place = place, .reach = pointer.reach};
        read.out[0] = result.at;
        read.in[0] = pointer.index.at;
        writer_.add(read);
    }
    return result;
}

Values Variables::load(const Pointer& pointer) {
    const Facts& type = module_.facts[pointer.type];
    if (type.parts.empty()) {
        return {load_word(pointer)};
    }
    Values result;
    for (std::uint32_t i = 0; i < type.length; ++i) {
        const Values piece = load(part(pointer, writer_.word(i)));
        result.insert(result.end(), piece.begin(), piece.end());
    }
    return result;
}

void Variables::store(const Pointer& pointer, const Values& values) {
    const Variable& variable = variables_.at(pointer.variable);
    for (std::uint32_t i = 0; i < values.size(); ++i) {
        if (variable.home == Home::registers) {
            writer_.assign(variable.values[pointer.offset + i], values[i]);
        } else if (variable.home == Home::array) {
            Instruction write{
                .op = Op::write_array, .place = variable.place + pointer.offset + i, .reach = pointer.reach};
            write.in[0] = pointer.index.at;
            write.in[1] = values[i].at;
            writer_.add(write);
        }
    }
}

} // namespace diorama::internal::cpu::shading
