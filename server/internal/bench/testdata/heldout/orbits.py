"""Floating point: planets in a plane, and complex numbers that escape."""

import math


def energy_after(steps):
    planets = [[r, 0.0, 0.0, 1 / math.sqrt(r)] for r in (1.0, 1.5, 2.5, 4.0)]
    for _ in range(steps):
        for planet in planets:
            x, y, vx, vy = planet
            pull = 0.001 / math.hypot(x, y) ** 3
            vx, vy = vx - x * pull, vy - y * pull
            planet[:] = x + vx * 0.001, y + vy * 0.001, vx, vy
    return sum((vx * vx + vy * vy) / 2 - 1 / math.hypot(x, y) for x, y, vx, vy in planets)


def stays(c):
    z = 0j
    for _ in range(60):
        z = z * z + c
        if abs(z) > 2:
            return False
    return True


print(f"{energy_after(80_000):.4f}", sum(stays(complex(x / 101, y / 101)) for x in range(-200, 50) for y in range(-100, 100)))
