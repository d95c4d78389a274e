#pragma once

#include "match.hpp"

#include <diorama/draw/frame.hpp>

#include <functional>
#include <string>

namespace diorama::bench {

/// Makes a cleared frame's draws. It is timed, along with the clearing, planning and filling.
using Build = std::function<void(Frame& frame)>;

/// One row for each thread count in the settings.
void enter_cpu(Match& match, Frame& frame, const Build& build, const std::string& variant = {});

/// The reference that the vector path must equal, as the variant "scalar".
void enter_scalar(Match& match, Frame& frame, const Build& build);

void enter_vulkan(Match& match, Frame& frame, const Build& build, const std::string& variant = {});

/// As enter_vulkan(), for what would take a software device seconds a frame.
void enter_gpu(Match& match, Frame& frame, const Build& build, const std::string& variant = {});

void enter_null(Match& match, Frame& frame, const Build& build, const std::string& variant = {});

} // namespace diorama::bench
