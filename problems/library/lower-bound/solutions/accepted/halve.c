int count_less(const int *values, int n, int x) {
    int low = 0, high = n;
    while (low < high) {
        int middle = (low + high) / 2;
        if (values[middle] < x) low = middle + 1;
        else high = middle;
    }
    return low;
}
