"""Vectors, and the outlines that a turtle can have."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, Self

Point = tuple[float, float]


class Vec2D(tuple[float, float]):
    """A vector in the plane, which adds, subtracts, scales, rotates, and multiplies to an inner product."""

    __module__ = "turtle"

    def __new__(cls, x: float, y: float) -> Self:
        return tuple.__new__(cls, (x, y))

    def __getnewargs__(self) -> Point:
        return self[0], self[1]

    def __add__(self, other: Any) -> "Vec2D":
        return Vec2D(self[0] + other[0], self[1] + other[1])

    def __sub__(self, other: Any) -> "Vec2D":
        return Vec2D(self[0] - other[0], self[1] - other[1])

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, Vec2D):
            return self[0] * other[0] + self[1] * other[1]
        return Vec2D(self[0] * other, self[1] * other)

    __rmul__ = __mul__

    def __neg__(self) -> "Vec2D":
        return Vec2D(-self[0], -self[1])

    def __abs__(self) -> float:
        return math.hypot(*self)

    def __repr__(self) -> str:
        return f"({self[0]:.2f},{self[1]:.2f})"

    def rotate(self, angle: float) -> "Vec2D":
        """Turn anticlockwise by an angle in degrees."""
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        return Vec2D(self[0] * cos - self[1] * sin, self[1] * cos + self[0] * sin)


class Shape:
    """A turtle's outline, for register_shape(). Its nose points up."""

    __module__ = "turtle"

    def __init__(self, type_: str, data: Iterable[Point] | None = None) -> None:
        self.points = [(x, y) for x, y in data] if type_ == "polygon" and data else []
        self.compound = type_ == "compound"

    def addcomponent(self, poly: Iterable[Point], fill: object, outline: object = None) -> None:
        self.points = self.points or [(x, y) for x, y in poly]


def mirrored(right_side: Sequence[Point]) -> list[Point]:
    return [*right_side, *((-x, y) for x, y in reversed(right_side) if x)]


def standard_shapes() -> dict[str, list[Point]]:
    head = [(0, 16), (2.5, 14), (2, 10)]
    side = [
        (4, 7.5),
        (8, 10),
        (9.5, 7.5),
        (6, 4.5),
        (7, 0),
        (6, -3.5),
        (8.5, -7),
        (6.5, -9),
        (4, -6),
        (1, -7),
        (0, -10),
    ]
    return {
        "arrow": mirrored([(0, 10), (10, 0)]),
        "blank": [],
        "circle": [Vec2D(10, 0).rotate(angle) for angle in range(0, 360, 15)],
        "classic": mirrored([(0, 0), (5, -9), (0, -7)]),
        "square": mirrored([(10, 10), (10, -10)]),
        "triangle": mirrored([(0, 11.55), (10, -5.77)]),
        "turtle": mirrored([*head, *side]),
    }
