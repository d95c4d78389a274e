#include "app/sdl.hpp"

#include <diorama/core/error.hpp>

#include <dlfcn.h>
#include <fmt/core.h>

namespace diorama::internal::app {

void* find_sdl_function(const char* name) {
    // A game that links SDL itself gets the same copy. It is never closed.
    constexpr const char* file = "libSDL2-2.0.so.0";
    static void* const library = dlopen(file, RTLD_LAZY);
    void* function = library != nullptr ? dlsym(library, name) : nullptr;
    if (function == nullptr) {
        throw Error(fmt::format("a window needs SDL 2.26 or later, but {} {}", file,
                                library == nullptr ? "cannot be loaded" : fmt::format("has no {}", name)));
    }
    return function;
}

} // namespace diorama::internal::app
