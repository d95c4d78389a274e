#include "core/exponential.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace diorama::internal::core {

double exponential(double x) {
    if (std::isnan(x)) {
        return x;
    }
    // e^x = 2^k e^r with |r| <= ln(2) / 2, where 14 terms of the series reach the last bit.
    x = std::clamp(x, -800.0, 800.0);
    const double k = std::floor(x * std::numbers::log2e + 0.5);
    const double r = x - k * std::numbers::ln2;
    double sum = 1;
    for (int term = 14; term > 0; --term) {
        sum = 1 + sum * r / term;
    }
    return std::ldexp(sum, static_cast<int>(k));
}

} // namespace diorama::internal::core
