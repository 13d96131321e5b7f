/* Lets the heap grow by huge pages.
 *
 * Translating a library model fills tens of megabytes, and a fault for every 4 kB of them takes a
 * quarter of its time. Most systems give pages of 2 MB only to memory that asks for them. So the
 * heap is extended once, by addresses that take no memory until they are used, and those ask. Freed
 * blocks stay in the heap, where the next phase finds them without a fault. */
#include "cli/heap.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __GLIBC__
enum {
    RESERVED = 128 << 20,
    LARGEST_IN_HEAP = 32 << 20, /* glibc's own limit */
    USUAL_PADDING = 128 << 10,
    HUGE_PAGE = 2 << 20,
    SMALL_HEAP = 384 << 10 /* a small model needs less, and so never pays for a whole huge page */
};

static size_t way_to_huge_page(const char *address)
{
    return -(uintptr_t)address % HUGE_PAGE;
}

void heap_prepare(void)
{
    /* Addresses are skipped, so that a huge page begins right after the small heap. */
    sbrk((intptr_t)way_to_huge_page((char *)sbrk(0) + SMALL_HEAP));
    char *begin = sbrk(0);
    mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    mallopt(M_TRIM_THRESHOLD, 2 * RESERVED);
    mallopt(M_TOP_PAD, RESERVED);
    void *volatile block = malloc(2 * (size_t)USUAL_PADDING); /* more than the heap has yet */
    free(block);
    mallopt(M_TOP_PAD, USUAL_PADDING);

    char *end = sbrk(0);
    if (end - begin < RESERVED)
        return;
    begin += way_to_huge_page(begin);
    madvise(begin, (size_t)(end - begin), MADV_HUGEPAGE);
}
#else
void heap_prepare(void)
{
}
#endif
