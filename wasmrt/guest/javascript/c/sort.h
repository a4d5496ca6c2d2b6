// Array.prototype.sort. Programs pass comparators that never return 0, or return a boolean, and their
// result depends on the algorithm. V8 only ever asks whether a later element goes before an earlier
// one, and sorts a short array by binary insertion after its first run. This merge sort does the same.

#define SHORT_ARRAY 63

static BOOL goes_before(const ValueSlot *later, const ValueSlot *earlier, void *comparison) {
    return js_array_cmp_generic(later, earlier, comparison) < 0;
}

// Returns how many slots at the start are in order, having reversed them if they descended.
static size_t first_run(ValueSlot *slots, size_t count, void *comparison) {
    BOOL descending = goes_before(&slots[1], &slots[0], comparison);
    size_t run = 2;
    while (run < count && goes_before(&slots[run], &slots[run - 1], comparison) == descending)
        run++;
    for (size_t low = 0, high = run - 1; descending && low < high; low++, high--) {
        ValueSlot slot = slots[low];
        slots[low] = slots[high];
        slots[high] = slot;
    }
    return run;
}

static void insertion_sort(ValueSlot *slots, size_t count, void *comparison) {
    for (size_t next = first_run(slots, count, comparison); next < count; next++) {
        ValueSlot slot = slots[next];
        size_t low = 0, high = next;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (goes_before(&slot, &slots[middle], comparison))
                high = middle;
            else
                low = middle + 1;
        }
        memmove(&slots[low + 1], &slots[low], (next - low) * sizeof slot);
        slots[low] = slot;
    }
}

static void merge_sort(ValueSlot *slots, size_t count, ValueSlot *spare, void *comparison) {
    if (count <= SHORT_ARRAY) {
        insertion_sort(slots, count, comparison);
        return;
    }
    size_t half = count / 2, left = 0, right = half;
    merge_sort(slots, half, spare, comparison);
    merge_sort(slots + half, count - half, spare, comparison);
    if (!goes_before(&slots[half], &slots[half - 1], comparison))
        return;
    memcpy(spare, slots, half * sizeof *slots);
    for (ValueSlot *out = slots; left < half; out++)
        *out = right < count && goes_before(&slots[right], &spare[left], comparison) ? slots[right++] : spare[left++];
}

static void sort_like_v8(JSContext *ctx, void *slots, size_t count, void *comparison) {
    if (count < 2)
        return;
    ValueSlot *spare = js_malloc(ctx, count / 2 * sizeof *spare);
    merge_sort(slots, count, spare, comparison);
    js_free(ctx, spare);
}
