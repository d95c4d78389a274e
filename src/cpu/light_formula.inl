// The arithmetic of plan/lighting.hpp. It is included once for single floats and once for each width of
// vector, so that all give the same bits. Whoever includes it supplies the type Real and these:
//     real, lesser, greater, magnitude, root, round_down, choose, exponent_of, mantissa_of, two_to

struct Point {
    Real x;
    Real y;
};

struct Normal {
    Point along; ///< On the ground.
    Real z;
};

DIORAMA_STEP Real between(Real value, float low, float high) {
    return lesser(greater(value, real(low)), real(high));
}

DIORAMA_STEP Real dot(const Point& a, const Point& b) {
    return a.x * b.x + a.y * b.y;
}

DIORAMA_STEP Real cross(const Point& a, const Point& b) {
    return a.x * b.y - a.y * b.x;
}

DIORAMA_STEP Real along_row(const std::array<float, 3>& row, const Point& point) {
    return real(row[0]) * point.x + (real(row[1]) * point.y + real(row[2]));
}

/// The highest power's coefficient comes first.
template <std::size_t Count>
DIORAMA_STEP Real polynomial(const std::array<float, Count>& coefficients, Real x) {
    Real sum = real(coefficients[0]);
#pragma GCC unroll 8
    for (std::size_t i = 1; i < Count; ++i) {
        sum = sum * x + real(coefficients[i]);
    }
    return sum;
}

/// For a base from 0 to 1. Good to about a millionth.
DIORAMA_STEP Real power(Real base, float exponent) {
    // ln m = 2 (z + z^3 / 3 + z^5 / 5 + ...) with z = (m - 1) / (m + 1), and e^r by its own series.
    constexpr std::array log_terms{2.0F / 11, 2.0F / 9, 2.0F / 7, 2.0F / 5, 2.0F / 3, 2.0F};
    constexpr std::array exp_terms{1.0F / 5040, 1.0F / 720, 1.0F / 120, 1.0F / 24,
                                   1.0F / 6,    0.5F,       1.0F,       1.0F};
    const Real positive = greater(base, real(1e-30F));
    const Real mantissa = mantissa_of(positive);
    const Real z = (mantissa - real(1)) / (mantissa + real(1));
    const Real log2 =
        exponent_of(positive) + z * polynomial(log_terms, z * z) * real(std::numbers::log2e_v<float>);
    const Real wanted = between(log2 * real(exponent), -100, 0);
    const Real whole = round_down(wanted);
    const Real result =
        two_to(whole) * polynomial(exp_terms, (wanted - whole) * real(std::numbers::ln2_v<float>));
    return choose(base > real(0), result, real(0));
}

/// The angle of (x, y) from +x, for y of 0 or more; 0 for no direction. Good to about a millionth.
DIORAMA_STEP Real angle_of(Real x, Real y) {
    constexpr float pi = std::numbers::pi_v<float>;
    constexpr std::array terms{-1.0F / 11, 1.0F / 9, -1.0F / 7, 1.0F / 5, -1.0F / 3, 1.0F};
    const Real across = magnitude(x);
    const Real low = lesser(across, y);
    const Real high = greater(greater(across, y), real(1e-20F));
    // The series is quick within an eighth of a half turn, so steeper angles are measured from the diagonal.
    const auto steep = low > high * real(0.41421356F);
    const Real slope = choose(steep, low - high, low) / choose(steep, low + high, high);
    const Real octant = slope * polynomial(terms, slope * slope) + choose(steep, real(pi / 4), real(0));
    const Real quadrant = choose(y > across, real(pi / 2) - octant, octant);
    return choose(x < real(0), real(pi) - quadrant, quadrant);
}

DIORAMA_STEP Point on_ground(const plan::Lighting& lighting, const Point& centre) {
    if (lighting.perspective == 0) {
        return centre;
    }
    const Real divisor = greater(along_row(lighting.to_ground[2], centre), real(plan::least_ground_divisor));
    return {along_row(lighting.to_ground[0], centre) / divisor,
            along_row(lighting.to_ground[1], centre) / divisor};
}

