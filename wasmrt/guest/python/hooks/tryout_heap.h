// The allocator of small objects, in place of pymalloc. wazero checks the bounds of every memory access and makes
// calls dear, so this one is a free list for each size, inlined, with two or three accesses a call.
// entry/heap.c has the slow paths.
#ifndef TRYOUT_HEAP_H
#define TRYOUT_HEAP_H
#include <stdlib.h>
enum {
    TRYOUT_GRAIN = 8,      // sizes are multiples of this; a size divided by it is a class
    TRYOUT_LARGEST = 512,  // larger blocks come from malloc
    TRYOUT_POOL_BITS = 11, // a pool is aligned, and holds blocks of one class
};

extern void *tryout_free_blocks[TRYOUT_LARGEST / TRYOUT_GRAIN + 1];
// The class of each pool of the address space, or 0 where there is none.
extern uint8_t tryout_pool_classes[1 << (32 - TRYOUT_POOL_BITS)];

void *tryout_malloc_slowly(size_t size);
void *tryout_calloc(size_t count, size_t size);
void *tryout_realloc(void *block, size_t size);

#define TRYOUT_INLINE static inline __attribute__((always_inline))

// tryout_take returns a free block, or NULL if none is at hand.
TRYOUT_INLINE void *tryout_take(size_t size) {
    void **list = &tryout_free_blocks[(size + TRYOUT_GRAIN - 1) / TRYOUT_GRAIN];
    void **block = *list;
    if (block != NULL) *list = *block;
    return block;
}

TRYOUT_INLINE void *tryout_malloc(size_t size) {
    void *block = size <= TRYOUT_LARGEST ? tryout_take(size) : NULL;
    return __builtin_expect(block != NULL, 1) ? block : tryout_malloc_slowly(size);
}

TRYOUT_INLINE size_t tryout_class_of(void *block) {
    return tryout_pool_classes[(uintptr_t)block >> TRYOUT_POOL_BITS];
}

TRYOUT_INLINE void tryout_give(void *block, size_t class) {
    void **list = &tryout_free_blocks[class];
    *(void **)block = *list;
    *list = block;
}

TRYOUT_INLINE void tryout_free(void *block) {
    size_t class = tryout_class_of(block);
    if (__builtin_expect(class != 0, 1)) {
        tryout_give(block, class);
    } else {
        free(block);
    }
}

#define PyObject_Malloc(size) tryout_malloc(size)
#define PyObject_Free(block) tryout_free(block)

#endif
