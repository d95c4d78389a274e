#include "shader_bench.hpp"

#include "render/dice.hpp"

#include <functional>

namespace diorama::test {
namespace {

/// The variables a to d, then list[0] to list[3].
using State = std::array<std::uint32_t, 8>;

enum class Flow : std::uint8_t { on, broke, continued, returned };

/// Some GLSL, and the same thing in C++.
template <class Result>
struct Piece {
    std::string text;
    std::function<Result(State&)> run;
};

using Expression = Piece<std::uint32_t>;
using Statement = Piece<Flow>;

/// Writes programs whose pixels part ways at every kind of branch, nested. `d` starts the same for all.
class Author {
public:
    explicit Author(int seed) : dice_(seed) {}

    Statement block(int depth, bool in_loop) {
        std::string text = "{ ";
        std::vector<Statement> parts;
        for (int i = dice_.whole(2, 3); i > 0; --i) {
            parts.push_back(depth == 0 ? assignment() : statement(depth - 1, in_loop));
            text += parts.back().text;
        }
        return {text + "}\n", [parts](State& state) {
                    Flow flow = Flow::on;
                    for (std::size_t i = 0; i < parts.size() && flow == Flow::on; ++i) {
                        flow = parts[i].run(state);
                    }
                    return flow;
                }};
    }

private:
    static std::string name(int variable) { return {static_cast<char>('a' + variable)}; }

    /// From 0 to 3.
    Expression small() {
        const int variable = dice_.whole(0, 3);
        const int shift = dice_.whole(0, 5);
        return {"(" + name(variable) + " >> " + std::to_string(shift) + " & 3u)",
                [=](State& state) { return state[variable] >> shift & 3; }};
    }

    Statement assignment() {
        const int to = dice_.whole(0, 3);
        const int from = dice_.whole(0, 3);
        const Expression index = small();
        const std::string element = "list[" + index.text + "]";
        const auto made = [](const std::string& text, const auto& act) -> Statement {
            return {text, [act](State& state) { return act(state), Flow::on; }};
        };
        switch (dice_.whole(0, 4)) {
        case 0:
            return made("{ uint t = " + name(to) + "; " + name(to) + " = " + name(from) + "; " + name(from) +
                            " = t; }",
                        [=](State& state) { std::swap(state[to], state[from]); });
        case 1:
            return made(element + " += " + name(from) + ";",
                        [=](State& state) { state[4 + index.run(state)] += state[from]; });
        case 2:
            return made(name(to) + " ^= " + element + ";",
                        [=](State& state) { state[to] ^= state[4 + index.run(state)]; });
        default:
            return made(name(to) + " = " + name(to) + " * 5u + " + name(from) + " + 1u;",
                        [=](State& state) { state[to] = state[to] * 5 + state[from] + 1; });
        }
    }

    Statement loop(int depth) {
        const Expression turns = small();
        const Statement body = block(depth, true);
        const std::string k = "k" + std::to_string(depth);
        return {"for (uint " + k + " = 0u; " + k + " <= " + turns.text + "; ++" + k + ") " + body.text,
                [=](State& state) {
                    Flow flow = Flow::on;
                    for (std::uint32_t i = 0;
                         flow != Flow::broke && flow != Flow::returned && i <= turns.run(state); ++i) {
                        flow = body.run(state);
                    }
                    return flow == Flow::returned ? flow : Flow::on;
                }};
    }

    Statement statement(int depth, bool in_loop) {
        const int kind = dice_.whole(0, 7);
        if (kind < 4) {
            return kind < 2 ? assignment() : loop(depth);
        }
        const Expression test = small();
        if (kind < 6) {
            const int way = in_loop ? dice_.whole(1, 3) : 3;
            return {"if (" + test.text + " == 3u) " + std::array{"", "break;", "continue;", "return;"}[way],
                    [=](State& state) { return test.run(state) == 3 ? static_cast<Flow>(way) : Flow::on; }};
        }
        const Statement first = block(depth, in_loop && kind == 6);
        const Statement second = block(depth, in_loop && kind == 6);
        if (kind == 6) {
            return {"if (" + test.text + " < 2u) " + first.text + " else " + second.text,
                    [=](State& state) { return (test.run(state) < 2 ? first : second).run(state); }};
        }
        return {"switch (" + test.text + ") { case 1u: " + first.text + " default: " + second.text +
                    " case 2u: break; }",
                [=](State& state) {
                    const std::uint32_t choice = test.run(state);
                    const Flow flow = choice == 1 ? first.run(state) : Flow::on;
                    return flow == Flow::on && choice != 2 ? second.run(state) : flow;
                }};
    }

    Dice dice_;
};

TEST(ShaderFlow, SeededProgramsDoWhatTheSameStatementsDoInCpp) {
    constexpr Size canvas{70, 9};
    for (int seed = 0; seed < 30; ++seed) {
        const Statement program = Author(seed).block(3, false);
        const ShaderBench bench("uint a, b, c, d = 77u, list[4] = uint[](1u, 2u, 3u, 4u);\nvoid run() " +
                                    program.text + R"(
            vec4 effect(vec4 color, Image tex, vec2 uv, vec2 pixel) {
                a = uint(pixel.x); b = uint(pixel.y) * 7u; c = a * b;
                run();
                uint all = a + 3u * b + 5u * c + 7u * d + list[0] + 9u * list[1] + 11u * list[2] + 13u * list[3];
                return unpackUnorm4x8(all | 0xff000000u);
            })",
                                canvas);
        const ShaderBench::Pixels pixels = bench.draw();
        for (std::uint32_t i = 0; i < pixels.size(); ++i) {
            const std::uint32_t x = i % canvas.width;
            const std::uint32_t y = i / canvas.width;
            State state{x, 7 * y, 7 * x * y, 77, 1, 2, 3, 4};
            program.run(state);
            const auto [a, b, c, d, e, f, g, h] = state;
            ASSERT_EQ(pixels[i], (a + 3 * b + 5 * c + 7 * d + e + 9 * f + 11 * g + 13 * h) | 0xff000000)
                << "seed " << seed << ", at " << x << ", " << y << ":\n"
                << program.text;
        }
    }
}

} // namespace
} // namespace diorama::test
