#include "cpu/shading/draft.hpp"

#include <algorithm>
#include <numeric>
#include <queue>

namespace diorama::internal::cpu::shading {
namespace {

/// Instruction i of the whole body reads at time 2i + 1 and writes at 2i + 2.
struct Stretch {
    std::uint32_t from;
    std::uint32_t to; ///< Included.

    friend auto operator<=>(const Stretch&, const Stretch&) = default;
};

/// When a register holds a value that may be needed, in order.
using Life = std::vector<Stretch>;

bool overlap(const Life& a, const Life& b) {
    for (auto i = a.begin(), j = b.begin(); i != a.end() && j != b.end(); ++(i->to < j->to ? i : j)) {
        if (i->from <= j->to && j->from <= i->to) {
            return true;
        }
    }
    return false;
}

std::vector<std::uint32_t*> targets_of(Instruction& last) {
    if (last.op == Op::branch) {
        return {&last.place, &last.reach};
    }
    return last.op == Op::jump ? std::vector{&last.place} : std::vector<std::uint32_t*>();
}

class Allocator {
public:
    explicit Allocator(Draft draft)
        : draft_(std::move(draft)), count_(draft_.fixed.size()), live_in_(draft_.blocks.size()),
          live_out_(draft_.blocks.size()), lives_(count_), leaders_(count_), numbers_(count_, no_register) {
        std::iota(leaders_.begin(), leaders_.end(), 0);
    }

    Code run() {
        find_live_sets();
        find_lives();
        merge_moves();
        number_registers();
        write_body();
        return std::move(code_);
    }

private:
    [[nodiscard]] bool varies(Register r) const { return r != no_register && !draft_.fixed[r]; }

    /// From each read, walks back through the blocks as far as the writes.
    void find_live_sets() {
        const auto blocks = static_cast<std::uint32_t>(draft_.blocks.size());
        std::vector<std::vector<std::uint32_t>> before(blocks);
        std::vector<std::vector<std::uint32_t>> readers(count_);
        std::vector<std::vector<std::uint32_t>> writers(count_);
        for (std::uint32_t block = 0; block < blocks; ++block) {
            for (const Instruction& step : draft_.blocks[block]) {
                for (const Register in : step.in) {
                    if (varies(in) && (writers[in].empty() || writers[in].back() != block)) {
                        readers[in].push_back(block);
                    }
                }
                for (const Register out : step.out) {
                    if (varies(out)) {
                        writers[out].push_back(block);
                    }
                }
            }
            for (const std::uint32_t* target : targets_of(draft_.blocks[block].back())) {
                before[*target].push_back(block);
            }
        }
        const auto add = [](std::vector<Register>& set, Register r) {
            const bool is_new = set.empty() || set.back() != r;
            set.insert(set.end(), is_new ? 1 : 0, r);
            return is_new;
        };
        for (Register r = 0; r < count_; ++r) {
            for (std::vector<std::uint32_t>& waiting = readers[r]; !waiting.empty();) {
                const std::uint32_t block = waiting.back();
                waiting.pop_back();
                if (!add(live_in_[block], r)) {
                    continue;
                }
                for (const std::uint32_t earlier : before[block]) {
                    if (add(live_out_[earlier], r) && !std::ranges::binary_search(writers[r], earlier)) {
                        waiting.push_back(earlier);
                    }
                }
            }
        }
    }

    void find_lives() {
        std::uint32_t time = 0;
        for (std::size_t block = 0; block < draft_.blocks.size(); ++block) {
            for (const Register r : live_in_[block]) {
                lives_[r].push_back({time + 1, time + 1});
            }
            for (const Instruction& step : draft_.blocks[block]) {
                for (const Register in : step.in) {
                    if (varies(in)) {
                        lives_[in].back().to = time + 1;
                    }
                }
                time += 2;
                for (const Register out : step.out) {
                    if (varies(out)) {
                        lives_[out].push_back({time, time});
                    }
                }
            }
            for (const Register r : live_out_[block]) {
                lives_[r].back().to = time;
            }
        }
    }

    Register leader(Register r) {
        while (leaders_[r] != r) {
            r = leaders_[r] = leaders_[leaders_[r]];
        }
        return r;
    }

