#pragma once

namespace diorama::core {

/// e to the power x, with the same bits on every machine, which the C library does not promise.
double exponential(double x);

} // namespace diorama::core
