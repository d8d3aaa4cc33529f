"""Probability that the hero beats the ogre, as a PRISM-language model checked by Storm.

Usage: ogre_storm.py HERO_HP OGRE_HP POTIONS float|tight|exact
float uses stormpy's defaults (sound methods); tight raises their precision to 1e-14.
"""

import json
import sys
import tempfile
import time
from collections import Counter, defaultdict
from decimal import Decimal
from fractions import Fraction
from itertools import product

import stormpy  # type: ignore[import-not-found]


def roll(count: int, sides: int, modifier: int) -> dict[int, Fraction]:
    totals = Counter(sum(faces) + modifier for faces in product(range(1, sides + 1), repeat=count))
    return {total: Fraction(ways, sides**count) for total, ways in totals.items()}


def attack(bonus: int, armour: int, count: int, sides: int, modifier: int) -> dict[int, Fraction]:
    ordinary = sum(d20 + bonus >= armour for d20 in range(2, 20))
    damage = defaultdict(Fraction, {0: Fraction(19 - ordinary, 20)})
    for faces, dice in ((ordinary, count), (1, 2 * count)):
        for total, chance in roll(dice, sides, modifier).items():
            damage[total] += chance * faces / 20
    return damage


def command(guard: str, chances: dict[int, Fraction], update: str) -> str:
    branches = " + ".join(f"{p}:{update.format(x)}&(hero_turn'=!hero_turn)" for x, p in chances.items())
    return f"[] h>0 & g>0 & {guard} -> {branches};"


def source(hero: int, ogre: int, potions: int) -> str:
    return "\n".join(
        [
            "mdp" if potions else "dtmc",
            "module fight",
            f"h:[0..{hero}] init {hero}; g:[0..{ogre}] init {ogre}; hero_turn:bool init true;",
            f"k:[0..{potions}] init {potions};" if potions else "",
            command("hero_turn", attack(5, 11, 1, 8, 3), "(g'=max(0,g-{}))"),
            command("!hero_turn", attack(6, 18, 2, 8, 4), "(h'=max(0,h-{}))"),
            command("hero_turn & k>0", roll(2, 4, 2), f"(h'=min({hero},h+{{}}))&(k'=k-1)") if potions else "",
            "[] h=0 | g=0 -> true;",
            "endmodule",
        ]
    )


hero, ogre, potions = map(int, sys.argv[1:4])
mode = sys.argv[4]
with tempfile.NamedTemporaryFile("w", suffix=".prism") as file:
    print(source(hero, ogre, potions), file=file, flush=True)
    start = time.perf_counter()
    program = stormpy.parse_prism_program(file.name)
properties = stormpy.parse_properties(f"{'Pmax' if potions else 'P'}=? [F g=0]", program)
model = stormpy.build_model[stormpy.Rational if mode == "exact" else float](program, properties)
built = time.perf_counter()
environment = stormpy.environments.default(model)
if mode == "tight":
    solver = environment.solver()
    solver.min_max().precision = solver.native().precision = stormpy.Rational("1/100000000000000")
result = stormpy.model_checking(model, properties[0], only_initial_states=True, environment=environment)
done = time.perf_counter()
win = Fraction(str(result.get_value(model.initial_states[0])))
print(
    json.dumps(
        {
            "win": f"{Decimal(win.numerator) / win.denominator:.15g}",
            "states": model.nr_states,
            "transitions": model.nr_transitions,
            "build_s": built - start,
            "check_s": done - built,
            "seconds": done - start,
        }
    )
)
