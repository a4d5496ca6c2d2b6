"""Breadth-first search and shortest paths on a grid."""

import heapq
from collections import deque

SIZE = 230


def neighbours(x, y):
    for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        if 0 <= x + dx < SIZE and 0 <= y + dy < SIZE:
            yield x + dx, y + dy


def search():
    steps, queue = {(0, 0): 0}, deque([(0, 0)])
    while queue:
        cell = queue.popleft()
        for near in neighbours(*cell):
            if near not in steps:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return max(steps.values())


def cheapest():
    cost = [[float("inf")] * SIZE for _ in range(SIZE)]
    heap = [(0, 0, 0)]
    while heap:
        paid, x, y = heapq.heappop(heap)
        for nx, ny in neighbours(x, y):
            total = paid + (nx * 31 + ny * 17) % 9 + 1
            if total < cost[nx][ny]:
                cost[nx][ny] = total
                heapq.heappush(heap, (total, nx, ny))
    return cost[-1][-1]


print(search(), cheapest())
