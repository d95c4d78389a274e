#include "shader/embedded.hpp"

#include <array>
#include <utility>

namespace diorama::internal::shader {

std::string_view embedded_file(std::string_view path) {
    static constexpr auto files = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "embedded_files.inc"
    });
    for (const auto& [name, text] : files) {
        if (name == path) {
            return text;
        }
    }
    return {};
}

} // namespace diorama::internal::shader
