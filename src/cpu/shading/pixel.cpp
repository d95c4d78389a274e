#include "cpu/shading/pixel.hpp"

#include "cpu/shading/scalar.hpp"
#include "image/premultiply.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <utility>

namespace diorama::internal::cpu::shading {
namespace {

using namespace scalar;

/// The four texels around a place given in subtexels, mixed with 8 more bits than they have.
Rgba filter(const Sampler& image, Word u, Word v) {
    const auto texel = [&](Word right, Word down) {
        const Word x = shift_signed<8>(u) + right;
        const Word y = shift_signed<8>(v) + down;
        return unless(beyond(x, image.x) | beyond(y, image.y),
                      image.texels[picture_index(y, image.y) * image.pitch + picture_index(x, image.x)]);
    };
    const std::array texels{texel(0, 0), texel(1, 0), texel(0, 1), texel(1, 1)};
    const auto mixed = [&, across = u & 0xff, down = v & 0xff](int i) {
        const auto along = [&](Word left, Word right) {
            return image::channel(left, i) * (256 - across) + image::channel(right, i) * across;
        };
        const Word upper = along(texels[0], texels[1]);
        return from_signed(upper - (upper * down >> 8) + (along(texels[2], texels[3]) * down >> 8)) / 256;
    };
    return {mixed(0), mixed(1), mixed(2), mixed(3)};
}

/// The instructions that need nothing but registers and the table.
Word work_out(const Instruction& step, std::span<const Word> table, const Word* registers) {
    if (step.op == Op::constant) {
        return step.place;
    }
    const auto operand = [&](int i) { return step.in[i] == no_register ? 0 : registers[step.in[i]]; };
    if (step.op == Op::read_table || step.op == Op::read_array) {
        const std::uint32_t place = step.place + std::min(operand(0), step.reach);
        return step.op == Op::read_table ? table[place] : registers[place];
    }
    return evaluate(step.op, operand(0), operand(1), operand(2));
}

/// One pixel, or for a shader with derivatives the 2 x 2 that it is among.
class Square {
public:
    Square(const Primitive& primitive, int x, int y, std::span<Word> scratch)
        : primitive_(primitive), binding_(*primitive.shader), code_(*binding_.code), scratch_(scratch),
          own_(own_sampler(primitive)) {
        if (!code_.has_derivatives) {
            start(0, x, y);
            return;
        }
        wanted_ = (x & 1) + 2 * (y & 1);
        for (int pixel = 0; pixel < 4; ++pixel) {
            start(pixel, (x & ~1) + pixel % 2, (y & ~1) + pixel / 2);
        }
    }

    std::optional<Word> run() {
        for (;;) {
            const std::uint32_t earliest = std::ranges::min(next_);
            const Instruction& step = code_.body[earliest];
            if (next_[wanted_] == earliest && step.op >= Op::discard) {
                return step.op == Op::finish ? std::optional(result(step)) : std::nullopt;
            }
            std::array<Word, 4> changes{};
            for (int pixel = 0; pixel < 4 && (step.op == Op::change_across || step.op == Op::change_down);
                 ++pixel) {
                changes[pixel] = change(step, pixel, earliest);
            }
            for (int pixel = 0; pixel < 4; ++pixel) {
                if (next_[pixel] == earliest) {
                    count_step(pixel);
                    next_[pixel] = execute(step, registers(pixel), changes[pixel], earliest + 1);
                }
            }
        }
    }

private:
    static constexpr std::uint32_t stopped = 0xffffffff;

    [[nodiscard]] Word* registers(int pixel) const { return scratch_.data() + pixel * code_.registers; }

    void start(int pixel, int column, int row) {
        next_[pixel] = 0;
        Word* own = registers(pixel);
        std::ranges::copy(binding_.fixed, own);
        for (const Register zeroed : code_.zeroed) {
            own[zeroed] = 0;
        }
        const auto x = static_cast<Real>(column);
        const auto y = static_cast<Real>(row);
        const Rgba color = color_at(primitive_, x, y);
        const std::array<Real, given_custom> varying{
            color.r,
            color.g,
            color.b,
            color.a,
            uv_of(primitive_.u, texel_at(primitive_, primitive_.u, x, y)),
            uv_of(primitive_.v, texel_at(primitive_, primitive_.v, x, y)),
            x + 0.5F,
            y + 0.5F};
        for (int i = 0; i < given_count; ++i) {
            if (code_.given[i] != no_register) {
                own[code_.given[i]] = i < given_custom ? as_word(varying[i]) : flat_input(primitive_, i);
            }
        }
    }

    void count_step(int pixel) {
        if (++steps_[pixel] > limits::shader_steps) {
            throw Error(std::string(binding_.name), "",
                        fmt::format("the shader ran past the limit of {} steps for one pixel; does a loop "
                                    "in it never end?",
                                    limits::shader_steps));
        }
    }

