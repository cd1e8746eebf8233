"""Plays Frogger: it heads for the nearest lily pad, around the bugs that it sees."""

import sys

STEPS = {"w": (-1, 0), "a": (0, -1), "d": (0, 1), "s": (1, 0)}


def choose(board: list[str]) -> str:
    cells = {(r, c): glyph for r, row in enumerate(board) for c, glyph in enumerate(row)}
    frog = next(cell for cell, glyph in cells.items() if glyph == "F")
    first_key, queue = {frog: ""}, [frog]
    for row, col in queue:
        for key, (down, right) in STEPS.items():
            cell = (row + down, col + right)
            if cell not in first_key and cells.get(cell, "~") not in "~B":
                first_key[cell] = first_key[row, col] or key
                if cells[cell] == "o":
                    return first_key[cell]
                queue.append(cell)
    return first_key[queue[1]] if len(queue) > 1 else "s"  # No way yet, so pass the time.


for line in sys.stdin:
    height = int(line.split()[0])
    print(choose([input() for _ in range(height)]), flush=True)
