#include <diorama/io/loading.hpp>

#include "core/text.hpp"
#include "io/assets/adoption.hpp"
#include "io/assets/kinds.hpp"

#include <diorama/draw/resources.hpp>
#include <diorama/io/file_kind.hpp>
#include <diorama/io/scene_file.hpp>

#include <algorithm>
#include <atomic>
#include <cctype>
#include <thread>

namespace diorama {

using namespace internal;

namespace {

using namespace io;
namespace fs = std::filesystem;

/// Not an Error, which an importer might carry on after.
struct Abandoned : std::exception {};

/// The names, less their folders, of what look like files among the quoted words of a scene or a map.
std::set<std::string> files_named_in(std::string_view text) {
    const auto is_extension = [](std::string_view tail) {
        return tail.size() >= 3 && tail.size() <= 8 && std::isalpha(static_cast<unsigned char>(tail[0])) != 0;
    };
    std::set<std::string> names;
    for (std::size_t start = 0, end = 0; (end = text.find('"', start)) != std::string_view::npos;
         start = end + 1) {
        const std::string_view word = text.substr(start, end - start);
        const std::size_t dot = word.rfind('.');
        if (dot != std::string_view::npos && is_extension(word.substr(dot + 1))) {
            names.emplace(word.substr(word.find_last_of("/\\") + 1));
        }
    }
    return names;
}

bool is_shader(const fs::path& file, std::string_view bytes, bool has_other_kind) {
    const auto is = [&](std::string_view extension) {
        return core::equal_ignoring_case(file.extension().string(), extension);
    };
    return is(".glsl") || is(".frag") || is(".spv") ||
           (!has_other_kind && bytes.find("effect") != std::string_view::npos);
}

/// One request, loaded by another thread into a Resources and a cache that only it has until `ready`.
struct Job {
    LoadRequest request;
    std::unique_ptr<Resources> resources;
    std::shared_ptr<AssetCache> cache;
    std::vector<std::pair<Severity, std::string>> lines;
    std::map<std::string, std::pair<Stamp, std::string>> scene_files;
    std::optional<Error> error;
    std::atomic<double> fraction = 0;
    std::atomic<bool> ready = false;
    bool adopted = false;

    void run(const std::shared_ptr<Files>& files, const ComponentTypes& types, const std::stop_token& stop) {
        const Result<bool> loaded = attempt(request.file, [&] {
            resources = std::make_unique<Resources>();
            cache = std::make_shared<AssetCache>(
                *resources, files,
                [this](Severity severity, std::string_view line) { lines.emplace_back(severity, line); });
            load(types, stop);
            return true;
        });
        error = loaded ? std::nullopt : std::optional(*loaded.error());
        ready = true;
        ready.notify_all();
    }

private:
    /// None for a shader.
    std::optional<FileKind> read_first(std::set<std::string>& named) {
        const std::string name = cache->files->name(request.file);
        const Stamp stamp = cache->files->stamp(request.file, name);
        const std::string& bytes =
            (cache->read_ahead[name] = {stamp, cache->files->read(request.file)}).second;
        const Result<FileKind> kind = attempt(request.file, [&] { return file_kind(bytes, request.file); });
        if (is_shader(request.file, bytes, static_cast<bool>(kind))) {
            return std::nullopt;
        }
        if (*kind == FileKind::scene || *kind == FileKind::map) {
            named = files_named_in(bytes);
        }
        return *kind;
    }

