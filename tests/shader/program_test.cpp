#include "shader/cache.hpp"
#include "shader/snippets.hpp"
#include "shader/spirv/module.hpp"

#include <diorama/core/file.hpp>

#include <fmt/core.h>

#include <cstring>
#include <random>
#include <thread>

namespace diorama::test {

using namespace internal;

namespace {

using shader::Instruction;
using shader::Module;

std::ptrdiff_t count_of(spv::Op op, const Shader& made) {
    return std::ranges::count(Module(program_of(made).spirv).instructions, op, &Instruction::op);
}

Shader rich_shader() {
    return compiled("#pragma straight\n#pragma grow width 2\n#pragma steps 0.5 1\n"
                    "uniform float width = 3; uniform vec2 taps[2] = {vec2(1), vec2(2)}; uniform Image mask;",
                    "return Texel(mask, uv + taps[int(pixel.x)]) * width * dio_Time;");
}

/// rich_shader()'s file, after `change` has seen each of its instructions.
template <class Change>
std::string altered(Change change) {
    const std::string bytes = rich_shader().compiled();
    shader::Words words(bytes.size() / 4);
    std::memcpy(words.data(), bytes.data(), bytes.size());
    Module module(words);
    std::ranges::for_each(module.instructions, change);
    words = module.words();
    return {reinterpret_cast<const char*>(words.data()), words.size() * 4};
}

std::string with_note(std::string_view start, std::string_view note) {
    return altered([&](Instruction& instruction) {
        if (instruction.op == spv::OpSourceExtension && instruction.text(0).starts_with(start)) {
            instruction = Instruction::with_text(instruction.op, note);
        }
    });
}

TEST(Optimiser, LeavesOneFunctionWithItsLocalsInRegisters) {
    const Shader made =
        compiled("struct Pair { vec2 a, b; }; float total;"
                 "void add(Image t, Pair p) { if (p.a.x > 1) return; total += Texel(t, p.b).r; }",
                 "for (int i = 0; i < 4; ++i) add(tex, Pair(uv * i, pixel)); return vec4(total);");
    EXPECT_EQ(count_of(spv::OpFunction, made), 1);
    EXPECT_EQ(count_of(spv::OpStore, made), 1);
    EXPECT_EQ(count_of(spv::OpLoopMerge, made), 1);
}

TEST(Optimiser, NeitherFusesNorReordersArithmetic) {
    const Shader made = compiled("", "return vec4(uv.x * 3.0 * 5.0 + uv.y / 7.0);");
    EXPECT_EQ(count_of(spv::OpFMul, made), 2);
    EXPECT_EQ(count_of(spv::OpFDiv, made), 1);
    EXPECT_EQ(count_of(spv::OpFAdd, made), 1);
    EXPECT_EQ(count_of(spv::OpExtInst, made), 0);
}

TEST(Optimiser, KeepsALoopThatMayNeverEnd) {
    EXPECT_EQ(count_of(spv::OpLoopMerge, compiled("", "for (;;) {} return color;")), 1);
    EXPECT_EQ(count_of(spv::OpLoopMerge, compiled("", "while (uv.x >= 0) uv.x++; return color;")), 1);
}

TEST(Optimiser, NeverCopiesAConstantTable) {
    const Shader made =
        compiled("const float table[3] = float[](1, 2, 3);",
                 "for (int i = 0; i < 2; ++i) color *= table[i] + table[i + 1]; return color;");
    EXPECT_EQ(count_of(spv::OpStore, made), 1);
    EXPECT_EQ(count_of(spv::OpVariable, made), 3); // The colour, the result and the table.
}

TEST(Compiled, IsTheSameShaderWithItsUniformsAndPragmas) {
    const Shader loaded = Shader::compile(rich_shader().compiled(), {.file = "rich.spv"});
    EXPECT_EQ(loaded, rich_shader());
    EXPECT_EQ(loaded.name(), "rich.spv");
    EXPECT_EQ(uniform_names(loaded), (std::vector<std::string>{"width", "taps", "mask"}));
    EXPECT_EQ(default_of(loaded, "taps"), (std::vector<double>{1, 1, 2, 2}));
    EXPECT_EQ(uniform_of(loaded, "dio_Time").given, shader::Given::time);
    const shader::Program& program = program_of(loaded);
    EXPECT_EQ(program.alpha, shader::Alpha::straight);
    EXPECT_EQ(program.grow_texels, 2);
    EXPECT_EQ(program.uniforms.at(program.grow_uniforms.at(0)).name, "width");
    EXPECT_EQ(program.steps, (std::vector{0.5F, 1.0F}));
}

TEST(Compiled, OfAnotherFormatOrMakerIsRefused) {
    EXPECT_TRUE(is_refused(with_note("diorama", "diorama format 7"), {"mine.glsl", "format 7", "format 1"}));
    EXPECT_TRUE(is_refused(with_note("diorama", "GL_EXT_something"), {"not from `diorama compile`"}));
}

TEST(Compiled, WhoseNotesDoNotFitItsCodeIsRefused) {
    EXPECT_TRUE(is_refused(with_note("uniform width", "uniform width 0 4 1 0 4000 0 0"), {"damaged"}));
    EXPECT_TRUE(is_refused(with_note("uniform taps", "uniform taps 0 2 1 2 4 0 4294967295"), {"damaged"}));
    EXPECT_TRUE(is_refused(with_note("pragma grow_by", "pragma grow_by 99"), {"damaged"}));
    EXPECT_TRUE(is_refused(with_note("pragma step", "pragma step 0"), {"damaged"}));
    EXPECT_TRUE(is_refused(with_note("image mask", "pragma alpha 0"), {"does not supply"}));
    const std::string past_the_block = altered([](Instruction& instruction) {
        if (instruction.op == spv::OpMemberDecorate && instruction.operands[2] == spv::DecorationOffset) {
            instruction.operands[3] += 1024;
        }
    });
    EXPECT_TRUE(is_refused(past_the_block, {"does not supply"}));
}

TEST(Compiled, IsValidatedFirst) {
    const std::string mistyped = altered([](Instruction& instruction) {
        instruction.op = instruction.op == spv::OpFAdd ? spv::OpIAdd : instruction.op;
    });
    EXPECT_TRUE(is_refused(mistyped, {"mine.glsl", "not valid"}));
    const std::string whole = rich_shader().compiled();
    for (std::size_t size = 4; size < whole.size(); size += 13) {
        EXPECT_TRUE(is_refused(whole.substr(0, size), {"mine.glsl"})) << size;
    }
}

TEST(Compiled, WithStructsThatDoubleIsRefusedBeforeItIsWalked) {
    shader::Words doubling;
    for (std::uint32_t id = 1; id < 60; ++id) {
        doubling.insert(doubling.end(), {4U << spv::WordCountShift | spv::OpTypeStruct, id + 1, id, id});
    }
    const std::string added(reinterpret_cast<const char*>(doubling.data()), doubling.size() * 4);
    EXPECT_TRUE(is_refused(rich_shader().compiled() + added, {"mine.glsl", "limit", "members"}));
}

TEST(Compiled, WithAnyByteChangedLoadsOrIsAnError) {
    std::mt19937 dice(1);
    const std::string whole = rich_shader().compiled();
    int refused = 0;
    for (int i = 0; i < 300; ++i) {
        std::string bytes = whole;
        const std::size_t at = 4 + dice() % (bytes.size() - 4);
        bytes[at] = static_cast<char>(bytes[at] ^ (1 << dice() % 8));
        refused += is_refused(bytes, {"mine.glsl"}) ? 1 : 0;
    }
    EXPECT_GT(refused, 150);
}

TEST(Shaders, AreEqualWhenCodeDefaultsAndPragmasAre) {
    EXPECT_EQ(compiled("uniform float a = 1;"), compiled("// The same.\nextern number a = 1.0;"));
    EXPECT_NE(compiled("uniform float a = 1;"), compiled("uniform float a = 2;"));
    EXPECT_NE(compiled(""), compiled("#pragma straight"));
    EXPECT_NE(compiled(""), compiled("", "return color.bgra;"));
    EXPECT_NE(compiled(""), Shader());
    EXPECT_EQ(Shader(), Shader());
}

TEST(Shaders, ThatAreCopiesAreReplacedTogetherAndNoOthers) {
    Shader first = compiled("uniform float old;");
    const Shader copy = first; // NOLINT(performance-unnecessary-copy-initialization)
    const Shader apart = compiled("uniform float old;");
    first.replace(compiled("uniform float fresh;"));
    EXPECT_EQ(uniform_names(copy), std::vector<std::string>{"fresh"});
    EXPECT_EQ(shader::Slot::of(copy).retired, std::vector<std::string>{"old"});
    EXPECT_EQ(uniform_names(apart), std::vector<std::string>{"old"});
    EXPECT_TRUE(fails_with([&] { first.replace({}); }, {"empty"}));
}

TEST(Shaders, CompileOnManyThreadsAtOnce) {
    std::vector<double> defaults(8);
    {
        std::vector<std::jthread> threads;
        threads.reserve(defaults.size());
        for (std::size_t i = 0; i < defaults.size(); ++i) {
            threads.emplace_back([&defaults, i] {
                defaults[i] =
                    default_of(compiled(fmt::format("uniform float threaded = {};", i / 2)), "threaded")[0];
            });
        }
    }
    EXPECT_EQ(defaults, (std::vector<double>{0, 0, 1, 1, 2, 2, 3, 3}));
}

TEST(Cache, KeepsWhatWasUsedLatelyAndNoMore) {
    std::size_t made = 0;
    const auto use = [&](std::size_t key) {
        shader::cached(std::to_string(key), [&] {
            ++made;
            return shader::Program();
        });
    };
    for (std::size_t key = 1; key <= shader::cached_programs; ++key) {
        use(key);
        use(0);
    }
    EXPECT_EQ(made, shader::cached_programs + 1);
    use(2);
    EXPECT_EQ(made, shader::cached_programs + 1);
    use(1);
    EXPECT_EQ(made, shader::cached_programs + 2);
}

TEST(BuiltIns, AreFoundInAnyCaseAndOthersAreAnError) {
    const Shader made = Shader::built_in("Drop_Shadow");
    EXPECT_EQ(made.name(), "drop_shadow");
    EXPECT_TRUE(made.is_built_in());
    EXPECT_TRUE(made.files().empty());
    EXPECT_TRUE(fails_with([] { Shader::built_in("sparkle"); }, {"'sparkle'", "outline, glow"}));
}

} // namespace
} // namespace diorama::test
