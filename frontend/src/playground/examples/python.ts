import type { Example } from ".";

export const python: Example[] = [
  {
    name: "greeting",
    files: {
      "main.py": `def greet(name: str) -> str:
    return f"Hello, {name}!"


# Press Run, then type your answer in the console.
name = input("What is your name? ")
print(greet(name))
`,
    },
  },
  {
    name: "primes",
    files: {
      "main.py": `from math import isqrt


def primes_below(limit: int) -> list[int]:
    is_prime = [False, False] + [True] * (limit - 2)
    for n in range(2, isqrt(limit) + 1):
        if is_prime[n]:
            for multiple in range(n * n, limit, n):
                is_prime[multiple] = False
    return [n for n in range(limit) if is_prime[n]]


print(*primes_below(100))
`,
    },
  },
  {
    name: "words",
    stdin: "the quick fox jumps over the lazy dog\nthe dog barks and the fox runs\n",
    files: {
      "main.py": `import sys
from collections import Counter

# The text comes from the Input tab.
counts = Counter(sys.stdin.read().split())
for word, count in counts.most_common(5):
    print(f"{word:<6} {count}")
`,
    },
  },
  {
    name: "files",
    files: {
      "main.py": `from geometry import distance

print(distance((0, 0), (3, 4)))
`,
      "geometry.py": `from math import hypot


def distance(a, b):
    return hypot(a[0] - b[0], a[1] - b[1])
`,
    },
  },
  {
    name: "picture",
    files: {
      "main.py": `from math import cos, pi, sin, sqrt

GOLDEN_ANGLE = pi * (3 - sqrt(5))

# Any image that a program writes appears under its output.
with open("sunflower.svg", "w") as svg:
    svg.write('<svg xmlns="http://www.w3.org/2000/svg" width="320" height="320">')
    for n in range(1, 500):
        radius, angle = 6.6 * sqrt(n), n * GOLDEN_ANGLE
        x, y = 160 + radius * cos(angle), 160 + radius * sin(angle)
        colour = f"hsl({40 + n // 4} 65% 45%)"
        svg.write(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" fill="{colour}"/>')
    svg.write("</svg>")
`,
    },
  },
  {
    name: "turtle",
    files: {
      "main.py": `import turtle


def petal(pen, colour):
    pen.color("sienna", colour)
    pen.begin_fill()
    for _ in range(2):
        pen.circle(120, 70)
        pen.left(110)
    pen.end_fill()


# Press Run to watch, or Step through to go line by line.
pen = turtle.Turtle("turtle")
pen.speed(8)
for colour in ["gold", "orange", "tomato"] * 3:
    petal(pen, colour)
    pen.left(40)
pen.dot(44)
pen.teleport(0, -180)
pen.write("Tryout", align="center", font=("Arial", 18, "bold"))
pen.hideturtle()
print("The turtle ends at", pen.position())
`,
    },
  },
];
