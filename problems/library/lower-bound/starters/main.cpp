#include <vector>

int count_less(const std::vector<int> &values, int x) {
    return 0;
}
