// Runs a shader's body on a patch of pixels. Where they disagree at a branch, those bound for the later block
// wait there, and the registers that they will need are guarded: until they run again, a write to one changes
// only the running pixels. All other writes are unmasked, so a loop's counter stays uniform while pixels
// leave.

/// Whether an operation is common, and takes less time than a loop round it.
constexpr bool is_quick(Op op) {
    return (op >= Op::add && op <= Op::less_or_equal && op != Op::arctangent) || op >= Op::multiply_add ||
           op == Op::both || op == Op::floor;
}

class Machine {
public:
    Machine(const Primitive& primitive, Workspace& workspace)
        : registers(*primitive.shader, workspace), binding_(*primitive.shader), code_(*binding_.code),
          own_(own_sampler(primitive)), waiting_(workspace.waiting.data()) {}

    enum class Outcome : std::uint8_t {
        finished, ///< By the pixels that are still running.
        all_discarded,
        too_long, ///< The patch has taken more steps than one pixel may, though perhaps no one pixel has.
    };

    HWY_NOINLINE Outcome run() {
        static constexpr auto arithmetic = []<int... Number>(std::integer_sequence<int, Number...>) {
            return std::array{&calculate<static_cast<Op>(Number)>...};
        }(std::make_integer_sequence<int, arithmetic_ops>());
        std::ptrdiff_t steps = 0;
        for (std::uint32_t block = 0; block != no_block;) {
            const Instruction* start = &code_.body[code_.blocks[block].start];
            const Instruction* step = start;
            for (; step->op < Op::jump; ++step) {
                if (step->op < Op::constant) {
                    arithmetic[static_cast<int>(step->op)](registers, *step);
                } else {
                    execute(*step);
                }
            }
            steps += step - start + 1;
            if (steps > limits::shader_steps) {
                return Outcome::too_long;
            }
            if (step->op == Op::finish) {
                return Outcome::finished;
            }
            block = step->op == Op::discard ? resume()
                                            : arrive(step->op == Op::jump ? step->place : split(*step));
        }
        return Outcome::all_discarded;
    }

    Registers registers;

private:
    static constexpr std::uint32_t no_block = 0xffffffff;

    template <Op Which>
    static HWY_FLATTEN void calculate(Registers& registers, const Instruction& step) {
        const Slot a = registers[step.in[0]];
        const Slot b = operand_count(Which) > 1 ? registers[step.in[1]] : a;
        const Slot c = operand_count(Which) > 2 ? registers[step.in[2]] : a;
        const std::uint32_t shape = a.shape | b.shape | c.shape;
        if (shape != varied || !is_quick(Which)) {
            registers.set(step.out[0], shape,
                          [&](int i) { return compute<Which>(read(a, i), read(b, i), read(c, i)); });
            return;
        }
        // Most shaders multiply by the draw's colour, and most draws are white.
        if (Which == Op::multiply && b.shape == uniform && b.words[0] == 0x3f800000 &&
            step.out[0] == step.in[0]) {
            return;
        }
        // Two vectors at a time, which halves the work of finding them.
        const auto next = [](const Slot& slot) {
            return Slot{slot.words + (lanes & slot.shape), slot.shape, 0};
        };
        const Slot next_a = next(a);
        const Slot next_b = next(b);
        const Slot next_c = next(c);
        std::uint32_t* to = registers.destination(step.out[0]);
        const auto [first, last, stride] = registers.sweep(varied);
        for (std::ptrdiff_t i = last & -2 * lanes; i + lanes >= first; i -= 2 * lanes) {
            const Word one = compute<Which>(read(a, i), read(b, i), read(c, i));
            store(compute<Which>(read(next_a, i), read(next_b, i), read(next_c, i)), to + i + lanes);
            store(one, to + i);
        }
        registers.commit(step.out[0], to, varied);
    }

    HWY_INLINE void execute(const Instruction& step) {
        switch (step.op) {
        case Op::read_table:
            read_table(step);
            break;
        case Op::read_array:
            read_array(step);
            break;
        case Op::write_array:
            write_array(step);
            break;
        case Op::change_across:
        case Op::change_down:
            take_change(step);
            break;
        default:
            images_.read_image(registers, step, step.place == 0 ? own_ : binding_.samplers[step.place - 1]);
        }
    }

    HWY_NOINLINE void read_table(const Instruction& step) {
        const std::uint32_t* table = binding_.table.data() + step.place;
        const Slot index = registers[step.in[0]];
        registers.set(step.out[0], index.shape, [&](int i) {
            return index.shape == uniform
                       ? word(table[std::min(index.words[0], step.reach)])
                       : hn::GatherIndex(du, table, as_signed(hn::Min(read(index, i), word(step.reach))));
        });
    }

    /// The element of an array that a pixel's index picks.
    [[nodiscard]] HWY_INLINE Slot& element(const Instruction& step, int pixel) const {
        const Slot& index = registers[step.in[0]];
        return registers[step.place +
                         std::min(index.words[(pixel & index.shape & -lanes) + pixel % lanes], step.reach)];
    }

