"""The built-in sort, a heap, and a merge sort written out."""

import heapq
import random


def merge_sort(items):
    if len(items) < 2:
        return items
    left, right = merge_sort(items[: len(items) // 2]), merge_sort(items[len(items) // 2 :])
    merged, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            j += 1
    return merged + left[i:] + right[j:]


random.seed(1)
numbers = [random.randrange(10**6) for _ in range(80_000)]
pairs = sorted(enumerate(numbers), key=lambda pair: (pair[1] % 100, -pair[0]))
heap = numbers[:]
heapq.heapify(heap)
print(pairs[0], sum(heapq.heappop(heap) for _ in range(40_000)), merge_sort(numbers[:40_000])[20_000])
