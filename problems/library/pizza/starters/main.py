import math

d, c, k = map(int, input().split())
# math.pi may be of use.
