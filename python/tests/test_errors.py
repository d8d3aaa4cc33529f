"""Errors, budgets, the GIL and Ctrl-C."""

import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

import pytest

from turnwright import BudgetError, Game, InputError

ENDLESSLY_MANY = 10**15


def test_a_mistake_has_its_place_and_survives_pickling() -> None:
    with pytest.raises(InputError, match=r"game\.toml:2") as caught:
        Game.from_text("format = 1\ntitle = \n")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (str(error), error.mistakes[0].line) == (str(caught.value), 2)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Game("bos"), InputError, "did you mean `boss`"),
        (lambda: Game("boss", bos_hp=1), InputError, "boss_hp"),
        (lambda: Game("boss").run(["attack"]), InputError, "plan"),
        (lambda: Game("boss").solve(maximise="rounds"), TypeError, "did you mean `maximize`"),
        (lambda: Game("boss").solve(minimize="a", maximize="b"), TypeError, "not both"),
        (lambda: Game("risk").run(seed=-1), TypeError, "`seed` can't be -1"),
        (lambda: Game("risk").run(engine="fast"), ValueError, "auto, native, interpreter"),
        (lambda: Game("risk").sim(0), ValueError, "above 0"),
        (lambda: Game("risk").sweep({"attackers": [1]}, "odds", fights=5), TypeError, "no option `fights`"),
        (lambda: Game("risk").tune("attackers", [1]), TypeError, "just one of"),
    ],
)
def test_bad_input_says_what_is_wrong(call: Callable[[], object], error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        call()


def test_a_budget_is_an_error_unless_part_of_an_answer_is_of_use() -> None:
    with pytest.raises(BudgetError) as caught:
        Game("risk", attackers=500, defenders=500).odds(max_positions=100)
    assert caught.value.budget == "positions"
    assert Game("boss").solve(max_positions=10).status == "limit"


def test_advice_names_keywords_and_no_flag() -> None:
    with pytest.raises(BudgetError, match="raise `max_positions`"):
        Game("risk", attackers=500, defenders=500).odds(max_positions=100)
    with pytest.raises(InputError, match="as a `plan`") as caught:
        Game("boss").run()
    assert " --" not in str(caught.value)


def test_a_move_whose_rule_fails_changes_nothing() -> None:
    fight = Game.from_text("""
        format = 1
        extends = "sides-alternate"
        skills.hit = "damage(target, 1)"
        skills.boom = "damage(target, 1); damage(target, 1 / (self.hp - 3))"
        sides = [
          { name = "red", units = [{ hp = 3, skills = ["hit", "boom"] }] },
          { name = "blue", units = [{ hp = 3 }] },
        ]
    """).fight()
    with pytest.raises(InputError, match="zero"):
        fight.choose("boom")
    fight.choose("hit")
    assert [unit.hp for unit in fight.units] == [3, 2]


def test_ctrl_c_stops_a_long_call_while_other_threads_run() -> None:
    """The batch can end only by the signal, which a thread can send only if the call has let go of the GIL."""
    game = Game("risk")
    interrupter = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    usual_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        interrupter.start()
        with pytest.raises(KeyboardInterrupt):
            game.sim(ENDLESSLY_MANY, seed=1)
    finally:
        interrupter.cancel()
        signal.signal(signal.SIGINT, usual_handler)
    assert game.sim(10, seed=1).fights == 10


def test_the_stub_matches_the_compiled_module(tmp_path: Path) -> None:
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "turnwright._native"], cwd=tmp_path, check=True)
