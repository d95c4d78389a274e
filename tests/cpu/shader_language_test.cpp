#include "shader_bench.hpp"

#include "support/errors.hpp"

#include <cmath>
#include <limits>
#include <numbers>

namespace diorama::test {

using namespace internal;

namespace {

constexpr int count = 75; // Past the end of a tile, and of any vector.

/// Compares GLSL statements with the same written in C++.
void expect_words(const std::string& body, int (*rule)(int), const std::string& declarations = "") {
    const std::vector<std::uint32_t> words = words_from(body, count, declarations);
    for (int i = 0; i < count; ++i) {
        ASSERT_EQ(static_cast<int>(words[i]), rule(i)) << "for i = " << i << " in " << body;
    }
}

struct Case {
    std::string expression;
    double expected;
};

/// Each expression is worked out once for each pixel, with the float `z` and the int `n` both zero.
void expect_values(const std::vector<Case>& cases) {
    std::string choice = "float value(int i) { int n = i / 1000; float z = float(n); switch (i) {\n";
    for (std::size_t i = 0; i < cases.size(); ++i) {
        choice += "case " + std::to_string(i) + ": return float(" + cases[i].expression + ");\n";
    }
    const std::vector<float> values =
        reals_from("value(i)", static_cast<int>(cases.size()), choice + "} return 0.5; }");
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const double expected = cases[i].expected;
        if (expected == std::floor(expected)) {
            EXPECT_EQ(values[i], expected) << cases[i].expression;
        } else {
            EXPECT_NEAR(values[i], expected, 1e-6 * std::max(1.0, std::abs(expected))) << cases[i].expression;
        }
    }
}

TEST(ShaderFunctions, AreWithinAFewRoundingsOfTheTrueValues) {
    struct Function {
        std::string call;
        double (*rule)(double);
        float from;
        float step; ///< A power of two, so that each x is exact.
        double error;
    };
    const std::vector<Function> functions{
        {"sin(x)", [](double x) { return std::sin(x); }, -8, 0x1p-5, 3e-7},
        {"cos(x)", [](double x) { return std::cos(x); }, -8, 0x1p-5, 3e-7},
        {"sin(x)", [](double x) { return std::sin(x); }, 20000, 0x1p-1, 3e-7},
        {"tan(x)", [](double x) { return std::tan(x); }, -1, 0x1p-8, 6e-7},
        {"asin(x)", [](double x) { return std::asin(x); }, -1, 0x1p-8, 3e-7},
        {"acos(x)", [](double x) { return std::acos(x); }, -1, 0x1p-8, 3e-7},
        {"atan(x)", [](double x) { return std::atan(x); }, -16, 0x1p-4, 3e-7},
        {"atan(x, -one)", [](double x) { return std::atan2(x, -1); }, -4, 0x1p-6, 3e-7},
        {"exp(x)", [](double x) { return std::exp(x); }, -8, 0x1p-5, 1e-6},
        {"exp2(x)", [](double x) { return std::exp2(x); }, 0, 0x1p-3, 3e-7},
        {"log(x)", [](double x) { return std::log(x); }, 0x1p-6, 0x1p-6, 3e-7},
        {"log2(x)", [](double x) { return std::log2(x); }, 1, 0x1p10, 3e-7},
        {"pow(x, 2.2)", [](double x) { return std::pow(x, 2.2); }, 0, 0x1p-7, 1e-6},
        {"inversesqrt(x)", [](double x) { return 1 / std::sqrt(x); }, 1, 0x1p-2, 3e-7},
        {"sinh(x)", [](double x) { return std::sinh(x); }, -4, 0x1p-6, 1e-6},
        {"cosh(x)", [](double x) { return std::cosh(x); }, -4, 0x1p-6, 1e-6},
        {"tanh(x)", [](double x) { return std::tanh(x); }, -64, 0x1p-2, 3e-7},
        {"asinh(x)", [](double x) { return std::asinh(x); }, -16, 0x1p-4, 3e-7},
        {"acosh(x)", [](double x) { return std::acosh(x); }, 1, 0x1p-4, 3e-7},
        {"atanh(x)", [](double x) { return std::atanh(x); }, -0.5F, 0x1p-9, 3e-7}};
    for (const auto& [call, rule, from, step, error] : functions) {
        const std::vector<float> values = reals_from("f(" + std::to_string(from) + " + float(i) * exp2(" +
                                                         std::to_string(std::log2(step)) + "))",
                                                     513, "float f(float x) { return " + call + "; }");
        for (int i = 0; i < 513; ++i) {
            const double x = from + 1.0 * i * step;
            ASSERT_NEAR(values[i], rule(x), error * std::max(1.0, std::abs(rule(x)))) << call << " at " << x;
        }
    }
}

TEST(ShaderFunctions, OnNumbersFollowTheirDefinitions) {
    expect_values({{"sin(z)", 0},
                   {"cos(z)", 1},
                   {"exp(z)", 1},
                   {"log(z + 1.0)", 0},
                   {"exp2(z + 10.0)", 1024},
                   {"log2(z + 0.125)", -3},
                   {"pow(z - 3.0, 2.0)", 9},
                   {"pow(z, 0.7)", 0},
                   {"floor(z - 1.5)", -2},
                   {"ceil(z - 1.5)", -1},
                   {"trunc(z - 1.5)", -1},
                   {"fract(z - 1.25)", 0.75},
                   {"roundEven(z + 2.5)", 2},
                   {"roundEven(z - 3.5)", -4},
                   {"round(z + 2.6)", 3},
                   {"floor(z + 3e9)", 3e9},
                   {"mod(z - 1.0, 3.0)", 2},
                   {"mod(z + 1.0, -3.0)", -2},
                   {"sign(z)", 0},
                   {"sign(z - 4.0)", -1},
                   {"abs(z - 4.0)", 4},
                   {"min(z, -2.0)", -2},
                   {"max(3.0, z)", 3},
                   {"clamp(z + 5.0, 1.0, 2.0)", 2},
                   {"mix(2.0, 6.0, z + 0.25)", 3},
                   {"mix(2.0, 6.0, n == 0)", 6},
                   {"step(1.0, z + 1.0)", 1},
                   {"step(1.0, z + 0.9)", 0},
                   {"smoothstep(0.0, 4.0, z + 1.0)", 0.15625},
                   {"smoothstep(1.0, 2.0, z)", 0},
                   {"radians(z + 90.0)", std::numbers::pi / 2},
                   {"degrees(z + 1.0)", 180 / std::numbers::pi},
                   {"fma(z + 2.0, 3.0, 4.0)", 10},
                   {"ldexp(z + 3.0, n + 4)", 48},
                   {"int(z - 1.9)", -1},
                   {"uint(z + 3e9)", 3e9},
                   {"uint(n) + 4000000000u", 4e9}});
    expect_words(
        "float whole; float part = modf(float(i) * -0.25, whole); return uint(whole * -100.0 - part * 4.0);",
        [](int i) { return i / 4 * 100 + i % 4; });
    expect_words("int e; float m = frexp(float(i), e); return uint(m * 128.0) + uint(e) * 1000u;", [](int i) {
        int e = 0;
        const double m = std::frexp(i, &e);
        return static_cast<int>(m * 128) + e * 1000;
    });
}

TEST(ShaderFunctions, OnVectorsAndMatricesFollowTheirDefinitions) {
    const std::string wide = "mat3x2(z + 1.0, 2, 3, 4, 5, 6)"; // Its rows are 1 3 5 and 2 4 6.
    const std::string square = "mat3(z + 2.0, 0, 1, 1, 3, 0, 0, 1, 4)";
    expect_values({{"length(vec2(z + 3.0, 4))", 5},
                   {"distance(vec3(z, 1, 1), vec3(2, 4, 7))", 7},
                   {"dot(vec3(z + 1.0, 2, 3), vec3(4, 5, 6))", 32},
                   {"normalize(vec2(z + 3.0, 4)).y", 0.8},
                   {"cross(vec3(z + 1.0, 2, 3), vec3(4, 5, 6)).y", 6},
                   {"reflect(vec2(z + 1.0, -2), vec2(0, 1)).y", 2},
                   {"refract(vec2(z + 0.6, -0.8), vec2(0, 1), 0.5).y", -std::sqrt(0.91)},
                   {"refract(vec2(z + 0.8, -0.6), vec2(0, 1), 2.0).x", 0},
                   {"faceforward(vec2(1, 2), vec2(z + 1.0, 0), vec2(1, 0)).y", -2},
                   {"any(lessThan(vec3(z), vec3(-1, 1, -1)))", 1},
                   {"all(lessThan(vec3(z), vec3(1, 1, -1)))", 0},
                   {"vec4(z + 5.0, 6, 7, 8).wzyx[n + 1]", 7},
                   {"(" + wide + " * vec3(1, 10, 100)).y", 642},
                   {"(vec2(1, 10) * " + wide + ").z", 65},
                   {"transpose(" + wide + ")[1].z", 6},
                   {"(" + wide + " * " + square + ")[2].y", 28},
                   {"outerProduct(vec2(z + 2.0, 3), vec3(5, 7, 11))[2].x", 22},
                   {"matrixCompMult(" + wide + ", " + wide + ")[1].x", 9},
                   {"determinant(" + square + ")", 25},
                   {"inverse(" + square + ")[1].x", -4.0 / 25},
                   {"inverse(mat2(z + 1.0, 2, 3, 4))[1].x", 1.5},
                   {"determinant(mat4(z + 1.0, 2, 0, 0, 3, 4, 0, 0, 9, 9, 5, 6, 9, 9, 7, 9))", -6}});
}

TEST(ShaderFunctions, OnIntegersAndBitsFollowTheirDefinitions) {
    expect_values({{"(n - 7) / 2", -3},
                   {"(n + 7) % 3", 1},
                   {"(uint(n) - 2u) / 0x40000000u", 3},
                   {"(n - 8) >> 1", -4},
                   {"(uint(n) - 8u) >> 28", 15},
                   {"(n + 1) << 31", -0x1p31},
                   {"~n & 0xf0 | 3 ^ n + 1", 0xf2},
                   {"uint(n) - 1u > 5u", 1},
                   {"n - 1 >= 5", 0},
                   {"abs(n - 3)", 3},
                   {"sign(n - 3)", -1},
                   {"min(uint(n) - 1u, 7u)", 7},
                   {"max(n - 1, -7)", -1},
                   {"clamp(n - 9, -2, 2)", -2},
                   {"bitCount(n - 2)", 31},
                   {"findLSB(n + 40)", 3},
                   {"findLSB(n)", -1},
                   {"findMSB(n + 40)", 5},
                   {"findMSB(n - 1)", -1},
                   {"findMSB(uint(n) - 1u)", 31},
                   {"bitfieldReverse(uint(n) + 0x60000000u)", 6},
                   {"bitfieldExtract(n + 0xe0, 4, 4)", -2},
                   {"bitfieldExtract(uint(n) + 0xe0u, 4, 4)", 14},
                   {"bitfieldExtract(n - 5, 0, 32)", -5},
                   {"bitfieldInsert(n + 0xfff, 0x12, 4, 4)", 0xf2f},
                   {"packUnorm4x8(vec4(z + 1.5, 0.2, -1, 0))", 0x33ff},
                   {"packSnorm2x16(vec2(z - 1.0, 0))", 0x8001},
                   {"packHalf2x16(vec2(z - 1.5, 0))", 0xbe00},
                   {"packHalf2x16(vec2(z + exp2(-24.0), 0))", 1},
                   {"packHalf2x16(vec2(z + 1e9, 0))", 0x7c00},
                   {"unpackHalf2x16(uint(n) + 0xc5000000u).y", -5},
                   {"unpackSnorm4x8(uint(n) + 0x8000u).y", -1},
                   {"unpackUnorm2x16(uint(n) + 0x33330000u).y", 0.2}});
    expect_words("uint high, low; umulExtended(uint(i) * 0x3456789u, 0xfedcba98u, high, low); return high;",
                 [](int i) { return static_cast<int>(std::uint64_t{i * 0x3456789U} * 0xfedcba98 >> 32); });
    expect_words(
        "int high, low; imulExtended((i - 30) * 0x2345678, -0x12345678, high, low); return uint(high);",
        [](int i) { return static_cast<int>(std::int64_t{i - 30} * 0x2345678 * -0x12345678 >> 32); });
    expect_words("uint carry, borrow; uaddCarry(uint(i), ~9u, carry); usubBorrow(uint(i), 20u, borrow);"
                 "return carry + 2u * borrow;",
                 [](int i) { return (i > 9 ? 1 : 0) + (i < 20 ? 2 : 0); });
}

TEST(ShaderFunctions, GiveFixedResultsWhereGlslGivesNone) {
    expect_values({{"(n + 7) / n", 0},
                   {"(n + 7) % n", 7},
                   {"(n + int(0x80000000)) / (n - 1)", -0x1p31},
                   {"(n + 1) << (n + 33)", 2},
                   {"int(z / zero)", 0},
                   {"int(z + 1e20) > 2000000000", 1},
                   {"isnan(sqrt(z - 1.0))", 1},
                   {"isinf(1.0 / z)", 1},
                   {"log(z)", -std::numeric_limits<double>::infinity()},
                   {"clamp(z / zero, 0.25, 1.0)", 0.25},
                   {"max(z / zero, 2.0)", 2},
                   {"z / zero != z / zero", 1},
                   {"atan(z, z)", 0},
                   {"abs(sin(z + 1e30)) <= 1.0", 1},
                   {"floatBitsToUint(-(z / zero))", 0x7fc00000}});
}

TEST(ShaderFlow, EachPixelTakesItsOwnBranchesAndCases) {
    expect_words(R"(int r = 1;
        if (i % 3 == 0) { r = 10; if (i > 40) { return 7u; } } else if (i % 3 == 1 && i < 50) { r = 20; }
        switch (i % 5) { case 0: r += 100; case 3: r += 200; break; case 1: return uint(r); default: r *= 2; }
        return uint(r + 1000);)",
                 [](int i) {
                     const int r = i % 3 == 0 ? 10 : i % 3 == 1 && i < 50 ? 20 : 1;
                     if (i % 3 == 0 && i > 40) {
                         return 7;
                     }
                     return std::array{r + 1300, r, 2 * r + 1000, r + 1200, 2 * r + 1000}[i % 5];
                 });
}

