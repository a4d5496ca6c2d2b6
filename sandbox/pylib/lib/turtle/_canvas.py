"""The one window that all turtles share. It draws nothing: it writes down marks, for the console to play."""

import json
import math
import sys
import time
from collections.abc import Iterable
from typing import Any

from _tryout_journal import drawing

from . import _colours
from ._geometry import Point, standard_shapes

FAR = 1e6
# A program that does not draw for this long must have slept, or waited for input.
SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS = 80.0, 2000.0
encode = json.JSONEncoder(separators=(",", ":")).encode


class TurtleGraphicsError(Exception):
    __module__ = "turtle"


class Terminator(Exception):
    __module__ = "turtle"


def bounded(number: float) -> float:
    """Round a number for a mark, and keep it finite."""
    number = round(max(-FAR, min(FAR, float(number))), 2)
    return int(number) if number.is_integer() else number


class Canvas:
    def __init__(self) -> None:
        self.size: Point = (800, 600)
        self.canvas_size: Point = (400, 300)
        self.world: tuple[float, float, float, float] | None = None  # left, bottom, right, top
        self.background = "white"
        self.mode = "standard"
        self.colour_mode: float = 1.0
        self.tracer, self.delay = 1, 10
        self.shapes = standard_shapes()
        self.turtles: list[Any] = []
        self.made = 0  # turtles, ever
        self.clearings = 0
        self.full = False
        self.last_active = math.inf
        self.said: set[str] = set()

    def mark(self, kind: str, points: Iterable[Point] = (), **fields: Any) -> list[int]:
        """Write a mark whose points are pixels with y up, and return its place if there was room for it."""
        if self.full:
            return []
        fields["points"] = [bounded(number) for x, y in points for number in (x, -y)]
        rounded = {name: bounded(value) if type(value) is float else value for name, value in fields.items() if value}
        line = encode({"kind": kind, **rounded})
        if not drawing.fits(line):
            self.full = True
            drawing.add('{"kind":"cut"}')
            return []
        drawing.add(line)
        return [drawing.lines - 1]

    def catch_up(self, at_least: float = 0) -> None:
        """Make the animation pause for as long as the program has, if that is worth showing."""
        before, self.last_active = self.last_active, time.monotonic()
        idle = (self.last_active - before) * 1000
        if at_least or idle > SHORTEST_PAUSE_MS:
            self.mark("pause", ms=min(max(idle, at_least), LONGEST_PAUSE_MS))

    def count(self) -> int:
        return drawing.lines

    def show_window(self) -> None:
        self.catch_up()
        self.mark("screen", [(self.size[0], -self.size[1])], fill=_colours.resolve(self.background))

    def erase(self, places: list[int]) -> None:
        if places:
            self.catch_up()
            self.mark("erase", erased=places)

    def pixel(self, point: Point) -> Point:
        if self.world is None:
            return point
        left, bottom, right, top = self.world
        width, height = self.size[0] - 20, self.size[1] - 20
        return width * ((point[0] - left) / (right - left) - 0.5), height * ((point[1] - bottom) / (top - bottom) - 0.5)

    def duration(self, amount: float, per_frame: float) -> float:
        """Say how long a window would take to show a move or a turn, in milliseconds."""
        if not self.tracer:
            return 0.0
        if self.tracer > 1 or not per_frame:
            return self.delay / self.tracer / 2
        return (1 + abs(amount) / per_frame) * max(self.delay, 1) if math.isfinite(amount) else 0.0

    def colour(self, arguments: tuple[Any, ...]) -> str:
        """Check a colour that is given as a name, a triple, or three numbers."""
        given = arguments[0] if len(arguments) == 1 else arguments
        if isinstance(given, str):
            if _colours.resolve(given) is None:
                raise TurtleGraphicsError(f"bad color string: {given}")
            return given
        try:
            red, green, blue = (round(channel * 255 / self.colour_mode) for channel in given)
        except (TypeError, ValueError):
            raise TurtleGraphicsError(f"bad color arguments: {given}") from None
        if not all(0 <= channel <= 255 for channel in (red, green, blue)):
            raise TurtleGraphicsError(f"bad color sequence: {given}")
        return _colours.from_channels(red, green, blue)

    def reported(self, colour: str) -> str | tuple[float, ...]:
        """Give a colour back as a program expects it: a name as it was given, and otherwise a triple."""
        if not colour.startswith("#"):
            return colour
        return tuple(part * self.colour_mode / 255 for part in _colours.channels(_colours.resolve(colour) or ""))

    def unsupported(self, call: str, reason: str) -> None:
        if call not in self.said:
            self.said.add(call)
            print(f"turtle: {call} is not supported here: {reason}.", file=sys.stderr)

    def takes_no_events(self, call: str) -> None:
        self.unsupported(f"{call}()", "the drawing takes no keys or clicks")


canvas = Canvas()
