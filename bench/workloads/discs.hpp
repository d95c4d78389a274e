#pragma once

#include "renderers/peers.hpp"

#include <diorama/draw/frame.hpp>
#include <diorama/draw/resources.hpp>

#include <span>
#include <vector>

namespace diorama::bench {

/// The stage that most workloads share: a soft-edged disc in 16 colours, for Diorama and for its peers.
struct Discs {
    static constexpr int kind_count = 16;

    explicit Discs(const Match& match);

    /// Discs of any colour, on whole pixels and wholly within `area`.
    [[nodiscard]] std::vector<Blit> scatter(int count, Size area) const;
    [[nodiscard]] std::vector<Blit> scatter(int count) const { return scatter(count, peers.screen); }

    /// The same draw in Diorama's terms, as a copy of one of `kinds`.
    [[nodiscard]] Instance instance(const Blit& blit) const;
    [[nodiscard]] std::vector<Instance> instances(std::span<const Blit> blits) const;

    /// The same draw as a sprite of its own.
    [[nodiscard]] Sprite sprite(const Blit& blit) const;

    Size size;
    PeerScene peers;
    Resources resources;
    std::vector<Sprite> kinds;
    Frame frame;
};

} // namespace diorama::bench
