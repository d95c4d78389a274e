#pragma once

#include <functional>
#include <string_view>

namespace diorama {

enum class Severity { info, warning, error };

/// Receives one line at a time, possibly from another thread. There is no global log: whatever can
/// report takes one of these in its options. An empty one drops the lines.
using Log = std::function<void(Severity, std::string_view line)>;

/// The default Log: "diorama: line" or "diorama: warning: line" on standard error.
void log_to_stderr(Severity severity, std::string_view line);

} // namespace diorama
