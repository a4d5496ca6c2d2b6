"""Recursion, with and without a cache."""

from functools import cache


def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@cache
def paths(rows, columns):
    if rows == 0 or columns == 0:
        return 1
    return (paths(rows - 1, columns) + paths(rows, columns - 1)) % 1_000_000_007


print(fibonacci(30), paths(300, 300))