TEST(ShaderFlow, APixelThatLeavesALoopKeepsTheValuesThatItHadThen) {
    expect_words("int n = i + 1, steps = 0; while (n != 1) { n = n % 2 == 0 ? n / 2 : 3 * n + 1; ++steps; }"
                 "return uint(steps);",
                 [](int i) {
                     int steps = 0;
                     for (int n = i + 1; n != 1; ++steps) {
                         n = n % 2 == 0 ? n / 2 : 3 * n + 1;
                     }
                     return steps;
                 });
    expect_words(
        "int a = 0, b = 1, k = 0; do { int t = a; a = b; b = t; } while (++k < i); return uint(a + 2 * k);",
        [](int i) { return std::max(i, 1) % 2 + 2 * std::max(i, 1); });
    expect_words(R"(int sum = 0;
        for (int a = 0; a < 9; ++a) {
            if ((i >> a & 1) == 0) { continue; }
            for (int b = 0; ; ++b) { if (b > a) { break; } sum += b; if (sum > 30) { return uint(-a); } }
        }
        return uint(sum);)",
                 [](int i) {
                     int sum = 0;
                     for (int a = 0; a < 9; ++a) {
                         sum += (i >> a & 1) * a * (a + 1) / 2;
                         if (sum > 30) {
                             return -a;
                         }
                     }
                     return sum;
                 });
}

