#pragma once

#include <diorama/core/file.hpp>

#include <gtest/gtest.h>
#include <linux/capability.h>
#include <linux/securebits.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <functional>
#include <map>
#include <memory>
#include <string>

/// Disks that refuse to be written to, for this program and those that it starts.
namespace diorama::test {

inline constexpr std::string_view no_room = "File too large";
inline constexpr std::string_view no_permission = "Permission denied";

/// The bytes of everything under a folder, hidden things too. A folder has none.
using Contents = std::map<std::filesystem::path, std::string>;

inline Contents contents_of(const std::filesystem::path& folder) {
    Contents contents;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        contents[entry.path()] = entry.is_regular_file() ? read_file(entry.path()) : "";
    }
    return contents;
}

/// Runs `action`, and then `undo` however that ends.
inline void run_then(const std::function<void()>& action, const std::function<void()>& undo) {
    const std::shared_ptr<void> guard(nullptr, [&](void*) { undo(); });
    action();
}

/// While `action` runs, writes stop short at this many bytes of any file and then fail, as on a full disk.
inline void with_room_for(rlim_t bytes, const std::function<void()>& action) {
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{bytes, usual.rlim_max};
    // Not SIG_IGN, which a program that is started would inherit.
    const auto handler = std::signal(SIGXFSZ, [](int) {});
    ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small), 0);
    run_then(action, [&] {
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);
    });
}

/// While `action` runs, a file or folder is read-only, and root does without its right to ignore that.
inline void with_read_only(const std::filesystem::path& path, const std::function<void()>& action) {
    namespace fs = std::filesystem;
    __user_cap_header_struct self{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> usual{};
    syscall(SYS_capget, &self, usual.data());
    auto fewer = usual;
    fewer[0].effective &= ~(1U << CAP_DAC_OVERRIDE);
    const int bits = prctl(PR_GET_SECUREBITS);
    const fs::perms permissions = fs::status(path).permissions();

    fs::permissions(path, fs::perms::owner_write, fs::perm_options::remove);
    // Otherwise a program that root starts would have the right again.
    prctl(PR_SET_SECUREBITS, bits | SECBIT_NOROOT);
    syscall(SYS_capset, &self, fewer.data());
    run_then(action, [&] {
        syscall(SYS_capset, &self, usual.data());
        prctl(PR_SET_SECUREBITS, bits);
        fs::permissions(path, permissions);
    });
}

} // namespace diorama::test
