#pragma once

#include <diorama/core/log.hpp>

#include <filesystem>
#include <functional>
#include <future>
#include <optional>
#include <string>

namespace diorama::editor {

/// Keeps the unsaved text of one file where the next run will find it. It writes on a thread of its own, and
/// takes the text away when it is destroyed, so only a kill leaves any.
class Recovery {
public:
    /// With no folder it keeps nothing.
    Recovery(const std::filesystem::path& folder, const std::filesystem::path& file, Log log);
    ~Recovery();
    Recovery(const Recovery&) = delete;
    Recovery& operator=(const Recovery&) = delete;

    /// What an earlier run left. Nothing that this run keeps disturbs it.
    [[nodiscard]] const std::optional<std::string>& offer() const { return offer_; }
    void drop_offer();
    /// Makes it what this run has kept, which takes no room on the disk.
    void take_offer();

    /// Whether the last keep() is still being written.
    [[nodiscard]] bool busy() const;

    void keep(std::function<std::string()> text);
    void forget();

    /// Waits until what was kept is on the disk. False, with one warning in a run, when it could not be
    /// written.
    bool finish();

    /// Leaves what was kept for the next run, and keeps no more.
    void leave() { own_.clear(); }

private:
    std::filesystem::path own_;
    std::filesystem::path left_; ///< Where the offer is.
    Log log_;
    std::optional<std::string> offer_;
    std::future<void> writing_;
    bool failed_ = false;
    bool warned_ = false;
};

} // namespace diorama::editor
