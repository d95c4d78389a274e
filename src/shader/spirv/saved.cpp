#include "shader/spirv/saved.hpp"

#include "shader/inputs.hpp"
#include "shader/spirv/inlined_size.hpp"
#include "shader/spirv/passes.hpp"
#include "shader/spirv/vetting.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <locale>
#include <sstream>

namespace diorama::internal::shader {

namespace {

/// Raised when the notes change, or what Program::spirv promises.
constexpr std::uint32_t format_version = 1;
constexpr std::size_t most_bytes = std::size_t{4} << 20;

/// Each is a word, a name, and whole numbers. A float is written as its bits.
std::vector<std::string> notes_on(const Program& program) {
    std::vector<std::string> notes{
        fmt::format("diorama format {}", format_version),
        fmt::format("block words {}", program.defaults.size()),
        fmt::format("pragma alpha {}", static_cast<int>(program.alpha)),
        fmt::format("pragma grow {}", std::bit_cast<std::uint32_t>(program.grow_texels))};
    for (const std::uint32_t uniform : program.grow_uniforms) {
        notes.push_back(fmt::format("pragma grow_by {}", uniform));
    }
    for (const float step : program.steps) {
        notes.push_back(fmt::format("pragma step {}", std::bit_cast<std::uint32_t>(step)));
    }
    for (const Uniform& u : program.uniforms) {
        notes.push_back(fmt::format("uniform {} {} {} {} {} {} {} {}", u.name, static_cast<int>(u.scalar),
                                    u.rows, u.columns, u.elements, u.offset, u.column_stride,
                                    u.element_stride));
    }
    for (std::size_t i = 0; i < program.defaults.size(); ++i) {
        if (program.defaults[i] != 0) {
            notes.push_back(fmt::format("block default {} {}", i, program.defaults[i]));
        }
    }
    for (const Image& image : program.images) {
        notes.push_back("image " + image.name);
    }
    return notes;
}

struct Note {
    explicit Note(const std::string& text) {
        std::istringstream in(text);
        in.imbue(std::locale::classic());
        in >> kind >> name;
        for (std::uint32_t number = 0; in >> number;) {
            numbers.push_back(number);
        }
    }

    [[nodiscard]] bool is(std::string_view a_kind, std::string_view a_name, std::size_t count = 1) const {
        return kind == a_kind && name == a_name && numbers.size() == count;
    }

    std::string kind;
    std::string name;
    Words numbers;
};

/// Returns false for a note that makes no sense.
bool obey(const Note& note, Program& program) {
    const Words& n = note.numbers;
    if (note.is("block", "words") && n[0] <= most_words) {
        program.defaults.resize(n[0]);
    } else if (note.is("block", "default", 2) && n[0] < program.defaults.size()) {
        program.defaults[n[0]] = n[1];
    } else if (note.is("pragma", "alpha") && n[0] <= static_cast<std::uint32_t>(Alpha::premultiplied)) {
        program.alpha = static_cast<Alpha>(n[0]);
    } else if (note.is("pragma", "grow")) {
        program.grow_texels = std::bit_cast<float>(n[0]);
    } else if (note.is("pragma", "grow_by")) {
        program.grow_uniforms.push_back(n[0]);
    } else if (note.is("pragma", "step")) {
        program.steps.push_back(std::bit_cast<float>(n[0]));
    } else if (note.kind == "uniform" && n.size() == 7 &&
               n[0] <= static_cast<std::uint32_t>(Scalar::boolean)) {
        program.uniforms.push_back(
            {note.name, static_cast<Scalar>(n[0]), n[1], n[2], n[3], n[4], n[5], n[6], given_to(note.name)});
    } else if (note.kind == "image") {
        program.images.push_back({.name = note.name, .given = given_to(note.name)});
    } else {
        return false;
    }
    return true;
}

bool is_sound(const Uniform& u, std::size_t words) {
    const double end = u.offset + (std::max(u.elements, 1U) - 1.0) * u.element_stride +
                       (u.columns - 1.0) * u.column_stride + u.rows;
    const bool plain = u.columns == 1 && u.elements == 0;
    return u.rows - 1 < 4 && u.columns - 1 < 4 && u.elements <= words && end <= static_cast<double>(words) &&
           (u.given == Given::none || (plain && u.given < Given::own));
}

bool is_sound(const Program& program) {
    const auto is_extra = [](const Image& image) {
        return image.given == Given::none || image.given > Given::own;
    };
    return std::ranges::all_of(
               program.uniforms,
               [&](const Uniform& uniform) { return is_sound(uniform, program.defaults.size()); }) &&
           std::ranges::all_of(program.grow_uniforms,
                               [&](std::uint32_t i) { return i < program.uniforms.size(); }) &&
           program.grow_texels >= 0 && program.grow_texels <= most_growth && are_sound_steps(program.steps) &&
           !program.images.empty() && program.images.size() <= most_images &&
           program.images[0].given == Given::own &&
           std::all_of(program.images.begin() + 1, program.images.end(), is_extra);
}

Program read_notes(const Module& module) {
    std::vector<Note> notes;
    for (const Instruction& instruction : module.instructions) {
        if (instruction.op == spv::OpSourceExtension) {
            notes.emplace_back(instruction.text(0));
        }
    }
    if (notes.empty() || !notes[0].is("diorama", "format")) {
        throw Error("this SPIR-V is not from `diorama compile`");
    }
    if (notes[0].numbers[0] != format_version) {
        throw Error(
            fmt::format("this shader was compiled to format {}, and this program reads format {}: compile it "
                        "again",
                        notes[0].numbers[0], format_version));
    }
    Program program;
    program.steps.clear();
    if (!std::all_of(notes.begin() + 1, notes.end(), [&](const Note& note) { return obey(note, program); }) ||
        !is_sound(program)) {
        throw Error("the list of this shader's uniforms and pragmas is damaged");
    }
    return program;
}

} // namespace

bool is_spirv(std::string_view bytes) {
    return bytes.starts_with("\x03\x02\x23\x07");
}

std::string save_program(const Program& program) {
    Module module(program.spirv);
    std::vector<Instruction> notes;
    for (const std::string& note : notes_on(program)) {
        notes.push_back(Instruction::with_text(spv::OpSourceExtension, note));
    }
    const auto mode = std::ranges::find(module.instructions, spv::OpExecutionMode, &Instruction::op);
    module.instructions.insert(mode + 1, notes.begin(), notes.end());
    const Words words = module.words();
    return {reinterpret_cast<const char*>(words.data()), words.size() * 4};
}

Program load_program(std::string_view bytes) {
    if (bytes.size() > most_bytes) {
        throw Error(fmt::format("the SPIR-V is past the limit of {} MiB", most_bytes >> 20));
    }
    if (bytes.size() % 4 != 0) {
        throw Error("the SPIR-V is cut short");
    }
    Words words(bytes.size() / 4);
    std::memcpy(words.data(), bytes.data(), bytes.size());
    const Module module(words);
    Program program = read_notes(module);
    // Backends keep tables by id.
    if (module.header[3] > words.size()) {
        throw Error("the SPIR-V is damaged: it has more ids than words");
    }
    check_inlined_size(module);
    validate(words);
    vet(module, program);
    program.spirv = clamp_indices(words);
    program.saved = bytes;
    program.identity = std::hash<std::string_view>()(bytes);
    return program;
}

} // namespace diorama::internal::shader
