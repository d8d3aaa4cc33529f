"""Work in pieces, for an executor to spread over processes or machines."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Any

from . import _native
from ._answers import Simulation, Solution
from ._options import Command, fields_of, limits_of, to_json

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


def spread(
    work: Callable[[range, dict[str, Any]], str],
    indices: range,
    options: dict[str, Any],
    executor: Executor,
    shares: int,
) -> list[str]:
    """Does the work for each share of the indices, and gives the results in order."""
    if shares < 1:
        raise ValueError("`shares` must be at least 1")
    size = indices.stop - indices.start
    count = min(shares, size)
    edges = [indices.start + size * share // count for share in range(count + 1)]
    # An executor has a worker for each core already.
    options = {"threads": 1, **options}
    futures = [executor.submit(work, range(start, stop), options) for start, stop in pairwise(edges)]
    try:
        return [future.result() for future in futures]
    except BaseException:
        for future in futures:
            future.cancel()
        raise


def ask_in_shares(
    game: _native.Game,
    request: str,
    limits: dict[str, Any],
    call: str | None,
    after: _native.Game | None,
    executor: Executor | None,
    shares: int,
) -> dict[str, Any]:
    """Answers a request whose work comes in rounds of tasks. An executor does each round in `shares` pieces."""
    if executor is None:
        return _native.ask(game, request, limits, call, after)

    def run(tasks: list[list[int]]) -> list[str]:
        return spread(partial(_do_tasks, game, request, after, tasks), range(len(tasks)), limits, executor, shares)

    return _native.ask_with(game, request, limits, call, after, run)


def _do_tasks(
    game: _native.Game,
    request: str,
    after: _native.Game | None,
    tasks: list[list[int]],
    share: range,
    limits: dict[str, Any],
) -> str:
    """A question has many shares, so a worker keeps what it has compiled for it."""
    key = (game.fingerprint(), request, after and after.fingerprint(), limits.get("engine"))
    if key not in _kept and len(_kept) >= _KEPT_QUESTIONS:
        _kept.clear()
    kept = _kept.setdefault(key, _native.Kept())
    return _native.do_tasks(game, request, after, tasks[share.start : share.stop], kept, limits)


def with_seed(options: dict[str, Any]) -> dict[str, Any]:
    """The seed is drawn before the work, since every share must roll from it and a report must give it."""
    has_dice = options.get("seed") is not None or options.get("from_log") is not None
    return options if has_dice else {**options, "seed": _native.draw_seed()}


def seeded_for(ask: Command, options: dict[str, Any]) -> dict[str, Any]:
    """The options of a question that is asked of many variants, with a seed if it rolls dice."""
    draws_a_seed = ask in ("run", "sim") and not isinstance(options.get("plan"), Solution)
    return with_seed(options) if draws_a_seed else options


def sim_share(game: _native.Game, fights: range, options: dict[str, Any]) -> str:
    return _native.sim_share(game, to_json(fields_of({**options, "fights": fights})), limits_of(options))


def report_share(game: _native.Game, report: str, questions: range, limits: dict[str, Any]) -> str:
    return _native.report_share(game, report, (questions.start, questions.stop), limits)
