"""Searching for teams: the options and the answers."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from typing import Any

from . import _native
from ._answers import _Paged
from ._json import Record
from ._options import Names, Seeded, Thinking, fields_of, limits_of, to_json
from ._shares import ask_in_shares

SEARCH_SHARES = 8
"""Each share carries the game, and a search has many rounds, so a round has few."""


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
    return ask_in_shares(game, request, limits_of(options), call, None, executor, shares)
