import functools, sys


def depth(n):
    try:
        return depth(n + 1)
    except RecursionError:
        return n


print(depth(0))
sys.setrecursionlimit(2_000_000)
plain = lambda n: n and 1 + plain(n - 1)
cached = functools.lru_cache(None)(lambda n: n and 1 + cached(n - 1))
print(plain(1_000_000), cached(3_300))
nested = []
for _ in range(5_000):
    nested = [nested]
print(len(repr(nested)))
