// Vectors of pixels and their arithmetic: image/premultiply.hpp and blend() in fragment.cpp, made wider.

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::uint32_t, most_lanes> du;
constexpr hn::Rebind<std::int32_t, decltype(du)> di;
constexpr hn::Rebind<float, decltype(du)> df;
constexpr hn::Repartition<std::uint8_t, decltype(du)> d8;
constexpr hn::Repartition<std::uint16_t, decltype(du)> d16;
constexpr hn::Repartition<std::int16_t, decltype(du)> di16;
constexpr hn::Repartition<std::uint64_t, decltype(du)> d64;
constexpr hn::Repartition<std::int64_t, decltype(du)> di64;
constexpr hn::Repartition<double, decltype(du)> dd;
constexpr int lanes = static_cast<int>(hn::MaxLanes(du));

using Pixels = hn::Vec<decltype(du)>;
using Ints = hn::Vec<decltype(di)>;
using Floats = hn::Vec<decltype(df)>;
using Shorts = hn::Vec<decltype(d16)>;
using Words = hn::Vec<decltype(d64)>;

/// 0, 1, 2 and so on. Highway's Iota goes through memory a lane at a time, which stalls the load after it.
template <class T>
constexpr auto counting = [] {
    std::array<T, tile_side> numbers{};
    for (int i = 0; i < tile_side; ++i) {
        numbers[i] = static_cast<T>(i);
    }
    return numbers;
}();

HWY_INLINE Floats count_from(int first) {
    return hn::Add(hn::LoadU(df, counting<float>.data()), hn::Set(df, static_cast<float>(first)));
}

/// Bits `from` up to `to`, which differ.
HWY_INLINE std::uint64_t bits_between(int from, int to) {
    return ~std::uint64_t{0} >> (64 - (to - from)) << from;
}

/// A bit for each lane of a mask.
template <class Tag>
HWY_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> mask) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
}

HWY_INLINE auto mask_of(std::uint64_t bits) {
    return hn::LoadMaskBits(du, reinterpret_cast<const std::uint8_t*>(&bits));
}

/// Pixels with 16 bits for each channel.
struct Wide {
    Shorts red_blue;
    Shorts green_alpha;
};

HWY_INLINE Wide widen(Pixels pixels) {
    const Shorts shorts = hn::BitCast(d16, pixels);
    return {hn::And(shorts, hn::Set(d16, 0xff)), hn::ShiftRight<8>(shorts)};
}

HWY_INLINE Pixels narrow(const Wide& wide) {
    return hn::BitCast(du, hn::Or(wide.red_blue, hn::ShiftLeft<8>(wide.green_alpha)));
}

/// round(a b / 255)
HWY_INLINE Shorts multiply(Shorts a, Shorts b) {
    return hn::MulHigh(hn::Add(hn::Mul(a, b), hn::Set(d16, 128)), hn::Set(d16, 257));
}

HWY_INLINE Pixels multiply(Pixels pixels, const Wide& by) {
    const Wide wide = widen(pixels);
    return narrow({multiply(wide.red_blue, by.red_blue), multiply(wide.green_alpha, by.green_alpha)});
}

/// Rearranges each pixel's bytes: byte i of `order` says which becomes byte i, and 0x80 gives zero.
HWY_INLINE Pixels rearrange(Pixels pixels, std::uint32_t order) {
    alignas(16) const std::array<std::uint32_t, 4> block{order, order + 0x04040404, order + 0x08080808,
                                                         order + 0x0c0c0c0c};
    return hn::TableLookupBytesOr0(pixels, hn::LoadDup128(du, block.data()));
}

/// A clear source leaves the destination as it is under every blend, so lanes are dropped by zeroing them.
template <Blend Mode>
HWY_INLINE Pixels blend(Pixels source, Pixels destination) {
    if constexpr (Mode == Blend::additive) {
        return hn::BitCast(du, hn::SaturatedAdd(hn::BitCast(d8, source), hn::BitCast(d8, destination)));
    } else if constexpr (Mode == Blend::multiply) {
        return multiply(destination, widen(hn::Add(source, rearrange(hn::Not(source), 0x03030303))));
    } else {
        const Shorts uncovered = hn::BitCast(d16, rearrange(hn::Not(source), 0x80038003));
        return hn::Add(source, multiply(destination, {uncovered, uncovered}));
    }
}

/// The straight colour at alpha 1. A float quotient of whole numbers this small truncates as an integer one
/// does.
HWY_INLINE Pixels make_opaque(Pixels pixels) {
    const Ints alpha = hn::BitCast(di, hn::ShiftRight<24>(pixels));
    const Floats divisor = hn::ConvertTo(df, hn::Max(alpha, hn::Set(di, 1)));
    Ints result = hn::Set(di, -(1 << 24));
    for (int shift = 0; shift < 24; shift += 8) {
        const Ints value = hn::And(hn::ShiftRightSame(hn::BitCast(di, pixels), shift), hn::Set(di, 0xff));
        const Ints scaled = hn::Add(hn::Sub(hn::ShiftLeft<8>(value), value), hn::ShiftRight<1>(alpha));
        result = hn::Or(
            result, hn::ShiftLeftSame(hn::ConvertTo(di, hn::Div(hn::ConvertTo(df, scaled), divisor)), shift));
    }
    return hn::BitCast(du, result);
}

HWY_INLINE auto alpha_at_least(Pixels pixels, int cutoff) {
    return hn::RebindMask(du, hn::Gt(hn::BitCast(di, hn::ShiftRight<24>(pixels)), hn::Set(di, cutoff - 1)));
}