TEST(ShaderData, ArraysAndStructsTakeADifferentIndexInEachPixel) {
    expect_words(
        R"(Item items[4];
        for (int k = 0; k < 4; ++k) { items[k] = Item(k, ivec2(10 * k, 100 * k)); }
        if (i % 2 == 1) { items[i % 4].pair[i / 4 % 2] = 7; items[0].id = 5; }
        Item item = items[i % 4];
        return uint(item.id + item.pair.x + item.pair.y + 1000 * items[0].id);)",
        [](int i) {
            const int k = i % 4;
            return i % 2 == 0 ? 111 * k : 5007 + k + (i / 4 % 2 == 0 ? 100 : 10) * k;
        },
        "struct Item { int id; ivec2 pair; };");
    expect_words(
        "return uint(primes[i % 5] + int(turn[i % 2][i % 3] + pairs[i % 3].y));",
        [](int i) { return std::array{2, 3, 5, 7, 11}[i % 5] + 100 * (i % 2 * 3 + i % 3) + 1000 * (i % 3); },
        "const int primes[5] = int[](2, 3, 5, 7, 11);"
        "uniform mat2x3 turn = mat2x3(0, 100, 200, 300, 400, 500);"
        "uniform vec2 pairs[3] = vec2[](vec2(9, 0), vec2(9, 1000), vec2(9, 2000));");
}

