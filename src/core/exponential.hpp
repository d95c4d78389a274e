#pragma once

namespace diorama::internal::core {

/// e to the power x, with the same bits on every machine, which the C library does not promise.
double exponential(double x);

} // namespace diorama::internal::core
