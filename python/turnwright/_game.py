"""A game, and the questions that can be put to it."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any, Self, Unpack

from . import _native
from ._answers import (
    Comparison,
    Findings,
    GridComparison,
    Levels,
    Odds,
    Outcome,
    Report,
    RowTuning,
    Simulation,
    Solution,
    Sweep,
    Tuning,
    Versus,
    Weights,
)
from ._calls import call_for_page
from ._fight import Fight
from ._json import Record, as_text, decode, encode
from ._options import (
    BatchOptions,
    Command,
    FightOptions,
    LevelOptions,
    Limits,
    Names,
    OddsOptions,
    RunOptions,
    Seeded,
    SolveOptions,
    Source,
    Targets,
    Values,
    VersusOptions,
    WeightOptions,
    axis,
    fields_of,
    limits_of,
    texts,
    to_json,
    tuning_fields,
)
from ._shares import DEFAULT_SHARES, FEW_SHARES, Job, Share, seeded_for, with_seed
from ._teams import SEARCH_SHARES, Meta, MetaOptions, Teams, TeamsOptions


class Game:
    """Rules with their data. A game never changes, pickles whole, and may be shared between threads."""

    def __init__(self, game: str | os.PathLike[str], params: Values = None, /, **more_params: Any) -> None:
        """Opens a game file, or a built-in game by its name, and sets its params."""
        self._native = _bind(_native.Params.open(game, {}), params, more_params)

    @classmethod
    def from_text(cls, text: str, params: Values = None, /, **more_params: Any) -> Self:
        """A game from the text of a game file that names no other file."""
        return cls._of(_bind(_native.Params.from_text(text, {}), params, more_params))

    @classmethod
    def load(
        cls,
        game: "str | os.PathLike[str] | Game | None" = None,
        params: Values = None,
        *,
        text: str | None = None,
        **limits: Unpack[Limits],
    ) -> Self:
        """Opens a game, takes another's rules, or reads `text`, and sets its params, all within `limits`."""
        if text is not None and game is None:
            opened = _native.Params.from_text(text, dict(limits))
        elif text is not None or game is None:
            raise TypeError("give either `game` or `text`")
        elif isinstance(game, Game):
            opened = game._native.params(dict(limits))
        else:
            opened = _native.Params.open(game, dict(limits))
        return cls._of(_bind(opened, params, {}))

    def with_params(self, params: Values = None, /, **more_params: Any) -> Self:
        """A copy with other params. A table's cell is named as `table.ROW.column`."""
        return self._of(_bind(self._native.params({}), params, more_params))

    def leave_open(self, *names: str) -> Self:
        """A copy that is compiled with these params or cells left open, once for all that `with_params` makes of it."""
        return self._of(self._native.leave_open(list(names)))

    @property
    def compilations(self) -> int | None:
        """How many programs have been compiled for a game that was left open and its variants."""
        return self._native.compilations()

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

    def check(self, **options: Unpack[Seeded]) -> Findings:
        """Runs the game's own checks. A mistake in any script, reached or not, raises `InputError`."""
        return Findings._read(**self._ask("check", options))

    def run(
        self, plan: str | Sequence[str | Mapping[str, Any]] | Solution | None = None, **options: Unpack[RunOptions]
    ) -> Outcome:
        """One fight, by tactics, or by a plan: names or labels, steps, or a whole solution."""
        return Outcome._read(**self._ask("run", {**options, "plan": plan}))

    def fight(self, **options: Unpack[FightOptions]) -> Fight:
        """Begins a fight in which the caller chooses for `sides`, or else for the first side.

        The others may `think`, or follow a `policy` that `versus` kept.
        """
        thinkers = think if isinstance(think := options.get("think"), Mapping) else ()
        start = {"sides": [side for side in self.sides if side not in thinkers][:1], **fields_of(options)}
        index = start.pop("fight", None) or 0
        return Fight(_native.Fight.begin(self._native, to_json(start), index, limits_of(options)))

    def restore(self, log: Source, **limits: Unpack[Limits]) -> Fight:
        """Takes up a fight that was saved."""
        return Fight(_native.Fight.restore(self._native, log, dict(limits)))

    def solve(self, *, html: bool = False, **options: Unpack[SolveOptions]) -> Solution:
        """The best plan, which by default is the fastest win of the first side."""
        return Solution._read(**self._ask("solve", options, call_for_page(html, "solve", [], options)))

    def odds(self, *, html: bool = False, **options: Unpack[OddsOptions]) -> Odds:
        """The true chances of the fight, by tactics or with best play."""
        return Odds._read(**self._ask("odds", options, call_for_page(html, "odds", [], options)))

    def versus(self, *, html: bool = False, **options: Unpack[VersusOptions]) -> Versus:
        """The value of the fight when both sides play their best, and how each opens."""
        return Versus._read(**self._ask("versus", options, call_for_page(html, "versus", [], options)))

    def sim(
        self,
        fights: int | range | None = None,
        *,
        executor: Executor | None = None,
        shares: int = DEFAULT_SHARES,
        html: bool = False,
        **options: Unpack[BatchOptions],
    ) -> Simulation:
        """A batch of fights. An executor runs it in `shares` pieces, and changes nothing in the answer."""
        seeded = with_seed(dict(options))
        call = call_for_page(html, "sim", [fights], seeded)
        return Simulation._read(**self._ask("sim", {**seeded, "fights": fights}, call, None, executor, shares))

    def sim_share(self, fights: range, **options: Unpack[BatchOptions]) -> Share:
        """Some of a batch's fights, for `merge`. Give each share the same `seed`."""
        request = to_json(fields_of({**options, "fights": fights}))
        return Share(_native.sim_share(self._native, request, limits_of(options)))

    def compare(
        self,
        after: "Game",
        fights: int | range | None = None,
        *,
        executor: Executor | None = None,
        shares: int = FEW_SHARES,
        html: bool = False,
        **options: Unpack[BatchOptions],
    ) -> Comparison:
        """How another version of the game differs from this one, on the same seeds."""
        seeded = with_seed(dict(options))
        call = call_for_page(html, "compare", [after, fights], seeded)
        request = {**seeded, "fights": fights}
        return Comparison._read(**self._ask("compare", request, call, after._native, executor, shares))

    def compare_over(
        self,
        after: "Game",
        over: Mapping[str, Iterable[Any]],
        fights: int | range | None = None,
        *,
        show: str | None = None,
        executor: Executor | None = None,
        shares: int = FEW_SHARES,
        html: bool = False,
        **options: Unpack[BatchOptions],
    ) -> GridComparison:
        """Compares at every point of a grid of params or cells, and says where a figure clearly moved."""
        if not over:
            raise ValueError("`over` must name a param or a cell")
        seeded = {**with_seed(dict(options)), "show": show}
        call = call_for_page(html, "compare_over", [after, over, fights], seeded)
        request = {**seeded, "fights": fights, "over": {name: axis(values) for name, values in over.items()}}
        return GridComparison._read(**self._ask("compare", request, call, after._native, executor, shares))

    def weights(
        self,
        step: Names | Mapping[str, Any] = (),
        fights: int | None = None,
        *,
        executor: Executor | None = None,
        shares: int = FEW_SHARES,
        html: bool = False,
        **options: Unpack[WeightOptions],
    ) -> Weights:
        """What a step in each stat, param or cell is worth. `step` has names, or names with their amounts."""
        seeded = with_seed(dict(options))
        call = call_for_page(html, "weights", [step, fights], seeded)
        steps = step if isinstance(step, Mapping) else dict.fromkeys([step] if isinstance(step, str) else step)
        request = {**seeded, "step": texts(steps), "fights": fights}
        return Weights._read(**self._ask("weights", request, call, None, executor, shares))

    def levels(self, fights: int | None = None, *, html: bool = False, **options: Unpack[LevelOptions]) -> Levels:
        """A side's win rate at each level of skill, from its tactics to deep thought."""
        seeded = with_seed(dict(options))
        call = call_for_page(html, "levels", [fights], seeded)
        return Levels._read(**self._ask("levels", {**seeded, "fights": fights}, call))

    def teams(
        self,
        pick: str,
        size: int | None = None,
        *,
        executor: Executor | None = None,
        shares: int = SEARCH_SHARES,
        html: bool = False,
        **options: Unpack[TeamsOptions],
    ) -> Teams:
        """The best line-ups for the param `pick`. An executor plays each round of the search in `shares` pieces."""
        seeded = with_seed(dict(options))
        request = {**seeded, "pick": pick, "size": size}
        call = call_for_page(html, "teams", [pick, size], seeded)
        return Teams._read(**self._ask("teams", request, call, None, executor, shares))

    def meta(
        self,
        pick: Sequence[str],
        size: int | None = None,
        *,
        executor: Executor | None = None,
        shares: int = SEARCH_SHARES,
        html: bool = False,
        **options: Unpack[MetaOptions],
    ) -> Meta:
        """The equilibrium mix of line-ups for the two params of `pick`, or the counters to the team `against`."""
        seeded = with_seed(dict(options))
        request = {**seeded, "pick": pick, "size": size}
        call = call_for_page(html, "meta", [pick, size], seeded)
        return Meta._read(**self._ask("meta", request, call, None, executor, shares))

    def sweep(
        self,
        over: Mapping[str, Iterable[Any]],
        ask: Command = "sim",
        *,
        show: Names = (),
        executor: Executor | None = None,
        shares: int = DEFAULT_SHARES,
        html: bool = False,
        **options: Any,
    ) -> Sweep:
        """Asks at every point of a grid of params or cells. `options` are those of the method that `ask` names."""
        options = seeded_for(ask, options)
        call = call_for_page(html, "sweep", [over, ask], {"show": show or None, **options})
        axes = {name: axis(values) for name, values in over.items()}
        think = options.get("think")
        levels = list(think) if isinstance(think, Iterable) and not isinstance(think, Mapping | str) else []
        # The question says who thinks and to what end, and each level replaces this number.
        options = {**options, "think": 1} if levels else options
        sweep, limits = {"over": axes, "ask": {**fields_of(options), "do": ask}, "show": show}, limits_of(options)
        sweep["think"] = levels
        return Sweep._read(**self._ask("sweep", sweep | limits, call, None, executor, shares))

    def tune(
        self,
        name: str | Mapping[str, Iterable[Any]],
        values: Iterable[Any] | None = None,
        ask: Command = "sim",
        *,
        first: str | None = None,
        last: str | None = None,
        target: Targets | None = None,
        within: Values = None,
        try_all: bool = False,
        executor: Executor | None = None,
        shares: int = FEW_SHARES,
        html: bool = False,
        **options: Any,
    ) -> Tuning:
        """The least or the greatest value whose answer meets a condition, or the values that are closest to targets.

        For several params, `name` maps each to its values. For several targets, `target` maps each figure to its own.
        """
        if isinstance(name, str) == (values is None):
            raise TypeError("give a name and its `values`, or a mapping of names to their values")
        options = seeded_for(ask, options)
        aim: dict[str, Any] = {"first": first, "last": last, "target": target, "within": within}
        call = call_for_page(html, "tune", [name, values], {"ask": ask, **aim, "try_all": try_all or None, **options})
        over = {name: values} if isinstance(name, str) else name
        tune = tuning_fields(over, ask, target, within, try_all, options) | {"first": first, "last": last}
        return Tuning._read(**self._ask("tune", tune, call, None, executor, shares))

    def tune_rows(
        self,
        rows: Any,
        over: Mapping[str, Iterable[Any]],
        ask: Command = "sim",
        *,
        target: Targets,
        within: Values = None,
        pick: str | None = None,
        try_all: bool = False,
        executor: Executor | None = None,
        shares: int = FEW_SHARES,
        html: bool = False,
        **options: Any,
    ) -> RowTuning:
        """Tunes each row to its own targets. `rows` is a table's name, a path, a list of dicts or a data frame."""
        options = seeded_for(ask, options)
        aim: dict[str, Any] = {"target": target, "within": within, "pick": pick, "try_all": try_all or None}
        call = call_for_page(html, "tune_rows", [rows, over, ask], aim | options)
        tune = tuning_fields(over, ask, target, within, try_all, options) | {
            "rows": json.loads(encode(rows)),
            "pick": pick,
        }
        return RowTuning._read(**self._ask("tune", tune, call, None, executor, shares))

    def report(
        self,
        only: Names = (),
        *,
        executor: Executor | None = None,
        shares: int = DEFAULT_SHARES,
        html: bool = False,
        xlsx: bool = False,
        **options: Unpack[Seeded],
    ) -> Report:
        """Answers the game file's questions, or `only` those named. An executor gets them in `shares` pieces."""
        seeded = with_seed(dict(options))
        call = call_for_page(html, "report", [only or None], seeded)
        return Report._read(**self._ask("report", {**seeded, "only": only}, call, None, executor, shares, xlsx))

    def _ask(
        self,
        question: str,
        options: Mapping[str, Any],
        call: str | None = None,
        after: _native.Game | None = None,
        executor: Executor | None = None,
        shares: int = FEW_SHARES,
        xlsx: bool = False,
    ) -> dict[str, Any]:
        request, limits = to_json({**fields_of(options), "do": question}), limits_of(options)
        job = Job(self._native, request, after, call is not None, limits)
        run = None if executor is None else partial(job.spread, executor, shares)
        return _native.ask(self._native, request, limits, call, xlsx, after, run)


def _bind(params: _native.Params, values: Values, more_values: Mapping[str, Any]) -> _native.Game:
    for name, value in {**(values or {}), **more_values}.items():
        if (text := as_text(value)) is None:
            params.set_json(f"{{{encode(name)}: {encode(value)}}}")
        else:
            params.set(name, text)
    return params.bind()