TEST(ShaderData, AnIndexOutOfRangeIsTheNearestInRange) {
    expect_words(
        R"(int before[2] = int[](i, i), list[3] = int[](1, 2, 3), after[2] = int[](i, i);
        int far = (i - 37) * 50000000;
        list[far] += 10;
        return uint(list[0] + 100 * list[2] + before[i & 1] - after[i & 1] + weights[far]);)",
        [](int i) { return i <= 37 ? 311 + 10000 : 1301 + 20000; },
        "uniform int weights[2] = int[](10000, 20000);");
}

TEST(ShaderLimit, AnEndlessLoopInOnePixelIsAnErrorThatNamesTheShader) {
    const ShaderBench bench(R"(vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
            while (pixel == vec2(70.5, 90.5) && color.r >= 0.0) { color.r += 1.0; }
            return color;
        })",
                            {130, 130});
    for (const std::string& simd : cpu::instruction_sets()) {
        EXPECT_TRUE(fails_with([&] { return bench.draw_with(simd, 3); }, {"test.glsl", "1048576 steps"}))
            << simd;
    }
}

TEST(ShaderLimit, CountsTheStepsOfEachPixelAndNotOfItsNeighbours) {
    // Each pixel has one turn of the outer loop that is long. Together they are far past the limit.
    const std::vector<std::uint32_t> words = words_from(R"(uint sum = 0u;
        for (int turn = 0; turn < 4; ++turn) {
            for (int k = 0; k < (turn == i ? 60000 : 0); ++k) { sum += uint(turn); }
        }
        return sum;)",
                                                        4);
    EXPECT_EQ(words, (std::vector<std::uint32_t>{0, 60000, 120000, 180000}));
}

} // namespace
} // namespace diorama::test
