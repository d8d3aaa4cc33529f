"""Checking and showing logs. A log is given as its bytes, or as the path of its file."""

from typing import Unpack

from . import _native
from ._answers import Outcome
from ._game import Game
from ._options import Choosers, Limits, Source


def verify(log: Source, **limits: Unpack[Limits]) -> Outcome:
    """Runs a log's fight again by the game in its own header, and raises `RejectedError` if any line differs."""
    return Outcome._read(_native.verify(log, dict(limits)))


def replay(log: Source, **limits: Unpack[Limits]) -> Outcome:
    """A log's outcome, from its events alone."""
    return Outcome._read(_native.replay(log, dict(limits)))


def replay_page(log: Source, **limits: Unpack[Limits]) -> str:
    """A log's replay, as the text of one HTML file that works offline."""
    return _native.replay_page(log, dict(limits))


class Referee:
    """Checks logs from anyone against a game that the caller trusts, which is compiled once for all of them."""

    def __init__(self, game: Game, **options: Unpack[Choosers]) -> None:
        """`sides` may choose freely, as may any side that has no tactics."""
        self._native = _native.Referee(game._native, dict(options))

    def verify(self, log: Source, seed: int | None = None) -> Outcome:
        """Checks a full or a compact log. If the game has dice, `seed` is the one that was given out for the fight."""
        return Outcome._read(self._native.verify(log, seed))

    def verify_variant(self, variant: Game, log: Source, seed: int | None = None) -> Outcome:
        """Checks a log against a variant of the game. Those of a game that was left open share one compilation."""
        return Outcome._read(self._native.verify_variant(variant._native, log, seed))
