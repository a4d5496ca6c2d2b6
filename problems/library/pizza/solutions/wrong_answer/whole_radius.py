import math

d, c, k = map(int, input().split())
radius = d // 2 - c
print(math.pi * radius**2 / k)
