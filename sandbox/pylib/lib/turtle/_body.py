"""What one turtle is and does, apart from how a program asks for it."""

import copy
import math
from collections import deque
from typing import Any

from ._canvas import canvas
from ._colours import resolve
from ._geometry import Point, Vec2D

EAST, NORTH = Vec2D(1.0, 0.0), Vec2D(0.0, 1.0)
PIXELS_PER_POINT = 4 / 3


class State:
    """All that undo() puts back. The names that pen() reports are kept."""

    def __init__(self) -> None:
        self.position = Vec2D(0.0, 0.0)
        self.direction = NORTH if canvas.mode == "logo" else EAST
        self.shown = self.pendown = True
        self.pencolor = self.fillcolor = "black"
        self.pensize: float = 1
        self.speed = 3
        self.resizemode = "noresize"
        self.stretchfactor: Point = (1.0, 1.0)
        self.shearfactor = 0.0
        self.outline: float = 1
        self.tilt = 0.0  # degrees, anticlockwise


class Body:
    def __init__(self, shape: str, undo_limit: int | None) -> None:
        canvas.made += 1
        self.number = canvas.made
        self.state, self.shape = State(), shape
        self.full_circle = 360.0
        self.marks: list[int] = []  # those that clear() erases
        self.stamps: list[int] = []
        self.history: deque[tuple[State, int]] = deque(maxlen=undo_limit or 0)
        self.fill: list[Point] | None = None
        self.fill_from = 0
        self.poly: list[Vec2D] = []
        self.making_poly = False
        self.last_look: dict[str, Any] = {}

    def remember(self) -> None:
        """Begin an action."""
        canvas.catch_up()
        self.history.append((self.state, len(self.marks)))
        before, self.state = self.state, State.__new__(State)
        vars(self.state).update(vars(before))

    def undo(self) -> None:
        if self.history:
            self.state, kept = self.history.pop()
            canvas.erase(self.marks[kept:])
            del self.marks[kept:]
            self.appear()

    def clear(self) -> None:
        canvas.erase(self.marks)
        self.marks, self.stamps, self.fill = [], [], None
        self.history.clear()

    def twin(self) -> "Body":
        twin = Body(self.shape, self.history.maxlen)
        twin.state, twin.full_circle = copy.copy(self.state), self.full_circle
        twin.appear()
        return twin

    def bearing(self) -> float:
        """The heading on the screen, in degrees anticlockwise from east."""
        (x, y), (origin_x, origin_y) = canvas.pixel(self.state.direction), canvas.pixel((0, 0))
        return math.degrees(math.atan2(y - origin_y, x - origin_x))

    def move(self, path: list[Vec2D], turn: float = 0.0) -> None:
        """Go through the points of a path, turning on the way. The caller has set the final direction."""
        state = self.state
        pixels = [canvas.pixel(point) for point in (state.position, *path)]
        if path:
            state.position = path[-1]
            length = sum(map(math.dist, pixels, pixels[1:]))
            ms = canvas.duration(length, 3 * state.speed * 1.1**state.speed)
        else:
            ms = canvas.duration(turn, 3 * state.speed)
        pen = {"color": resolve(state.pencolor), "width": float(state.pensize)} if path and state.pendown else {}
        made = canvas.mark("move", pixels, turtle=self.number, heading=-self.bearing(), turn=-float(turn), ms=ms, **pen)
        if pen:
            self.marks += made
        if self.fill is not None:
            self.fill += pixels[1:]
        if self.making_poly:
            self.poly += path

    def turn(self, degrees: float) -> None:
        self.state.direction = self.state.direction.rotate(degrees)
        self.move([], degrees)

    def arc(self, radius: float, degrees: float, sides: int | None) -> None:
        """Follow the sides of a regular polygon, which by default has enough of them to pass for a circle."""
        if sides is None:
            sides = 1 + int(min(24 + abs(radius) / 3, 120) * min(abs(degrees) / 360, 100))
        corner = degrees / sides * (-1 if radius < 0 else 1)
        side = 2 * abs(radius) * math.sin(math.radians(degrees / sides / 2))
        state, path = self.state, []
        at = state.position
        for number in range(sides):
            at += state.direction.rotate(corner * (number + 0.5)) * side
            path.append(at)
        state.direction = state.direction.rotate(corner * sides)
        self.move(path, corner * sides)

    def outline(self) -> tuple[list[Point], float]:
        """The turtle's shape with its nose up, and the width of its edge."""
        state, points = self.state, canvas.shapes[self.shape]
        if state.resizemode == "auto":
            scale = max(1, state.pensize / 5)
            return [(x * scale, y * scale) for x, y in points], state.pensize
        if state.resizemode == "user":
            wide, long = state.stretchfactor
            sheared = (Vec2D(x * wide + y * long * state.shearfactor, y * long) for x, y in points)
            return [point.rotate(state.tilt) for point in sheared], state.outline
        return points, 1

    def paint(self, width: float) -> dict[str, Any]:
        return {"color": resolve(self.state.pencolor), "fill": resolve(self.state.fillcolor), "width": float(width)}

    def show(self) -> None:
        """Write the turtle's look, if that has changed."""
        points, width = self.outline()
        look = {"points": [(y, -x) for x, y in points], **self.paint(width)} if self.state.shown else {"points": []}
        if look != self.last_look:
            self.last_look = look
            canvas.mark("look", turtle=self.number, **look)

    def appear(self) -> None:
        canvas.mark("move", [canvas.pixel(self.state.position)], turtle=self.number, heading=-self.bearing())
        self.show()

    def stamp(self) -> int:
        points, width = self.outline()
        at, angle = Vec2D(*canvas.pixel(self.state.position)), self.bearing() - 90
        made = canvas.mark("polygon", [at + Vec2D(*point).rotate(angle) for point in points], **self.paint(width))
        self.marks += made
        self.stamps += made
        return made[0] if made else -1

    def dot(self, size: float, colour: str) -> None:
        at, ms = canvas.pixel(self.state.position), canvas.duration(0, 0)
        self.marks += canvas.mark("dot", [at], color=resolve(colour), width=float(size), ms=ms)

    def begin_fill(self) -> None:
        if self.fill is None:
            self.fill_from = canvas.count()
        self.fill = [canvas.pixel(self.state.position)]

    def end_fill(self) -> None:
        if self.fill is not None and len(self.fill) > 2:
            under = canvas.count() - self.fill_from
            self.marks += canvas.mark("polygon", self.fill, fill=resolve(self.state.fillcolor), under=under)
        self.fill = None

    def write(self, text: str, align: str, font: Any) -> float:
        """Write text with its bottom at the turtle, and return about how far its right edge is from there."""
        words = " ".join(map(str, font) if isinstance(font, (tuple, list)) else [str(font)]).lower()
        points = next((float(word) for word in words.split() if word.lstrip("-").replace(".", "", 1).isdecimal()), 8)
        size = points * PIXELS_PER_POINT if points > 0 else -points  # a negative size is in pixels
        styles = [style for style in ("bold", "italic") if style in words]
        if any(name in words for name in ("courier", "mono", "consol")):
            styles.append("monospace")
        elif any(name in words for name in ("times", "georgia", "garamond")):
            styles.append("serif")
        lines, (x, y) = text.split("\n"), canvas.pixel(self.state.position)
        width = size * max(sum(1 if letter >= "\u2e80" else 0.56 for letter in line) for line in lines)
        for row, line in enumerate(lines):
            at = x, y + size * (0.25 + 1.15 * (len(lines) - 1 - row))
            self.marks += canvas.mark(
                "text",
                [at],
                text=line[:1000],
                align=align,
                size=float(size),
                width=float(width),
                font=styles,
                color=resolve(self.state.pencolor),
            )
        return width * {"left": 1, "center": 0.5, "right": 0}[align]
