"""What courses ask of turtle, with the answers that Python's documentation gives."""

import turtle
from turtle import *


def at(pen, x, y, angle):
    assert pen.distance(x, y) < 1e-6 and abs(pen.heading() - angle) < 1e-6, (pen.pos(), pen.heading())


forward(25), back(75), right(45)
at(turtle, -50, 0, 315)
home(), circle(120, 180)
at(turtle, 0, 240, 180)
home(), circle(-50, 90)
at(turtle, 50, -50, 270)
home(), circle(50, -90, steps=3)
at(turtle, -50, 50, 270)
goto(10, 10)
assert towards(0, 0) == 225 and repr(pos()) == "(10.00,10.00)"
undo()
at(turtle, -50, 50, 270)
setx(3), sety(4), seth(90), radians()
assert distance((0, 0)) == 5 and round(heading(), 4) == 1.5708
degrees()

color("red", "green")
assert color() == ("red", "green")
pencolor(0.2, 0.8, 0.55)
assert pencolor() == (0.2, 0.8, 140 / 255)
colormode(255), fillcolor("#32c18f")
assert fillcolor() == (50, 193, 143)
for name in ("Light Sky Blue", "gray50", "DarkOliveGreen3", "#f80", ""):
    pencolor(name)
for wrong in ("rde", (256, 0, 0), 7):
    try:
        pencolor(wrong)
        raise AssertionError(wrong)
    except TurtleGraphicsError:
        pass
speed("normal"), pensize(10), penup()
assert (speed(), width(), isdown(), pen()["pensize"]) == (6, 10, False, 10)


class Ball(Turtle):
    def __init__(self):
        super().__init__(shape="circle", visible=False)
        self.position, self.left = "names of its own", 0


ball = Ball()
ball.shapesize(2, 3), ball.tilt(30), ball.right(90), ball.forward(10), ball.dot("blue")
twin = ball.clone()
twin.begin_fill(), twin.fd(5), twin.write("two\nlines", True, "right", ("Courier", 12, "bold"))
assert twin.filling() and ball.shapesize() == (2, 3, 1) and ball.tiltangle() == 30
twin.end_fill(), twin.clearstamp(twin.stamp())
at(ball, 0, -10, 270), at(twin, 0, -15, 270)
assert Screen() is ball.getscreen() and len(turtles()) == 3

mode("logo"), forward(10), right(90)
at(turtle, 0, 10, 90)
mode("standard"), setup(400, 300), setworldcoordinates(0, 0, 10, 10), bgcolor("black"), title("Course")
assert (window_width(), mode(), bgcolor()) == (400, "world", "black")
assert numinput("Sides", "How many?", maxval=8) == 3 and textinput("Name", "Name?") is None

ticks = []
ontimer(lambda: ticks.append(2), 60_000), ontimer(lambda: ticks.append(1), 10), onkey(print, "a"), onkey(print, "b")
tracer(0), update(), done()
assert ticks == [1, 2]

for _ in range(5000):
    write("x" * 1000)
