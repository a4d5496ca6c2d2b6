import datetime, enum, random, sys
from decimal import Decimal
from fractions import Fraction


class Point:
    def __hash__(self):
        return 2**40 + 5


values = [
    -1, 2**31, -(2**59), 2**61 - 1, 2**61, 10**30, 0.1, -2.5e300, float("inf"), 1 + 2.5j, True, None, "", "abc", "мир",
    "😀", b"bytes", (), (1, "a", (2.0,)), frozenset("abc"), range(3, 99, 4), slice(1, 2), Decimal("-1.10"),
    Decimal("1e40"), Fraction(1, 3), datetime.date(2020, 1, 2), datetime.timedelta(1), enum.Enum("E", "A").A, Point(),
]
print([hash(value) for value in values], sys.hash_info, "abc".__hash__())
print({(x, y) for x in range(9) for y in range(9)})
print(set("the quick brown fox jumps over the lazy dog".split()), {i << 33 for i in range(40)}, {-i for i in range(90)})
for seed in (7, 2**70, "text", 2.5):
    random.seed(seed)
    print(random.random(), random.getrandbits(70), random.sample(range(100), 3), random.choice("abcdef"))
