"""Sets of tuples: the game of life on an endless board."""

AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def neighbours(cell):
    x, y = cell
    return {(x + dx, y + dy) for dx, dy in AROUND}


alive = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}
for _ in range(260):
    near = set().union(*map(neighbours, alive))
    alive = {cell for cell in near if (count := len(neighbours(cell) & alive)) == 3 or count == 2 and cell in alive}
print(len(alive), min(alive))
