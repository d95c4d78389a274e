#include "document/recovery.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/file.hpp>

#include <fmt/core.h>

#include <chrono>
#include <random>
#include <utility>

namespace diorama::editor {

namespace fs = std::filesystem;

Recovery::Recovery(const fs::path& folder, const fs::path& file, Log log) : log_(std::move(log)) {
    if (folder.empty()) {
        return;
    }
    // Each run has a name of its own, since two may have one file open.
    std::error_code error;
    const std::string prefix = fmt::format("{:016x}-", fs::hash_value(fs::weakly_canonical(file, error)));
    own_ = folder / fmt::format("{}{:08x}.json", prefix, std::random_device()());
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        const bool ours =
            entry.path().filename().string().starts_with(prefix) && entry.path().extension() == ".json";
        if (ours && (left_.empty() || entry.last_write_time(error) > fs::last_write_time(left_, error))) {
            left_ = entry.path();
        }
    }
    try {
        offer_ = left_.empty() ? std::nullopt : std::optional(read_file(left_));
    } catch (const Error& failure) {
        if (log_) {
            log_(Severity::warning, failure.what());
        }
    }
}

Recovery::~Recovery() {
    // An exception on its way out of the editor is no decision to give up the work.
    if (std::uncaught_exceptions() == 0) {
        forget();
    }
}

void Recovery::drop_offer() {
    std::error_code ignored;
    fs::remove(left_, ignored);
    offer_.reset();
}

void Recovery::take_offer() {
    finish();
    std::error_code ignored;
    fs::rename(left_, own_, ignored);
    offer_.reset();
}

bool Recovery::busy() const {
    return writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

void Recovery::keep(std::function<std::string()> text) {
    finish();
    failed_ = false;
    if (!own_.empty()) {
        writing_ = std::async(std::launch::async, [path = own_, make = std::move(text)] {
            fs::create_directories(path.parent_path());
            write_file(path, make());
        });
    }
}

void Recovery::forget() {
    finish();
    failed_ = false;
    std::error_code ignored;
    fs::remove(own_, ignored);
}

bool Recovery::finish() {
    try {
        if (writing_.valid()) {
            writing_.get();
        }
    } catch (const std::exception& error) {
        failed_ = true;
        if (!std::exchange(warned_, true) && log_) {
            log_(Severity::warning,
                 fmt::format("unsaved work is not being kept for recovery: {}", error.what()));
        }
    }
    return !failed_;
}

} // namespace diorama::editor
