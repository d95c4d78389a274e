// Vectors of particles, and the arithmetic that both kernels do on them.

constexpr hn::CappedTag<float, Columns::group> floats;
constexpr hn::Rebind<std::int32_t, decltype(floats)> integers;
constexpr hn::CappedTag<double, Columns::group / 2> doubles;
constexpr hn::Rebind<float, decltype(doubles)> narrow; ///< As many floats as there are doubles.

using Floats = hn::Vec<decltype(floats)>;
using Narrow = hn::Vec<decltype(narrow)>;

template <class Tag>
struct Pair {
    hn::Vec<Tag> x;
    hn::Vec<Tag> y;
};

template <class Tag>
HWY_INLINE Pair<Tag> load(Tag tag, const std::vector<float>& x, const std::vector<float>& y, std::size_t i) {
    return {LoadU(tag, &x[i]), LoadU(tag, &y[i])};
}

template <class Tag>
HWY_INLINE auto length_squared(Pair<Tag> pair) {
    return pair.x * pair.x + pair.y * pair.y;
}

HWY_INLINE Narrow age_at(const Columns& columns, std::size_t i, double time) {
    return DemoteTo(narrow, Set(doubles, time) - LoadU(doubles, &columns.born[i]));
}

/// Where particles are from their origins, and their velocities, after a flight.
template <class Tag>
HWY_INLINE std::array<Pair<Tag>, 2> flown(Tag tag, const Columns& columns, std::size_t i,
                                          const Flight& flight) {
    const Pair<Tag> offset = load(tag, columns.x, columns.y, i);
    const Pair<Tag> velocity = load(tag, columns.velocity_x, columns.velocity_y, i);
    const auto reach = Set(tag, flight.reach);
    const auto kept = Set(tag, flight.kept);
    return {{{offset.x + (velocity.x * reach + Set(tag, flight.fall_x)),
              offset.y + (velocity.y * reach + Set(tag, flight.fall_y))},
             {velocity.x * kept + Set(tag, flight.gain_x), velocity.y * kept + Set(tag, flight.gain_y)}}};
}

HWY_INLINE auto place(const std::vector<double>& origins, std::size_t i, Narrow offsets) {
    return LoadU(doubles, &origins[i]) + PromoteTo(doubles, offsets);
}
