#pragma once

#include "renderers/diorama.hpp"
#include "renderers/peers.hpp"

namespace diorama::bench {

/// The CPU backend and its peers, then Vulkan and its peer.
inline void enter_everyone(Match& match, Frame& frame, const Build& build, const PeerScene& peers) {
    enter_cpu(match, frame, build);
    enter_software_peers(match, peers);
    enter_vulkan(match, frame, build);
    enter_sdl2_gl(match, peers);
}

} // namespace diorama::bench
