#pragma once

#include "io/assets/files.hpp"

#include <diorama/io/result.hpp>

#include <memory>
#include <optional>

namespace diorama::internal::io {

class AssetCache;

/// A file that a load read, or looked for.
struct SeenFile {
    std::filesystem::path path;
    Stamp read;   ///< From just before it was read.
    Stamp polled; ///< When it was last looked at.
};

/// By their Files::name().
using SeenFiles = std::map<std::string, SeenFile>;

/// Something that was loaded from files, and can be again. Whatever uses it shares in owning it.
class Asset {
public:
    /// Assets are loaded again in this order, since each kind may need those before it.
    enum class Kind : std::uint8_t { texture, font, shader, map, scene };

    explicit Asset(Kind of) : kind(of) {}
    virtual ~Asset() = default;
    Asset(const Asset&) = delete;
    Asset& operator=(const Asset&) = delete;

    /// Loads it, for the first time or again. After an Error it is as it was.
    virtual void load(AssetCache& cache, const std::filesystem::path& path) = 0;

    /// Called when others have been loaded again. Returns whether this one should be too.
    virtual bool follow(AssetCache& /*cache*/) { return false; }

    /// Whether the game has left its textures alone.
    [[nodiscard]] virtual bool intact(const AssetCache& /*cache*/) const { return true; }

    /// Destroys its textures.
    virtual void forget(AssetCache& /*cache*/) {}

    const Kind kind;
    std::filesystem::path file; ///< Whole.
    SeenFiles files;
    std::optional<Error> error;  ///< Why it could not be loaded again.
    std::optional<Error> misfit; ///< Why it does not go with another that was.
};

/// What one Assets uses.
struct Holder {
    std::set<std::shared_ptr<Asset>> assets;
};

/// What `action` returns, or what it throws as an Error about `file`.
template <class Action>
auto attempt(const std::filesystem::path& file, Action action) -> Result<decltype(action())> {
    try {
        return action();
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return Error(file.string(), {}, "out of memory");
    } catch (const std::exception& error) {
        return Error(file.string(), {}, error.what());
    }
}

} // namespace diorama::internal::io
