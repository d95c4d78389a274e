#pragma once

#include "support/folder.hpp"
#include "support/pictures.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>

namespace diorama::test {

struct Outcome {
    int status = -1;
    std::string out;
    std::string err;
};

/// One word for the shell.
inline std::string shell_word(const std::filesystem::path& path) {
    std::string word = "'";
    for (const char letter : path.string()) {
        word += letter == '\'' ? "'\\''" : std::string(1, letter);
    }
    return word + "'";
}

/// Runs the built program as a user would, in a folder of its own and with no display.
class Program : public ::testing::Test {
protected:
    /// `arguments` are read by the shell.
    [[nodiscard]] Outcome run(std::string_view arguments) const {
        const std::string command =
            fmt::format("cd {} && env -u DISPLAY -u WAYLAND_DISPLAY {} >{} 2>{} {}",
                        shell_word(folder.path()), shell_word(DIORAMA_PROGRAM), shell_word(streams_ / "out"),
                        shell_word(streams_ / "err"), arguments);
        const int status = std::system(command.c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(streams_ / "out"),
                read_file(streams_ / "err")};
    }

    /// What a call that must succeed prints.
    [[nodiscard]] std::string output_of(std::string_view arguments) const {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.err;
        return outcome.out;
    }

    [[nodiscard]] Image render(std::string_view arguments) const {
        EXPECT_EQ(output_of(fmt::format("render {} -o out.png", arguments)), "");
        Image image = load_image(folder / "out.png");
        std::filesystem::remove(folder / "out.png");
        return image;
    }

    /// Succeeds when the call exits with `status`, says all of `words` in one line, and writes no "out.png".
    [[nodiscard]] ::testing::AssertionResult refuses(std::string_view arguments, int status,
                                                     std::initializer_list<std::string_view> words) const {
        const Outcome outcome = run(arguments);
        const auto said = [&](std::string_view word) { return outcome.err.find(word) != std::string::npos; };
        if (outcome.status == status && outcome.out.empty() && std::ranges::count(outcome.err, '\n') == 1 &&
            std::ranges::all_of(words, said) && !std::filesystem::exists(folder / "out.png")) {
            return ::testing::AssertionSuccess();
        }
        return ::testing::AssertionFailure()
               << arguments << " gave " << outcome.status << ": " << outcome.out << outcome.err;
    }

    Folder folder;

private:
    Folder streams_;
};

} // namespace diorama::test
