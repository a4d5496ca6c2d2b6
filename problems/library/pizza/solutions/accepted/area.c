#include <math.h>
#include <stdio.h>

int main(void) {
    double d, c, k;
    if (scanf("%lf %lf %lf", &d, &c, &k) != 3) return 1;
    printf("%.7f\n", acos(-1) * pow(d / 2 - c, 2) / k);
    return 0;
}
