#include <diorama/core/file.hpp>

#include "core/alike.hpp"
#include "core/text.hpp"

#include <diorama/core/draft_file.hpp>
#include <diorama/core/error.hpp>
#include <diorama/core/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <vector>

namespace diorama {

using namespace internal;

namespace {

namespace fs = std::filesystem;

struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

[[noreturn]] void fail(const fs::path& path, const std::error_code& error) {
    throw Error(path.string(), {}, "cannot read the file: " + error.message());
}

/// The entries of `folder` whose names differ from `name` at most in case.
std::vector<fs::path> alike(const fs::path& folder, const fs::path& name) {
    std::vector<fs::path> matches;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
        if (core::equal_ignoring_case(entry.path().filename().string(), name.string())) {
            matches.push_back(folder / entry.path().filename());
        }
    }
    std::sort(matches.begin(), matches.end());
    return matches;
}

} // namespace

std::string read_file(const fs::path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) {
        fail(path, error);
    }
    core::check_file_size(path, size);
    const File file(std::fopen(path.string().c_str(), "rb"));
    if (!file) {
        fail(path, last_error());
    }
    std::string bytes(size, '\0');
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (std::ferror(file.get()) != 0) {
        fail(path, last_error());
    }
    return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
    DraftFile file(path);
    file.write(bytes);
    file.commit();
}

fs::path resolve_path(const fs::path& folder, std::string_view reference, const Log& log) {
    fs::path literal = core::literal_path(folder, reference);
    std::error_code ignored;
    if (fs::exists(literal, ignored)) {
        return literal;
    }
    fs::path found = folder;
    for (const fs::path& name : core::literal_path({}, reference)) {
        if (fs::exists(found / name, ignored)) {
            found /= name;
            continue;
        }
        const std::vector<fs::path> matches = alike(found, name);
        if (matches.empty()) {
            return literal;
        }
        found = core::only_match(literal, matches, {});
    }
    return core::only_match(literal, {&found, 1}, log);
}

fs::path core::literal_path(const fs::path& folder, std::string_view reference) {
    std::string slashed(reference);
    std::ranges::replace(slashed, '\\', '/');
    return folder / slashed;
}

fs::path core::only_match(const fs::path& missing, std::span<const fs::path> matches, const Log& log) {
    if (matches.size() > 1) {
        throw Error(missing.string(), {},
                    fmt::format("no such file, and both \"{}\" and \"{}\" differ from it only in case",
                                matches[0].string(), matches[1].string()));
    }
    if (log) {
        log(Severity::warning, fmt::format("{}: no such file; using \"{}\", which differs only in case",
                                           missing.string(), matches[0].string()));
    }
    return matches[0];
}

void core::check_file_size(const fs::path& path, std::uintmax_t size) {
    if (size > limits::file_bytes) {
        throw Error(
            path.string(), {},
            fmt::format("the file has {} bytes, past the limit of {} MiB", size, limits::file_bytes >> 20));
    }
}

} // namespace diorama
