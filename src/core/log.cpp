#include <diorama/core/log.hpp>

#include <fmt/core.h>

#include <cstdio>

namespace diorama {

void log_to_stderr(Severity severity, std::string_view line) {
    const char* label = severity == Severity::info      ? ""
                        : severity == Severity::warning ? "warning: "
                                                        : "error: ";
    std::fputs(fmt::format("diorama: {}{}\n", label, line).c_str(), stderr);
}

} // namespace diorama
