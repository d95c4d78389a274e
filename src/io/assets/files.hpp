#pragma once

#include <diorama/core/log.hpp>
#include <diorama/io/file_reader.hpp>

#include <filesystem>
#include <map>
#include <mutex>
#include <set>

namespace diorama::internal::io {

/// What tells one state of a file from another without reading it. The default is of no file.
struct Stamp {
    std::uint64_t version = 0;
    std::uint64_t size = 0;

    friend bool operator==(Stamp, Stamp) = default;
};

/// Where all bytes come from: memory, and then the game's reader or the disk. Any thread may use it.
class Files {
public:
    explicit Files(FileReader reader) : reader_(std::move(reader)) {}

    /// A path that means the same whatever the working folder becomes.
    [[nodiscard]] std::filesystem::path whole(const std::filesystem::path& path) const;

    /// What memory and the reader know a file as.
    [[nodiscard]] std::string name(const std::filesystem::path& path) const;

    /// The same for every path to one file.
    [[nodiscard]] std::filesystem::path identity(const std::filesystem::path& path) const;

    void add(const std::filesystem::path& path, std::string bytes);
    void remove(const std::filesystem::path& path);

    /// As resolve_path() and read_file().
    [[nodiscard]] std::filesystem::path find(const std::filesystem::path& folder, std::string_view reference,
                                             const Log& log) const;
    [[nodiscard]] std::string read(const std::filesystem::path& path) const;

    [[nodiscard]] bool exists(const std::filesystem::path& path) const;

    /// Of the file with this whole() path and name(). It allocates nothing, and throws nothing.
    [[nodiscard]] Stamp stamp(const std::filesystem::path& path, const std::string& name) const;

private:
    struct InMemory {
        std::string bytes;
        std::uint64_t version = 0;
    };

    [[nodiscard]] bool in_memory(const std::string& name) const;
    [[nodiscard]] bool listed(const std::string& name) const;
    [[nodiscard]] std::vector<std::filesystem::path> alike(const std::string& name) const;

    FileReader reader_;
    mutable std::mutex reader_mutex_;
    mutable std::set<std::string> listed_; ///< What the reader last gave as its names.

    mutable std::mutex memory_mutex_;
    std::map<std::string, InMemory> memory_;
    std::uint64_t additions_ = 0;
};

} // namespace diorama::internal::io
