// The engine's allocator. Small blocks of every size are cut in turn from one chunk and reused through
// a list for each size, so a short run writes to a few neighbouring pages. Large ones come from malloc.
// The word before a block holds its usable size; before that, a large block has the distance from its start.

// QuickJS forbids these to its own code.
#undef malloc
#undef realloc
#undef free

#define SMALL_MAX 508
#define CHUNK_SIZE (256 * 1024)
#define LARGE_HEADER 8

static struct {
    uint8_t *next, *end;
    void *free[SMALL_MAX / 8 + 1];
} heap;

static inline size_t heap_size(const void *block) {
    return block ? ((const uint32_t *)block)[-1] : 0;
}

static no_inline void heap_new_chunk(void) {
    uint8_t *chunk = malloc(CHUNK_SIZE);
    if (!chunk)
        out_of_memory();
    heap.next = chunk + 4;
    heap.end = chunk + CHUNK_SIZE;
}

static no_inline void *heap_resize_large(JSMallocState *state, uint8_t *block, size_t size) {
    state->malloc_size += size - heap_size(block);
    uint8_t *base = size < INT32_MAX ? realloc(block ? block - LARGE_HEADER : NULL, size + LARGE_HEADER) : NULL;
    if (!base)
        out_of_memory();
    ((uint32_t *)base)[0] = LARGE_HEADER;
    ((uint32_t *)base)[1] = size;
    return base + LARGE_HEADER;
}

static inline void *heap_alloc(JSMallocState *state, size_t size) {
    if (unlikely(size > SMALL_MAX))
        return heap_resize_large(state, NULL, size);
    size_t class = (size + 3) / 8, usable = class * 8 + 4;
    state->malloc_size += usable;
    void **block = heap.free[class];
    if (block) {
        heap.free[class] = *block;
        return block;
    }
    if (unlikely(heap.end - heap.next < usable + 4))
        heap_new_chunk();
    uint32_t *header = (uint32_t *)heap.next;
    heap.next += usable + 4;
    *header = usable;
    return header + 1;
}

static inline void heap_free(JSMallocState *state, void *block) {
    if (!block)
        return;
    size_t size = heap_size(block);
    state->malloc_size -= size;
    if (unlikely(size > SMALL_MAX)) {
        free((uint8_t *)block - ((uint32_t *)block)[-2]);
        return;
    }
    *(void **)block = heap.free[size / 8];
    heap.free[size / 8] = block;
}

static void *heap_resize(JSMallocState *state, void *block, size_t size) {
    size_t old = heap_size(block);
    if (old > SMALL_MAX && size > SMALL_MAX && ((uint32_t *)block)[-2] == LARGE_HEADER)
        return heap_resize_large(state, block, size);
    if (size > 0 && size <= old && old - size < 16 && old <= SMALL_MAX)
        return block;
    void *moved = size > 0 ? heap_alloc(state, size) : NULL;
    if (moved && block)
        memcpy(moved, block, min_uint32(old, size));
    heap_free(state, block);
    return moved;
}

// Gives up the first value of a large block, so that Array.prototype.shift moves nothing.
static BOOL heap_trim(JSMallocState *state, JSValue **block) {
    uint32_t *start = (uint32_t *)*block;
    if (heap_size(start) <= SMALL_MAX + sizeof(JSValue))
        return FALSE;
    start[0] = start[-2] + sizeof(JSValue);
    start[1] = start[-1] - sizeof(JSValue);
    state->malloc_size -= sizeof(JSValue);
    ++*block;
    return TRUE;
}

// Forgets the gaps among the snapshot's blocks: filling one would copy its whole page.
static void heap_seal(void) {
    memset(&heap, 0, sizeof heap);
    heap_new_chunk();
}