    [[nodiscard]] Word change(const Instruction& step, int pixel, std::uint32_t running) const {
        const int bit = step.op == Op::change_across ? 1 : 2;
        if (next_[pixel] != running || next_[pixel ^ bit] != running) {
            return 0;
        }
        return evaluate(Op::subtract, registers(pixel | bit)[step.in[0]], registers(pixel & ~bit)[step.in[0]],
                        0);
    }

    /// Returns the instruction to run next.
    std::uint32_t execute(const Instruction& step, Word* own, Word changed, std::uint32_t following) const {
        switch (step.op) {
        case Op::write_array:
            own[step.place + std::min(own[step.in[0]], step.reach)] = own[step.in[1]];
            break;
        case Op::change_across:
        case Op::change_down:
            own[step.out[0]] = changed;
            break;
        case Op::sample:
        case Op::sample_add:
        case Op::fetch:
            read_image(step, own);
            break;
        case Op::jump:
        case Op::branch:
            return code_.blocks[step.op == Op::jump || own[step.in[0]] != 0 ? step.place : step.reach].start;
        case Op::discard:
        case Op::finish:
            return stopped;
        default:
            own[step.out[0]] = work_out(step, binding_.table, own);
        }
        return following;
    }

    void read_image(const Instruction& step, Word* own) const {
        Sampler image = step.place == 0 ? own_ : binding_.samplers[step.place - 1];
        if (step.op == Op::fetch) {
            image.x.wrap = image.y.wrap = Wrap::clamp;
        }
        const auto place = [&](Word at, const ImageAxis& axis) {
            return step.op == Op::fetch ? subtexel_of_whole(at) : subtexel(as_real(at), axis, image.linear);
        };
        const Rgba texel = filter(image, place(own[step.in[0]], image.x), place(own[step.in[1]], image.y));
        const bool adds = step.op == Op::sample_add;
        const auto [r, g, b, a] = adds ? weighted(texel, as_real(own[step.in[2]]), image.straight)
                                       : normalised(texel, image.straight);
        std::array color{r, g, b, a};
        for (int i = 0; i < 4; ++i) {
            if (adds && step.out[i] != no_register) {
                color[i] += as_real(own[step.in[3 + i]]);
            }
        }
        for (int i = 0; i < 4; ++i) {
            if (step.out[i] != no_register) {
                own[step.out[i]] = as_word(color[i]);
            }
        }
    }

    [[nodiscard]] Word result(const Instruction& finish) const {
        const auto part = [&](int i) { return as_real(registers(wanted_)[finish.in[i]]); };
        return to_pixel({part(0), part(1), part(2), part(3)}, binding_.straight);
    }

    const Primitive& primitive_;
    const Binding& binding_;
    const Code& code_;
    std::span<Word> scratch_;
    Sampler own_;
    int wanted_ = 0;
    std::array<std::uint32_t, 4> next_{stopped, stopped, stopped, stopped};
    std::array<int, 4> steps_{};
};

} // namespace

std::uint32_t evaluate(Op op, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    static constexpr auto functions = []<int... Number>(std::integer_sequence<int, Number...>) {
        return std::array{&compute<static_cast<Op>(Number)>...};
    }(std::make_integer_sequence<int, arithmetic_ops>());
    return functions[static_cast<int>(op)](a, b, c);
}

void run_prologue(const Code& code, std::span<const std::uint32_t> table, std::span<std::uint32_t> fixed) {
    for (const Instruction& step : code.prologue) {
        fixed[step.out[0]] = work_out(step, table, fixed.data());
    }
}

Sampler own_sampler(const Primitive& primitive) {
    const auto whole = [](const Axis& axis) {
        return ImageAxis{axis.whole,   axis.offset - axis.before, axis.first, axis.last, axis.wrap,
                         axis.bordered};
    };
    return {primitive.texels->data,
            primitive.texels->pitch,
            whole(primitive.u),
            whole(primitive.v),
            primitive.sampling != plan::Sampling::nearest,
            primitive.shader->straight};
}

std::uint32_t flat_input(const Primitive& primitive, int which) {
    if (which >= given_width) {
        return which == given_width ? primitive.u.whole : primitive.v.whole;
    }
    const auto [x, y, z, w] = primitive.custom;
    return as_word(std::array{x, y, z, w}[which - given_custom]);
}

std::optional<std::uint32_t> shade_pixel(const Primitive& primitive, int x, int y,
                                         std::span<std::uint32_t> scratch) {
    for (const Axis* axis : {&primitive.u, &primitive.v}) {
        if (axis->has_gaps() && texel_at(primitive, *axis, static_cast<Real>(x), static_cast<Real>(y)) >=
                                    static_cast<Real>(axis->size)) {
            return std::nullopt;
        }
    }
    return Square(primitive, x, y, scratch).run();
}

} // namespace diorama::internal::cpu::shading
