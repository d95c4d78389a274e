#include "commands.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/file.hpp>
#include <diorama/io/scene_schema.hpp>

#include <cstdio>

namespace diorama::cli {

int run_schema(const SchemaOptions& options) {
    const std::string text = options.markdown ? scene_reference() : scene_schema();
    if (!options.output.empty()) {
        write_file(options.output, text);
    } else if (std::fputs(text.c_str(), stdout) == EOF) {
        throw Error("cannot write to standard output");
    }
    return exit_success;
}

} // namespace diorama::cli
