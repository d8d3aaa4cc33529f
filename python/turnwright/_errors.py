"""The exceptions."""

from typing import Any, Self

from ._json import Record, decode


class TurnwrightError(Exception):
    """Any error from the engine."""

    @classmethod
    def _from_engine(cls, message: str, details: str) -> Self:
        error = cls(message)
        vars(error).update(decode(details))
        return error


class InputError(TurnwrightError, ValueError):
    """Bad input, or a rule that failed as it ran."""

    mistakes: list[Record]
    """Each mistake that has a place, with its `message`, `help`, `file`, `line` and `column`."""


class OptionError(InputError, TypeError):
    """A keyword argument is unknown, of the wrong type, or at odds with another."""


class BudgetError(TurnwrightError):
    """A budget ran out before the answer."""

    budget: str
    """Which: `steps`, `size`, `memory`, `time` or `positions`."""


class RejectedError(TurnwrightError):
    """A log is not genuine."""

    line: int
    """The first line that is wrong, from 1 for the header."""
    expected: Any
    found: Any
    why: str


class InternalError(TurnwrightError):
    """A bug in Turnwright. It says nothing about the game, the log or any other input."""
