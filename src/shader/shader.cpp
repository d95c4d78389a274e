#include "core/text.hpp"
#include "shader/cache.hpp"
#include "shader/embedded.hpp"
#include "shader/front/bulk.hpp"
#include "shader/front/compiler.hpp"
#include "shader/front/pragmas.hpp"
#include "shader/front/words.hpp"
#include "shader/program.hpp"
#include "shader/spirv/passes.hpp"
#include "shader/spirv/saved.hpp"

#include <diorama/core/file.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace diorama {

using namespace internal;

namespace {

using namespace shader;

constexpr auto built_ins = std::to_array<std::string_view>(
    {"outline", "glow", "drop_shadow", "flash", "dissolve", "palette", "blur", "bloom", "vignette", "invert",
     "desaturate", "color_grade", "fog", "haze", "crt"});

/// Gives a file's name to an Error that has none.
template <class Work>
auto in_file(const std::filesystem::path& file, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Error(file.string(), error.place(), error.cause());
    }
}

Slot from_spirv(std::string_view bytes, const ShaderOrigin& origin) {
    return {.program = std::make_shared<Program>(in_file(origin.file, [&] { return load_program(bytes); })),
            .files = {origin.file}};
}

Slot from_glsl(std::string_view text, const ShaderOrigin& origin) {
    Source source = preprocess(text, origin);
    check_bulk(source);
    respell_words(source);
    const Translation translation = translate(source);
    std::string key = translation.glsl;
    for (const Tokens& pragma : source.pragmas) {
        key += "\n#" + spell(pragma);
    }
    const auto make = [&] {
        Program program = compile_translation(translation, source.files);
        obey_pragmas(source, program);
        // Going by way of the saved form makes a source and its compiled file one and the same shader.
        return in_file(origin.file, [&] {
            program.spirv = optimise(Module(program.spirv));
            return load_program(save_program(program));
        });
    };
    return {.program = cached(key, make), .files = source.files.paths};
}

std::shared_ptr<Slot> make_slot(std::string_view source, const ShaderOrigin& origin, std::string name) {
    Slot slot = is_spirv(source) ? from_spirv(source, origin) : from_glsl(source, origin);
    const auto named = std::make_shared<Program>(*slot.program);
    named->name = std::move(name);
    slot.program = named;
    std::erase(slot.files, std::filesystem::path());
    return std::make_shared<Slot>(std::move(slot));
}

ShaderOrigin::Included include_built_in(const std::filesystem::path& folder, std::string_view name) {
    const std::filesystem::path file = folder / name;
    return {file, std::string(embedded_file(file.generic_string()))};
}

} // namespace

Shader Shader::compile(std::string_view source, const ShaderOrigin& origin) {
    Shader shader;
    shader.slot_ = make_slot(source, origin, origin.file.string());
    return shader;
}

Shader Shader::load(const std::filesystem::path& path, const Log& log) {
    return compile(read_file(path), {.file = path, .log = log});
}

Shader Shader::built_in(std::string_view name) {
    std::string known;
    for (const std::string_view candidate : built_ins) {
        if (core::equal_ignoring_case(candidate, name)) {
            const std::string file = fmt::format("built_in/{}.glsl", candidate);
            Shader shader;
            shader.slot_ = make_slot(embedded_file(file), {.file = file, .include = include_built_in},
                                     std::string(candidate));
            shader.slot_->files.clear();
            shader.slot_->built_in = true;
            return shader;
        }
        known += fmt::format("{}{}", known.empty() ? "" : ", ", candidate);
    }
    throw Error(fmt::format("there is no built-in shader '{}'; there are {}", name, known));
}

std::span<const std::string_view> Shader::built_in_names() {
    return built_ins;
}

void Shader::replace(const Shader& newer) {
    if (!*this || !newer) {
        throw Error("an empty Shader can neither replace nor be replaced");
    }
    Slot next = *newer.slot_;
    next.retired = slot_->retired;
    for (DeclaredUniform& uniform : uniforms()) {
        if (std::ranges::count(next.retired, uniform.name) == 0) {
            next.retired.push_back(std::move(uniform.name));
        }
    }
    *slot_ = std::move(next);
}

std::string Shader::compiled() const {
    if (!*this) {
        throw Error("an empty Shader has nothing compiled");
    }
    return slot_->program->saved;
}

const std::string& Shader::name() const {
    static const std::string none;
    return *this ? slot_->program->name : none;
}

bool Shader::is_built_in() const {
    return *this && slot_->built_in;
}

std::span<const std::filesystem::path> Shader::files() const {
    return *this ? slot_->files : std::span<const std::filesystem::path>();
}

bool operator==(const Shader& a, const Shader& b) {
    return a.slot_ == b.slot_ || (a && b && a.slot_->program->identity == b.slot_->program->identity);
}

} // namespace diorama
