// The registers of a patch of pixels, laid out row after row.
//
// Most of what a shader works out is the same for all pixels, or along each row, or down each column, and is
// then held and computed only once. A register's shape says so, as the bits of a pixel's number that its
// value depends on: none, the column's, the row's or all. The shape of a result is the OR of its operands'
// shapes.

constexpr std::uint32_t uniform = 0;
constexpr std::uint32_t varied = 0xffffffff;
constexpr std::uint64_t all_lanes = (1 << lanes) - 1;

HWY_INLINE bool depends_on_column(std::uint32_t shape) {
    return (shape & 1) != 0;
}

HWY_INLINE bool depends_on_row(std::uint32_t shape) {
    return shape >> 31 != 0;
}

HWY_INLINE Word read(const Slot& slot, std::ptrdiff_t pixel) {
    return load(slot.words + (pixel & slot.shape));
}

HWY_INLINE std::uint64_t lanes_at(const PixelSet& set, int pixel) {
    return set[static_cast<unsigned>(pixel) / 64] >> (pixel & 63) & all_lanes;
}

/// The vectors of a shape. They are taken last first, so that a result can overwrite an operand of a lesser
/// shape, whose one copy is at the start.
struct Sweep {
    int first;
    int last;
    int step;
};

class Registers {
public:
    Registers(const Binding& binding, Workspace& workspace) : slots_(workspace.slots.data()) {
        const Code& code = *binding.code;
        std::uint32_t* next = workspace.words.data();
        next += -(std::bit_cast<std::uintptr_t>(next) / 4) % line_words;
        for (Register r = 0; r < code.fixed; ++r, next += line_words) {
            slots_[r] = {next, uniform, 0};
            store(word(binding.fixed[r]), next);
        }
        for (Register r = code.fixed; r < code.registers; ++r, next += Workspace::stride_for(code)) {
            slots_[r] = {next, uniform, 0};
        }
        for (std::uint32_t*& spare : spares_) {
            spare = std::exchange(next, next + Workspace::stride_for(code));
        }
    }

    /// `width` is a power of two, and at least a vector.
    void start(int width, int rows, const PixelSet& pixels) {
        width_ = width;
        count_ = width * rows;
        sweeps_[0] = {0, 0, lanes};
        sweeps_[1] = {0, width - lanes, lanes};
        run_only(pixels);
    }

    /// Rows above and below these pixels are left out of what follows.
    void run_only(const PixelSet& pixels) {
        running_ = pixels;
        int first = 0;
        int last = (count_ - 1) / 64;
        for (; first < last && pixels[first] == 0; ++first) {
        }
        for (; last > first && pixels[last] == 0; --last) {
        }
        const int top = (first * 64 + std::countr_zero(pixels[first])) & -width_;
        const int bottom = (last * 64 + 63 - std::countl_zero(pixels[last])) & -width_;
        sweeps_[2] = {top, bottom, width_};
        sweeps_[3] = {top, bottom + width_ - lanes, lanes};
    }

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] const PixelSet& running() const { return running_; }
    [[nodiscard]] std::uint32_t by_column() const { return width_ - 1; }
    [[nodiscard]] std::uint32_t by_row() const { return -width_; }

    [[nodiscard]] HWY_INLINE const Sweep& sweep(std::uint32_t shape) const {
        return sweeps_[(shape & 1) + 2 * (shape >> 31)];
    }

    HWY_INLINE Slot& operator[](Register r) const { return slots_[r]; }
    [[nodiscard]] HWY_INLINE std::uint32_t* spare(int which) const { return spares_[which]; }

    /// Where to put a register's new value, which commit() must follow. Pixels that are not running get it
    /// too, unless they need the old one.
    [[nodiscard]] HWY_INLINE std::uint32_t* destination(Register r, int which_spare = 0) const {
        return slots_[r].guards == 0 ? slots_[r].words : spares_[which_spare];
    }

    HWY_INLINE void commit(Register r, std::uint32_t* words, std::uint32_t shape) {
        if (words == slots_[r].words) {
            slots_[r].shape = shape;
        } else {
            merge({words, shape, 0}, running_, slots_[r]);
        }
    }

    /// Sets a register to make(pixel) for each vector of a shape.
    template <class Make>
    HWY_INLINE void set(Register r, std::uint32_t shape, Make make) {
        std::uint32_t* to = destination(r);
        const auto [first, last, step] = sweep(shape);
        int i = last;
        do {
            store(make(i), to + i);
        } while ((i -= step) >= first);
        commit(r, to, shape);
    }

    HWY_NOINLINE void spread(Slot& slot) const {
        const Slot old = slot;
        for (int i = old.shape == varied ? -1 : count_ - lanes; i >= 0; i -= lanes) {
            store(read(old, i), old.words + i);
        }
        slot.shape = varied;
    }

    /// Copies the values of some of the running pixels.
    HWY_NOINLINE void merge(Slot from, const PixelSet& pixels, Slot& to) const {
        spread(to);
        std::uint32_t* words = to.words;
        const auto [first, last, step] = sweep(varied);
        for (int i = first; i <= last; i += lanes) {
            store(hn::IfThenElse(mask_of(lanes_at(pixels, i)), read(from, i), load(words + i)), words + i);
        }
    }

private:
    Slot* slots_;
    std::array<std::uint32_t*, Workspace::spare_registers> spares_{};
    int width_ = 0;
    int count_ = 0;
    std::array<Sweep, 4> sweeps_{};
    PixelSet running_{};
};
