#include "heap.hpp"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace diorama::cli {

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

} // namespace diorama::cli
