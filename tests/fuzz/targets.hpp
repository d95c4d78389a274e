#pragma once

#include <span>
#include <string_view>

namespace diorama::fuzz {

/// One parser, and a little use of what it makes. Neither touches the disk.
struct Target {
    std::string_view name;
    /// Takes a Bundle's bytes. Throws Error for input that is refused; any other exception is a fault.
    void (*load_and_use)(std::string_view input);
};

std::span<const Target> targets();

/// Whether the target took the input. A refusal must be an Error that names a file, or this throws.
bool run(const Target& target, std::string_view input);

} // namespace diorama::fuzz