/// From a normal map's premultiplied texel, in bytes.
DIORAMA_STEP Normal decode_normal(const std::array<Real, 4>& texel, const plan::MapAxes& axes) {
    const Real middle = texel[3] * real(128);
    const Real range = greater(texel[3], real(1)) * real(127);
    const Real x = (texel[0] * real(255) - middle) / range;
    const Real y = (texel[1] * real(255) - middle) / range;
    return {{x * real(axes.right[0]) + y * real(axes.up[0]), x * real(axes.right[1]) + y * real(axes.up[1])},
            choose(texel[3] > real(0), (texel[2] * real(255) - middle) / range, real(1))};
}

/// A part of a normal as Paints::normal has it, once this is rounded down.
DIORAMA_STEP Real encode_normal(Real part) {
    return between(part * real(127.5F) + real(128), 0, 255);
}

/// The way from a point of the ground to a light.
struct Sightline {
    Point from;
    Point toward;
    Real distance;
};

DIORAMA_STEP Sightline sightline(const plan::Light& light, const Point& from) {
    const Point toward = light.w == 0 ? Point{real(light.x), real(light.y)}
                                      : Point{real(light.x) - from.x, real(light.y) - from.y};
    return {from, toward, root(dot(toward, toward))};
}

/// The fade times the cone.
DIORAMA_STEP Real strength(const plan::Light& light, const Sightline& line) {
    if (light.w == 0) {
        return real(1);
    }
    Real result = between((real(light.radius) - line.distance) * real(light.steepness), 0, 1);
    if (light.falloff == 2) {
        result = result * result;
    } else if (light.falloff != 1) {
        result = power(result, light.falloff);
    }
    if (light.cone_steepness != 0) {
        const Point back{real(-light.aim[0]), real(-light.aim[1])};
        const Real angle = angle_of(dot(back, line.toward), magnitude(cross(back, line.toward)));
        result = result * between((real(light.half_cone) - angle) * real(light.cone_steepness), 0, 1);
    }
    return result;
}

DIORAMA_STEP Real relief(const plan::Light& light, const Sightline& line, const Normal& normal) {
    return between(dot(normal.along, line.toward) * real(1 / light.height) + normal.z, 0, 2);
}

/// The angle from the middle of a soft light to its side, as a tangent.
DIORAMA_STEP Real spread_of(const plan::Light& light, const Sightline& line) {
    return real(light.softness) / greater(line.distance, real(1e-6F));
}

/// The share of a round light that lies before t, where t runs across it from -1 to 1.
DIORAMA_STEP Real share_before(Real t) {
    return real(0.5F) + t * (real(0.75F) - real(0.25F) * t * t);
}

/// Narrows `low` to `high` to where c + k t is 0 or more.
DIORAMA_STEP void narrow_to(Real c, Real k, Real& low, Real& high) {
    const auto rising = k > real(0);
    const Real t = between((real(0) - c) / choose(rising, k, lesser(k, real(-1e-20F))), -1, 1);
    low = choose(rising, greater(low, t), low);
    high = choose(rising, high, lesser(high, t));
}

DIORAMA_STEP Real hidden_by(const plan::ShadowEdge& edge, const plan::Light& light, const Sightline& line,
                            Real spread) {
    const Point a{real(edge.ax) - line.from.x, real(edge.ay) - line.from.y};
    const Point b{real(edge.bx) - line.from.x, real(edge.by) - line.from.y};
    const Real area = cross(a, b);
    const Real c1 = cross(a, line.toward);
    const Real k1 = dot(a, line.toward) * spread;
    const Real c2 = cross(line.toward, b);
    const Real k2 = real(0) - dot(b, line.toward) * spread;
    Real low = real(-1);
    Real high = real(1);
    narrow_to(c1, k1, low, high);
    narrow_to(c2, k2, low, high);
    narrow_to(c1 + c2 - area * real(light.w), k1 + k2, low, high);
    Real hidden = greater(share_before(high) - share_before(low), real(0));
    if (edge.height != 0) {
        const Real nearness = (c1 + c2 + (k1 + k2) * (low + high) * real(0.5F)) / greater(area, real(1e-6F));
        const Real above = real(edge.height) * nearness - real(light.height);
        hidden = hidden * share_before(between(above * real(1 / light.softness), -1, 1));
    }
    return choose(area > real(0), choose(high > low, hidden, real(0)), real(0));
}

/// What a byte is multiplied by, in 256ths, once this is rounded down.
DIORAMA_STEP Real light_level(Real light) {
    return lesser(light, real(plan::brightest)) * real(256) + real(0.5F);
}
