#include <diorama/core/version.hpp>

#include <fmt/format.h>

namespace diorama {

std::string_view version() {
    static const std::string text =
        fmt::format("{}.{}.{}", DIORAMA_VERSION_MAJOR, DIORAMA_VERSION_MINOR, DIORAMA_VERSION_PATCH);
    return text;
}

} // namespace diorama
