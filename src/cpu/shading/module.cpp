#include "cpu/shading/module.hpp"

#include <algorithm>
#include <unordered_set>

namespace diorama::internal::cpu::shading {
namespace {

using namespace spv;

constexpr std::size_t header_words = 5;

void decorate(const Statement& statement, Facts& target) {
    const auto words = statement.words;
    if (statement.op == OpDecorate) {
        if (words[1] == DecorationLocation || words[1] == DecorationBinding) {
            target.slot = words[2];
        } else if (words[1] == DecorationArrayStride) {
            target.array_stride = words[2] / 4;
        }
        return;
    }
    target.layouts.resize(std::max<std::size_t>(target.layouts.size(), words[1] + 1));
    MemberLayout& member = target.layouts[words[1]];
    if (words[2] == DecorationOffset) {
        member.offset = words[3] / 4;
    } else if (words[2] == DecorationMatrixStride) {
        member.matrix_stride = words[3] / 4;
    } else if (words[2] == DecorationRowMajor) {
        member.row_major = true;
    }
}

void declare_type(const Statement& statement, std::vector<Facts>& facts) {
    const auto words = statement.words;
    Facts& type = facts[words[0]];
    type.kind = statement.op;
    std::uint64_t size = 1;
    if (type.kind == OpTypeStruct) {
        type.parts.assign(words.begin() + 1, words.end());
        type.length = static_cast<std::uint32_t>(type.parts.size());
        type.layouts.resize(type.length);
        size = 0;
        for (const Id member : type.parts) {
            size += facts[member].size;
        }
    } else if (type.kind == OpTypeVector || type.kind == OpTypeMatrix || type.kind == OpTypeArray) {
        type.parts = {words[1]};
        type.length = type.kind == OpTypeArray ? facts[words[2]].literal : words[2];
        size = std::uint64_t{type.length} * facts[words[1]].size;
    } else if (type.kind == OpTypePointer) {
        type.parts = {words[2]};
    }
    type.size = static_cast<std::uint32_t>(std::min<std::uint64_t>(size, shader::most_variable_words + 1));
}

void add_to_block(const Statement& statement, BasicBlock& block) {
    const auto words = statement.words;
    switch (statement.op) {
    case OpLoopMerge:
        block.merges = {words[0], words[1]};
        return;
    case OpSelectionMerge:
        block.merges = {words[0]};
        return;
    case OpBranch:
        block.targets = {words[0]};
        break;
    case OpBranchConditional:
        block.targets = {words[1], words[2]};
        break;
    case OpSwitch:
        for (std::size_t i = 1; i < words.size(); i += 2) {
            block.targets.push_back(words[i]);
        }
        break;
    default:
        break;
    }
    block.statements.push_back(statement);
}

/// The blocks in the reverse of the order in which a depth-first walk leaves them. Walking to the end of a
/// construct first therefore puts that after all its parts.
std::vector<Id> walk(const std::unordered_map<Id, BasicBlock>& blocks, Id entry, bool merges_first) {
    std::vector<Id> left;
    std::unordered_set<Id> seen{entry};
    std::vector<std::pair<Id, std::size_t>> path{{entry, 0}};
    while (!path.empty()) {
        const BasicBlock& block = blocks.at(path.back().first);
        const std::size_t merges = merges_first ? block.merges.size() : 0;
        const std::size_t next = path.back().second++;
        if (next == merges + block.targets.size()) {
            left.push_back(path.back().first);
            path.pop_back();
        } else if (const Id to = next < merges ? block.merges[next] : block.targets[next - merges];
                   seen.insert(to).second) {
            path.emplace_back(to, 0);
        }
    }
    std::ranges::reverse(left);
    return left;
}

} // namespace

Module::Module(std::span<const std::uint32_t> words) : facts(words[3]) {
    Id entry = 0;
    BasicBlock* block = nullptr;
    for (words = words.subspan(header_words); !words.empty();
         words = words.subspan(words[0] >> WordCountShift)) {
        const Statement statement{static_cast<Op>(words[0] & OpCodeMask),
                                  words.subspan(1, (words[0] >> WordCountShift) - 1)};
        const Op op = statement.op;
        if (op == OpNop || op == OpLine || op == OpNoLine || op == OpFunctionEnd) {
            continue;
        }
        if (op == OpLabel) {
            entry = entry == 0 ? words[1] : entry;
            block = &blocks[words[1]];
        } else if (block != nullptr) {
            add_to_block(statement, *block);
        } else if (op == OpDecorate || op == OpMemberDecorate) {
            decorate(statement, facts[words[1]]);
        } else if (op >= OpTypeVoid && op <= OpTypeFunction) {
            declare_type(statement, facts);
        } else if ((op >= OpConstantTrue && op <= OpSpecConstantOp) || op == OpVariable || op == OpUndef) {
            globals.push_back(statement);
            facts[words[2]].kind = op;
            facts[words[2]].literal = op == OpConstant || op == OpSpecConstant ? words[3] : 0;
        }
    }
    std::vector<Id> reachable = walk(blocks, entry, false);
    std::ranges::sort(reachable);
    order = walk(blocks, entry, true);
    std::erase_if(order, [&](Id label) { return !std::ranges::binary_search(reachable, label); });
}

} // namespace diorama::internal::cpu::shading
