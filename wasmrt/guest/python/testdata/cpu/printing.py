"""Many short lines, written to a file, read back and printed."""

import sys

with open("numbers.txt", "w") as file:
    for i in range(120_000):
        file.write(f"{i} {i * 7 % 1000}\n")
with open("numbers.txt") as sys.stdin:
    for _ in range(120_000):
        a, b = map(int, input().split())
        print(a + b)
