#include "cpu/shading/draft.hpp"

#include <algorithm>

namespace diorama::internal::cpu::shading {
namespace {

using Steps = std::vector<Instruction>;

bool has_effect(const Instruction& step) {
    return step.op == Op::write_array || step.op >= Op::jump;
}

void erase_unwritten(Steps& steps) {
    std::erase_if(steps, [](const Instruction& step) {
        return !has_effect(step) && std::ranges::count(step.out, no_register) == 4;
    });
}

/// Drops outputs that nothing needs, and instructions with none left. Returns how often each register is
/// read.
std::vector<std::uint32_t> remove_unneeded(Draft& draft) {
    std::vector<Steps*> lists{&draft.prologue};
    for (Steps& block : draft.blocks) {
        lists.push_back(&block);
    }
    std::vector<std::vector<const Instruction*>> writers(draft.fixed.size());
    std::vector<const Instruction*> needed;
    for (const Steps* steps : lists) {
        for (const Instruction& step : *steps) {
            if (has_effect(step)) {
                needed.push_back(&step);
            }
            for (const Register out : step.out) {
                if (out != no_register) {
                    writers[out].push_back(&step);
                }
            }
        }
    }
    std::vector<std::uint32_t> reads(draft.fixed.size());
    while (!needed.empty()) {
        const Instruction& step = *needed.back();
        needed.pop_back();
        for (const Register in : step.in) {
            if (in != no_register && reads[in]++ == 0) {
                needed.insert(needed.end(), writers[in].begin(), writers[in].end());
            }
        }
    }
    for (Steps* steps : lists) {
        for (Instruction& step : *steps) {
            std::ranges::replace_if(
                step.out, [&](Register out) { return out != no_register && reads[out] == 0; }, no_register);
        }
        erase_unwritten(*steps);
    }
    return reads;
}

/// Joins instructions within a block, where the second is the only reader of what the first makes. The joined
/// one rounds as the two did, but its intermediate value never goes to memory.
class Joiner {
public:
    Joiner(Steps& steps, const std::vector<std::uint32_t>& reads, Register one)
        : steps_(steps), reads_(reads), one_(one) {
        for (std::size_t i = 0; i < steps.size(); ++i) {
            for (const Register in : steps[i].in) {
                first_reader_.try_emplace(in, i);
            }
        }
    }

    void join() {
        for (Instruction& step : steps_) {
            if (step.op == Op::multiply) {
                join_product(step);
            }
        }
        for (Instruction& step : steps_) {
            if (step.op == Op::sample) {
                join_sample(step);
            }
        }
        erase_unwritten(steps_);
    }

private:
    [[nodiscard]] Instruction* only_reader(Register value) const {
        const auto found = first_reader_.find(value);
        return reads_[value] == 1 && found != first_reader_.end() ? &steps_[found->second] : nullptr;
    }

    static Register other_operand(const Instruction& step, Register value) {
        return step.in[step.in[0] == value ? 1 : 0];
    }

    void join_product(Instruction& product) {
        Instruction* sum = only_reader(product.out[0]);
        if (sum == nullptr || sum->op != Op::add) {
            return;
        }
        sum->op = Op::multiply_add;
        sum->in[2] = other_operand(*sum, product.out[0]);
        for (int i = 0; i < 2; ++i) {
            sum->in[i] = product.in[i];
            if (only_reader(product.in[i]) == &product) {
                first_reader_[product.in[i]] = sum - steps_.data();
            }
        }
        product.out[0] = no_register;
    }

    /// sum += texture(...) * weight, the heart of every blur.
    void join_sample(Instruction& sample) {
        Instruction joined{.op = Op::sample_add, .in = sample.in, .place = sample.place};
        std::vector<Instruction*> sums;
        for (int i = 0; i < 4; ++i) {
            const Register channel = sample.out[i];
            if (channel == no_register) {
                continue;
            }
            Instruction* sum = only_reader(channel);
            if (sum == nullptr || (sum->op != Op::add && sum->op != Op::multiply_add) ||
                sum->in[2] == channel) {
                return;
            }
            const Register weight = sum->op == Op::add ? one_ : other_operand(*sum, channel);
            if (!sums.empty() && weight != joined.in[2]) {
                return;
            }
            joined.in[2] = weight;
            joined.in[3 + i] = sum->op == Op::add ? other_operand(*sum, channel) : sum->in[2];
            joined.out[i] = sum->out[0];
            sums.push_back(sum);
        }
        // It takes the place of the last sum, so nothing up to there may read the others.
        const auto [first, last] = std::ranges::minmax(sums);
        const auto reads_a_sum = [&](const Instruction& step) {
            return std::ranges::any_of(step.in, [&](Register in) {
                return in != no_register && std::ranges::count(joined.out, in) > 0;
            });
        };
        const bool shared =
            std::ranges::any_of(sums, [&](auto* sum) { return std::ranges::count(sums, sum) > 1; });
        if (shared || std::any_of(first, last + 1, reads_a_sum)) {
            return;
        }
        for (Instruction* sum : sums) {
            *sum = {};
        }
        *last = joined;
        sample = {};
    }

    Steps& steps_;
    const std::vector<std::uint32_t>& reads_;
    Register one_;
    std::map<Register, std::size_t> first_reader_;
};

} // namespace

void simplify(Draft& draft) {
    const std::vector<std::uint32_t> reads = remove_unneeded(draft);
    Instruction one{.op = Op::constant, .place = 0x3f800000};
    one.out[0] = static_cast<Register>(draft.fixed.size());
    draft.fixed.push_back(true);
    draft.prologue.push_back(one);
    for (Steps& block : draft.blocks) {
        Joiner(block, reads, one.out[0]).join();
    }
}

} // namespace diorama::internal::cpu::shading
