"""Generators that feed each other, and itertools."""

from itertools import accumulate, groupby, islice, pairwise, permutations


def look_and_say(digits):
    for digit, run in groupby(digits):
        yield sum(1 for _ in run)
        yield digit


def partitions(total, largest):
    if total == 0:
        yield ()
    for first in range(min(total, largest), 0, -1):
        yield from ((first, *rest) for rest in partitions(total - first, first))


digits = iter([1])
for _ in range(42):
    digits = look_and_say(digits)
print(max(islice(accumulate(digits), 120_000)))
print(sum(len(parts) for parts in partitions(40, 40)))
print(sum(all(abs(a - b) > 1 for a, b in pairwise(order)) for order in permutations(range(8))))
