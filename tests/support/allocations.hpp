#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace diorama::test {

inline std::atomic<std::size_t> allocations_so_far{0};
inline std::atomic<std::size_t> frees_so_far{0};
inline thread_local std::size_t allocations_on_this_thread = 0;

/// The calls of operator new, on any thread, while `action` runs. Vulkan's validation layer makes many, so
/// count on a renderer without it.
template <class Action>
std::size_t count_allocations(Action&& action) {
    const std::size_t before = allocations_so_far;
    action();
    return allocations_so_far - before;
}

/// The same for the calling thread, which is the only one that the Vulkan backend uses. A software driver
/// has others, where it compiles again whatever has dropped out of its own caches.
template <class Action>
std::size_t count_allocations_here(Action&& action) {
    const std::size_t before = allocations_on_this_thread;
    action();
    return allocations_on_this_thread - before;
}

inline void* counted_allocation(std::size_t bytes, std::align_val_t alignment = {}) noexcept {
    allocations_so_far.fetch_add(1, std::memory_order_relaxed);
    ++allocations_on_this_thread;
    const std::size_t align = std::max(static_cast<std::size_t>(alignment), alignof(std::max_align_t));
    void* memory = nullptr;
    return posix_memalign(&memory, align, std::max<std::size_t>(bytes, 1)) == 0 ? memory : nullptr;
}

inline void counted_free(void* memory) noexcept {
    frees_so_far.fetch_add(memory != nullptr ? 1 : 0, std::memory_order_relaxed);
    std::free(memory);
}

inline void* or_bad_alloc(void* memory) {
    return memory != nullptr ? memory : throw std::bad_alloc();
}

} // namespace diorama::test

// A replacement may not be inline; weak ones let any number of a program's files include this. Sanitizers
// bring their own of every form and check that new and delete match, so every form is replaced.
// NOLINTBEGIN(misc-definitions-in-headers, readability-inconsistent-declaration-parameter-name)
// clang-format off
#define DIORAMA_REPLACE_ALLOCATION(NEW, DELETE) \
    [[gnu::weak]] void* operator NEW(std::size_t bytes) { \
        return diorama::test::or_bad_alloc(diorama::test::counted_allocation(bytes)); } \
    [[gnu::weak]] void* operator NEW(std::size_t bytes, std::align_val_t alignment) { \
        return diorama::test::or_bad_alloc(diorama::test::counted_allocation(bytes, alignment)); } \
    [[gnu::weak]] void* operator NEW(std::size_t bytes, const std::nothrow_t&) noexcept { \
        return diorama::test::counted_allocation(bytes); } \
    [[gnu::weak]] void* operator NEW(std::size_t bytes, std::align_val_t alignment, \
                                     const std::nothrow_t&) noexcept { \
        return diorama::test::counted_allocation(bytes, alignment); } \
    [[gnu::weak]] void operator DELETE(void* memory) noexcept { \
        diorama::test::counted_free(memory); } \
    [[gnu::weak]] void operator DELETE(void* memory, std::size_t) noexcept { \
        diorama::test::counted_free(memory); } \
    [[gnu::weak]] void operator DELETE(void* memory, std::align_val_t) noexcept { \
        diorama::test::counted_free(memory); } \
    [[gnu::weak]] void operator DELETE(void* memory, std::size_t, std::align_val_t) noexcept { \
        diorama::test::counted_free(memory); } \
    [[gnu::weak]] void operator DELETE(void* memory, const std::nothrow_t&) noexcept { \
        diorama::test::counted_free(memory); } \
    [[gnu::weak]] void operator DELETE(void* memory, std::align_val_t, const std::nothrow_t&) noexcept { \
        diorama::test::counted_free(memory); }
DIORAMA_REPLACE_ALLOCATION(new, delete)
DIORAMA_REPLACE_ALLOCATION(new[], delete[])
#undef DIORAMA_REPLACE_ALLOCATION
// clang-format on
// NOLINTEND(misc-definitions-in-headers, readability-inconsistent-declaration-parameter-name)
