#include "app/sdl.hpp"

#include "platform/platform.hpp"

#include <diorama/core/error.hpp>

#include <fmt/core.h>

namespace diorama::internal::app {

void* find_sdl_function(const char* name) {
    static const platform::SharedLibrary library(platform::sdl_library);
    void* function = library.function(name);
    if (function == nullptr) {
        throw Error(fmt::format("a window needs SDL 2.26 or later, but {} {}", platform::sdl_library,
                                library.loaded() ? fmt::format("has no {}", name) : "cannot be loaded"));
    }
    return function;
}

} // namespace diorama::internal::app
