"""The keyword arguments that calls share. Each is the command line's flag of the same name."""

import json
import numbers
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

from ._json import as_text, encode

Source: TypeAlias = bytes | str | os.PathLike[str]
"""A log or a policy: its bytes, or the path of its file."""

Names: TypeAlias = str | Sequence[str]
Command: TypeAlias = Literal["run", "solve", "odds", "versus", "sim"]
Values: TypeAlias = Mapping[str, Any] | None
Targets: TypeAlias = tuple[str, Any] | Mapping[str, Any]


class Limits(TypedDict, total=False):
    """How the work is done, and when it is given up."""

    engine: Literal["auto", "native", "interpreter"]
    threads: int
    max_steps: int
    max_memory: int
    """In bytes."""
    max_time: float
    """In seconds."""
    max_positions: int
    lang: str
    """The language of pages and workbooks, such as "zh"."""


class Seeded(Limits, total=False):
    seed: int | None


class Beginning(Seeded, total=False):
    from_log: Source
    from_round: int


class Choosers(Limits, total=False):
    sides: Names
    without: Names


class Setup(Beginning, Choosers, total=False):
    pass


class Thinking(TypedDict, total=False):
    think: int | Mapping[str, int]
    """The most playouts for a choice: one number, or a number for each side that thinks."""
    minimize: str
    maximize: str


class FightOptions(Setup, Thinking, total=False):
    fight: int
    """Its index in the batch that `sim` runs with the same seed."""
    policy: Source


class RunOptions(FightOptions, total=False):
    record: Literal["full", "compact"]


class SolveOptions(Setup, total=False):
    minimize: str
    maximize: str
    then_minimize: str
    then_maximize: str
    goal: str
    count: bool
    exhaustive: bool
    plain: bool
    luck: Literal["best", "worst"]
    worth: bool
    keep_policy: bool


class OddsOptions(Setup, total=False):
    exact: bool
    best: bool
    minimize: str
    maximize: str
    keep_policy: bool
    policy: Source
    measures: Names
    distributions: Names
    plain: bool


class VersusOptions(Setup, total=False):
    exact: bool
    plain: bool
    keep_policy: bool
    policy: Source


class BatchOptions(Setup, Thinking, total=False):
    precision: float
    policy: Source
    breakdown: bool
    """Whether each unit also gets its `breakdown`: damage taken, shields, uptimes and lost turns."""
    draw: Names | Mapping[str, int]
    """The sides that get random line-ups, each with its size if that is to change."""
    pool: Any
    each: int


class WeightOptions(Seeded, Thinking, total=False):
    side: str
    show: str
    """The figure to measure, such as `mean.rounds`."""
    precision: float


class LevelOptions(Seeded, total=False):
    side: str
    think: Iterable[int]
    """The playouts for a choice at each level, where 0 is to follow tactics."""
    minimize: str
    maximize: str


def limits_of(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that say how the work is done."""
    return {name: value for name, value in options.items() if name in Limits.__annotations__}


def fields_of(options: Mapping[str, Any]) -> dict[str, Any]:
    """The other options, as the fields of a request."""
    fields = {name: value for name, value in options.items() if name not in Limits.__annotations__}
    if not isinstance(plan := fields.get("plan"), str | None):
        fields["plan"] = encode(plan)
    for name in ("from_log", "policy"):
        if (source := fields.get(name)) is not None:
            fields[name] = source.decode(errors="replace") if isinstance(source, bytes) else {"path": os.fspath(source)}
    if not isinstance(draw := fields.get("draw"), Mapping | None):
        fields["draw"] = dict.fromkeys([draw] if isinstance(draw, str) else draw)
    if (pool := fields.get("pool")) is not None:
        fields["pool"] = json.loads(encode(pool))
    if isinstance(fights := fields.get("fights"), range):
        if fights.step != 1 or fights.start < 0 or not fights:
            raise ValueError(f"`fights` can't be {fights}: give a count above 0, or a range of indices with no step")
        fields |= {"fights": fights.stop - fights.start, "first_fight": fights.start}
    return fields


def to_json(fields: Mapping[str, Any]) -> str:
    """The fields of a request, as the engine reads them."""
    return json.dumps(fields, default=_built_in)


def _built_in(value: Any) -> Any:
    """A value of a type that `json` knows, for one such as NumPy's."""
    match value:
        case numbers.Integral():
            return int(value)
        case Mapping():
            return dict(value)
        case Iterable():
            return list(value)
    return value.item() if hasattr(value, "item") else float(value)


def axis(values: Any) -> str | list[str]:
    """The values to try for a param: text as `--over` takes it, or each value as `--set` takes it."""
    if isinstance(values, str):
        return values
    if isinstance(values, range) and values and values.step > 0:
        return f"{values[0]}..{values[-1]}:{values.step}"
    return [encode(value) if (text := as_text(value)) is None else text for value in values]


def tuning_fields(
    over: Mapping[str, Any],
    ask: Command,
    target: Targets | None,
    within: Values,
    try_all: bool,
    options: dict[str, Any],
) -> dict[str, Any]:
    """The fields that every kind of tuning has, with the limits."""
    targets = target if isinstance(target, Mapping | None) else {target[0]: target[1]}
    return {
        "over": {name: axis(values) for name, values in over.items()},
        "ask": {**fields_of(options), "do": ask},
        "closest": texts(targets),
        "within": texts(within),
        "exhaustive": try_all,
        **limits_of(options),
    }


def texts(values: Values) -> dict[str, str | None]:
    return {name: as_text(value) for name, value in (values or {}).items()}
