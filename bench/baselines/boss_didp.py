"""Fewest rounds to beat the boss, as a DIDP model.

Usage: boss_didp.py PLAYER_HP BOSS_HP cabs|caasdy|brfs|brfs-layer plain|dominance
brfs-layer detects duplicates within one layer only, which is the library default.
"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import didppy as dp  # type: ignore[import-not-found]

SCRIPT = [15, 25, 15, 45, 25]
OPTIONS = {"time_limit": 85, "quiet": True}
SOLVERS: dict[str, Callable[[Any], Any]] = {
    # Dodging makes cycles, which a beam can follow for ever unless it remembers earlier layers.
    "cabs": lambda model: dp.CABS(model, keep_all_layers=True, **OPTIONS),
    "caasdy": lambda model: dp.CAASDy(model, **OPTIONS),
    "brfs": lambda model: dp.BreadthFirstSearch(model, keep_all_layers=True, **OPTIONS),
    "brfs-layer": lambda model: dp.BreadthFirstSearch(model, **OPTIONS),
}


def build(max_player: int, max_boss: int, dominance: bool) -> Any:
    model = dp.Model()

    def variable(start: int, less_is_better: bool) -> Any:
        if dominance:
            return model.add_int_resource_var(target=start, less_is_better=less_is_better)
        return model.add_int_var(target=start)

    player, boss, buff = variable(max_player, False), variable(max_boss, True), variable(0, False)
    phase = model.add_element_var(model.add_object_type(len(SCRIPT)), target=0)
    hit = model.add_int_table(SCRIPT)[phase]
    rested = (buff > 0).if_then_else(dp.min(player + 10, max_player), player)
    regrown = dp.min(boss + 3, max_boss)
    ticked = dp.max(buff - 1, 0)
    for name, new_player, new_boss, new_buff in (
        ("attack", rested - hit, dp.max(regrown - 10, 0), ticked),
        ("reckless", rested - 10 - hit, dp.max(regrown - 20, 0), ticked),
        ("dodge", rested, regrown, ticked),
        ("heal", dp.min(rested + 30, max_player) - hit, regrown, 2),
    ):
        model.add_transition(
            dp.Transition(
                name=name,
                cost=1 + dp.IntExpr.state_cost(),
                preconditions=[new_player > 0],
                effects=[(player, new_player), (boss, new_boss), (buff, new_buff), (phase, (phase + 1) % len(SCRIPT))],
            )
        )
    model.add_base_case([boss <= 0])
    # The boss loses at most 17 a round, or 20 from full health: ceil((boss - 3) / 17).
    model.add_dual_bound((boss + 13) // 17)
    return model


start = time.perf_counter()
solver = SOLVERS[sys.argv[3]](build(int(sys.argv[1]), int(sys.argv[2]), sys.argv[4] == "dominance"))
solution = solver.search()
print(
    json.dumps(
        {
            "rounds": solution.cost,
            "optimal": solution.is_optimal,
            "bound": solution.best_bound,
            "expanded": solution.expanded,
            "seconds": time.perf_counter() - start,
        }
    )
)
