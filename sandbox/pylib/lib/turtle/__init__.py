"""Turtle graphics without a window: what the turtles do is recorded, and Tryout's console plays it.

Every method of Turtle and of the screen is also a function of this module.
"""

import functools
from collections.abc import Callable
from typing import Any

from ._canvas import Terminator, TurtleGraphicsError, canvas
from ._geometry import Shape, Vec2D
from ._screen import Screen, TurtleScreen, screen
from ._turtle import RawTurtle, Turtle

Pen, RawPen = Turtle, RawTurtle

__all__ = ["Pen", "RawPen", "RawTurtle", "Screen", "Shape", "Terminator", "Turtle", "TurtleGraphicsError"]
__all__ += ["TurtleScreen", "Vec2D"]


@functools.lru_cache(maxsize=1)
def _turtle_after(clearings: int) -> Turtle:
    return Turtle()


def _anonymous() -> Turtle:
    """Return the turtle that the module's functions move. Clearing the screen makes way for a new one."""
    return _turtle_after(canvas.clearings)


def _export(cls: type, owner: Callable[[], object]) -> None:
    def function_for(method: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(method)
        def function(*args: Any, **named: Any) -> Any:
            return method(owner(), *args, **named)

        function.__module__ = __name__
        return function

    for name in dir(cls):
        if name[0] != "_" and name not in __all__ and callable(method := getattr(cls, name)):
            globals()[name] = function_for(method)
            __all__.append(name)


_export(Turtle, _anonymous)
_export(TurtleScreen, lambda: screen)
