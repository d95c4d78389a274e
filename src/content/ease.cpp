#include <diorama/content/ease.hpp>

#include "core/exponential.hpp"
#include "core/text.hpp"

#include <diorama/core/angle.hpp>

#include <array>
#include <cmath>
#include <numbers>
#include <string>

namespace diorama {

using namespace internal;

namespace {

/// In the order of Ease, which has three values for each.
enum class Curve : std::uint8_t { sine, quad, cubic, quart, quint, expo, circ, back, elastic, bounce };
enum class Ends : std::uint8_t { in, out, in_out };

constexpr int first_curve = static_cast<int>(Ease::in_sine);

/// 2^(10 (t - 1))
double doubling(double t) {
    return core::exponential((t - 1) * 10 * std::numbers::ln2);
}

/// A ball dropped from 1, which keeps half its speed each time it lands and is at rest by t = 1.
double ball_height(double t) {
    double since_top = t * 2.75;
    double reach = 1;
    for (int bounce = 0; bounce < 3 && since_top > reach; ++bounce) {
        since_top -= reach * 1.5;
        reach /= 2;
    }
    return reach * reach - since_top * since_top;
}

/// The `in` form. Where it is `halved`, back and elastic are retuned to overshoot as far as they do whole.
double rising(Curve curve, double t, bool halved) {
    switch (curve) {
    case Curve::sine:
        return 1 - degrees(t * 90).direction().x;
    case Curve::quad:
        return t * t;
    case Curve::cubic:
        return t * t * t;
    case Curve::quart:
        return t * t * t * t;
    case Curve::quint:
        return t * t * t * t * t;
    case Curve::expo:
        return doubling(t);
    case Curve::circ:
        return 1 - std::sqrt(1 - t * t);
    case Curve::back:
        return t * t * (t + (t - 1) * 1.70158 * (halved ? 1.525 : 1));
    case Curve::elastic:
        return doubling(t) * degrees((t - 1) * 360 / (halved ? 0.45 : 0.3)).direction().x;
    default:
        return ball_height(1 - t);
    }
}

/// Takes the first `word` out of `text`, and says whether there was one.
bool take(std::string& text, std::string_view word) {
    const std::size_t at = text.find(word);
    if (at != std::string::npos) {
        text.erase(at, word.size());
    }
    return at != std::string::npos;
}

std::optional<Curve> take_curve(std::string& text) {
    using enum Curve;
    // A long name comes before the short one that is part of it.
    constexpr std::array<std::pair<std::string_view, Curve>, 16> names{{{"sinusoidal", sine},
                                                                        {"sine", sine},
                                                                        {"quadratic", quad},
                                                                        {"quad", quad},
                                                                        {"cubic", cubic},
                                                                        {"quartic", quart},
                                                                        {"quart", quart},
                                                                        {"quintic", quint},
                                                                        {"quint", quint},
                                                                        {"exponential", expo},
                                                                        {"expo", expo},
                                                                        {"circular", circ},
                                                                        {"circ", circ},
                                                                        {"back", back},
                                                                        {"elastic", elastic},
                                                                        {"bounce", bounce}}};
    for (const auto& [name, curve] : names) {
        if (take(text, name)) {
            return curve;
        }
    }
    return std::nullopt;
}

} // namespace

double eased(Ease ease, double t) {
    if (!(t > 0 && t < 1)) {
        return t >= 1 ? 1 : 0;
    }
    if (ease < Ease::in_sine) {
        return ease == Ease::linear ? t : ease == Ease::step ? 0 : t * t * (3 - 2 * t);
    }
    const int number = static_cast<int>(ease) - first_curve;
    const auto curve = static_cast<Curve>(number / 3);
    switch (static_cast<Ends>(number % 3)) {
    case Ends::in:
        return rising(curve, t, false);
    case Ends::out:
        return 1 - rising(curve, 1 - t, false);
    default:
        return t < 0.5 ? rising(curve, 2 * t, true) / 2 : 1 - rising(curve, 2 - 2 * t, true) / 2;
    }
}

std::optional<Ease> parse_ease(std::string_view name) {
    std::string text;
    for (const char letter : name) {
        if (std::string_view("_-. ").find(letter) == std::string_view::npos) {
            text += core::to_lower(letter);
        }
    }
    const bool said_ease = take(text, "ease");
    if (text == "linear" || text == "step" || text == "smoothstep") {
        return text == "linear" ? Ease::linear : text == "step" ? Ease::step : Ease::smoothstep;
    }
    const std::optional<Curve> curve = take_curve(text);
    Ends ends = Ends::in_out;
    if (text == "in") {
        ends = Ends::in;
    } else if (text == "out" || (text.empty() && curve >= Curve::back)) {
        // What overshoots or bounces is known for doing so at the end. The other curves have no usual end.
        ends = Ends::out;
    } else if (text != "inout" && !(text.empty() && said_ease && !curve)) {
        return std::nullopt;
    }
    return static_cast<Ease>(first_curve + static_cast<int>(curve.value_or(Curve::quad)) * 3 +
                             static_cast<int>(ends));
}

} // namespace diorama
