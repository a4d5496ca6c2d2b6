"""Classes, attributes and floating point."""

import math


class Vector:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def scaled(self, factor):
        return Vector(self.x * factor, self.y * factor)

    @property
    def length(self):
        return math.sqrt(self.x * self.x + self.y * self.y)


def orbit(steps):
    place, speed = Vector(1.0, 0.0), Vector(0.0, 1.0)
    for _ in range(steps):
        speed += place.scaled(-0.001 / place.length**3)
        place += speed.scaled(0.001)
    return place


print(f"{orbit(150_000).length:.6f}")
