#include <stdio.h>

int count_less(const int *values, int n, int x);

int main(void) {
    static int values[1000000];
    int n, repeats, calls;
    if (scanf("%d %d %d", &n, &repeats, &calls) != 3) return 1;
    for (int i = 0; i < n; i++) values[i] = i / repeats * 2;
    long long sum = 0;
    for (int x = -1; x < calls - 1; x++) sum += count_less(values, n, x);
    printf("%lld\n", sum);
    return 0;
}
