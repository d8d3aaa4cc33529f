"""A program written against the release keeps working: its names, its signatures, its options and its answers."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pytest
from record_python import facts

import turnwright
from turnwright import Game, Record, Referee, TurnwrightError

RELEASED = Path(__file__).parents[2] / "released"
FACTS = (RELEASED / "python.txt").read_text().splitlines()
ANSWERS = json.loads((RELEASED / "commands.json").read_text())["answers"]


def ogre_log() -> bytes:
    return Game("ogre").run(seed=1, record="full").log


def test_every_released_name_and_signature_is_kept() -> None:
    today = set(facts(turnwright))
    # A function that needs fewer arguments than it did still takes the old calls.
    for name, count in re.findall(r"(\S+) requires (\d+)", "\n".join(today)):
        today.update(f"{name} requires {more}" for more in range(int(count), 10))
    assert [fact for fact in FACTS if fact not in today] == []


# A value of the right type for each option.
OPTIONS = {
    **dict.fromkeys(["threads", "seed", "fight", "from_round", "each"], 1),
    **dict.fromkeys(["max_steps", "max_memory", "max_positions"], 10**9),
    **dict.fromkeys(["count", "exhaustive", "exact", "best", "keep_policy", "html"], True),
    **dict.fromkeys(["minimize", "maximize", "then_minimize", "then_maximize", "measures", "distributions"], "rounds"),
    **dict.fromkeys(["sides", "draw"], "attacker"),
    **dict.fromkeys(["from_log", "policy"], b"{}"),
    "engine": "interpreter",
    "max_time": 60.0,
    "without": [],
    "record": "compact",
    "goal": "true",
    "luck": "best",
    "precision": 0.5,
    "pool": [],
}

NEEDS = {"from_round": ["from_log"], "pool": ["draw"], "each": ["draw"]}

CALLS = {
    "Game.check": lambda game, **options: game.check(**options),
    "Game.run": lambda game, **options: game.run(**options),
    "Game.fight": lambda game, **options: game.fight(**options),
    "Game.restore": lambda game, **options: game.restore(game.fight().save(), **options),
    "Game.solve": lambda game, **options: game.solve(**options),
    "Game.odds": lambda game, **options: game.odds(**options),
    "Game.sim": lambda game, **options: game.sim(5, **options),
    "Game.sim_share": lambda game, **options: game.sim_share(range(5), **options),
    "Game.compare": lambda game, **options: game.compare(game, 5, **options),
    "Referee.__init__": Referee,
    "verify": lambda _, **options: turnwright.verify(ogre_log(), **options),
    "replay": lambda _, **options: turnwright.replay(ogre_log(), **options),
    "replay_page": lambda _, **options: turnwright.replay_page(ogre_log(), **options),
}


@pytest.mark.parametrize("name", CALLS)
def test_the_engine_takes_every_released_option(name: str) -> None:
    """The engine reads options itself, and refuses an unknown one with a `TypeError`, whatever the annotations say."""
    game = Game("risk", attackers=2, defenders=1)
    with pytest.raises(TypeError):
        CALLS[name](game, no_such_option=1)
    options = [key for key in OPTIONS if f"{name} takes {key}=" in FACTS]
    assert options
    for key in options:
        with suppress(TurnwrightError, ValueError):
            CALLS[name](game, **{it: OPTIONS[it] for it in [key, *NEEDS.get(key, [])]})


@pytest.mark.parametrize(
    ("command", "ask"),
    [
        ("run ogre --seed 1 --log fight.jsonl", lambda: Game("ogre").run(seed=1)),
        ("replay fight.jsonl", lambda: turnwright.replay(ogre_log())),
        ("replay fight.jsonl", lambda: turnwright.verify(ogre_log())),
        ("solve boss --count", lambda: Game("boss").solve(count=True)),
        ("solve ogre --luck best", lambda: Game("ogre").solve(luck="best")),
        ("odds risk --distribution rounds", lambda: Game("risk").odds(distributions="rounds")),
        ("odds risk --exact", lambda: Game("risk").odds(exact=True)),
        ("sim ogre -n 50 --seed 1", lambda: Game("ogre").sim(50, seed=1)),
        (
            "compare risk --with attackers=4 -n 50 --seed 1",
            lambda: Game("risk").compare(Game("risk", attackers=4), 50, seed=1),
        ),
        ("sweep risk --over attackers=2,3 --ask odds", lambda: Game("risk").sweep({"attackers": [2, 3]}, "odds")),
        (
            "tune risk --over attackers=1..9 --ask odds --first win.attacker>0.5",
            lambda: Game("risk").tune("attackers", range(1, 10), "odds", first="win.attacker>0.5"),
        ),
    ],
)
def test_every_released_field_of_an_answer_is_kept(command: str, ask: Callable[[], Record]) -> None:
    answer = ask()
    for field in ANSWERS[command].split(", "):
        pointer, _ = field.rsplit(" ", 1)
        value = answer
        for key in pointer.split("/")[1:]:
            value = value[int(key) if isinstance(value, list) else key]
        assert value is not None, pointer
