#pragma once

#include <diorama/image/image.hpp>

#include <string_view>

struct ImFontAtlas;

namespace diorama::internal::imgui {

/// The bytes of the TrueType file that is built in.
std::string_view built_in_font();

/// Fills the atlas afresh with one font, whose lines are `pixels` high, and returns its picture. `file` must
/// outlive the atlas. Throws Error when it is no font.
Image bake_font(ImFontAtlas& atlas, std::string_view file, double pixels);

} // namespace diorama::internal::imgui
