#include "shader/snippets.hpp"

#include <diorama/core/file.hpp>

#include <fmt/core.h>

#include <filesystem>
#include <map>

namespace diorama::test {

using namespace internal;

namespace {

using shader::Given;
using Numbers = std::vector<double>;
using Names = std::vector<std::string>;

/// An origin whose includes come from these texts.
ShaderOrigin among(std::map<std::string, std::string> files) {
    return {
        .file = "fx/main.glsl",
        .include = [files = std::move(files)](const std::filesystem::path& folder, std::string_view name) {
            const std::filesystem::path file = (folder / name).lexically_normal();
            if (!files.contains(file.string())) {
                throw Error(file.string(), "", "no such file");
            }
            return ShaderOrigin::Included{file, files.at(file.string())};
        }};
}

/// What an expression of the preprocessor's or of constants comes to.
double value_of(const std::string& directives, const std::string& expression) {
    return default_of(compiled(directives + "\nuniform float v = " + expression + ";"), "v")[0];
}

/// `count` lines from a format, in which {0} is the line's number from 1, and {1} the one before.
std::string lines(int count, std::string_view format) {
    std::string text;
    for (int i = 1; i <= count; ++i) {
        text += fmt::format(fmt::runtime(format), i, i - 1) + "\n";
    }
    return text;
}

TEST(Uniforms, AreListedInOrderWhetherUsedOrNotWithoutThoseThatAreGiven) {
    const Shader made = compiled("extern number a, b; uniform vec4 params[4]; extern Image mask, spare;"
                                 "uniform float dio_Time; uniform Image dio_Depth;",
                                 "return Texel(mask, uv) * b;");
    EXPECT_EQ(uniform_names(made), (Names{"a", "b", "params", "mask", "spare"}));
    const auto& images = program_of(made).images;
    ASSERT_EQ(images.size(), 4U);
    EXPECT_EQ(images[0].given, Given::own);
    EXPECT_TRUE(images[1].read);
    EXPECT_FALSE(images[2].read);
    EXPECT_EQ(images[3].given, Given::depth);
    EXPECT_FALSE(images[3].read);
}

TEST(Uniforms, AreLaidOutByStd140) {
    const Shader made =
        compiled("uniform vec3 a; uniform float b; uniform vec2 c[3]; uniform mat3 d; uniform bool e;");
    const std::uint32_t start = uniform_of(made, "a").offset;
    EXPECT_EQ(start % 4, 0U);
    EXPECT_EQ(uniform_of(made, "b").offset, start + 3);
    EXPECT_EQ(uniform_of(made, "c").offset, start + 4);
    EXPECT_EQ(uniform_of(made, "c").element_stride, 4U);
    EXPECT_EQ(uniform_of(made, "d").offset, start + 16);
    EXPECT_EQ(uniform_of(made, "d").column_stride, 4U);
    EXPECT_EQ(uniform_of(made, "e").offset, start + 28);
    EXPECT_EQ(uniform_of(made, "e").scalar, shader::Scalar::boolean);
}

TEST(Uniforms, StartAtTheirInitialisersAndElseAtZero) {
    const Shader made = compiled(R"(
        const int two = 2;
        extern number half_of = 1.0 / two, none, whole = 3;
        uniform vec2 unit = normalize(vec2(0, -5));
        uniform ivec2 cell = ivec2(-1, two + 1);
        uniform bool on = 1 < two;
        uniform float counted[] = float[](1, 2, 3);
        uniform vec2[two] listed = {vec2(4), vec2(5, 6)};
        uniform mat2 doubled = mat2(1, 2, 3, 4) * mat2(2);)");
    EXPECT_EQ(default_of(made, "half_of"), Numbers{0.5});
    EXPECT_EQ(default_of(made, "none"), Numbers{0});
    EXPECT_EQ(default_of(made, "whole"), Numbers{3});
    EXPECT_EQ(default_of(made, "unit"), (Numbers{0, -1}));
    EXPECT_EQ(default_of(made, "cell"), (Numbers{-1, 3}));
    EXPECT_EQ(default_of(made, "on"), Numbers{1});
    EXPECT_EQ(default_of(made, "counted"), (Numbers{1, 2, 3}));
    EXPECT_EQ(default_of(made, "listed"), (Numbers{4, 4, 5, 6}));
    EXPECT_EQ(default_of(made, "doubled"), (Numbers{2, 4, 6, 8}));
}

TEST(Uniforms, OfStructsAndArraysOfArraysAreFlattened) {
    const Shader made = compiled("uniform struct Lamp { vec2 at; int sample; } lamps[2] = "
                                 "Lamp[](Lamp(vec2(1, 2), 3), Lamp(vec2(4, 5), 6));"
                                 "uniform float grid[2][3] = {{1, 2, 3}, {4, 5, 6}};");
    EXPECT_EQ(uniform_names(made), (Names{"lamps[0].at", "lamps[0].sample", "lamps[1].at", "lamps[1].sample",
                                          "grid[0]", "grid[1]"}));
    EXPECT_EQ(default_of(made, "lamps[1].at"), (Numbers{4, 5}));
    EXPECT_EQ(default_of(made, "lamps[1].sample"), Numbers{6});
    EXPECT_EQ(default_of(made, "grid[1]"), (Numbers{4, 5, 6}));
}

TEST(Inputs, MeanTheSameDeclaredInAnyWayOrNotAtAll) {
    const Shader bare = compiled("", "return dio_Custom * dio_Time;");
    EXPECT_EQ(uniform_of(bare, "dio_Time").given, Given::time);
    EXPECT_EQ(uniform_names(bare), Names{});
    EXPECT_EQ(bare,
              compiled("uniform vec4 dio_Custom; extern number dio_Time;", "return dio_Custom * dio_Time;"));
    EXPECT_EQ(bare, compiled("varying vec4 tecs_Custom; uniform float tecs_Time, dio_Time;",
                             "return tecs_Custom * dio_Time;"));
    EXPECT_EQ(bare, compiled("flat in highp vec4 dio_Custom;", "return dio_Custom * tecs_Time;"));
    EXPECT_EQ(uniform_names(compiled("uniform float tecs_Mine;")), Names{"tecs_Mine"});
}

TEST(Dialect, TakesWhatLoveShadersHave) {
    for (const std::string& source : {
             with_effect(
                 "#pragma language glsl3\n#version 120\n#extension GL_OES_standard_derivatives : enable"),
             with_effect("#ifdef GL_ES\nnonsense\n#endif\nprecision mediump float; extern highp vec2 a;;"),
             with_effect("extern LOVE_HIGHP_OR_MEDIUMP number t; float twice = t * 2;",
                         "return color * twice;"),
             with_effect("",
                         "return texture2D(tex, gl_FragCoord.xy / love_ScreenSize.xy + love_PixelCoord);"),
             with_effect(
                 "extern number filter, distance; extern vec2 textureSize; extern Image texture;",
                 "vec4 sample = Texel(texture, uv), input = sample, buffer = input; return buffer * filter;"),
             with_effect(
                 "float round(float x) { return floor(x + 0.5); }; mat2 inverse(mat2 m) { return m; }",
                 "return color * round(uv.x) * pow(uv.y, 2) * clamp(uv.x, 0, 1) * 1.f;"),
             with_effect("varying vec2 unread;", "return gammaToLinear(gammaCorrectColor(color));"),
             std::string(
                 "vec4 effect(inout vec4 c, Image texture, vec2 uv, vec2 p) { return Texel(texture, uv); }"),
             std::string("uniform Image MainTex; void effect() { love_PixelColor = VaryingColor * "
                         "Texel(MainTex, VaryingTexCoord.st); }"),
             std::string("void effects(vec4 c, Image t, vec2 uv, vec2 p) { love_Canvases[0] = c; }"),
         }) {
        EXPECT_NO_THROW(Shader::compile(source)) << source;
    }
}

TEST(Dialect, TakesWhatOnlyTheLatestGlslHas) {
    EXPECT_NO_THROW(
        compiled("", "float a[2][2]; uint n = 1; a[n][0] = fma(uv.x, 2.0, 1.0); return vec4(a[1][0]);"));
    EXPECT_NO_THROW(compiled("", "return vec4(mix(ivec4(1), ivec4(2), lessThan(color, vec4(0.5))));"));
}

TEST(Dialect, WarnsThatAVertexShaderIsNotRun) {
    const std::string vertex =
        "varying vec2 place;\n#ifdef VERTEX\nvec4 position(mat4 m, vec4 p) { place = p.xy; }\n#endif";
    Names said;
    Shader::compile(with_effect(vertex), {.file = "both.glsl", .log = [&](Severity, std::string_view line) {
                                              said.emplace_back(line);
                                          }});
    EXPECT_EQ(said, Names{"both.glsl: line 3: the vertex shader 'position' is not run"});
    EXPECT_TRUE(
        is_refused(with_effect(vertex, "return place.xyxy;"), {"line 5", "'place'", "vertex shader"}));
}

TEST(Pragmas, SetAlphaGrowthAndSteps) {
    EXPECT_EQ(program_of(compiled("#pragma optimize(on)")).alpha, shader::Alpha::by_use);
    EXPECT_EQ(program_of(compiled("#pragma straight")).alpha, shader::Alpha::straight);
    EXPECT_EQ(program_of(compiled("#if 0\n#pragma straight\n#endif\n#pragma premultiplied // so")).alpha,
              shader::Alpha::premultiplied);
    const Shader made = compiled("#pragma grow b 1.5 2\n#pragma steps 0.5 .25 1.0\nuniform float a, b;");
    const shader::Program& program = program_of(made);
    EXPECT_EQ(program.grow_texels, 3.5);
    ASSERT_EQ(program.grow_uniforms.size(), 1U);
    EXPECT_EQ(program.uniforms[program.grow_uniforms[0]].name, "b");
    EXPECT_EQ(program.steps, (std::vector{0.5F, 0.25F, 1.0F}));
}

TEST(Preprocessor, ExpandsMacrosAsCDoes) {
    EXPECT_EQ(value_of("#define SQUARE(x) ((x) * (x))", "SQUARE(SQUARE(1 + 2))"), 81);
    EXPECT_EQ(value_of("#define PICK(a, b) b\n#define ALIAS PICK", "ALIAS(max(1, 2),\n 7)"), 7);
    EXPECT_EQ(value_of("const float a = 2;\n#define a (a + 1)\n#define SAME(x) x", "SAME(a) * a"), 9);
    EXPECT_EQ(
        value_of("#define JOIN(a, b) a ## b\n#define ONE 5\n#define ONE2 6", "JOIN(ONE, 2) + JOIN(1, 0)"),
        16);
    EXPECT_EQ(value_of("#define NONE() 4\n#define SPACED (1) \\\n + 2", "NONE() * SPACED"), 6);
    EXPECT_EQ(value_of("#define A 1\n#undef A\nconst float A = 8;\n/*\n*/", "A + __LINE__"), 14);
}

TEST(Preprocessor, TakesOneArmOfEachCondition) {
    const auto holds = [](const std::string& condition) {
        return value_of("#define THREE 3\n#if " + condition + "\n#define V 1\n#else\n#define V 0\n#endif",
                        "V") == 1;
    };
    EXPECT_TRUE(holds("defined(PIXEL) && !defined VERTEX"));
    EXPECT_TRUE(holds("1 + THREE * 2 == 7 && 10 - 4 - 3 == THREE && (1 << 4 | 1) == 0x11 && -1 < 0"));
    EXPECT_FALSE(holds("UNKNOWN || __VERSION__ < 300"));
    EXPECT_EQ(
        value_of("#if 0\n#if 1\n#error\n#else\n#error\n#endif\ndon't\n#elif 1\n#define V 2\n#elif 1\n#error\n"
                 "#else\n#error\n#endif",
                 "V"),
        2);
}

TEST(Includes, AreFoundBesideTheFileThatNamesThemAndListed) {
    const Shader made = Shader::compile(with_effect("#include \"lib/a.glsl\"\n#include <lib/b.glsl>"),
                                        among({{"fx/lib/a.glsl", "#include \"b.glsl\""},
                                               {"fx/lib/b.glsl", "#pragma once\nuniform float b;"}}));
    EXPECT_EQ(uniform_names(made), Names{"b"});
    EXPECT_EQ(Names(made.files().begin(), made.files().end()),
              (Names{"fx/main.glsl", "fx/lib/a.glsl", "fx/lib/b.glsl"}));
    EXPECT_EQ(made.name(), "fx/main.glsl");
}

TEST(Includes, ThatFailNameTheFileAndLine) {
    const auto refused = [](const std::string& part, std::initializer_list<std::string_view> words) {
        const std::string main = with_effect("\n#include \"a.glsl\"", "return mistake;");
        return fails_with(
            [&] { Shader::compile(main, among({{"fx/a.glsl", part}, {"fx/main.glsl", main}})); }, words);
    };
    EXPECT_TRUE(refused("\n\n\nfloat f() { return nope; }", {"fx/a.glsl: line 4: 'nope'"}));
    EXPECT_TRUE(refused("float a;\nfloat b;\nfloat c;\nfloat d;", {"fx/main.glsl: line 3: 'mistake'"}));
    EXPECT_TRUE(refused("#include \"gone.glsl\"", {"fx/a.glsl: line 1", "fx/gone.glsl"}));
    EXPECT_TRUE(
        refused("#include \"./main.glsl\"", {"circle: main.glsl includes a.glsl includes main.glsl"}));
}

TEST(Includes, StopAtTheLimits) {
    const auto endless = [](const std::string& text, int depth) {
        const auto include = [=](const std::filesystem::path& folder, std::string_view) {
            const bool last = std::distance(folder.begin(), folder.end()) >= depth;
            return ShaderOrigin::Included{folder / "d" / "a.glsl", last ? "" : text};
        };
        return [=] { Shader::compile(text, {.include = include}); };
    };
    EXPECT_TRUE(fails_with(endless("#include \"a\"", 1000), {"nest", "256"}));
    EXPECT_TRUE(fails_with(endless(lines(200, "#include \"a\"") + std::string(100'000, ' '), 40),
                           {"limit", "tokens"}));
}

TEST(Text, AsPeopleSaveItIsTheSameShader) {
    const std::string clean =
        with_effect("#define HALF \\\n 0.5 // so\nuniform float a = HALF;", "return color * a;");
    const auto with_line_ends = [&](const std::string& end) {
        std::string text;
        for (const char letter : clean) {
            text += letter == '\n' ? end : std::string(1, letter);
        }
        return text;
    };
    for (const std::string& text :
         {"\xEF\xBB\xBF" + with_line_ends("\r\n"), with_line_ends("\r"),
          "// L\xC3\x96VE\n/* caf\xE9 */\xC2\xA0" + clean, clean.substr(0, clean.size() - 1)}) {
        EXPECT_EQ(Shader::compile(text), Shader::compile(clean)) << text;
    }
    EXPECT_TRUE(is_refused(with_line_ends("\r\n") + "oops", {"line 6"}));
    EXPECT_TRUE(is_refused(std::string("\xFF\xFEv\0e\0", 6), {"mine.glsl", "UTF-8"}));
}

TEST(Errors, GiveTheUsersFileLineAndWords) {
    EXPECT_TRUE(
        is_refused(with_effect("/*\n*/", "\nreturn colour;"), {"mine.glsl: line 4: 'colour': undeclared"}));
    EXPECT_TRUE(is_refused(with_effect("", "vec3 c = color;"), {"line 2", "from 'vec4' to 'vec3'"}));
    EXPECT_TRUE(is_refused(with_effect("", "return sample;"), {"line 2: 'sample': undeclared"}));
    EXPECT_TRUE(is_refused(with_effect("", "return Texel(uv, tex);"), {"line 2: 'Texel': no matching"}));
    EXPECT_TRUE(is_refused(with_effect("#define BAD nope\n", "\nreturn BAD;"), {"line 4: 'nope'"}));
    EXPECT_TRUE(is_refused(with_effect("", "\nreturn vec4(1;"), {"line 3", "'('"}));
    EXPECT_TRUE(is_refused(with_effect("", "return color \xE2\x88\x92 1;"), {"line 2", "ASCII"}));
    EXPECT_TRUE(is_refused(with_effect("extern float a\nextern float b;"), {"line 1", "';' after 'a'"}));
    EXPECT_TRUE(
        is_refused(with_effect("extern float a;\nextern float b = a;"), {"line 2", "must be constant"}));
    EXPECT_TRUE(is_refused(with_effect("extern float a = 1e30 * 1e30;"), {"'a'", "not finite"}));
    EXPECT_TRUE(is_refused(with_effect("extern float a;\nextern int a;"), {"line 2", "'a'", "twice"}));
    EXPECT_TRUE(is_refused(with_effect("uniform vec2 tecs_Time;"), {"line 1", "'dio_Time' must be a float"}));
    EXPECT_TRUE(is_refused("", {"mine.glsl", "must define vec4 effect("}));
    EXPECT_TRUE(is_refused("\nvec4 effect(vec4 c) { return c; }", {"line 2", "must take (vec4 color"}));
}

TEST(Errors, NameTheDirectiveAtFault) {
    EXPECT_TRUE(is_refused(with_effect("\n#ifdef A"), {"line 2", "no #endif"}));
    EXPECT_TRUE(is_refused(with_effect("#if 1\n#else\n#else\n#endif"), {"line 3", "#else"}));
    EXPECT_TRUE(is_refused(with_effect("#if 1 +\n#endif"), {"line 1", "not finished"}));
    EXPECT_TRUE(is_refused(with_effect("#defin A"), {"line 1", "#defin"}));
    EXPECT_TRUE(is_refused(with_effect("#error not for us"), {"line 1", "not for us"}));
    EXPECT_TRUE(is_refused(with_effect("#define F(a) a", "return F(1, 2);"), {"line 2", "'F' takes 1"}));
    EXPECT_TRUE(is_refused(with_effect("\n/* open"), {"line 2", "comment"}));
    EXPECT_TRUE(is_refused(with_effect("#pragma grow widht"), {"line 1", "'widht'"}));
    EXPECT_TRUE(is_refused(with_effect("#pragma steps 1 0.5"), {"line 1", "last is 1"}));
    EXPECT_TRUE(is_refused(with_effect("#pragma steps 2 1"), {"line 1", "'2'"}));
    EXPECT_TRUE(is_refused(with_effect("#pragma straight\n#pragma premultiplied"), {"line 2", "both"}));
}

TEST(Errors, NameWhatNoBackendRuns) {
    EXPECT_TRUE(is_refused(with_effect("extern CubeImage sky;"), {"line 1", "'CubeImage'"}));
    EXPECT_TRUE(is_refused(with_effect("extern Image pages[2];"), {"line 1", "'pages'", "array"}));
    EXPECT_TRUE(is_refused(with_effect("uniform Block { float a; };"), {"line 1", "blocks"}));
    EXPECT_TRUE(is_refused(with_effect("buffer Block { float a; };"), {"line 1", "'buffer'"}));
    EXPECT_TRUE(is_refused(with_effect("", "gl_FragDepth = 1;"), {"line 2", "'gl_FragDepth'"}));
    EXPECT_TRUE(is_refused(with_effect("", "double d;"), {"line 2", "'double'"}));
    EXPECT_TRUE(is_refused(with_effect("", "return color * float(uv.x * 0.1lf);"), {"mine.glsl", "double"}));
    EXPECT_TRUE(
        is_refused(with_effect("", "memoryBarrier(); return color;"), {"mine.glsl", "OpMemoryBarrier"}));
    EXPECT_TRUE(
        is_refused(with_effect("float f() { return f(); }", "return color * f();"), {"Recursion", "f"}));
}

TEST(Limits, OnUniformsAreThoseOfEveryGpu) {
    EXPECT_NO_THROW(compiled(lines(11, "uniform Image i{0};") + "uniform vec4 big[1023];"));
    EXPECT_TRUE(is_refused(with_effect(lines(12, "uniform Image i{0};")), {"line 12", "12 images"}));
    EXPECT_TRUE(is_refused(with_effect("uniform float big[1024];"), {"16384 bytes"}));
    EXPECT_TRUE(is_refused(with_effect("uniform vec4 big[65536][65536];"), {"16384 bytes"}));
}

TEST(Limits, StopShortTextThatStandsForEndlessWork) {
    const auto stopped = [](const std::string& declarations, const std::string& body, std::string_view word) {
        return is_refused(with_effect(declarations, body), {"mine.glsl", "limit", word});
    };
    EXPECT_TRUE(stopped(lines(60, "#define A{0} A{1} A{1}"), "A60", "tokens"));
    EXPECT_TRUE(stopped("#define F(x) x x", lines(60, "F(") + ";" + lines(60, ")"), "tokens"));
    EXPECT_TRUE(stopped("void f0() {}" + lines(60, "void f{0}() {{ f{1}(); f{1}(); }}"),
                        "f60(); return color;", "inlined"));
    EXPECT_TRUE(stopped("struct S0 { int a; };" + lines(60, "struct S{0} {{ S{1} a, b; }};"), "", "members"));
    std::string doubling = "const float a0 = 1;";
    for (int i = 1; i < 40; ++i) {
        doubling += fmt::format("const float a{0}{2} = {{a{1}, a{1}}};", i, i - 1, lines(i, "[2]"));
    }
    EXPECT_TRUE(stopped(doubling, "", "constants"));
    EXPECT_TRUE(stopped("", "float a[2000000000]; return color * a[1];", "'a'"));
    EXPECT_TRUE(stopped("uniform vec4 u[1000]; void f(vec4 a[1000]) {}", lines(99, "f(u);") + "return color;",
                        "instructions"));
    const std::string two_tables = "float a[4000]; float b[4000];";
    EXPECT_TRUE(stopped(
        "",
        two_tables + lines(200, "a[int(uv.x) + {0}] = uv.y; b = a; b[int(uv.y) + {0}] = uv.x; a = b;") +
            "return color * a[int(pixel.x)];",
        "each copy of an array"));
    EXPECT_TRUE(stopped("", "return color" + lines(5000, "+ color") + ";", "operators"));
    EXPECT_TRUE(stopped("", "return (color" + lines(5000, ", color") + ");", "operators"));
    EXPECT_TRUE(stopped("", lines(300, "(") + lines(300, ")"), "nest"));
    EXPECT_TRUE(stopped("", lines(17, "while (uv.x < {0})") + "uv.x++; return color;", "nested loops"));
    EXPECT_TRUE(stopped(lines(2000, "void f{0}() {{}}"), "", "functions"));
}

TEST(Limits, LeaveRoomForALongTable) {
    EXPECT_NO_THROW(compiled("const float table[] = float[](0" + lines(2000, ", -{0}.0") + ");",
                             "return color * table[int(pixel.x)] * table[int(pixel.y)];"));
}

} // namespace
} // namespace diorama::test
