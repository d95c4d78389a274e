#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace diorama::test {

/// Checks `condition` until it holds. False after two minutes, which no working machine needs.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// Sets or unsets an environment variable until it goes out of scope.
class Variable {
public:
    Variable(std::string name, const std::optional<std::string>& value);
    ~Variable();
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;

private:
    std::string name_;
    std::optional<std::string> before_;
};

/// Another program, which is stopped if it is still running when this goes out of scope.
class Process {
public:
    explicit Process(std::vector<std::string> command, const std::filesystem::path& folder = ".");
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    [[nodiscard]] bool running();

    /// Its exit status; -1 when it was killed, or does not end.
    int wait();

    /// Sends SIGTERM, then waits.
    int stop();

    /// Standard output and error so far.
    [[nodiscard]] std::string output() const;

private:
    std::FILE* output_ = std::tmpfile();
    int id_ = 0;
    std::optional<int> status_;
};

} // namespace diorama::test
