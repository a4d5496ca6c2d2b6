#include <iostream>
#include <vector>

int count_less(const std::vector<int> &values, int x);

int main() {
    int n, repeats, calls;
    std::cin >> n >> repeats >> calls;
    std::vector<int> values(n);
    for (int i = 0; i < n; i++) values[i] = i / repeats * 2;
    long long sum = 0;
    for (int x = -1; x < calls - 1; x++) sum += count_less(values, x);
    std::cout << sum << '\n';
}
