"""Work in pieces, for an executor to spread over processes or machines."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from . import _native
from ._answers import Simulation, Solution
from ._options import Command

DEFAULT_SHARES = 64
FEW_SHARES = 16
"""For work in which each share sets up many variants of the game."""

_KEPT_QUESTIONS = 4
_kept: dict[tuple[object, ...], _native.Kept] = {}


@dataclass(frozen=True)
class Share:
    """The exact sums over a range of a batch's fights. It pickles, and `merge` joins it with others."""

    _sums: str = field(repr=False)


def merge(shares: Iterable[Share]) -> Simulation:
    """The answer that one call of `sim` would give for all the fights of these shares, in whatever order they come."""
    return Simulation._read(**_native.merge_sums([share._sums for share in shares]))


@dataclass(frozen=True)
class Job:
    """A request, with all that a worker needs to do some of its tasks."""

    game: _native.Game
    request: str
    after: _native.Game | None
    is_for_report: bool
    limits: dict[str, Any]

    def spread(self, executor: Executor, shares: int, tasks: list[list[int]]) -> list[str | None]:
        """Has a round of tasks done in at most `shares` pieces, and gives their results in order."""
        if shares < 1:
            raise ValueError("`shares` must be at least 1")
        count = min(shares, len(tasks))
        edges = [len(tasks) * share // count for share in range(count + 1)]
        futures = [executor.submit(_do_tasks, self, tasks[start:stop]) for start, stop in pairwise(edges)]
        try:
            return [future.result() for future in futures]
        except BaseException:
            for future in futures:
                future.cancel()
            raise


def _do_tasks(job: Job, tasks: list[list[int]]) -> str | None:
    """A question has many shares, so a worker keeps what it has compiled for it."""
    after = job.after and job.after.fingerprint()
    key = (job.game.fingerprint(), job.request, after, job.is_for_report, job.limits.get("engine"))
    if key not in _kept and len(_kept) >= _KEPT_QUESTIONS:
        _kept.clear()
    kept = _kept.setdefault(key, _native.Kept())
    # An executor has a worker for each core already.
    limits = {"threads": 1, **job.limits}
    return _native.do_tasks(job.game, job.request, job.after, job.is_for_report, tasks, kept, limits)


def with_seed(options: dict[str, Any]) -> dict[str, Any]:
    """The seed is drawn before the work, since every share must roll from it and a report must give it."""
    has_dice = options.get("seed") is not None or options.get("from_log") is not None
    return options if has_dice else {**options, "seed": _native.draw_seed()}


def seeded_for(ask: Command, options: dict[str, Any]) -> dict[str, Any]:
    """The options of a question that is asked of many variants, with a seed if it rolls dice."""
    draws_a_seed = ask in ("run", "sim") and not isinstance(options.get("plan"), Solution)
    return with_seed(options) if draws_a_seed else options
