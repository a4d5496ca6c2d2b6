"""The window, as a program sees it."""

import heapq
import itertools
from collections.abc import Callable
from typing import Any

from ._canvas import TurtleGraphicsError, canvas
from ._geometry import Point, Shape

MAX_TIMERS = 1000
DESKTOP = (1600, 900)  # what a size that is given as a fraction is a fraction of
FRAME_MS = 16.0


class TurtleScreen:
    """The window in which turtles draw."""

    __module__ = "turtle"

    def __init__(self) -> None:
        self._timers: list[tuple[float, int, Callable[[], object]]] = []
        self._order = itertools.count()
        self._clock = 0.0  # of the timers, which take no real time
        self._closed = False

    def setup(self, width: float = 0.5, height: float = 0.75, startx: object = None, starty: object = None) -> None:
        """Set the window's size, in pixels or as a fraction of the screen."""
        wide, high = (
            int(size * whole if isinstance(size, float) and size <= 1 else size)
            for size, whole in zip((width, height), DESKTOP, strict=True)
        )
        canvas.size = max(wide, 40), max(high, 40)
        canvas.show_window()

    def screensize(
        self, canvwidth: float | None = None, canvheight: float | None = None, bg: str | None = None
    ) -> Point | None:
        if canvwidth is None and canvheight is None and bg is None:
            return canvas.canvas_size
        canvas.canvas_size = canvwidth or canvas.canvas_size[0], canvheight or canvas.canvas_size[1]
        if bg:
            self.bgcolor(bg)
        return None

    def window_width(self) -> float:
        return canvas.size[0]

    def window_height(self) -> float:
        return canvas.size[1]

    def title(self, titlestring: str) -> None:
        """Accept a title, which a drawing has nowhere to show."""

    def bgcolor(self, *args: Any) -> Any:
        """Set or return the colour of the background."""
        if not args:
            return canvas.reported(canvas.background)
        canvas.background = canvas.colour(args)
        canvas.show_window()
        return None

    def colormode(self, cmode: float | None = None) -> float | None:
        """Set or return whether the parts of a colour go up to 1.0 or to 255."""
        if cmode in (1, 255):
            canvas.colour_mode = 1.0 if cmode == 1 else 255
        return canvas.colour_mode if cmode is None else None

    def mode(self, mode: str | None = None) -> str | None:
        """Set or return the mode. In "logo", headings run clockwise from north."""
        if mode is None:
            return canvas.mode
        if mode.lower() not in ("standard", "logo", "world"):
            raise TurtleGraphicsError(f"No turtle-graphics-mode {mode}")
        canvas.mode = mode.lower()
        if canvas.mode != "world":
            canvas.world = None
        self.reset()
        return None

    def setworldcoordinates(self, llx: float, lly: float, urx: float, ury: float) -> None:
        """Give the coordinates of the window's lower left and upper right corners."""
        if llx == urx or lly == ury:
            raise TurtleGraphicsError("the world has no width or no height")
        canvas.world = llx, lly, urx, ury
        if canvas.mode != "world":
            self.mode("world")

    def reset(self) -> None:
        """Erase what the turtles drew, and send them home."""
        for turtle in canvas.turtles:
            turtle.reset()

    def clear(self) -> None:
        """Erase everything, the turtles too."""
        for turtle in canvas.turtles:
            turtle.clear()
            turtle.hideturtle()
        canvas.turtles, canvas.tracer, canvas.delay, canvas.colour_mode = [], 1, 10, 1.0
        canvas.clearings += 1
        self.bgcolor("white")

    resetscreen, clearscreen = reset, clear

    def turtles(self) -> list[Any]:
        return canvas.turtles

    def register_shape(self, name: str, shape: Any = None) -> None:
        """Add a shape, given as the corners of a polygon."""
        if shape is None:
            canvas.unsupported("a picture as a shape", "a square stands in for it")
            canvas.shapes[name] = canvas.shapes["square"]
            return
        shape = shape if isinstance(shape, Shape) else Shape("polygon", shape)
        if shape.compound:
            canvas.unsupported("a compound shape", "its first part stands in for it")
        canvas.shapes[name] = shape.points

    addshape = register_shape

    def getshapes(self) -> list[str]:
        return sorted(canvas.shapes)

    def tracer(self, n: int | None = None, delay: int | None = None) -> int | None:
        """Show only every nth move, or with 0 none until update()."""
        if n is None:
            return canvas.tracer
        canvas.tracer = max(int(n), 0)
        self.delay(delay)
        return None

    def delay(self, delay: int | None = None) -> int | None:
        if delay is None:
            return canvas.delay
        canvas.delay = int(delay)
        return None

    def update(self) -> None:
        """End a frame of an animation."""
        canvas.catch_up(FRAME_MS)

    def ontimer(self, fun: Callable[[], object], t: float = 0) -> None:
        """Have mainloop() call a function after t milliseconds of the animation."""
        heapq.heappush(self._timers, (self._clock + t, next(self._order), fun))

    def mainloop(self) -> None:
        """Run the timers, and return: the drawing stays without a window to keep open."""
        for _ in range(MAX_TIMERS):
            if self._closed or not self._timers:
                return
            due, _, call = heapq.heappop(self._timers)
            canvas.mark("pause", ms=float(due - self._clock))
            self._clock = due
            call()
        if self._timers:
            canvas.unsupported("an endless ontimer()", f"it stopped after {MAX_TIMERS} calls")

    done = exitonclick = mainloop

    def bye(self) -> None:
        self._closed = True

    def textinput(self, title: str, prompt: str) -> str | None:
        """Ask for a line of text in the console."""
        try:
            return input(f"{prompt.rstrip()} ")
        except EOFError:
            return None

    def numinput(
        self,
        title: str,
        prompt: str,
        default: float | None = None,
        minval: float | None = None,
        maxval: float | None = None,
    ) -> float | None:
        """Ask for a number in the console, until it is one within the bounds."""
        while (answer := self.textinput(title, prompt)) is not None:
            try:
                number = float(answer.strip() or str(default))
            except ValueError:
                continue
            if (minval is None or number >= minval) and (maxval is None or number <= maxval):
                return number
        return None

    def bgpic(self, picname: str | None = None) -> str | None:
        if picname not in (None, "nopic"):
            canvas.unsupported("bgpic()", "the background is a plain colour")
        return "nopic" if picname is None else None

    def getcanvas(self) -> None:
        raise TurtleGraphicsError("getcanvas() is not supported here: there is no Tk window")

    def listen(self, xdummy: object = None, ydummy: object = None) -> None:
        canvas.takes_no_events("listen")

    def onkey(self, fun: object, key: object) -> None:
        canvas.takes_no_events("onkey")

    def onkeypress(self, fun: object, key: object = None) -> None:
        canvas.takes_no_events("onkeypress")

    def onkeyrelease(self, fun: object, key: object) -> None:
        canvas.takes_no_events("onkeyrelease")

    def onclick(self, fun: object, btn: int = 1, add: object = None) -> None:
        canvas.takes_no_events("onclick")

    onscreenclick = onclick


screen = TurtleScreen()


def Screen() -> TurtleScreen:
    """Return the one window."""
    return screen


Screen.__module__ = "turtle"
