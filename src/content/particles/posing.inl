// How particles look at one moment: their places, turns, sizes, colours and frames.

using Axis = Pair<std::remove_const_t<decltype(floats)>>;

HWY_INLINE Floats all(double value) {
    return Set(floats, static_cast<float>(value));
}

/// NaN becomes `least`.
HWY_INLINE Floats between(Floats value, Floats least, Floats most) {
    return IfThenElse(value > least, Min(value, most), least);
}

/// The product of two complex numbers.
HWY_INLINE Axis turned(Axis axis, Axis by) {
    return {axis.x * by.x - axis.y * by.y, axis.x * by.y + axis.y * by.x};
}

/// The cosine and sine of a number of turns: a series for a quarter of the angle, doubled twice.
HWY_INLINE Axis direction(Floats turns) {
    const Floats x = (turns - Round(turns)) * all(std::numbers::pi / 2);
    const Floats s = x * x;
    const Axis quarter{
        all(1) - s * (all(1.0 / 2) - s * (all(1.0 / 24) - s * (all(1.0 / 720) - s * all(1.0 / 40320)))),
        x * (all(1) -
             s * (all(1.0 / 6) - s * (all(1.0 / 120) - s * (all(1.0 / 5040) - s * all(1.0 / 362880)))))};
    const Axis half = turned(quarter, quarter);
    return turned(half, half);
}

/// The way that a velocity points; +x for none.
HWY_INLINE Axis heading(Axis velocity) {
    const Floats speed = Sqrt(length_squared(velocity));
    const auto moving = speed > all(0);
    return {IfThenElse(moving, velocity.x / speed, all(1)), IfThenElseZero(moving, velocity.y / speed)};
}

/// Fills one set of stamps. Each step is a short loop over them all, so that its constants stay in registers.
class Poser {
public:
    Poser(const Columns& columns, std::size_t first, const Sitting& sitting, draw::Stamps& stamps)
        : columns_(columns), first_(first), sitting_(sitting), settings_(sitting.settings), stamps_(stamps),
          count_((stamps.count + Columns::group - 1) / Columns::group * Columns::group) {}

    void place_and_age() {
        const Flight flight = sitting_.flight;
        const double time = sitting_.time;
        for (std::size_t i = 0, end = count_, at = first_; i < end; i += Lanes(narrow), at += Lanes(narrow)) {
            const auto offset = flown(narrow, columns_, at, flight)[0];
            StoreU(place(columns_.origin_x, at, offset.x), doubles, &stamps_.x[i]);
            StoreU(place(columns_.origin_y, at, offset.y), doubles, &stamps_.y[i]);
            StoreU(age_at(columns_, at, time), narrow, &age_[i]);
        }
        for (std::size_t i = 0, end = count_; i < end; i += Lanes(floats)) {
            const Floats progress = LoadU(floats, &age_[i]) / LoadU(floats, &columns_.lifetime[first_ + i]);
            StoreU(between(progress, all(0), all(1)), floats, &progress_[i]);
        }
    }

    void turn_and_scale() {
        Numbers scales;
        follow(settings_.size_over_life, [](double size) { return size; }, 1, scales);
        for (std::size_t i = 0, end = count_, at = first_; i < end; i += Lanes(floats), at += Lanes(floats)) {
            Axis axis = turned(load(floats, columns_.axis_x, columns_.axis_y, at),
                               direction(LoadU(floats, &columns_.spin[at]) * LoadU(floats, &age_[i])));
            if (settings_.align) {
                axis = turned(axis, heading(flown(floats, columns_, at, sitting_.flight)[1]));
            }
            StoreU(axis.x * LoadU(floats, &scales[i]), floats, &stamps_.axis_x[i]);
            StoreU(axis.y * LoadU(floats, &scales[i]), floats, &stamps_.axis_y[i]);
        }
    }

    /// Premultiplies as image::premultiply() does.
    void tint() {
        std::array<Numbers, 4> color;
        Numbers* next = color.data();
        for (const auto part : {&Color::r, &Color::g, &Color::b, &Color::a}) {
            follow(
                settings_.color_over_life, [part](Color key) { return key.*part; },
                settings_.style.color.*part, *next++);
        }
        for (std::size_t i = 0, end = count_; i < end; i += Lanes(floats)) {
            const Floats alpha = between(LoadU(floats, &color[3][i]), all(0), all(1)) * all(255);
            auto word = ConvertTo(integers, alpha + all(0.5));
            for (int part = 2; part >= 0; --part) {
                const Floats value = between(LoadU(floats, &color[part][i]), all(0), all(1)) * alpha;
                word = Or(hn::ShiftLeft<8>(word), ConvertTo(integers, value + all(0.5)));
            }
            StoreU(word, integers, &stamps_.color[i]);
        }
    }

    void choose_frames() {
        // A time on a boundary shows the new frame, despite rounding.
        constexpr double late = 1 + 1e-6;
        const bool timed = settings_.frame_rate > 0;
        const Floats frames = all(sitting_.frames);
        const Floats by_luck = all(settings_.random_frame ? sitting_.frames : 0);
        const Floats by_age = all(settings_.frame_rate * late);
        const Floats by_life = all(settings_.random_frame ? 0 : sitting_.frames * late);
        for (std::size_t i = 0, end = count_; i < end; i += Lanes(floats)) {
            const Floats age = LoadU(floats, &age_[i]);
            Floats frame = Floor(LoadU(floats, &columns_.luck[first_ + i]) * by_luck) +
                           Floor(timed ? age * by_age : LoadU(floats, &progress_[i]) * by_life);
            if (timed) {
                frame = frame - Floor(frame / frames) * frames;
            }
            const Floats kind =
                IfThenElse(age > all(-1e-8), between(frame, all(0), frames - all(1)), all(-1));
            StoreU(ConvertTo(integers, kind), integers, &stamps_.kind[i]);
        }
    }

private:
    using Numbers = std::array<float, draw::Stamps::capacity>;

    /// One part of a curve, times `factor`. Each stretch in turn takes over the particles that have reached
    /// it.
    template <class Value, class Part>
    void follow(const std::vector<LifeKey<Value>>& keys, Part part, double factor, Numbers& out) const {
        const Floats before = all(keys.empty() ? factor : factor * part(keys.front().value));
        for (std::size_t i = 0, end = count_; i < end; i += Lanes(floats)) {
            StoreU(before, floats, &out[i]);
        }
        for (std::size_t k = 0; k < keys.size(); ++k) {
            const LifeKey<Value>& next = keys[std::min(k + 1, keys.size() - 1)];
            const double rise = factor * (static_cast<double>(part(next.value)) - part(keys[k].value));
            const Floats start = all(keys[k].time);
            const Floats value = all(factor * part(keys[k].value));
            const Floats slope = all(rise / std::max(next.time - keys[k].time, 1e-9));
            for (std::size_t i = 0, end = count_; i < end; i += Lanes(floats)) {
                const Floats along = LoadU(floats, &progress_[i]) - start;
                StoreU(IfThenElse(along >= all(0), value + slope * along, LoadU(floats, &out[i])), floats,
                       &out[i]);
            }
        }
    }

    const Columns& columns_;
    std::size_t first_;
    const Sitting& sitting_;
    const Particles& settings_;
    draw::Stamps& stamps_;
    std::size_t count_; ///< In whole groups.
    Numbers age_;
    Numbers progress_;
};
