#pragma once

#include <diorama/core/log.hpp>

#include <string>
#include <string_view>

/// Names come from users' files, so they may hold anything.
namespace diorama::cli {

/// The text with its control characters spelt out, so that it stays one line and cannot steer a terminal.
std::string printable(std::string_view text);

/// A JSON string, with its quotes.
std::string json_string(std::string_view text);

/// Throws Error when any of what was printed did not reach standard output.
void flush_output();

/// The program's Log.
void report(Severity severity, std::string_view line);

} // namespace diorama::cli
