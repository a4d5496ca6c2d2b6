// The slow paths of the allocator in tryout_heap.h: making pools, and winning back those that have emptied.
#include "entry.h"

enum {
    POOL = 1 << TRYOUT_POOL_BITS,
    ARENA = 256 << 10,
    CLASSES = TRYOUT_LARGEST / TRYOUT_GRAIN,
    SWEEP_AFTER = (4 << 20) / POOL,
};

void *tryout_free_blocks[CLASSES + 1];
uint8_t tryout_pool_classes[1 << (32 - TRYOUT_POOL_BITS)];

static char *unused, *unused_end; // the rest of the newest arena
static void **spare_pools;
static size_t pools, taken; // in all, and since the last sweep
static void *reserve;

static size_t pool_of(void *block) {
    return (uintptr_t)block >> TRYOUT_POOL_BITS;
}

// sweep makes spares of the pools whose every block is free, so that one size can use what another has let go.
static void sweep(void) {
    uint16_t *free_counts = calloc(pool_of(sbrk(0)), sizeof *free_counts);
    if (free_counts == NULL) return;
    for (size_t class = 1; class <= CLASSES; class++) {
        for (void **block = tryout_free_blocks[class]; block != NULL; block = *block) free_counts[pool_of(block)]++;
        size_t all = POOL / (class * TRYOUT_GRAIN);
        for (void **link = &tryout_free_blocks[class], **block; (block = *link) != NULL;) {
            if (free_counts[pool_of(block)] != all) {
                link = block;
                continue;
            }
            *link = *block;
            if ((uintptr_t)block % POOL == 0) {
                *block = spare_pools;
                spare_pools = block;
            }
        }
    }
    free(free_counts);
}

static char *new_pool(void) {
    // Waiting until a share of the heap has been handed out keeps a sweep's cost in proportion to the allocations.
    if (spare_pools == NULL && taken > Py_MAX(SWEEP_AFTER, pools / 4)) {
        sweep();
        taken = 0;
    }
    taken++;
    if (spare_pools != NULL) {
        void **pool = spare_pools;
        spare_pools = *pool;
        return (char *)pool;
    }
    if (unused == unused_end) {
        char *arena = aligned_alloc(POOL, ARENA);
        if (arena == NULL) return NULL;
        unused = arena;
        unused_end = arena + ARENA;
    }
    pools++;
    unused += POOL;
    return unused - POOL;
}

void *tryout_malloc_slowly(size_t size) {
    if (size > TRYOUT_LARGEST || metering) return malloc(size);
    size_t class = size == 0 ? 1 : (size + TRYOUT_GRAIN - 1) / TRYOUT_GRAIN;
    size = class * TRYOUT_GRAIN;
    if (tryout_free_blocks[class] == NULL) {
        char *pool = new_pool();
        if (pool == NULL) return NULL;
        tryout_pool_classes[pool_of(pool)] = class;
        for (size_t count = POOL / size; count-- > 0;) tryout_give(pool + count * size, class);
    }
    return tryout_take(size);
}

// calloc and realloc are what PyMem_Calloc and its kin call, once they have checked the size.
void *tryout_calloc(size_t count, size_t size) {
    size *= count;
    if (size > TRYOUT_LARGEST) return calloc(1, size);
    void *block = tryout_malloc(size);
    return block == NULL ? NULL : memset(block, 0, size);
}

void *tryout_realloc(void *block, size_t size) {
    if (block == NULL) return tryout_malloc(size);
    size_t old = tryout_class_of(block) * TRYOUT_GRAIN;
    if (old == 0) return realloc(block, Py_MAX(size, 1));
    if (size <= old && size > old / 2) return block;
    void *moved = tryout_malloc(size);
    if (moved == NULL) return NULL;
    memcpy(moved, block, Py_MIN(size, old));
    tryout_free(block);
    return moved;
}

// restart_heap abandons the gaps in the warm heap, so that a run's objects lie together on few pages,
// and grows the memory by as much as a short run needs.
void restart_heap(void) {
    enum { HEADROOM = 1 << 20, SMALLEST_GAP = 256 };
    memset(tryout_free_blocks, 0, sizeof tryout_free_blocks);
    spare_pools = NULL;
    taken = 0;
    reserve = malloc(HEADROOM);
    // malloc grows the memory only once it has no gap left.
    for (void *end = sbrk(0); sbrk(0) == end;) {
        void *volatile plug = malloc(SMALLEST_GAP);
        if (plug == NULL) return;
    }
    unused = aligned_alloc(POOL, ARENA);
    unused_end = unused == NULL ? NULL : unused + ARENA;
    void *volatile headroom = malloc(HEADROOM);
    free(headroom);
}

// release_reserve gives a program that has run out of memory enough to be told so.
void release_reserve(void) {
    free(reserve);
    reserve = NULL;
}
