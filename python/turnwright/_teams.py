"""Searching for teams: the options and the answers."""

from collections.abc import Iterable
from typing import Any

from ._answers import _Paged
from ._json import Record
from ._options import Names, Seeded, Thinking

SEARCH_SHARES = 8
"""Each share carries the game, and a search has many rounds, so a round has few."""


class PickingOptions(Seeded, Thinking, total=False):
    pool: Any
    """The heroes to pick from: keys, names or rows."""
    include: str | Iterable[str | int]
    where: str
    """A condition on `members`, in the game language."""
    orders: bool
    top: int
    fights: int
    precision: float


class TeamsOptions(PickingOptions, total=False):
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
