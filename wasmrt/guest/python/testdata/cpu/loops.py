"""Nested loops and small integers, at the top level as beginners write them."""

total = 0
for i in range(1, 900):
    for j in range(1, 900):
        if (i * j + i) % 7 == 0:
            total += i // j
        else:
            total ^= j
print(total)
