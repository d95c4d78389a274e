#pragma once

#include <diorama/core/checked_pointer.hpp>
#include <diorama/io/assets.hpp>
#include <diorama/scene/component_types.hpp>

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace diorama {

/// A file of any kind, with the options that it will be asked for with.
struct LoadRequest {
    std::filesystem::path file{};
    Sampler sampler{};   ///< Of a texture or a sheet. A map or a font takes its `min_filter`.
    std::string level{}; ///< Of an LDtk project.
};

struct LoadProgress {
    std::size_t done = 0; ///< Requests that are in the cache, or have failed.
    std::size_t total = 0;
    double fraction = 0; ///< For a bar: it never falls, moves within a scene or a map too, and ends at 1.

    [[nodiscard]] bool finished() const { return done == total; }
};

/// Reads, decodes and compiles files, and all that they refer to, on other threads. Asking Assets for them
/// afterwards reads nothing, and load_scene() only makes the entities. It belongs to the thread of its
/// Assets, and keeps what it loaded in use. Destroying it abandons the rest.
class Loading {
public:
    /// `types` are as for load_scene(). Their tables are used on the other threads too.
    Loading(const Assets& assets, std::vector<LoadRequest> requests, ComponentTypes types = {});
    ~Loading();
    Loading(Loading&&) noexcept;
    Loading& operator=(Loading&&) noexcept;

    /// Puts what is ready into the cache, which copies no pixels. Call it every frame; it does not block.
    LoadProgress poll();

    /// Blocks until all is finished.
    void wait();

    /// Of the requests that have failed so far. The others go on.
    [[nodiscard]] std::span<const Error> errors() const;

private:
    struct State;
    detail::CheckedUnique<State> state_;
};

} // namespace diorama
