#pragma once

/// All of Diorama. Each header also stands alone, and including only those in use compiles faster.
///
/// These hold wherever a comment does not say otherwise:
///   - A call that is wrong throws Error. So does any on a moved-from object that has no empty state.
///   - A call copies what it keeps of its arguments. A reference, pointer or span that it returns lasts until
///     the object that gave it is changed or destroyed.
///   - A handle (TextureId, MaterialId, Entity) owns nothing. A stale one, or another owner's, is an Error.
///   - A Resources, and all that is made with it or drawn into its frames, is for one thread at a time. Two
///     that share no Font or Shader are independent, and there are no global settings.

#include <diorama/content/animation.hpp>
#include <diorama/content/bitmap_font.hpp>
#include <diorama/content/ease.hpp>
#include <diorama/content/font.hpp>
#include <diorama/content/layer_route.hpp>
#include <diorama/content/loop.hpp>
#include <diorama/content/map_casters.hpp>
#include <diorama/content/map_object.hpp>
#include <diorama/content/map_properties.hpp>
#include <diorama/content/particles.hpp>
#include <diorama/content/sheet.hpp>
#include <diorama/content/sheet_sprite.hpp>
#include <diorama/content/text.hpp>
#include <diorama/content/tile_layer.hpp>
#include <diorama/content/tile_map.hpp>
#include <diorama/content/tileset.hpp>
#include <diorama/content/trail.hpp>
#include <diorama/core/angle.hpp>
#include <diorama/core/checked_pointer.hpp>
#include <diorama/core/color.hpp>
#include <diorama/core/draft_file.hpp>
#include <diorama/core/error.hpp>
#include <diorama/core/file.hpp>
#include <diorama/core/handle.hpp>
#include <diorama/core/limits.hpp>
#include <diorama/core/log.hpp>
#include <diorama/core/optional.hpp>
#include <diorama/core/rect.hpp>
#include <diorama/core/transform.hpp>
#include <diorama/core/vec.hpp>
#include <diorama/core/version.hpp>
#include <diorama/draw/blend.hpp>
#include <diorama/draw/camera.hpp>
#include <diorama/draw/caster.hpp>
#include <diorama/draw/cell_layout.hpp>
#include <diorama/draw/effect.hpp>
#include <diorama/draw/frame.hpp>
#include <diorama/draw/group.hpp>
#include <diorama/draw/hit_area.hpp>
#include <diorama/draw/layers.hpp>
#include <diorama/draw/light.hpp>
#include <diorama/draw/mask.hpp>
#include <diorama/draw/material.hpp>
#include <diorama/draw/mesh.hpp>
#include <diorama/draw/resources.hpp>
#include <diorama/draw/ribbon.hpp>
#include <diorama/draw/shape.hpp>
#include <diorama/draw/sprite.hpp>
#include <diorama/draw/sprite_chunk.hpp>
#include <diorama/draw/style.hpp>
#include <diorama/draw/texture.hpp>
#include <diorama/draw/tile_grid.hpp>
#include <diorama/draw/uniforms.hpp>
#include <diorama/draw/view.hpp>
#include <diorama/draw/viewport.hpp>
#include <diorama/image/animation_writer.hpp>
#include <diorama/image/codec.hpp>
#include <diorama/image/diff.hpp>
#include <diorama/image/image.hpp>
#include <diorama/io/assets.hpp>
#include <diorama/io/file_kind.hpp>
#include <diorama/io/file_reader.hpp>
#include <diorama/io/loading.hpp>
#include <diorama/io/pack.hpp>
#include <diorama/io/result.hpp>
#include <diorama/io/scene_draft.hpp>
#include <diorama/io/scene_file.hpp>
#include <diorama/io/scene_schema.hpp>
#include <diorama/io/sheet_file.hpp>
#include <diorama/render/pick.hpp>
#include <diorama/render/renderer.hpp>
#include <diorama/render/stats.hpp>
#include <diorama/render/surface.hpp>
#include <diorama/scene/any_component.hpp>
#include <diorama/scene/component_types.hpp>
#include <diorama/scene/draw_through.hpp>
#include <diorama/scene/entity.hpp>
#include <diorama/scene/field.hpp>
#include <diorama/scene/scene.hpp>
#include <diorama/scene/scene_camera.hpp>
#include <diorama/scene/scene_mesh.hpp>
#include <diorama/scene/scene_tile_map.hpp>
#include <diorama/scene/settings_tables.hpp>
#include <diorama/scene/still.hpp>
#include <diorama/scene/tween.hpp>
#include <diorama/scene/tween_fields.hpp>
#include <diorama/shader/declared_uniform.hpp>
#include <diorama/shader/shader.hpp>

#ifdef DIORAMA_HAS_APP
#include <diorama/app/app.hpp>
#include <diorama/app/app_options.hpp>
#include <diorama/app/buttons.hpp>
#include <diorama/app/clock.hpp>
#include <diorama/app/debug_font.hpp>
#include <diorama/app/input.hpp>
#include <diorama/app/input_event.hpp>
#include <diorama/app/overlay.hpp>
#endif
