#pragma once

#include <stdexcept>
#include <string>

namespace diorama {

/// What Diorama throws, at the call that is wrong. what() is "file: place: cause", less the empty parts.
class Error : public std::runtime_error {
public:
    explicit Error(std::string cause);
    Error(std::string file, std::string place, std::string cause);

    /// The file at fault; empty when the fault is in a call.
    [[nodiscard]] const std::string& file() const { return file_; }
    /// Where in the file, such as "line 3, column 7" or "entities[2].sprite.frame".
    [[nodiscard]] const std::string& place() const { return place_; }
    [[nodiscard]] const std::string& cause() const { return cause_; }

private:
    std::string file_;
    std::string place_;
    std::string cause_;
};

} // namespace diorama
