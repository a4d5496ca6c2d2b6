#include <stdio.h>

int main(void) {
    const long long modulus = 1000000007;
    long long n, before = 1, ways = 1;
    if (scanf("%lld", &n) != 1) return 1;
    for (long long k = 0; k < n / 2; k++) {
        long long next = (4 * ways - before + modulus) % modulus;
        before = ways;
        ways = next;
    }
    printf("%lld\n", n % 2 ? 0 : ways);
    return 0;
}
