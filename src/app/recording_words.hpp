#pragma once

#include <diorama/app/buttons.hpp>

#include <string>
#include <string_view>
#include <vector>

/// What the reader and the writer of recordings agree on. docs/recordings.md describes the format.
namespace diorama::internal::app {

inline constexpr std::string_view recording_mark = "diorama-input";
inline constexpr int recording_version = 1;

/// The C++ names, by value. A key that has none is its number, as in "0x87".
const std::vector<std::string>& names_of(Key);
const std::vector<std::string>& names_of(MouseButton);
const std::vector<std::string>& names_of(GamepadButton);
const std::vector<std::string>& names_of(GamepadAxis);

} // namespace diorama::internal::app
