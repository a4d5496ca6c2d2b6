import heapq

n, m = map(int, input().split())
roads = [[] for _ in range(n + 1)]
for _ in range(m):
    a, b, time = map(int, input().split())
    roads[a].append((b, time))
    roads[b].append((a, time))

came_from = {}
queue = [(0, 1, 0)]
while queue and n not in came_from:
    elapsed, town, previous = heapq.heappop(queue)
    if town not in came_from:
        came_from[town] = previous
        for neighbour, time in roads[town]:
            heapq.heappush(queue, (elapsed + time, neighbour, town))

if n in came_from:
    route = [n]
    while route[-1] != 1:
        route.append(came_from[route[-1]])
    print(elapsed)
    print(*reversed(route))
else:
    print(-1)
