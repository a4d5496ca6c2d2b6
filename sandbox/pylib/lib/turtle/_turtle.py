"""A turtle, as a program sees it."""

import copy
from collections import deque
from typing import Any, Self

from ._body import Body, State
from ._canvas import TurtleGraphicsError, canvas
from ._geometry import Point
from ._navigator import Navigator
from ._screen import TurtleScreen, screen

SPEEDS = {"fastest": 0, "fast": 10, "normal": 6, "slow": 3, "slowest": 1}
PEN = "shown pendown pencolor fillcolor pensize speed resizemode stretchfactor shearfactor outline tilt".split()


def known_shape(name: str) -> str:
    if name not in canvas.shapes:
        raise TurtleGraphicsError(f"There is no shape named {name}")
    return name


class Turtle(Navigator):
    """A pen that moves about the window."""

    __module__ = "turtle"
    screen = screen

    def __init__(self, shape: str = "classic", undobuffersize: int | None = 1000, visible: bool = True) -> None:
        self._turtle = Body(known_shape(shape), undobuffersize)
        self._turtle.state.shown = visible
        self._turtle.appear()
        canvas.turtles.append(self)

    def _set(self, **changes: Any) -> None:
        self._turtle.remember()
        vars(self._turtle.state).update(changes)
        self._turtle.show()

    def _setting(self, name: str, value: Any) -> Any:
        """Return a setting if no value is given, and otherwise change it."""
        return getattr(self._turtle.state, name) if value is None else self._set(**{name: value})

    def _colour(self, name: str, arguments: tuple[Any, ...]) -> Any:
        if arguments:
            return self._set(**{name: canvas.colour(arguments)})
        return canvas.reported(getattr(self._turtle.state, name))

    def pen(self, pen: dict[str, Any] | None = None, **pendict: Any) -> dict[str, Any] | None:
        """Set or return all of the pen's settings."""
        changes = {name: value for name, value in {**(pen or {}), **pendict}.items() if name in PEN}
        if not changes:
            return {name: getattr(self._turtle.state, name) for name in PEN}
        self._set(**{name: canvas.colour((value,)) if "color" in name else value for name, value in changes.items()})
        return None

    def pendown(self) -> None:
        """Draw when moving."""
        self._set(pendown=True)

    def penup(self) -> None:
        """Move without drawing."""
        self._set(pendown=False)

    def isdown(self) -> bool:
        return self._turtle.state.pendown

    def pensize(self, width: float | None = None) -> Any:
        """Set or return the width of lines."""
        return self._setting("pensize", width)

    def speed(self, speed: Any = None) -> Any:
        """Set or return the speed: from 1, the slowest, to 10; or 0 for no animation."""
        if speed is not None:
            speed = SPEEDS.get(speed, speed)
            speed = round(speed) if 0.5 < speed < 10.5 else 0
        return self._setting("speed", speed)

    def pencolor(self, *args: Any) -> Any:
        """Set or return the colour of lines."""
        return self._colour("pencolor", args)

    def fillcolor(self, *args: Any) -> Any:
        """Set or return the colour of fills."""
        return self._colour("fillcolor", args)

    def color(self, *args: Any) -> Any:
        """Set or return the colours of lines and of fills."""
        if not args:
            return self._colour("pencolor", ()), self._colour("fillcolor", ())
        line, fill = (args[:1], args[1:]) if len(args) == 2 else (args, args)
        return self._set(pencolor=canvas.colour(line), fillcolor=canvas.colour(fill))

    def begin_fill(self) -> None:
        """Start a shape, which end_fill() fills."""
        self._turtle.remember()
        self._turtle.begin_fill()

    def end_fill(self) -> None:
        self._turtle.remember()
        self._turtle.end_fill()

    def filling(self) -> bool:
        return self._turtle.fill is not None

    def dot(self, size: Any = None, *color: Any) -> None:
        """Draw a round dot that is size across."""
        state = self._turtle.state
        if isinstance(size, (str, tuple)):
            size, color = None, (size,)
        colour = canvas.colour(color) if color else state.pencolor
        self._turtle.remember()
        self._turtle.dot(size or state.pensize + max(state.pensize, 4), colour)

    def write(self, arg: object, move: bool = False, align: str = "left", font: Any = ("Arial", 8, "normal")) -> None:
        """Write text at the turtle. With move, the turtle goes to its end."""
        if align.lower() not in ("left", "center", "right"):
            raise TurtleGraphicsError(f'align is "left", "center" or "right", not {align!r}')
        self._turtle.remember()
        width = self._turtle.write(str(arg), align.lower(), font)
        if move:
            self._turtle.move([self._at + (width / (canvas.pixel((1, 0))[0] - canvas.pixel((0, 0))[0]), 0)])

    def stamp(self) -> int:
        """Leave a copy of the turtle's shape, and return its number."""
        self._turtle.remember()
        return self._turtle.stamp()

    def clearstamp(self, stampid: int) -> None:
        if stampid in self._turtle.stamps:
            self._turtle.stamps.remove(stampid)
            canvas.erase([stampid])

    def clearstamps(self, n: int | None = None) -> None:
        """Erase all stamps, or the first n, or the last -n."""
        chosen = slice(n) if n is None or n >= 0 else slice(n, None)
        canvas.erase(self._turtle.stamps[chosen])
        del self._turtle.stamps[chosen]

    def clear(self) -> None:
        """Erase what this turtle drew."""
        self._turtle.clear()

    def reset(self) -> None:
        """Erase what this turtle drew, and make it as it was at the start."""
        self._turtle.clear()
        self._turtle.state = State()
        self._turtle.appear()

    def undo(self) -> None:
        """Take back the last action."""
        self._turtle.undo()

    def setundobuffer(self, size: int | None) -> None:
        self._turtle.history = deque(maxlen=max(size or 0, 0))

    def undobufferentries(self) -> int:
        return len(self._turtle.history)

    def showturtle(self) -> None:
        self._set(shown=True)

    def hideturtle(self) -> None:
        self._set(shown=False)

    def isvisible(self) -> bool:
        return self._turtle.state.shown

    def shape(self, name: str | None = None) -> str | None:
        """Set or return the shape: arrow, turtle, circle, square, triangle or classic."""
        if name is None:
            return self._turtle.shape
        self._turtle.shape = known_shape(name)
        self._turtle.show()
        return None

    def resizemode(self, rmode: str | None = None) -> Any:
        return self._setting("resizemode", rmode and rmode.lower())

    def shapesize(
        self, stretch_wid: float | None = None, stretch_len: float | None = None, outline: float | None = None
    ) -> Any:
        """Set or return how the shape is stretched, and the width of its edge."""
        state = self._turtle.state
        if stretch_wid is stretch_len is outline is None:
            return *state.stretchfactor, state.outline
        if stretch_wid == 0 or stretch_len == 0:
            raise TurtleGraphicsError("stretch_wid/stretch_len must not be zero")
        stretch = stretch_wid or state.stretchfactor[0], stretch_len or stretch_wid or state.stretchfactor[1]
        edge = state.outline if outline is None else outline
        return self._set(resizemode="user", stretchfactor=stretch, outline=edge)

    def shearfactor(self, shear: float | None = None) -> Any:
        return self._turtle.state.shearfactor if shear is None else self._set(resizemode="user", shearfactor=shear)

    def tiltangle(self, angle: float | None = None) -> Any:
        """Set or return how far the shape is turned from the heading."""
        unit = self._degrees(-1 if canvas.mode == "logo" else 1)
        if angle is None:
            return self._turtle.state.tilt / unit % self._turtle.full_circle
        return self._set(resizemode="user", tilt=angle * unit)

    def tilt(self, angle: float) -> None:
        self.tiltangle(self.tiltangle() + angle)

    def get_shapepoly(self) -> tuple[Point, ...]:
        return tuple(self._turtle.outline()[0])

    def clone(self) -> Self:
        """Return a new turtle with this one's place and settings."""
        twin = copy.copy(self)
        twin._turtle = self._turtle.twin()
        canvas.turtles.append(twin)
        return twin

    def getturtle(self) -> Self:
        return self

    def getscreen(self) -> TurtleScreen:
        return screen

    def shapetransform(self, *args: object, **named: object) -> None:
        canvas.unsupported("shapetransform()", "use shapesize(), tilt() and shearfactor()")

    def onclick(self, fun: object, btn: int = 1, add: object = None) -> None:
        canvas.takes_no_events("onclick")

    def onrelease(self, fun: object, btn: int = 1, add: object = None) -> None:
        canvas.takes_no_events("onrelease")

    def ondrag(self, fun: object, btn: int = 1, add: object = None) -> None:
        canvas.takes_no_events("ondrag")

    pd, down, pu, up, width = pendown, pendown, penup, penup, pensize
    st, ht, turtlesize, settiltangle, getpen = showturtle, hideturtle, shapesize, tiltangle, getturtle


class RawTurtle(Turtle):
    """A turtle on a given screen, of which there is only one."""

    __module__ = "turtle"

    def __init__(self, canvas: object = None, *args: Any, **named: Any) -> None:
        super().__init__(*args, **named)
