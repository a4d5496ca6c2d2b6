"""Long multiplication, division and powers."""

import math

a, b = 0, 1
for _ in range(60_000):
    a, b = b, a + b
product = 1
for i in range(1, 12_000):
    product *= i
print(a % 10**9, product // math.factorial(11_990), pow(3, 2**1500 + 1, 2**2203 - 1) % 1000, math.isqrt(product) % 997)
print(sum(pow(i, 1_000_000_005, 1_000_000_007) for i in range(1, 15_000)))
