"""Every operator over the edges of a digit, a word and a double, often enough for the interpreter to specialise."""

import hashlib, random

random.seed(0)
edges = [sign * (2**bits + near) for bits in (0, 3, 8, 29, 30, 31, 32, 53, 59, 60, 62, 63) for near in (-1, 0, 1) for sign in (1, -1)]
ints = edges + [random.getrandbits(random.randrange(64)) * random.choice((1, -1)) for _ in range(20)]
floats = [0.0, -0.0, 1.5, -1e308, float("inf"), float("nan"), True]

for operator in "+ - * / // % & | ^ << >> < <= == != > >=".split():
    for form in ("return a {} b", "return 1 if a {} b else 0") if operator[-1] == "=" or operator in "<>" else ("a {}= b; return a",):
        exec("def apply(a, b): " + form.format(operator))
        results = []
        for values in (floats[:-1] * 5, ints, ints[:30] + floats):
            for a in values:
                for b in values + [61, 62, 63, 64] * (values[0] is ints[0]):
                    if operator == "<<" and b > 300:
                        continue
                    try:
                        results.append(apply(a, b))
                    except (ArithmeticError, TypeError, ValueError) as error:
                        results.append(repr(error))
        print(operator, len(results), hashlib.sha256(repr(results).encode()).hexdigest())
print(sorted(ints), [hash(value) for value in ints])

# A result takes the place of a temporary on the left or the right, and never of a value that is still held.
for a in floats[:-1] * 3:
    for b in floats[:-1]:
        print((a * b) - a, a - (a * b), (a + b) * (a - b), a * a, a * b < a + b, (a * b) / 2, 3 - a * b, a, b)
