"""The answers. Each is a `Record` with the fields of its command's JSON, of which the main ones are declared here."""

from typing import TYPE_CHECKING, Any, Literal

from ._json import Exact, Record

if TYPE_CHECKING:
    import pandas


class Unit(Record):
    """A unit as it stands."""

    name: str
    side: str
    alive: bool
    hp: Exact | None
    stats: Record


class Step(Record):
    """A choice: of a skill, with `skill`, `label` and `target`, or of anything else, with `prompt` and `option`."""

    round: int
    unit: int | None
    skill: str
    label: str
    target: int | None


class Outcome(Record):
    """How a fight ended. It has a `seed` if the game has dice."""

    winner: str | None
    reason: str
    rounds: int
    units: list[Unit]
    measures: Record
    log: bytes
    """Its log, if `run` was asked to record one."""


class _Paged(Record):
    html: str
    """The answer as the text of one HTML file that works offline, if that was asked for."""


class Solution(_Paged):
    """The best plan, and what was proved."""

    status: Literal["optimal", "impossible", "unbounded", "limit"]
    value: Exact | None
    rounds: int | None
    plan: list[Step] | None
    assumes: list[str]
    states: int
    worth: list[Record]
    """The answer without each skill, if that was asked for."""
    policy: bytes
    """The moves for every roll with the worst luck, if they were to be kept."""


class Odds(_Paged):
    """The true chances of a fight: floats within `error`, or exact numbers."""

    win: Record
    draw: float | Exact
    endless: float | Exact
    mean: Record | None
    error: float
    states: int
    policy: bytes
    """The best way to play, if it was to be kept."""


class Versus(_Paged):
    """Best play for both sides. A value is the first side's expected score: a float within `error`, or exact."""

    value: float | Exact
    error: float
    bounds: list[float | Exact]
    opening: Record
    """For each side that takes part in the first real choice, each move's chance."""
    moves: Record
    """For each such side, its moves with their `value` and `cost`."""
    replies: Record
    """The best reply to each side of a policy, if one was to be checked."""
    states: int
    partial: bool
    policy: bytes
    """Both sides' best play, if it was to be kept."""


class Breakdown(Record):
    """Where a unit's figures came from, and what was done to it, in an average fight."""

    shielding: float
    damage_taken: float
    healing_taken: float
    absorbed: float
    turns: float
    lost_turns: float
    lines: list[Record]
    """Each skill's and status's `damage`, `healing` and `shielding`, which add up to the unit's."""
    statuses: list[Record]
    """Each status that it held or was hit by, with its `uptime`, `damage_taken`, `absorbed` and `lost_turns`."""


class UnitFigures(Record):
    """What a unit did in an average fight."""

    name: str
    side: str
    survival: float | None
    damage: float
    healing: float
    skills: list[Record]
    breakdown: Breakdown
    """It is there with `breakdown=True`, or with `html=True`."""


class Simulation(_Paged):
    """What a batch of fights came to."""

    fights: int
    win: Record
    draw: float
    unfinished: float
    interval: Record
    mean: Record
    units: list[UnitFigures]
    partial: bool


class Comparison(_Paged):
    """Two versions of a game on the same seeds. Each difference has a `change`, its `interval`, and `clear`."""

    fights: int
    win: Record
    draw: Record
    mean: Record
    changes: Record
    """The `count` of the params, cells, rows and rules that differ, which are `listed` with `before` and `after`."""
    heroes: list[Record]
    """With random line-ups, each hero's `change`, its `interval`, and whether it is `clear`."""
    before: Simulation
    after: Simulation
    partial: bool


class GridComparison(_Paged):
    """Two versions of a game at each point of a grid."""

    changes: Record
    figure: str
    points: list[Record]
    """Each has `at`, the figure `before` and `after`, its `change` and `interval`, and whether that is `clear`."""
    partial: bool


class Weights(_Paged):
    """What a step in each stat, param or cell does to one figure."""

    figure: str
    side: str
    fights: int
    weights: list[Record]
    """Each has its `name`, `step`, `change`, `interval`, `clear` and `per_point`."""
    skipped: Record
    partial: bool


class RowTuning(_Paged):
    """Each row of a table, tuned to its own targets."""

    rows: list[Record]
    """Each has `at`, `row["values"]`, `targets` and `reached`."""
    reached: bool
    sheet: list[list[Any]]
    """The tuned table: the heads, and then each row."""
    partial: bool

    def to_pandas(self) -> "pandas.DataFrame":
        """The sheet, as a data frame of text."""
        import pandas

        return pandas.DataFrame(self.sheet[1:], columns=self.sheet[0])


class Levels(_Paged):
    """One side's results at each level of skill."""

    side: str
    levels: list[Record]
    """Each has its `playouts`, `fights`, `win`, `interval` and `mean`."""
    skills: list[Record]
    """Each has its `uses` in an average fight at each level."""
    only_thinkers: list[str]
    partial: bool


class Report(_Paged):
    """The answers to the questions that a game file holds."""

    title: str
    questions: list[Record]
    """Each has its `name`, what it was to `ask`, and the `answer` of that command, or None."""
    partial: bool
    xlsx: bytes
    """The answers as a workbook, if that was asked for."""


class Findings(Record):
    """What a game's own checks found, and the hunt for a counter-example to its `prefer` declarations."""

    valid: bool
    warnings: list[Record]
    """Mistakes in a game of format 1 that no fight of it may reach, each with its `message`, `file` and `line`."""
    checks: list[Record]
    """Each has its `name`, whether it `passed`, and the `result` that it looked at."""
    prefer: Record


class Tuning(_Paged):
    """The values that were looked for, which are `tuning["values"]`, and the answer there."""

    value: Any
    """With one param and one aim, its value, or None."""
    targets: list[Record]
    """Each has its `figure`, `target`, what was `found`, and a `verdict`."""
    reached: bool
    result: Record | None
    partial: bool


class Sweep(_Paged):
    """One question at every point of a grid. A point has `at`, `figures` and the whole `result`."""

    axes: list[Record]
    columns: list[str]
    points: list[Record]
    partial: bool

    def rows(self) -> list[dict[str, Any]]:
        """A row for each point: the value of each axis, and then each figure."""
        return [{**point.at, **point.figures} for point in self.points]

    def to_pandas(self) -> "pandas.DataFrame":
        """The rows, as a data frame."""
        import pandas

        return pandas.DataFrame(self.rows())