    /// Makes one register of the two ends of a move where it can. Going backward favours the ends of loops.
    void merge_moves() {
        for (std::size_t block = draft_.blocks.size(); block-- > 0;) {
            for (const Instruction& step : draft_.blocks[block]) {
                if (step.op != Op::move || !varies(step.in[0])) {
                    continue;
                }
                const Register kept = leader(step.out[0]);
                const Register gone = leader(step.in[0]);
                if (kept != gone && !overlap(lives_[kept], lives_[gone])) {
                    Life both;
                    std::ranges::merge(lives_[kept], lives_[gone], std::back_inserter(both));
                    lives_[kept] = std::move(both);
                    lives_[gone].clear();
                    leaders_[gone] = kept;
                }
            }
        }
    }

    /// The fixed registers, then the arrays, then the rest. One that is free again is used again first, since
    /// it is in the cache.
    void number_registers() {
        for (const Instruction& step : draft_.prologue) {
            numbers_[step.out[0]] = code_.fixed++;
        }
        code_.registers = code_.fixed + draft_.array_words;
        std::vector<std::pair<std::uint32_t, Register>> births;
        for (Register r = 0; r < count_; ++r) {
            if (!lives_[r].empty()) {
                births.emplace_back(lives_[r].front().from, r);
            }
        }
        std::ranges::sort(births);
        using Death = std::pair<std::uint32_t, Register>;
        std::priority_queue<Death, std::vector<Death>, std::greater<>> deaths;
        std::vector<Register> free;
        for (const auto& [time, r] : births) {
            for (; !deaths.empty() && deaths.top().first < time; deaths.pop()) {
                free.push_back(deaths.top().second);
            }
            if (free.empty()) {
                free.push_back(code_.registers++);
            }
            numbers_[r] = free.back();
            free.pop_back();
            deaths.emplace(lives_[r].back().to, numbers_[r]);
        }
    }

    Instruction renumbered(Instruction step) {
        const auto renumber = [&](Register& r) { r = r == no_register ? r : numbers_[leader(r)]; };
        std::ranges::for_each(step.in, renumber);
        std::ranges::for_each(step.out, renumber);
        step.place += step.op == Op::read_array || step.op == Op::write_array ? code_.fixed : 0;
        return step;
    }

    void write_body() {
        for (const Instruction& step : draft_.prologue) {
            code_.prologue.push_back(renumbered(step));
        }
        for (std::size_t i = 0; i < draft_.blocks.size(); ++i) {
            Block& block = code_.blocks.emplace_back();
            block.start = static_cast<std::uint32_t>(code_.body.size());
            for (const Register r : live_in_[i]) {
                block.live.push_back(numbers_[leader(r)]);
            }
            for (const Instruction& drafted : draft_.blocks[i]) {
                if (const Instruction step = renumbered(drafted);
                    step.op != Op::move || step.out[0] != step.in[0]) {
                    code_.body.push_back(step);
                }
                code_.has_derivatives |= drafted.op == Op::change_across || drafted.op == Op::change_down;
            }
        }
        code_.given.fill(no_register);
        for (const Register r : live_in_.front()) {
            const auto given = std::ranges::find(draft_.given, r) - draft_.given.begin();
            (given < given_count ? code_.given[given] : code_.zeroed.emplace_back()) = numbers_[leader(r)];
        }
        for (std::uint32_t i = 0; i < draft_.array_words; ++i) {
            code_.zeroed.push_back(code_.fixed + i);
        }
        skip_empty_blocks();
    }

    /// Only forward: pixels must still meet at the end of a loop before they go round.
    void skip_empty_blocks() {
        for (std::size_t step = code_.body.size(); step-- > 0;) {
            for (std::uint32_t* target : targets_of(code_.body[step])) {
                const Instruction& first = code_.body[code_.blocks[*target].start];
                if (first.op == Op::jump && first.place > *target && &first > &code_.body[step]) {
                    *target = first.place;
                }
            }
        }
    }

    Draft draft_;
    std::size_t count_;
    std::vector<std::vector<Register>> live_in_;
    std::vector<std::vector<Register>> live_out_;
    std::vector<Life> lives_;
    std::vector<Register> leaders_; ///< A forest, whose trees are the registers that have been merged.
    std::vector<Register> numbers_;
    Code code_;
};

} // namespace

Code allocate(Draft draft) {
    return Allocator(std::move(draft)).run();
}

} // namespace diorama::internal::cpu::shading
