"""The budgets hold while a game is loaded."""

from pathlib import Path

import pytest

from turnwright import BudgetError, Game, verify

CROWD = """
format = 1
extends = "sides-alternate"
max_rounds = 1
params.size = 1
sides = [{ name = "red", units = [{ hp = 3 }] }, { name = "blue", units = [{ hp = 1, count = "size" }] }]
"""


@pytest.mark.parametrize(("limits", "budget"), [({"max_memory": 1_000_000}, "memory"), ({"max_time": 0}, "time")])
def test_loading_stops_at_a_budget(tmp_path: Path, limits: dict[str, int], budget: str) -> None:
    path = tmp_path / "crowd.toml"
    path.write_text(CROWD)
    for source in [{"text": CROWD}, {"game": path}, {"game": Game(path)}]:
        with pytest.raises(BudgetError) as raised:
            Game.load(params={"size": 100_000}, **source, **limits)
        assert raised.value.budget == budget


def test_a_game_that_fits_is_the_same_game() -> None:
    assert Game.load(text=CROWD, max_memory=1_000_000).fingerprint == Game.from_text(CROWD).fingerprint


def test_the_game_in_a_log_is_loaded_within_the_budget() -> None:
    log = Game.from_text(CROWD).run(record="full").log.replace(b'"size":1}', b'"size":100000}')
    with pytest.raises(BudgetError):
        verify(log, max_memory=1_000_000)
