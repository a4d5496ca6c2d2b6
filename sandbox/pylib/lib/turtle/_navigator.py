"""The half of a turtle that moves."""

import math
from typing import Any

from ._body import EAST, Body
from ._canvas import canvas
from ._geometry import Vec2D


class Navigator:
    _turtle: Body

    # The public methods go through these, since a subclass may well reuse a name such as position or left.
    @property
    def _at(self) -> Vec2D:
        return self._turtle.state.position

    def _go(self, point: Vec2D) -> None:
        self._turtle.remember()
        self._turtle.move([point])

    def _turn(self, angle: float) -> None:
        self._turtle.remember()
        self._turtle.turn(self._degrees(angle))

    def _degrees(self, angle: float) -> float:
        return angle * (360 / self._turtle.full_circle)

    def _compass(self, direction: Vec2D) -> float:
        """Express a direction in the turtle's own units and the screen's mode."""
        angle = round(math.degrees(math.atan2(direction[1], direction[0])), 10) % 360
        angle = 90 - angle if canvas.mode == "logo" else angle
        return angle / self._degrees(1) % self._turtle.full_circle

    def _place(self, x: Any, y: float | None) -> Vec2D:
        if y is not None:
            return Vec2D(x, y)
        return x._at if isinstance(x, Navigator) else Vec2D(*x)

    def degrees(self, fullcircle: float = 360.0) -> None:
        self._turtle.full_circle = fullcircle

    def radians(self) -> None:
        self._turtle.full_circle = math.tau

    def forward(self, distance: float) -> None:
        """Move in the direction that the turtle faces."""
        state = self._turtle.state
        self._go(state.position + state.direction * distance)

    def back(self, distance: float) -> None:
        """Move backwards, without turning."""
        Navigator.forward(self, -distance)

    def left(self, angle: float) -> None:
        """Turn anticlockwise."""
        self._turn(angle)

    def right(self, angle: float) -> None:
        """Turn clockwise."""
        self._turn(-angle)

    def goto(self, x: Any, y: float | None = None) -> None:
        """Move straight to a point, without turning."""
        self._go(self._place(x, y))

    def teleport(self, x: float | None = None, y: float | None = None, *, fill_gap: bool = False) -> None:
        """Jump to a point, without drawing."""
        body = self._turtle
        refill = body.fill is not None and not fill_gap
        body.remember()
        if refill:
            body.end_fill()
        now = body.state.position
        body.state.position = Vec2D(now[0] if x is None else x, now[1] if y is None else y)
        body.appear()
        if refill:
            body.begin_fill()

    def setx(self, x: float) -> None:
        self._go(Vec2D(x, self._at[1]))

    def sety(self, y: float) -> None:
        self._go(Vec2D(self._at[0], y))

    def setheading(self, to_angle: float) -> None:
        """Face in a direction: 0 is east and 90 is north, unless the mode is "logo"."""
        full = self._turtle.full_circle
        angle = (to_angle - Navigator.heading(self)) * (-1 if canvas.mode == "logo" else 1)
        self._turn((angle + full / 2) % full - full / 2)

    def home(self) -> None:
        """Move to the middle, and face as at the start."""
        self.goto(0, 0)
        self.setheading(0)

    def circle(self, radius: float, extent: float | None = None, steps: int | None = None) -> None:
        """Draw a circle whose centre is to the left, or an arc of it, or with steps a polygon."""
        self._turtle.remember()
        self._turtle.arc(radius, 360 if extent is None else self._degrees(extent), steps)

    def position(self) -> Vec2D:
        return self._at

    def xcor(self) -> float:
        return self._at[0]

    def ycor(self) -> float:
        return self._at[1]

    def heading(self) -> float:
        return self._compass(self._turtle.state.direction)

    def towards(self, x: Any, y: float | None = None) -> float:
        """Return the heading at which a point or another turtle lies."""
        offset = self._place(x, y) - self._at
        return self._compass(offset if any(offset) else EAST)

    def distance(self, x: Any, y: float | None = None) -> float:
        return abs(self._place(x, y) - self._at)

    def begin_poly(self) -> None:
        self._turtle.poly, self._turtle.making_poly = [self._at], True

    def end_poly(self) -> None:
        self._turtle.making_poly = False

    def get_poly(self) -> tuple[Vec2D, ...] | None:
        return tuple(self._turtle.poly) or None

    fd, bk, backward, lt, rt = forward, back, back, left, right
    setpos, setposition, seth, pos = goto, goto, setheading, position
