#include <cstdio>
#include <vector>

struct Road {
    int from, to;
    long long time;
};

int main() {
    int n, m;
    if (std::scanf("%d %d", &n, &m) != 2) return 1;
    std::vector<Road> roads;
    for (Road road; m-- > 0 && std::scanf("%d %d %lld", &road.from, &road.to, &road.time) == 3;) {
        roads.push_back(road);
        roads.push_back({road.to, road.from, road.time});
    }

    // Bellman-Ford towards town n, so that the route can be printed forwards.
    const long long never = 1e18;
    std::vector<long long> left(n + 1, never);
    std::vector<int> next(n + 1);
    left[n] = 0;
    for (int round = 1; round < n; round++) {
        for (auto [from, to, time] : roads) {
            if (left[to] + time < left[from]) left[from] = left[to] + time, next[from] = to;
        }
    }

    if (left[1] == never) return std::puts("-1") < 0;
    std::printf("%lld\n", left[1]);
    for (int town = 1; town != 0; town = next[town]) std::printf("%d ", town);
}
