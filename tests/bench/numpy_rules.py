"""Runs one of the benchmark's five scripted rules in NumPy, on a square torus.

Usage: python3 numpy_rules.py RULE FILE GENERATIONS

FILE holds one byte for each cell, row by row. The output is one JSON object, with the time of the
generations as `seconds`, and a summary of the final board that `numpy.rs` compares with foxlife's.
"""

import json
import math
import sys
import time

import numpy as np

SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]
NEIGHBORS = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]
KNIGHT = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]

random = np.random.default_rng(2)


def shifted(cells, shape):
    """A copy of the board for each offset in a shape, moved by that offset around the torus."""
    return (np.roll(cells, step, axis=(0, 1)) for step in shape)


def combined(operation, boards):
    """Folds the boards into the first of them, in place."""
    result = next(boards)
    for board in boards:
        operation(result, board, out=result)
    return result


def forest(cells):
    draws = random.random(cells.shape, dtype=np.float32)
    is_tree = cells == 1
    # Fire spreads along the rows and then the columns, which reaches all eight neighbors.
    ignites = cells == 2
    for pair in (SIDES[:2], SIDES[2:]):
        ignites |= combined(np.logical_or, shifted(ignites, pair))
    ignites |= draws < 0.0001
    ignites &= is_tree
    is_tree |= (draws < 0.01) & (cells == 0)
    return np.add(is_tree.view(np.uint8), ignites.view(np.uint8))


def voter(cells):
    draws = random.integers(256, size=cells.shape, dtype=np.uint8)
    draws &= 7
    return np.less(draws, combined(np.add, shifted(cells, NEIGHBORS))).view(np.uint8)


def cyclic(cells):
    successor = cells + 1
    successor %= 14
    advances = combined(np.logical_or, (side == successor for side in shifted(cells, SIDES)))
    return np.where(advances, successor, cells)


def rug(cells):
    sums = combined(np.add, shifted(cells.astype(np.uint16), NEIGHBORS))
    sums //= 8
    # Bytes wrap at 256.
    return sums.astype(np.uint8) + 1


def knight(cells):
    counts = combined(np.add, shifted(cells, KNIGHT))
    lives = counts == 2
    lives &= cells.view(bool)
    lives |= counts == 3
    return lives.view(np.uint8)


RULES = {"Forest": forest, "Voter": voter, "Cyclic": cyclic, "Rug": rug, "Knight": knight}


def summary(cells):
    """The same figures as the script `SUMMARY` in `numpy.rs` gives."""
    states = cells.ravel()
    checksum = 0
    for state in states.tolist():
        checksum = (checksum * 257 + state) % 1_000_000_007
    counts = np.bincount(states, minlength=3)[:3].tolist()
    changes = int(np.count_nonzero(np.diff(states, prepend=0)))
    return {"checksum": checksum, "counts": counts + [changes]}


def main(rule, file, generations):
    step, cells = RULES[rule], np.fromfile(file, dtype=np.uint8)
    cells = cells.reshape(math.isqrt(cells.size), -1)
    start = time.perf_counter()
    for _ in range(int(generations)):
        cells = step(cells)
    seconds = time.perf_counter() - start
    population = int(np.count_nonzero(cells))
    print(json.dumps({"seconds": seconds, "population": population, **summary(cells)}))


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in RULES:
        sys.exit(__doc__)
    main(*sys.argv[1:])
