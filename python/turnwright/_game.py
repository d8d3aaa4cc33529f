"""A game, and the questions that can be put to it."""

import os
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any, Self, TypeAlias, Unpack

from . import _native
from ._answers import Comparison, Odds, Outcome, Simulation, Solution, Sweep, Tuning
from ._fight import Fight
from ._json import Record, as_text, decode, encode
from ._options import (
    BatchOptions,
    Command,
    FightOptions,
    Limits,
    Names,
    OddsOptions,
    RunOptions,
    SolveOptions,
    Source,
    axis,
    fight_range,
    for_engine,
)
from ._shares import DEFAULT_SHARES, Share, merge, spread, with_seed

Values: TypeAlias = Mapping[str, Any] | None


class Game:
    """Rules with their data. A game never changes, pickles whole, and may be shared between threads."""

    def __init__(self, game: str | os.PathLike[str], params: Values = None, /, **more_params: Any) -> None:
        """Opens a game file, or a built-in game by its name, and sets its params."""
        self._native = _bind(_native.Params.open(game), params, more_params)

    @classmethod
    def from_text(cls, text: str, params: Values = None, /, **more_params: Any) -> Self:
        """A game from the text of a game file that names no other file."""
        return cls._of(_bind(_native.Params.from_text(text), params, more_params))

    def with_params(self, params: Values = None, /, **more_params: Any) -> Self:
        """A copy with other params. A table's cell is named as `table.ROW.column`."""
        return self._of(_bind(self._native.params(), params, more_params))

    @classmethod
    def _of(cls, native: _native.Game) -> Self:
        game = cls.__new__(cls)
        game._native = native
        return game

    def __repr__(self) -> str:
        return f"<Game {self.title!r}>"

    @property
    def title(self) -> str:
        return self._native.title()

    @property
    def sides(self) -> list[str]:
        return self._native.sides()

    @property
    def params(self) -> Record:
        """The value of each param. A table is a list of records."""
        return Record((name, decode(self._native.param(name))) for name in self._native.param_names())

    @property
    def fingerprint(self) -> str:
        """Hex digits that identify the rules and the data."""
        return self._native.fingerprint()

    def check(self) -> None:
        """Raises `InputError` if any script has a mistake, whether or not these params reach it."""
        self._native.check()

    def run(
        self, plan: str | Sequence[str | Mapping[str, Any]] | Solution | None = None, **options: Unpack[RunOptions]
    ) -> Outcome:
        """One fight, by tactics, or by a plan: names or labels, steps, or a whole solution."""
        outcome, log = self._native.run(for_engine(options, plan=plan))
        return Outcome._read(outcome) if log is None else Outcome._read(outcome, log=log)

    def fight(self, **options: Unpack[FightOptions]) -> Fight:
        """Begins a fight in which the caller chooses for `sides`, or else for the first side."""
        return Fight(_native.Fight.begin(self._native, {"sides": self.sides[:1], **options}))

    def restore(self, log: Source, **limits: Unpack[Limits]) -> Fight:
        """Takes up a fight that was saved."""
        return Fight(_native.Fight.restore(self._native, log, dict(limits)))

    def solve(self, **options: Unpack[SolveOptions]) -> Solution:
        """The best plan, which by default is the fastest win of the first side."""
        return Solution._read(self._native.solve(dict(options)))

    def odds(self, **options: Unpack[OddsOptions]) -> Odds:
        """The true chances of the fight, by tactics or with best play."""
        odds, policy = self._native.odds(dict(options))
        return Odds._read(odds) if policy is None else Odds._read(odds, policy=policy)

    def sim(
        self,
        fights: int | range | None = None,
        *,
        executor: Executor | None = None,
        shares: int = DEFAULT_SHARES,
        **options: Unpack[BatchOptions],
    ) -> Simulation:
        """A batch of fights. An executor runs it in `shares` pieces, and changes nothing in the answer."""
        if executor is None:
            return merge([Share(self._native.sim_share(for_engine(options, fights=fights)))])
        if fights is None or options.get("precision") is not None:
            raise ValueError("an executor needs a number of `fights`, and no `precision`")
        work = partial(_sim_share, self._native)
        return merge(map(Share, spread(work, fight_range(fights), with_seed(dict(options)), executor, shares)))

    def sim_share(self, fights: range, **options: Unpack[BatchOptions]) -> Share:
        """Some of a batch's fights, for `merge`. Give each share the same `seed`."""
        return Share(_sim_share(self._native, fights, dict(options)))

    def compare(self, after: "Game", fights: int | range | None = None, **options: Unpack[BatchOptions]) -> Comparison:
        """How another version of the game differs from this one, on the same seeds."""
        return Comparison._read(self._native.compare(after._native, for_engine(options, fights=fights)))

    def sweep(
        self,
        over: Mapping[str, Iterable[Any]],
        ask: Command = "sim",
        *,
        show: Names = (),
        executor: Executor | None = None,
        shares: int = DEFAULT_SHARES,
        **options: Any,
    ) -> Sweep:
        """Asks at every point of a grid of params or cells. `options` are those of the method that `ask` names."""
        span = [axis(name, values) for name, values in over.items()], [show] if isinstance(show, str) else list(show)
        draws_a_seed = ask in ("run", "sim") and not isinstance(options.get("plan"), Solution)
        options = for_engine(with_seed(options) if draws_a_seed else options)
        points = range(_native.Game.count_points(span))
        replies = spread(partial(_sweep_share, self._native, span, ask), points, options, executor, shares)
        return Sweep._read(self._native.sweep_from_shares(span, replies, ask, options))

    def tune(
        self,
        name: str,
        values: Iterable[Any],
        ask: Command = "sim",
        *,
        first: str | None = None,
        last: str | None = None,
        target: tuple[str, Any] | None = None,
        **options: Any,
    ) -> Tuning:
        """The least or the greatest value whose answer meets a condition, or the one that is closest to a target."""
        figure = None if target is None else (target[0], as_text(target[1]))
        options = for_engine(options, first=first, last=last, target=figure)
        return Tuning._read(self._native.tune(axis(name, values), ask, options))


def _bind(params: _native.Params, values: Values, more_values: Mapping[str, Any]) -> _native.Game:
    for name, value in {**(values or {}), **more_values}.items():
        if (text := as_text(value)) is None:
            params.set_json(f"{{{encode(name)}: {encode(value)}}}")
        else:
            params.set(name, text)
    return params.bind()


def _sim_share(game: _native.Game, fights: range, options: dict[str, Any]) -> str:
    return game.sim_share(for_engine(options, fights=fights))


def _sweep_share(game: _native.Game, span: Any, ask: str, points: range, options: dict[str, Any]) -> str:
    return game.sweep_share(span, (points.start, points.stop), ask, options)
