#include "io/assets/cache.hpp"

#include "io/assets/kinds.hpp"

#include <algorithm>
#include <utility>

// The part of AssetCache that notices changed files and loads them again.
namespace diorama::internal::io {
namespace {

using namespace std::chrono_literals;

/// From the start of one round of all files to the next. A file that is the same in two has been saved.
constexpr auto round_interval = 100ms;

/// A look at a file takes about two microseconds.
constexpr std::size_t files_a_call = 32;

using Shared = std::vector<std::shared_ptr<Asset>>;

Shared still_there(const std::vector<std::weak_ptr<Asset>>& assets) {
    Shared found;
    for (const std::weak_ptr<Asset>& weak : assets) {
        if (std::shared_ptr<Asset> asset = weak.lock()) {
            found.push_back(std::move(asset));
        }
    }
    return found;
}

bool mentions(const std::vector<Error>& errors, const Error& error) {
    return std::ranges::count(errors, std::string_view(error.what()), &Error::what) != 0;
}

} // namespace

void AssetCache::watch_files_of(const std::shared_ptr<Asset>& asset) {
    if (watched_.size() == watched_.capacity()) {
        std::erase_if(watched_, [](const std::weak_ptr<Asset>& old) { return old.expired(); });
    }
    watched_.push_back(asset);
}

AssetCache::Change AssetCache::poll(Asset& asset) const {
    bool changed = false;
    bool moving = false;
    for (auto& [name, file] : asset.files) {
        const Stamp now = files->stamp(file.path, name);
        changed = changed || now != file.read;
        moving = std::exchange(file.polled, now) != now || moving;
    }
    return !changed ? Change::none : moving ? Change::under_way : Change::settled;
}

bool AssetCache::reload() {
    Shared changed = still_there(watched_);
    std::erase_if(changed, [&](const auto& asset) { return poll(*asset) == Change::none; });
    settled_.clear();
    return reload(std::move(changed));
}

bool AssetCache::watch(Clock::time_point now) {
    // A tool that sleeps between its frames has none to keep smooth.
    const bool idle = now >= std::exchange(last_watch_, now) + round_interval;
    if (next_watched_ == 0) {
        if (now < next_round_) {
            return false;
        }
        next_round_ = now + round_interval;
    }
    for (std::size_t looked = 0; (idle || looked < files_a_call) && next_watched_ < watched_.size();
         ++next_watched_) {
        if (const std::shared_ptr<Asset> asset = watched_[next_watched_].lock()) {
            looked += asset->files.size();
            if (poll(*asset) == Change::settled) {
                settled_.push_back(asset);
            }
        }
    }
    if (next_watched_ < watched_.size()) {
        return false;
    }
    // Those saved together, such as a texture and its normal map, change in the same frame.
    next_watched_ = 0;
    return reload(still_there(std::exchange(settled_, {})));
}

bool AssetCache::load_again(const std::shared_ptr<Asset>& asset) {
    for (auto& [name, file] : asset->files) {
        file.read = file.polled;
    }
    if (!asset->intact(*this)) {
        return false;
    }
    if (asset->kind == Asset::Kind::scene) {
        // This only tells it so: a scene is replaced when its owner says.
        asset->load(*this, asset->file);
        return true;
    }
    const Result<bool> loaded = attempt(asset->file, [&] {
        record(*asset, [&] { asset->load(*this, asset->file); });
        return true;
    });
    report(asset, &Asset::error, loaded ? std::nullopt : std::optional(*loaded.error()));
    return loaded.value_or(false);
}

bool AssetCache::reload(Shared changed) {
    std::ranges::stable_sort(changed, {}, &Asset::kind);
    bool any = false;
    for (const std::shared_ptr<Asset>& asset : changed) {
        any = load_again(asset) || any;
    }
    if (!any) {
        return false;
    }
    for (const std::shared_ptr<Asset>& asset : still_there(watched_)) {
        if (asset->intact(*this) && asset->follow(*this) && std::ranges::count(changed, asset) == 0) {
            load_again(asset);
        }
    }
    ++revision;
    return true;
}

bool AssetCache::take_back(const Error& failure) {
    bool any = false;
    for (const std::shared_ptr<Asset>& asset : still_there(watched_)) {
        auto* const made = dynamic_cast<ShaderAsset*>(asset.get());
        if (made != nullptr && !made->earlier.empty() && made->shader.name() == failure.file()) {
            made->shader.replace(made->earlier.back());
            made->earlier.pop_back();
            report(asset, &Asset::error, failure);
            ++revision;
            any = true;
        }
    }
    return any;
}

void AssetCache::report(const std::shared_ptr<Asset>& asset, std::optional<Error> Asset::* which,
                        std::optional<Error> error) {
    if (error && log && !mentions(errors(), *error)) {
        log(Severity::error, error->what());
    }
    (*asset).*which = std::move(error);
    std::erase_if(troubled_, [&](const auto& old) { return old.expired() || old.lock() == asset; });
    if (asset->error || asset->misfit) {
        troubled_.push_back(asset);
    }
}

std::vector<Error> AssetCache::errors() const {
    std::vector<Error> list;
    for (const std::shared_ptr<Asset>& asset : still_there(troubled_)) {
        for (const std::optional<Error>* error : {&asset->error, &asset->misfit}) {
            if (*error && asset->intact(*this) && !mentions(list, **error)) {
                list.push_back(**error);
            }
        }
    }
    return list;
}

} // namespace diorama::internal::io
