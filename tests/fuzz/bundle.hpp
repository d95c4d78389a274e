#pragma once

#include <diorama/core/error.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace diorama::fuzz {

/// Several files in one input: the main one, then each that it may refer to after a line "@@NAME".
class Bundle {
public:
    explicit Bundle(std::string_view input) : input_(input) {}

    [[nodiscard]] std::string_view main() const { return input_.substr(0, input_.find(mark)); }

    /// Folders are ignored. The main file answers to its own name, so that circles can form.
    [[nodiscard]] std::string read(const std::filesystem::path& file) const {
        if (file.stem() == "main") {
            return std::string(main());
        }
        const std::string heading = std::string(mark) + file.filename().string() + '\n';
        const std::size_t at = input_.find(heading);
        if (at == std::string_view::npos) {
            throw Error(file.string(), {}, "cannot read the file: it is not in the input");
        }
        return std::string(Bundle(input_.substr(at + heading.size())).main());
    }

private:
    static constexpr std::string_view mark = "\n@@";
    std::string_view input_;
};

} // namespace diorama::fuzz
