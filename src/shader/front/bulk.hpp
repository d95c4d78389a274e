#pragma once

#include "shader/front/preprocessor.hpp"

namespace diorama::internal::shader {

/// Throws Error for text that is short and would yet take glslang's parser endless time, memory or stack, and
/// for brackets that do not pair.
void check_bulk(const Source& source);

} // namespace diorama::internal::shader
