#pragma once

#include "match.hpp"

#include <span>

namespace diorama::bench {

/// The processor, the instruction set and the column titles.
void print_heading(const Settings& settings);

void print_rows(std::span<const Result> results);

void print_json(std::span<const Result> results);

/// An SVG bar chart of `cpu` beside pixman and Blend2D, one thread each.
std::string chart(std::span<const Result> results);

} // namespace diorama::bench
