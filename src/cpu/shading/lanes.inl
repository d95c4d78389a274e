// The steps of scalar.hpp, on a vector of pixels.

using Real = Floats;
using Word = Pixels;
using Truth = hn::Mask<decltype(df)>;

HWY_INLINE Real real(float value) {
    return hn::Set(df, value);
}
HWY_INLINE Word word(std::uint32_t value) {
    return hn::Set(du, value);
}
HWY_INLINE Real as_real(Word bits) {
    return hn::BitCast(df, bits);
}
HWY_INLINE Ints as_signed(Word bits) {
    return hn::BitCast(di, bits);
}
HWY_INLINE Word as_word(Real value) {
    return hn::BitCast(du, value);
}
HWY_INLINE Word as_word(Ints value) {
    return hn::BitCast(du, value);
}
HWY_INLINE Word as_word(Truth truth) {
    return as_word(hn::VecFromMask(df, truth));
}
HWY_INLINE Real choose(Truth truth, Real yes, Real no) {
    return hn::IfThenElse(truth, yes, no);
}

// Only x86 has instructions that treat NaN and minus zero as the comparison does.
HWY_INLINE Real lesser(Real a, Real b) {
    return HWY_ARCH_X86 ? hn::Min(a, b) : choose(a < b, a, b);
}
HWY_INLINE Real greater(Real a, Real b) {
    return HWY_ARCH_X86 ? hn::Max(a, b) : choose(b < a, a, b);
}

HWY_INLINE Real floored(Real x) {
    return hn::Floor(x) + real(0);
}
HWY_INLINE Real square_root(Real x) {
    return hn::Sqrt(x);
}
HWY_INLINE Word truncated(Real x) {
    return as_word(hn::ConvertTo(di, x));
}
HWY_INLINE Real from_signed(Word x) {
    return hn::ConvertTo(df, as_signed(x));
}
HWY_INLINE Word less_signed(Word a, Word b) {
    return as_word(hn::VecFromMask(di, as_signed(a) < as_signed(b)));
}
HWY_INLINE Word equal_words(Word a, Word b) {
    return hn::VecFromMask(du, a == b);
}
HWY_INLINE Word held_signed(Word x, int low, int high) {
    return as_word(hn::Min(hn::Max(as_signed(x), hn::Set(di, low)), hn::Set(di, high)));
}
HWY_INLINE Word unless(Word mask, Word x) {
    return hn::AndNot(mask, x);
}
template <int Bits>
HWY_INLINE Word shift_left(Word x) {
    return hn::ShiftLeft<Bits>(x);
}
template <int Bits>
HWY_INLINE Word shift_signed(Word x) {
    return as_word(hn::ShiftRight<Bits>(as_signed(x)));
}
template <int Index>
HWY_INLINE Word byte_of(Word x) {
    return Index == 0   ? x & word(0xff)
           : Index == 3 ? hn::ShiftRight<24>(x)
                        : rearrange(x, 0x80808000 + Index);
}

HWY_INLINE Word load(const std::uint32_t* words) {
    return hn::LoadU(du, words);
}
HWY_INLINE void store(Word value, std::uint32_t* words) {
    hn::StoreU(value, du, words);
}

HWY_INLINE Word each_lane(Word a, Word b, std::uint32_t (*function)(std::uint32_t, std::uint32_t)) {
    std::array<std::uint32_t, lanes> first;
    std::array<std::uint32_t, lanes> second;
    store(a, first.data());
    store(b, second.data());
    for (int i = 0; i < lanes; ++i) {
        first[i] = function(first[i], second[i]);
    }
    return load(first.data());
}
