#include "arguments.hpp"
#include "commands.hpp"
#include "printing.hpp"

#include <diorama/core/file.hpp>
#include <diorama/shader/shader.hpp>

namespace diorama::cli {

int run_compile(const CompileOptions& options) {
    const Shader shader = Shader::load(options.shader, report);
    if (!options.output.empty()) {
        for (const std::filesystem::path& input : shader.files()) {
            check_not_input(options.output, input);
        }
        write_file(options.output, shader.compiled());
    }
    return exit_success;
}

} // namespace diorama::cli
