#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace diorama {

/// A game's own store of files, such as an archive, which Assets reads in place of the disk. A name is the
/// path that was asked for or referred to, with forward slashes and with "." and ".." worked out. Calls come
/// from any thread, but never two at once.
struct FileReader {
    /// A file's bytes; none when there is no such file. What it throws fails the load.
    std::function<std::optional<std::string>(const std::string& name)> read{};

    /// Optional: the names of all its files, so that one which differs only in case can be found.
    std::function<std::vector<std::string>()> names{};

    /// Optional: a number that changes when a file does, for live reload.
    std::function<std::uint64_t(const std::string& name)> version{};
};

} // namespace diorama
