#pragma once

#include "match.hpp"

#include <array>
#include <string_view>

/// A workload builds its scene, enters its contenders and plays the match.
namespace diorama::bench {

void aligned(Match& match);
void translucent(Match& match);
void rotated(Match& match);
void parallax(Match& match);
void ysort(Match& match);
void million(Match& match);
void moving(Match& match);
void submit(Match& match);
void lights(Match& match);
void small_lights(Match& match);
void masks(Match& match);
void portholes(Match& match);
void groups(Match& match);
void depth(Match& match);
void hierarchy(Match& match);
void particles(Match& match);
void labels(Match& match);
void effects(Match& match);
void shapes(Match& match);
void tiles(Match& match);
void zoomed_out(Match& match);

struct Workload {
    std::string_view name;
    void (*run)(Match& match);
};

inline constexpr std::array workloads{
    Workload{"aligned", aligned},       Workload{"translucent", translucent},
    Workload{"rotated", rotated},       Workload{"parallax", parallax},
    Workload{"ysort", ysort},           Workload{"million", million},
    Workload{"moving", moving},         Workload{"submit", submit},
    Workload{"lights", lights},         Workload{"small_lights", small_lights},
    Workload{"masks", masks},           Workload{"portholes", portholes},
    Workload{"groups", groups},         Workload{"depth", depth},
    Workload{"hierarchy", hierarchy},   Workload{"particles", particles},
    Workload{"labels", labels},         Workload{"effects", effects},
    Workload{"shapes", shapes},         Workload{"tiles", tiles},
    Workload{"zoomed_out", zoomed_out},
};

} // namespace diorama::bench
