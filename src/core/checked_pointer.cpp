#include <diorama/core/checked_pointer.hpp>

#include <diorama/core/error.hpp>

namespace diorama {

void detail::refuse_moved_from() {
    throw Error("the object has been moved from, so it can only be assigned to or destroyed");
}

} // namespace diorama
