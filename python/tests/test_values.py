"""Python's values go into a game, and come back, exactly."""

import pickle
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy
import pandas
import pytest

from turnwright import Game, InputError

TARGET = [{"name": "Post", "hp": 1, "attack": Fraction(1, 3)}]


def duel(team_a: Any, team_b: Any = TARGET) -> Game:
    return Game("duel", team_a=team_a, team_b=team_b)


@pytest.mark.parametrize(
    ("given", "exact"),
    [
        (7, 7),
        (0.1, Fraction(1, 10)),
        (Fraction(22, 7), Fraction(22, 7)),
        (Decimal("2.50"), Fraction(5, 2)),
        (numpy.float32(0.1), Fraction(1, 10)),
        (numpy.int64(9), 9),
        (2**53, 2**53),
        pytest.param(10**5000, 10**5000, id="more digits than int() reads"),
    ],
)
def test_numbers_stay_exact(given: Any, exact: Any) -> None:
    hp = duel([{"name": "Imp", "hp": given, "attack": 1}]).run().units[0].hp
    assert (hp, type(hp)) == (exact, type(exact))


def test_a_name_that_looks_like_a_number_stays_a_name() -> None:
    assert duel([{"name": "1/2", "hp": "1/2", "attack": 1}]).run().units[0].name == "1/2"


def test_a_table_is_the_same_from_dicts_a_data_frame_and_a_file(tmp_path: Path) -> None:
    rows = [{"name": "火龙", "hp": 10, "attack": 2.5, "kind": "fire"}, {"name": "Imp", "hp": 3, "attack": 1}]
    frame = pandas.DataFrame(rows)
    frame.to_csv(tmp_path / "team.csv", index=False)
    forms = [rows, frame, frame.set_index("name"), tmp_path / "team.csv", str(tmp_path / "team.csv")]
    assert len({duel(form).fingerprint for form in forms}) == 1
    assert duel(frame).fingerprint != duel(rows[:1]).fingerprint


def test_params_read_back_as_they_can_be_set() -> None:
    game = Game("boss", boss_hp=Fraction(201, 2), repeat=numpy.True_, script=("strike", "crush"))
    assert (game.params.boss_hp, game.params.repeat) == (Fraction(201, 2), True)
    assert Game("boss", game.params).fingerprint == game.fingerprint


def test_a_copy_changes_one_cell_and_leaves_the_original() -> None:
    game = duel([{"name": "Imp", "hp": 3, "attack": 1}])
    assert game.with_params({"team_a.Imp.hp": 8}).run().units[0].hp == 8
    assert game.run().units[0].hp == 3


@pytest.mark.parametrize(
    ("value", "error"),
    [
        (None, InputError),
        (float("nan"), InputError),
        (float("inf"), ValueError),
        ({1}, TypeError),
        (object(), TypeError),
    ],
)
def test_a_value_that_means_nothing_is_refused(value: Any, error: type[Exception]) -> None:
    with pytest.raises(error):
        Game("boss", boss_hp=value)


def test_a_game_pickles_with_its_tables_and_needs_no_file_after(tmp_path: Path) -> None:
    table = tmp_path / "team.csv"
    table.write_text("name,hp,attack\nImp,7/2,1\n")
    game = duel(table)
    pickled = pickle.dumps(game)
    table.unlink()
    copy = pickle.loads(pickled)
    assert (copy.fingerprint, copy.run()) == (game.fingerprint, game.run())
    assert copy.with_params(min_damage=1).fingerprint == game.with_params(min_damage=1).fingerprint
    assert pickle.loads(pickle.dumps(game.run())).units[0].hp == Fraction(7, 2)
