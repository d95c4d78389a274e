#include "commands.hpp"
#include "printing.hpp"

#include <diorama/render/pick.hpp>

#include <fmt/core.h>

namespace diorama::cli {

int run_pick(const PickOptions& options) {
    Shot shot(options.shot);
    const std::vector<std::uint64_t> tags =
        pick(shot.build(), options.at, options.alpha ? PickBy::alpha : PickBy::box);
    for (const std::string& name : shot.document().names(tags)) {
        fmt::print("{}\n", printable(name));
    }
    return exit_success;
}

} // namespace diorama::cli
