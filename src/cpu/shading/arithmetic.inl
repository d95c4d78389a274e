// All the arithmetic of a shader, written once for one pixel and for a vector of them. Whoever includes this
// supplies Real, Word and Truth, and the few steps on them that scalar.hpp lists. Those are exact, or rounded
// as IEEE 754 says, so every machine gives the same bits. No result depends on which NaN an operand is.

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float pi = std::numbers::pi_v<float>;

/// Adding this rounds a number under 2^22 to a whole one, which is left in the sum's low bits.
inline constexpr float rounder = 0x1.8p23F;

/// NaN becomes `low`.
DIORAMA_STEP Real held(Real x, float low, float high) {
    return lesser(greater(x, real(low)), real(high));
}

DIORAMA_STEP Real magnitude(Real x) {
    return as_real(as_word(x) & word(0x7fffffff));
}

/// first + x (second + x (...))
template <class... Rest>
DIORAMA_STEP Real polynomial(Real x, double first, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return real(static_cast<float>(first));
    } else {
        return real(static_cast<float>(first)) + x * polynomial(x, rest...);
    }
}

/// sin(x), or cos(x), from the Taylor series about the nearest zero.
template <bool Cosine>
DIORAMA_STEP Real wave(Real x) {
    const Real turns = held(x * real(1 / pi), -4e6F, 4e6F);
    const Real rounded = (Cosine ? turns + real(0.5F) : turns) + real(rounder);
    const Real zero = Cosine ? rounded - real(rounder) - real(0.5F) : rounded - real(rounder);
    // Pi is in three parts, of which the first two are short enough for their products to be exact.
    const Real rest = x - zero * real(0x1.92p1F) - zero * real(0x1.fbp-11F) - zero * real(0x1.5110b4p-21F);
    const Real r = as_real(as_word(held(rest, -2, 2)) ^ shift_left<31>(as_word(rounded)));
    const Real square = r * r;
    // The last term is adjusted to stand for those after it, and so that the peak is exactly 1.
    const Real tail = polynomial(square, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -2.44e-8);
    return held(r + r * square * tail, -1, 1);
}

/// 2^n e^(f ln 2) for the nearest whole n. NaN gives 0.
DIORAMA_STEP Real power_of_two(Real x) {
    constexpr double k = std::numbers::ln2;
    x = held(x, -127, 128);
    const Real rounded = x + real(rounder);
    const Real series = polynomial(x - (rounded - real(rounder)), 1, k, k * k / 2, k * k * k / 6,
                                   k * k * k * k / 24, k * k * k * k * k / 120, k * k * k * k * k * k / 720);
    return series * as_real(shift_left<23>(as_word(rounded) + word(127)));
}

/// x is 2^e m with m within a factor of root 2 from 1, and ln m = 2 artanh((m - 1) / (m + 1)).
DIORAMA_STEP Real binary_logarithm(Real x) {
    constexpr double k = 2 / std::numbers::ln2;
    const Word exponent = shift_signed<23>(as_word(x) - word(0x3f3504f3));
    const Real m = as_real(as_word(x) - shift_left<23>(exponent));
    const Real s = (m - real(1)) / (m + real(1));
    const Real result = from_signed(exponent) + s * polynomial(s * s, k, k / 3, k / 5, k / 7, k / 9);
    const Real otherwise =
        choose(real(0) <= x, real(-infinity), real(std::numeric_limits<float>::quiet_NaN()));
    return choose(real(0x1p-126F) <= x, choose(x < real(infinity), result, x), otherwise);
}

/// The angle of (x, y), folded to within pi / 8 of an axis or a diagonal. (0, 0) gives 0.
DIORAMA_STEP Real arctangent(Real y, Real x) {
    const Real low = lesser(magnitude(x), magnitude(y));
    const Real high = greater(greater(magnitude(x), magnitude(y)), real(0x1p-126F));
    const Truth diagonal = high * real(0.41421357F) < low;
    const Real t = choose(diagonal, low - high, low) / choose(diagonal, low + high, high);
    Real angle =
        t * polynomial(t * t, 1, -1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13, -1.0 / 15);
    angle = angle + choose(diagonal, real(pi / 4), real(0));
    angle = choose(magnitude(x) < magnitude(y), real(pi / 2) - angle, angle);
    angle = choose(x < real(0), real(pi) - angle, angle);
    return choose(y < real(0), real(0) - angle, angle);
}

/// Dividing by zero gives 0.
template <class Whole>
std::uint32_t quotient(std::uint32_t a, std::uint32_t b) {
    if (b == 0) {
        return 0;
    }
    return static_cast<std::uint32_t>(std::int64_t{static_cast<Whole>(a)} / static_cast<Whole>(b));
}

/// The operations that make a real from reals.
template <Op Which>
DIORAMA_STEP Real compute_real(Real a, Real b, Real c) {
    switch (Which) {
    case Op::floor:
        return floored(a);
    case Op::fract:
        return a - floored(a);
    case Op::square_root:
        return square_root(a);
    case Op::sine:
    case Op::cosine:
        return wave < Which == Op::cosine > (a);
    case Op::exp2:
        return power_of_two(a);
    case Op::log2:
        return binary_logarithm(a);
    case Op::add:
        return a + b;
    case Op::subtract:
        return a - b;
    case Op::multiply:
        return a * b;
    case Op::divide:
        return a / b;
    case Op::lesser:
        return lesser(a, b);
    case Op::greater:
        return greater(a, b);
    case Op::arctangent:
        return arctangent(a, b);
    case Op::multiply_add:
        return a * b + c;
    case Op::clamp:
        return lesser(greater(a, b), c);
    case Op::mix:
        return a * (real(1) - c) + b * c;
    default:
        return a;
    }
}

template <Op Which>
DIORAMA_STEP Word compute(Word a, Word b, Word c) {
    switch (Which) {
    case Op::move:
        return a;
    case Op::to_signed:
        return truncated(held(as_real(a), -0x1p31F, 0x1.fffffep30F)) & as_word(real(-infinity) <= as_real(a));
    case Op::from_signed:
        return as_word(from_signed(a));
    case Op::less:
        return as_word(as_real(a) < as_real(b));
    case Op::less_or_equal:
        return as_word(as_real(a) <= as_real(b));
    case Op::equal:
        return as_word(as_real(a) == as_real(b));
    case Op::add_words:
        return a + b;
    case Op::subtract_words:
        return a - b;
    case Op::multiply_words:
        return a * b;
    case Op::divide_signed:
        return each_lane(a, b, quotient<std::int32_t>);
    case Op::divide_unsigned:
        return each_lane(a, b, quotient<std::uint32_t>);
    case Op::less_signed:
        return less_signed(a, b);
    case Op::equal_words:
        return equal_words(a, b);
    case Op::both:
        return a & b;
    case Op::either:
        return a | b;
    case Op::differ:
        return a ^ b;
    case Op::shift_left:
        return a << (b & word(31));
    case Op::shift_right:
        return a >> (b & word(31));
    case Op::choose:
        return (a & b) | unless(a, c);
    default:
        return as_word(compute_real<Which>(as_real(a), as_real(b), as_real(c)));
    }
}
