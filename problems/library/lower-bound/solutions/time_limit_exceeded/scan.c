int count_less(const int *values, int n, int x) {
    int count = 0;
    while (count < n && values[count] < x) count++;
    return count;
}
