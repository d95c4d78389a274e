#include "vulkan/shader_code.hpp"

namespace diorama::internal::vulkan {
namespace {

#include "all_shaders.h"

/// Light alone can be had on a quad that is drawn directly.
bool is_direct(const PipelineKey& key) {
    return (key.traits & trait::clamps) == 0;
}

bool is_rich(const PipelineKey& key) {
    return (key.traits & (trait::rich | trait::lit)) != 0 && !is_direct(key);
}

} // namespace

Code vertex_code(const PipelineKey& key) {
    if (key.source == Source::splats) {
        return splats_vert;
    }
    const std::array<Code, 6> plain{sprites_vert, pieces_vert, chunk_vert,
                                    tiles_vert,   mesh_vert,   uprights_vert};
    const std::array<Code, 6> rich{rich_sprites_vert, rich_pieces_vert, rich_chunk_vert,
                                   rich_tiles_vert,   rich_mesh_vert,   rich_uprights_vert};
    return (is_rich(key) ? rich : plain)[static_cast<std::size_t>(key.source)];
}

Code fragment_code(const PipelineKey& key) {
    if (key.source == Source::splats) {
        return splats_frag;
    }
    if (is_direct(key)) {
        return (key.traits & trait::lit) != 0 ? Code(lit_direct_frag) : Code(direct_frag);
    }
    const std::array<Code, 3> plain{quads_frag, free_form_frag, depth_frag};
    const std::array<Code, 3> rich{rich_quads_frag, rich_free_form_frag, rich_depth_frag};
    return (is_rich(key) ? rich : plain)[key.depth != plan::Depth::unused ? 2
                                         : is_free_form(key.source)       ? 1
                                                                          : 0];
}

} // namespace diorama::internal::vulkan
