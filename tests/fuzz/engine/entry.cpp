#include "fuzz/engine/mutation.hpp"
#include "fuzz/targets.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace {

const diorama::fuzz::Target* chosen = nullptr;

} // namespace

// NOLINTBEGIN(readability-identifier-naming): the names that libFuzzer asks for
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

/// libFuzzer leaves alone the arguments that start with two dashes.
int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    std::string names;
    for (const diorama::fuzz::Target& target : diorama::fuzz::targets()) {
        const std::string flag = "--" + std::string(target.name);
        if (std::count(*arguments, *arguments + *count, flag) != 0) {
            chosen = &target;
            return 0;
        }
        names += ' ' + flag;
    }
    std::fprintf(stderr, "Choose a target with one of:%s\n", names.c_str());
    std::exit(2);
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    diorama::fuzz::run(*chosen, {reinterpret_cast<const char*>(data), size});
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    std::string text(data, data + size);
    if (seed % 3 == 0 || std::ranges::count(text, '\0') > 4) {
        return LLVMFuzzerMutate(data, size, most);
    }
    diorama::fuzz::TextMutation(text, seed).apply();
    return text.copy(reinterpret_cast<char*>(data), most);
}
}
// NOLINTEND(readability-identifier-naming)
