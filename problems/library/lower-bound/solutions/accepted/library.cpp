#include <algorithm>
#include <vector>

int count_less(const std::vector<int> &values, int x) {
    return std::lower_bound(values.begin(), values.end(), x) - values.begin();
}
