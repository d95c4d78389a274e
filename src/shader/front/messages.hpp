#pragma once

#include "shader/front/translation.hpp"

namespace diorama::internal::shader {

/// The first error in glslang's log of a translation, in the user's own file, line and words.
Error first_error(std::string_view log, const Translation& translation, const Files& files);

} // namespace diorama::internal::shader
