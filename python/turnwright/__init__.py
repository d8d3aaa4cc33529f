"""Write a turn-based combat system once, as a small file, and ask it anything.

>>> import turnwright
>>> turnwright.Game("risk", attackers=1, defenders=1).odds(exact=True).win.attacker
Fraction(5, 12)
"""

from ._answers import (
    Breakdown,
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
    Step,
    Sweep,
    Tuning,
    Unit,
    UnitFigures,
    Versus,
    Weights,
)
from ._errors import BudgetError, InputError, InternalError, RejectedError, TurnwrightError
from ._fight import Fight, Menu, Thought
from ._game import Game
from ._json import Exact, Record
from ._logs import Referee, replay, replay_page, verify
from ._native import __version__ as __version__
from ._native import builtin_games
from ._shares import Share, merge
from ._teams import Meta, Teams

__all__ = [
    "Breakdown",
    "BudgetError",
    "Comparison",
    "Exact",
    "Fight",
    "Findings",
    "Game",
    "GridComparison",
    "InputError",
    "InternalError",
    "Levels",
    "Menu",
    "Meta",
    "Odds",
    "Outcome",
    "Record",
    "Referee",
    "RejectedError",
    "Report",
    "RowTuning",
    "Share",
    "Simulation",
    "Solution",
    "Step",
    "Sweep",
    "Teams",
    "Thought",
    "Tuning",
    "TurnwrightError",
    "Unit",
    "UnitFigures",
    "Versus",
    "Weights",
    "builtin_games",
    "merge",
    "replay",
    "replay_page",
    "verify",
]
