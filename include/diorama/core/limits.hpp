#pragma once

#include <cstdint>

/// Input past these is refused before memory is taken for it.
namespace diorama::limits {

/// Pixels a side, for a texture or one output picture.
inline constexpr int picture_side = 16384;
/// Pixels a side, for an output that is drawn a region at a time.
inline constexpr int output_side = 1 << 20;
/// A file, or what it decompresses to.
inline constexpr std::int64_t file_bytes = std::int64_t{512} << 20;
/// Levels of entities, groups, included files, or values in a file.
inline constexpr int nesting = 256;
/// Cells in a map, over all its layers.
inline constexpr std::int64_t tile_cells = std::int64_t{1} << 28;
/// Live particles in one system.
inline constexpr int particles = 1 << 24;
/// Steps that a shader may take for one pixel on the CPU.
inline constexpr int shader_steps = 1 << 20;

} // namespace diorama::limits
