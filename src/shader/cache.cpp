#include "shader/cache.hpp"

#include <algorithm>
#include <mutex>
#include <vector>

namespace diorama::internal::shader {

namespace {

class Cache {
public:
    /// The key's program, which is `made` if it had none.
    std::shared_ptr<const Program> use(const std::string& key, const std::shared_ptr<const Program>& made) {
        const std::scoped_lock lock(mutex_);
        const auto found = std::ranges::find(entries_, key, &Entry::key);
        if (found != entries_.end()) {
            std::rotate(found, found + 1, entries_.end());
            return entries_.back().program;
        }
        if (made != nullptr) {
            if (entries_.size() == cached_programs) {
                entries_.erase(entries_.begin());
            }
            entries_.push_back({key, made});
        }
        return made;
    }

private:
    struct Entry {
        std::string key;
        std::shared_ptr<const Program> program;
    };

    std::mutex mutex_;
    std::vector<Entry> entries_; ///< The latest is last.
};

} // namespace

std::shared_ptr<const Program> cached(const std::string& key, const std::function<Program()>& make) {
    static Cache cache;
    const std::shared_ptr<const Program> found = cache.use(key, nullptr);
    return found != nullptr ? found : cache.use(key, std::make_shared<const Program>(make()));
}

} // namespace diorama::internal::shader
