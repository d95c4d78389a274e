#include <diorama/core/error.hpp>

#include <utility>

namespace diorama {
namespace {

std::string prefix(const std::string& part) {
    return part.empty() ? part : part + ": ";
}

} // namespace

Error::Error(std::string cause) : Error({}, {}, std::move(cause)) {}

Error::Error(std::string file, std::string place, std::string cause)
    : std::runtime_error(prefix(file) + prefix(place) + cause), file_(std::move(file)),
      place_(std::move(place)), cause_(std::move(cause)) {}

} // namespace diorama
