#include "io/assets/files.hpp"

#include "core/alike.hpp"
#include "core/text.hpp"

#include <diorama/core/error.hpp>
#include <diorama/core/file.hpp>

#include <ranges>

namespace diorama::internal::io {
namespace {

namespace fs = std::filesystem;

/// Makes a call to the game's reader, whose failures become those of the file.
template <class Call>
auto on_behalf_of(const std::string& name, const Call& call) {
    try {
        return call();
    } catch (const std::exception& error) {
        throw Error(name, {}, std::string("cannot read the file: ") + error.what());
    }
}

} // namespace

fs::path Files::whole(const fs::path& path) const {
    return reader_.read ? path.lexically_normal() : path.empty() ? path : fs::absolute(path);
}

std::string Files::name(const fs::path& path) const {
    return whole(path).lexically_normal().generic_string();
}

fs::path Files::identity(const fs::path& path) const {
    std::string own = name(path);
    if (reader_.read || in_memory(own)) {
        return own;
    }
    std::error_code error;
    const fs::path real = fs::weakly_canonical(whole(path), error);
    return error ? fs::path(own) : real;
}

void Files::add(const fs::path& path, std::string bytes) {
    const std::scoped_lock lock(memory_mutex_);
    memory_[name(path)] = {std::move(bytes), ++additions_};
}

void Files::remove(const fs::path& path) {
    const std::scoped_lock lock(memory_mutex_);
    memory_.erase(name(path));
}

bool Files::in_memory(const std::string& name) const {
    const std::scoped_lock lock(memory_mutex_);
    return memory_.contains(name);
}

bool Files::listed(const std::string& name) const {
    const std::scoped_lock lock(reader_mutex_);
    if (reader_.names && !listed_.contains(name)) {
        const std::vector<std::string> names = on_behalf_of(name, reader_.names);
        listed_ = {names.begin(), names.end()};
    }
    return listed_.contains(name);
}

std::vector<fs::path> Files::alike(const std::string& name) const {
    const std::scoped_lock lock(reader_mutex_, memory_mutex_);
    std::set<std::string> matches;
    const auto gather = [&](const auto& names) {
        for (const std::string& other : names) {
            if (core::equal_ignoring_case(other, name)) {
                matches.insert(other);
            }
        }
    };
    gather(listed_);
    gather(std::views::keys(memory_));
    return {matches.begin(), matches.end()};
}

fs::path Files::find(const fs::path& folder, std::string_view reference, const Log& log) const {
    fs::path literal = core::literal_path(folder, reference);
    const std::string own = name(literal);
    std::error_code ignored;
    if (in_memory(own) || (reader_.read ? listed(own) : fs::exists(literal, ignored))) {
        return reader_.read ? fs::path(own) : literal;
    }
    // A reader that gives no names may have the file, and is asked when it is read.
    if (const std::vector<fs::path> matches = alike(own); !matches.empty() && !exists(literal)) {
        return core::only_match(literal, matches, log);
    }
    // The disk cannot climb out of a folder that only memory has.
    return reader_.read || exists(own) ? fs::path(own) : resolve_path(folder, reference, log);
}

std::string Files::read(const fs::path& path) const {
    const std::string own = name(path);
    if (const std::scoped_lock lock(memory_mutex_); memory_.contains(own)) {
        core::check_file_size(path, memory_.at(own).bytes.size());
        return memory_.at(own).bytes;
    }
    if (!reader_.read) {
        return read_file(path);
    }
    const std::scoped_lock lock(reader_mutex_);
    std::optional<std::string> bytes = on_behalf_of(own, [&] { return reader_.read(own); });
    if (!bytes) {
        throw Error(own, {}, "cannot read the file: the game's reader has none of that name");
    }
    core::check_file_size(own, bytes->size());
    return std::move(*bytes);
}

bool Files::exists(const fs::path& path) const {
    const std::string own = name(path);
    if (std::error_code ignored; in_memory(own) || !reader_.read) {
        return in_memory(own) || fs::is_regular_file(path, ignored);
    }
    if (reader_.names) {
        return listed(own);
    }
    const std::scoped_lock lock(reader_mutex_);
    return on_behalf_of(own, [&] { return reader_.read(own); }).has_value();
}

Stamp Files::stamp(const fs::path& path, const std::string& name) const {
    if (const std::scoped_lock lock(memory_mutex_); memory_.contains(name)) {
        return {memory_.at(name).version, ~std::uint64_t{0}};
    }
    if (!reader_.read) {
        std::error_code error;
        const auto time = fs::last_write_time(path, error).time_since_epoch().count();
        return error ? Stamp() : Stamp{static_cast<std::uint64_t>(time), fs::file_size(path, error)};
    }
    if (!reader_.version) {
        return {};
    }
    try {
        const std::scoped_lock lock(reader_mutex_);
        return {reader_.version(name)};
    } catch (const std::exception&) {
        return {};
    }
}

} // namespace diorama::internal::io
