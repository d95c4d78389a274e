// The ways into and out of a shader: its inputs, its images and its result. Like arithmetic.inl, this serves
// one pixel and a vector of them.

struct Rgba {
    Real r;
    Real g;
    Real b;
    Real a;
};

/// A plane's value at a canvas pixel, as fragment_at() works it out.
DIORAMA_STEP Real value_at(const Primitive& primitive, const Plane& plane, Real x, Real y) {
    const Real across = x - real(static_cast<float>(primitive.anchor_x));
    const Real down = y - real(static_cast<float>(primitive.anchor_y));
    const Real value = real(plane.base) + real(plane.dy) * down + real(plane.dx) * across;
    if (!primitive.perspective) {
        return value;
    }
    const Plane& divisor = primitive.divisor;
    return value / greater(real(divisor.base) + real(divisor.dy) * down + real(divisor.dx) * across,
                           real(least_divisor));
}

/// The texel coordinate within one copy of the frame, which from the axis's size on is a gap.
DIORAMA_STEP Real texel_at(const Primitive& primitive, const Axis& axis, Real x, Real y) {
    const Real at = held(value_at(primitive, axis.coordinate, x, y), -farthest_texel, farthest_texel);
    return axis.period > 0 ? at - floored(at / real(axis.period)) * real(axis.period) : at;
}

DIORAMA_STEP Real uv_of(const Axis& axis, Real texel) {
    return (texel + real(static_cast<float>(axis.before))) * real(1 / static_cast<float>(axis.whole));
}

/// From premultiplied channels that run to 255.
DIORAMA_STEP Rgba normalised(const Rgba& c, bool straight) {
    const Real scale = real(1.0F / 255);
    if (straight) {
        const Real alpha = greater(c.a, real(0x1p-20F));
        return {c.r / alpha, c.g / alpha, c.b / alpha, c.a * scale};
    }
    return {c.r * scale, c.g * scale, c.b * scale, c.a * scale};
}

/// From premultiplied channels that run to 255. Scaling the weight once saves scaling each of them.
DIORAMA_STEP Rgba weighted(Rgba c, Real weight, bool straight) {
    if (straight) {
        c = normalised(c, true);
    } else {
        weight = weight * real(1.0F / 255);
    }
    return {c.r * weight, c.g * weight, c.b * weight, c.a * weight};
}

DIORAMA_STEP Rgba channels_of(Word pixel) {
    return {from_signed(byte_of<0>(pixel)), from_signed(byte_of<1>(pixel)), from_signed(byte_of<2>(pixel)),
            from_signed(byte_of<3>(pixel))};
}

DIORAMA_STEP Rgba color_at(const Primitive& primitive, Real x, Real y) {
    if (!primitive.shaded) {
        return normalised(channels_of(word(primitive.color)), primitive.shader->straight);
    }
    std::array<Real, 4> bytes;
    for (int i = 3; i >= 0; --i) {
        bytes[i] = held(value_at(primitive, primitive.shade[i], x, y), 0, 255);
        bytes[i] = lesser(bytes[i], bytes[3]);
    }
    return normalised({bytes[0], bytes[1], bytes[2], bytes[3]}, primitive.shader->straight);
}

/// The premultiplied pixel that a shader's result stands for.
DIORAMA_STEP Word to_pixel(const Rgba& c, bool straight) {
    const Real alpha = held(c.a, 0, 1) * real(255);
    const Real scale = straight ? alpha : real(255);
    // Only the low byte of each rounded sum is wanted.
    const Word r = as_word(lesser(held(c.r, 0, 1) * scale, alpha) + real(rounder));
    const Word g = as_word(lesser(held(c.g, 0, 1) * scale, alpha) + real(rounder));
    const Word b = as_word(lesser(held(c.b, 0, 1) * scale, alpha) + real(rounder));
    return (r & word(0xff)) | shift_left<8>(g & word(0xff)) | shift_left<16>(b) |
           shift_left<24>(as_word(alpha + real(rounder)));
}

/// A coordinate in 256ths of a texel, from the centre of the first. Weights have 8 bits, as on a GPU, so a
/// read that rounding has put just beside a texel's centre still takes that texel alone.
DIORAMA_STEP Word subtexel(Real uv, const ImageAxis& axis, bool linear) {
    const Real at = held(uv * real(static_cast<float>(axis.size) * 256), -0x1p30F, 0x1p30F);
    return linear ? truncated(floored(at - real(127.5F))) : truncated(floored(at)) & word(~0xffU);
}

DIORAMA_STEP Word subtexel_of_whole(Word texel) {
    return shift_left<8>(held_signed(texel, -(1 << 22), 1 << 22));
}

DIORAMA_STEP Word picture_index(Word texel, const ImageAxis& axis) {
    if (axis.wrap != Wrap::clamp) {
        const Real period = real(static_cast<float>(axis.wrap == Wrap::mirror ? 2 * axis.size : axis.size));
        Real at = from_signed(texel);
        at = at - floored((at + real(0.5F)) / period) * period;
        texel = truncated(axis.wrap == Wrap::mirror ? lesser(at, period - real(1) - at) : at);
    }
    return held_signed(texel + word(axis.offset), axis.first, axis.last);
}

/// All ones where a texel is beyond a border.
DIORAMA_STEP Word beyond(Word texel, const ImageAxis& axis) {
    return axis.bordered ? less_signed(texel, word(0)) | less_signed(word(axis.size - 1), texel) : word(0);
}
