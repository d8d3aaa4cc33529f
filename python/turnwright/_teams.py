"""Searching for teams: the options, the answers, and having an executor play the fights."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from functools import partial
from itertools import pairwise
from typing import Any

from . import _native
from ._answers import _Paged
from ._json import Record
from ._options import Names, Seeded, Thinking, fields_of, limits_of, to_json

SEARCH_SHARES = 8
"""Each share carries the game, and a search has many rounds, so a round has few."""

_KEPT_EVALUATORS = 4
_evaluators: dict[tuple[str, str, Any], _native.Evaluator] = {}


class PickingOptions(Seeded, total=False):
    pool: Any
    """The heroes to pick from: keys, names or rows."""
    include: str | Iterable[str | int]
    where: str
    """A condition on `members`, in the game language."""
    orders: bool
    top: int
    fights: int
    precision: float


class TeamsOptions(PickingOptions, Thinking, total=False):
    sides: Names


class MetaOptions(PickingOptions, total=False):
    against: str | Iterable[str | int]


class _Searched(_Paged):
    candidates: int | None
    tried: int
    exhaustive: bool
    fights: int
    partial: bool


class Teams(_Searched):
    """The best line-ups for one side."""

    side: str
    teams: list[Record]
    """Best first, each with its `members`, `names`, `win`, `interval` and `fights`."""
    fresh: bool


class Meta(_Searched):
    """Where play between two sides settles."""

    mix: list[Record]
    """Each team has its `members`, `names` and `share`."""
    exploitability: float | None
    counters: list[Record]
    """Best first, each with its `members`, `names`, `score`, `interval` and `fights`."""
    settled: bool


def search(
    game: _native.Game, options: Mapping[str, Any], call: str | None, executor: Executor | None, shares: int
) -> dict[str, Any]:
    """Answers a request for `teams` or `meta`, which has a seed."""
    request = to_json({**fields_of({**options, "fights": None}), "fights": options.get("fights")})
    limits = limits_of(options)
    if executor is None:
        return _native.ask(game, request, limits, call, None)
    if shares < 1:
        raise ValueError("`shares` must be at least 1")
    # An executor has a worker for each core already.
    work = partial(_play_share, game, request, {"threads": 1, **limits})

    def play(jobs: list[str]) -> list[str]:
        count = min(shares, len(jobs))
        edges = [len(jobs) * share // count for share in range(count + 1)]
        return list(executor.map(work, [jobs[start:stop] for start, stop in pairwise(edges)]))

    return _native.search_teams(game, request, limits, call, play)


def _play_share(game: _native.Game, request: str, limits: dict[str, Any], jobs: list[str]) -> str:
    """A search has many rounds, so a worker keeps what it has compiled."""
    key = (game.fingerprint(), request, limits.get("engine"))
    if (evaluator := _evaluators.get(key)) is None:
        if len(_evaluators) >= _KEPT_EVALUATORS:
            _evaluators.clear()
        evaluator = _evaluators.setdefault(key, _native.Evaluator(game, request, limits))
    return evaluator.play(jobs, limits)
