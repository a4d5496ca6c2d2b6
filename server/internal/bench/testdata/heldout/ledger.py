"""The library's exact numbers and dates: interest by the day, and a sum of fractions."""

from datetime import date, timedelta
from decimal import ROUND_HALF_EVEN, Decimal
from fractions import Fraction

balance, day, cent = Decimal("1000.00"), date(1900, 1, 1), Decimal("0.01")
for _ in range(100_000):
    day += timedelta(days=1)
    if day.weekday() < 5:
        balance = (balance * Decimal("1.00005") + day.day % 3 - 1).quantize(cent, ROUND_HALF_EVEN)
print(day.isoformat(), balance)
print(sum(Fraction(i % 7, i % 12 + 1) * Fraction(3, 4) for i in range(40_000)))