    HWY_NOINLINE void read_array(const Instruction& step) {
        if (registers[step.in[0]].shape == uniform) {
            const Slot from = element(step, 0);
            registers.set(step.out[0], from.shape, [&](int i) { return read(from, i); });
            return;
        }
        registers.set(step.out[0], varied, [&](int i) {
            std::array<std::uint32_t, lanes> found;
            for (int lane = 0; lane < lanes; ++lane) {
                const Slot& from = element(step, i + lane);
                found[lane] = from.words[(i & from.shape) + lane];
            }
            return load(found.data());
        });
    }

    HWY_NOINLINE void write_array(const Instruction& step) {
        const Slot value = registers[step.in[1]];
        if (const Slot& index = registers[step.in[0]]; index.shape == uniform) {
            if (waiting_count_ > 0) {
                registers.merge(value, registers.running(), element(step, 0));
            } else {
                registers.set(step.place + std::min(index.words[0], step.reach), value.shape,
                              [&](int i) { return read(value, i); });
            }
            return;
        }
        for (int i = 0; i < registers.count(); i += lanes) {
            for (std::uint64_t bits = lanes_at(registers.running(), i); bits != 0; bits &= bits - 1) {
                const int lane = std::countr_zero(bits);
                Slot& to = element(step, i + lane);
                registers.spread(to);
                to.words[i + lane] = value.words[(i & value.shape) + lane];
            }
        }
    }

    /// The patch is made of whole squares, with even columns and rows first.
    HWY_NOINLINE void take_change(const Instruction& step) {
        const Slot from = registers[step.in[0]];
        const PixelSet& running = registers.running();
        const int width = registers.width();
        std::uint32_t* changes = registers.spare(1);
        const auto [first, last, stride] = registers.sweep(varied);
        for (int i = first; i <= last; i += lanes) {
            std::uint64_t both = lanes_at(running, i);
            Real change;
            if (step.op == Op::change_across) {
                both = (both & both >> 1 & 0x5555) * 3;
                change = as_real(hn::DupOdd(read(from, i))) - as_real(hn::DupEven(read(from, i)));
            } else {
                both &= lanes_at(running, i ^ width);
                change = as_real(read(from, i | width)) - as_real(read(from, i & ~width));
            }
            store(hn::IfThenElseZero(mask_of(both), as_word(change)), changes + i);
        }
        registers.set(step.out[0], varied, [&](int i) { return load(changes + i); });
    }

    /// Returns the earlier of the blocks that the running pixels go to, and leaves running those that do.
    HWY_INLINE std::uint32_t split(const Instruction& branch) {
        const Slot& truth = registers[branch.in[0]];
        if (truth.shape == uniform) {
            return truth.words[0] != 0 ? branch.place : branch.reach;
        }
        return split_apart(truth, branch.place, branch.reach);
    }

    HWY_NOINLINE std::uint32_t split_apart(Slot truth, std::uint32_t if_so, std::uint32_t if_not) {
        PixelSet yes{};
        PixelSet no{};
        const auto [first, last, step] = registers.sweep(varied);
        std::uint64_t any_yes = 0;
        std::uint64_t any_no = 0;
        for (int k = first / 64; k <= last / 64; ++k) {
            std::uint64_t bits = 0;
            for (int i = 0; i < 64; i += lanes) {
                bits |= bits_of(du, hn::MaskFromVec(read(truth, k * 64 + i))) << i;
            }
            any_yes |= yes[k] = registers.running()[k] & bits;
            any_no |= no[k] = registers.running()[k] & ~bits;
        }
        if (any_yes == 0 || any_no == 0 || if_so == if_not) {
            return any_yes != 0 ? if_so : if_not;
        }
        wait(std::max(if_so, if_not), if_so < if_not ? no : yes);
        registers.run_only(if_so < if_not ? yes : no);
        return std::min(if_so, if_not);
    }

    /// The running pixels have come to a block. Returns the block to run next.
    HWY_INLINE std::uint32_t arrive(std::uint32_t block) {
        if (waiting_count_ == 0 || block < waiting_[waiting_count_ - 1].block) {
            return block;
        }
        wait(block, registers.running());
        return resume();
    }

    /// The earliest block is kept last.
    HWY_NOINLINE void wait(std::uint32_t block, const PixelSet& pixels) {
        Waiting* end = waiting_ + waiting_count_;
        Waiting* place =
            std::find_if(waiting_, end, [&](const Waiting& other) { return other.block <= block; });
        if (place != end && place->block == block) {
            std::ranges::transform(place->pixels, pixels, place->pixels.begin(), std::bit_or());
            return;
        }
        std::move_backward(place, end, end + 1);
        *place = {block, pixels};
        ++waiting_count_;
        for (const Register live : code_.blocks[block].live) {
            ++registers[live].guards;
        }
    }

    HWY_NOINLINE std::uint32_t resume() {
        if (waiting_count_ == 0) {
            return no_block;
        }
        const Waiting& earliest = waiting_[--waiting_count_];
        for (const Register live : code_.blocks[earliest.block].live) {
            --registers[live].guards;
        }
        registers.run_only(earliest.pixels);
        return earliest.block;
    }

    const Binding& binding_;
    const Code& code_;
    Sampler own_;
    Waiting* waiting_;
    int waiting_count_ = 0;
    ImageReader images_;
};
