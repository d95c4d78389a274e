#pragma once

#include "draw/retained.hpp"

namespace diorama::internal::draw {

class Recorder;

/// A chunk of the sprites in a recorder. `tags` is empty, or has one for each of its quads.
std::shared_ptr<const ChunkData> make_chunk(const Store& store, const Recorder& recorder,
                                            std::vector<std::uint64_t> tags = {});

} // namespace diorama::internal::draw
