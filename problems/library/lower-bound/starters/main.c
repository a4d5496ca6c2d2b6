int count_less(const int *values, int n, int x) {
    return 0;
}
