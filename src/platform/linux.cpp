#include "platform/platform.hpp"

#include <dlfcn.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <fstream>

namespace diorama::internal::platform {
namespace {

/// The XDG specification says to ignore a relative path.
std::filesystem::path folder_in(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && std::filesystem::path(value).is_absolute() ? value : "";
}

} // namespace

const char* const sdl_library = "libSDL2-2.0.so.0";
const char* const vulkan_library = "libvulkan.so.1";

SharedLibrary::SharedLibrary(const char* file) : handle_(dlopen(file, RTLD_LAZY | RTLD_LOCAL)) {
    if (handle_ == nullptr) {
        failure_ = dlerror();
    }
}

void* SharedLibrary::function(const char* name) const {
    return loaded() ? dlsym(handle_, name) : nullptr;
}

double x11_dots_per_inch(void* display) {
    // Whoever opened the display has this loaded already. Linking it would make every program need X11.
    static const SharedLibrary xlib("libX11.so.6");
    using GetDefault = char* (*)(void*, const char*, const char*);
    const auto get = reinterpret_cast<GetDefault>(xlib.function("XGetDefault"));
    const char* setting = get != nullptr ? get(display, "Xft", "dpi") : nullptr;
    return setting != nullptr ? std::strtod(setting, nullptr) : 0;
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

std::span<const int> stopping_signals() {
    static constexpr std::array signals{SIGINT, SIGTERM, SIGHUP};
    return signals;
}

void survive_file_size_limit() {
    std::signal(SIGXFSZ, SIG_IGN);
}

std::filesystem::path state_folder() {
    if (std::filesystem::path state = folder_in("XDG_STATE_HOME"); !state.empty()) {
        return state;
    }
    const std::filesystem::path home = folder_in("HOME");
    return home.empty() ? home : home / ".local/state";
}

/// A quarter of the time to render a map goes on faults for its pictures' pages. So pictures come from the
/// heap, which is grown once and asked to use huge pages. Each call is only a hint, and may fail.
void prepare_heap() {
#ifdef __GLIBC__
    constexpr int largest_block = 32 << 20;
    mallopt(M_MMAP_THRESHOLD, largest_block);
    mallopt(M_TRIM_THRESHOLD, 2 * largest_block);
    auto* const start = static_cast<char*>(sbrk(0));
    // The block is never touched. Freeing it leaves the heap that much larger.
    void* volatile const block = malloc(largest_block - 4096);
    free(block);
    madvise(start, static_cast<char*>(sbrk(0)) - start, MADV_HUGEPAGE);
#endif
}

std::size_t peak_memory_bytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::size_t>(usage.ru_maxrss) * 1024;
}

std::string processor_name() {
    std::ifstream description("/proc/cpuinfo");
    for (std::string line; std::getline(description, line);) {
        if (const std::size_t colon = line.find(": "); line.starts_with("model name") && colon != line.npos) {
            return line.substr(colon + 2);
        }
    }
    return {};
}

} // namespace diorama::internal::platform
