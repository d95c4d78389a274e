#include "shader/program.hpp"

namespace diorama {

bool operator==(const Shader& a, const Shader& b) {
    return a.slot_ == b.slot_ || (a && b && a.slot_->program->identity == b.slot_->program->identity);
}

} // namespace diorama
