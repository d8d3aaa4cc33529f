"""The plain duel in exact arithmetic, with its log kept in memory, as a Python script would do it.

Usage: duel.py TEAM_A.csv TEAM_B.csv CHART.csv
"""

import csv
import json
import sys
from fractions import Fraction
from pathlib import Path
from typing import Any


def rows(path: str) -> list[dict[str, str]]:
    with Path(path).open(newline="") as file:
        return list(csv.DictReader(file))


teams: list[list[list[Any]]] = [
    [[Fraction(r["hp"]), Fraction(r["attack"]), r["kind"]] for r in rows(path)] for path in sys.argv[1:3]
]
chart = {(r["attacker"], r["defender"]): Fraction(r["multiplier"]) for r in rows(sys.argv[3])}
front, log, rounds = [0, 0], [], 0
while front[0] < len(teams[0]) and front[1] < len(teams[1]):
    rounds += 1
    for side in (0, 1):
        (_, attack, kind), victim = teams[side][front[side]], teams[1 - side][front[1 - side]]
        amount = attack * chart.get((kind, victim[2]), 1)
        victim[0] -= amount
        log.append((side, *front, amount, victim[0]))
        if victim[0] <= 0:
            front[1 - side] += 1
            break
print(json.dumps({"winner": "A" if front[0] < len(teams[0]) else "B", "rounds": rounds}))
