#include <diorama/core/draft_file.hpp>

#include <diorama/core/error.hpp>

#include <fmt/core.h>

#include <cerrno>
#include <random>
#include <utility>

namespace diorama {

namespace fs = std::filesystem;

DraftFile::DraftFile(fs::path path) : path_(std::move(path)) {
    std::error_code ignored;
    const fs::file_status old = fs::status(path_, ignored);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        file_ = std::fopen(path_.string().c_str(), "wb");
        require(file_ != nullptr);
        return;
    }
    if (fs::exists(old)) {
        // Renaming asks only the folder, and would replace a file that is read-only.
        std::FILE* probe = std::fopen(path_.string().c_str(), "ab");
        require(probe != nullptr);
        std::fclose(probe);
    }
    real_ = fs::exists(old) ? fs::canonical(path_, ignored) : path_;
    draft_ = real_.parent_path() / fmt::format(".diorama-{:08x}.tmp", std::random_device()());
    file_ = std::fopen(draft_.string().c_str(), "wbx");
    require(file_ != nullptr);
    if (fs::exists(old)) {
        fs::permissions(draft_, old.permissions(), ignored);
    }
}

DraftFile::~DraftFile() {
    if (file_ != nullptr) {
        std::fclose(file_);
    }
    if (std::error_code ignored; !draft_.empty()) {
        fs::remove(draft_, ignored);
    }
}

void DraftFile::require(bool succeeded) const {
    if (!succeeded) {
        throw Error(path_.string(), {}, "cannot write the file: " + std::generic_category().message(errno));
    }
}

void DraftFile::write(std::string_view bytes) {
    errno = EBADF;
    // A full disk must show now: by commit(), files that go with this one may have replaced their old ones.
    require(file_ != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size() &&
            std::fflush(file_) == 0);
}

void DraftFile::overwrite(std::int64_t offset, std::string_view bytes) {
    errno = EBADF;
    require(file_ != nullptr && std::fseek(file_, offset, SEEK_SET) == 0);
    write(bytes);
    require(std::fseek(file_, 0, SEEK_END) == 0);
}

void DraftFile::commit() {
    errno = EBADF;
    require(file_ != nullptr && std::ferror(file_) == 0 && std::fclose(std::exchange(file_, nullptr)) == 0);
    if (!draft_.empty()) {
        std::error_code error;
        fs::rename(draft_, real_, error);
        errno = error.value();
        require(!error);
        draft_.clear();
    }
}

} // namespace diorama
