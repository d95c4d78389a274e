#pragma once

#include "cpu/shading/draft.hpp"
#include "cpu/shading/module.hpp"

namespace diorama::internal::cpu::shading {

/// A part of a variable: its words from `offset` + `index`, where `index` is at most `reach`.
struct Pointer {
    Id variable = 0;
    Id type = 0;
    std::uint32_t offset = 0;
    Value index;
    std::uint32_t reach = 0;
    MemberLayout layout; ///< Of the innermost member that it is in.
    std::uint32_t component_stride = 1;
};

/// Finds a home for each of a module's variables, and writes the code that reads and sets them.
class Variables {
public:
    /// `values` is by id. The table has the uniform block from `uniforms_from` up to `uniforms_to`.
    Variables(const Module& module, const std::vector<Values>& values, Writer& writer,
              std::uint32_t uniforms_from, std::uint32_t uniforms_to);

    Pointer declare(const Statement& variable);

    /// An index that is out of range becomes the nearest that is not.
    [[nodiscard]] Pointer part(Pointer pointer, Value index) const;

    Values load(const Pointer& pointer);
    void store(const Pointer& pointer, const Values& values);

    /// What the table must hold after the uniform block.
    std::vector<std::uint32_t> constants;

private:
    enum class Home : std::uint8_t {
        values,    ///< An input or an image.
        registers, ///< Every index into it is a constant.
        array,
        table, ///< It is only ever set to one constant.
        uniforms,
    };

    struct Variable {
        Home home = Home::registers;
        bool indexed = false;
        bool changes = false;
        Id content = 0; ///< A constant that all of it is set to.
        std::uint32_t place = 0;
        Values values;
    };

    void survey(const Statement& statement);
    void house_local(Variable& variable, std::uint32_t size);
    [[nodiscard]] Values input(std::uint32_t location) const;
    Value load_word(const Pointer& pointer);

    const Module& module_;
    const std::vector<Values>& values_;
    Writer& writer_;
    std::uint32_t uniforms_from_;
    std::uint32_t uniforms_to_;
    std::unordered_map<Id, Variable> variables_;
    std::unordered_map<Id, Id> roots_; ///< The variable that each access chain points into.
};

} // namespace diorama::internal::cpu::shading