    void load(const ComponentTypes& types, const std::stop_token& stop) {
        std::set<std::string> unread;
        const std::optional<FileKind> kind = read_first(unread);
        const std::size_t named = unread.size();
        cache->on_read = [&](const std::string& name, Stamp stamp, const std::string& bytes) {
            if (stop.stop_requested()) {
                throw Abandoned();
            }
            unread.erase(fs::path(name).filename().string());
            fraction = static_cast<double>(named - unread.size()) / static_cast<double>(named + 1);
            if (cache->is_reading(Asset::Kind::scene)) {
                scene_files[name] = {stamp, bytes};
            }
        };
        Assets assets = AssetCache::open(cache);
        if (!kind) {
            assets.shader(request.file);
        } else if (kind == FileKind::scene) {
            load_scene(request.file, assets, types);
        } else if (kind == FileKind::map) {
            assets.tile_map(request.file, {.level = request.level, .filter = request.sampler.min_filter});
        } else if (kind == FileKind::font) {
            assets.font(request.file, request.sampler.min_filter);
        } else {
            assets.texture(request.file, request.sampler);
        }
    }
};

std::shared_ptr<Asset> cached(AssetCache& cache, const LoadRequest& request) {
    const fs::path identity = cache.files->identity(request.file);
    const Filter filter = request.sampler.min_filter;
    const std::initializer_list<std::shared_ptr<Asset>> kinds{
        cache.cached<TextureAsset>(identity, {{request.sampler}}), cache.cached<FontAsset>(identity, filter),
        cache.cached<MapAsset>(identity, {request.level, filter}), cache.cached<ShaderAsset>(identity, {})};
    const auto* found = std::ranges::find_if(kinds, [](const auto& asset) { return asset != nullptr; });
    return found != kinds.end() ? *found : nullptr;
}

} // namespace

struct Loading::State {
    State(const Assets& from, std::size_t count, ComponentTypes registered)
        : assets(from.scope()), types(std::move(registered)), jobs(count), progress{.total = count} {}

    void work(const std::shared_ptr<Files>& files, const std::stop_token& stop) {
        for (std::size_t i = next++; i < queue.size() && !stop.stop_requested(); i = next++) {
            queue[i]->run(files, types, stop);
        }
    }

    void finish(Job& job) {
        AssetCache& cache = AssetCache::of(assets);
        job.adopted = true;
        ++progress.done;
        for (const auto& [severity, line] : job.lines) {
            if (cache.log) {
                cache.log(severity, line);
            }
        }
        const Result<bool> adopted = job.error ? *job.error : attempt(job.request.file, [&] {
            adopt(*job.cache, cache, AssetCache::holder(assets));
            cache.read_ahead.merge(job.scene_files);
            return true;
        });
        if (!adopted) {
            errors.push_back(*adopted.error());
        }
        job.cache.reset();
        job.resources.reset();
    }

    Assets assets;
    ComponentTypes types;
    std::vector<Job> jobs;
    std::vector<Job*> queue; ///< Those that were not in the cache.
    std::atomic<std::size_t> next = 0;
    LoadProgress progress;
    std::vector<Error> errors;
    std::stop_source abandoned;
    std::vector<std::jthread> threads; ///< Last, so that they end before anything else does.

    ~State() { abandoned.request_stop(); }
};

Loading::Loading(const Assets& assets, std::vector<LoadRequest> requests, ComponentTypes types)
    : state_(std::make_unique<State>(assets, requests.size(), std::move(types))) {
    State& state = *state_;
    AssetCache& cache = AssetCache::of(assets);
    for (std::size_t i = 0; i < requests.size(); ++i) {
        Job& job = state.jobs[i];
        job.request = std::move(requests[i]);
        job.request.file = cache.files->whole(job.request.file);
        if (std::shared_ptr<Asset> asset = cached(cache, job.request)) {
            AssetCache::holder(state.assets).assets.insert(std::move(asset));
            ++state.progress.done;
        } else {
            state.queue.push_back(&job);
        }
    }
    // One core is left to the game, and more threads than this would only wait for the disk.
    const std::size_t threads = std::clamp(std::thread::hardware_concurrency(), 2U, 5U) - 1;
    while (state.threads.size() < std::min(threads, state.queue.size())) {
        state.threads.emplace_back(
            [&state, files = cache.files] { state.work(files, state.abandoned.get_token()); });
    }
}

Loading::~Loading() = default;
Loading::Loading(Loading&&) noexcept = default;
Loading& Loading::operator=(Loading&&) noexcept = default;

LoadProgress Loading::poll() {
    LoadProgress& progress = state_->progress;
    double under_way = 0;
    for (Job* job : state_->queue) {
        if (!job->adopted && job->ready) {
            state_->finish(*job);
        }
        under_way += job->adopted ? 0 : job->fraction.load();
    }
    const double done = static_cast<double>(progress.done) + under_way;
    progress.fraction = progress.finished() ? 1 : done / static_cast<double>(progress.total);
    return progress;
}

void Loading::wait() {
    for (const Job* job : state_->queue) {
        job->ready.wait(false);
        poll();
    }
}

std::span<const Error> Loading::errors() const {
    return state_->errors;
}

} // namespace diorama
