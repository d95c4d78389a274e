#pragma once

// Everything that is asked of the operating system beyond the C++ standard library. A port is one more source
// file beside linux.cpp.

#include <cstdio>
#include <filesystem>
#include <span>
#include <string>

namespace diorama::internal::platform {

/// The files of the libraries that are opened when first needed, so that a program starts without them.
extern const char* const sdl_library;
extern const char* const vulkan_library;

/// A shared library, which stays loaded. A program that links it too gets the same copy.
class SharedLibrary {
public:
    explicit SharedLibrary(const char* file);

    [[nodiscard]] bool loaded() const { return handle_ != nullptr; }
    /// Why it is not loaded, in the system's words.
    [[nodiscard]] const std::string& failure() const { return failure_; }
    /// Null when there is no such function, or no library.
    [[nodiscard]] void* function(const char* name) const;

private:
    void* handle_;
    std::string failure_;
};

/// The Xft.dpi setting of an X11 Display, or 0.
double x11_dots_per_inch(void* display);

bool is_terminal(std::FILE* stream);

/// The signals by which a user asks a program to stop.
std::span<const int> stopping_signals();

/// Makes a write past the limit on the size of files fail, where it would end the program beside its draft.
void survive_file_size_limit();

/// Where programs keep this user's state; empty when the user has no home.
std::filesystem::path state_folder();

/// Sets the C library's heap up for a short run that fills a few large pictures.
void prepare_heap();

/// The most memory that the process has had.
std::size_t peak_memory_bytes();

/// Empty when the system does not say.
std::string processor_name();

} // namespace diorama::internal::platform
