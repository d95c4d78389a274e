#include "arguments.hpp"
#include "commands.hpp"

#include <diorama/image/codec.hpp>
#include <diorama/image/diff.hpp>

#include <fmt/core.h>

namespace diorama::cli {

int run_diff(const DiffOptions& options) {
    check_not_input(options.output, options.first);
    check_not_input(options.output, options.second);
    const Image first = load_image(options.first);
    const Image second = load_image(options.second);
    const Difference difference = on_behalf_of(options.first.string() + " and " + options.second.string(),
                                               [&] { return compare(first, second, options.tolerance); });
    if (!options.output.empty()) {
        save_png(diff_picture(first, second, options.tolerance), options.output);
    }
    fmt::print("{} of {} pixels differ by more than {}; the largest difference is {}\n", difference.pixels,
               first.size().area(), options.tolerance, difference.largest);
    return difference.pixels == 0 ? exit_success : exit_bad_input;
}

} // namespace diorama::cli
