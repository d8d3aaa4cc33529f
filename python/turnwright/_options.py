"""The keyword arguments that calls share. Each is the command line's flag of the same name."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

from ._json import as_text, encode

Source: TypeAlias = bytes | str | os.PathLike[str]
"""A log or a policy: its bytes, or the path of its file."""

Names: TypeAlias = str | Sequence[str]
Command: TypeAlias = Literal["run", "solve", "odds", "sim"]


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


class FightOptions(Setup, total=False):
    fight: int
    """Its index in the batch that `sim` runs with the same seed."""


class RunOptions(FightOptions, total=False):
    policy: Source
    record: Literal["full", "compact"]


class SolveOptions(Setup, total=False):
    minimize: str
    maximize: str
    then_minimize: str
    then_maximize: str
    goal: str
    count: bool
    exhaustive: bool
    luck: Literal["best", "worst"]


class OddsOptions(Setup, total=False):
    exact: bool
    best: bool
    minimize: str
    maximize: str
    keep_policy: bool
    policy: Source
    measures: Names
    distributions: Names


class BatchOptions(Beginning, total=False):
    precision: float
    policy: Source
    draw: Names | Mapping[str, int]
    """The sides that get random line-ups, each with its size if that is to change."""
    pool: Any
    each: int


def for_engine(options: Mapping[str, Any], **more: Any) -> dict[str, Any]:
    """The options, with those that hold Python's own types made plain. Any of `more` that is None is left out."""
    plain = {**options, **{name: value for name, value in more.items() if value is not None}}
    if not isinstance(plan := plain.get("plan"), str | None):
        plain["plan"] = encode(plan)
    if (draw := plain.get("draw")) is not None:
        sizes = draw if isinstance(draw, Mapping) else dict.fromkeys([draw] if isinstance(draw, str) else draw)
        plain["draw"] = list(sizes.items())
    if (pool := plain.get("pool")) is not None:
        plain["pool"] = encode(pool)
    if (fights := plain.get("fights")) is not None:
        indices = fight_range(fights)
        plain["fights"] = (indices.start, indices.stop)
    return plain


def fight_range(fights: int | range) -> range:
    """The indices of some fights."""
    indices = fights if isinstance(fights, range) else range(fights)
    if indices.step != 1 or indices.start < 0 or not indices:
        raise ValueError(f"`fights` can't be {fights}: give a count above 0, or a range of indices with no step")
    return indices


def axis(name: str, values: Any) -> tuple[str, str | list[str]]:
    """A param's name and the values to try: text as `--over` takes it, or each value as `--set` takes it."""
    if isinstance(values, str):
        return name, values
    if isinstance(values, range) and values and values.step > 0:
        return name, f"{values[0]}..{values[-1]}:{values.step}"
    return name, [encode(value) if (text := as_text(value)) is None else text for value in values]
