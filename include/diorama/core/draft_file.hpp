#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string_view>

namespace diorama {

/// A file that is written bit by bit, and appears whole at commit() or not at all. A device or a pipe is
/// written to directly. Every call throws Error, naming the file, when it fails.
class DraftFile {
public:
    explicit DraftFile(std::filesystem::path path);
    ~DraftFile();
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;

    /// Adds to the end.
    void write(std::string_view bytes);

    /// Replaces bytes that were written before, which a pipe cannot do.
    void overwrite(std::int64_t offset, std::string_view bytes);

    /// Puts the file in the place of any older one. Nothing can be written afterward.
    void commit();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    void require(bool succeeded) const;

    std::filesystem::path path_;
    std::filesystem::path real_;  ///< With links followed.
    std::filesystem::path draft_; ///< Empty when there is none to remove.
    std::FILE* file_ = nullptr;
};

} // namespace diorama
