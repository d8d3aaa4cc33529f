"""A fight that the caller steps."""

from typing import Self

from . import _native
from ._answers import Outcome, Step, Unit
from ._json import Record, decode


class Menu(Record):
    """A choice to make."""

    options: list[Step]
    unavailable: list[Record]
    """The skills that can't be used now, each with `why`."""


class Thought(Record):
    """A thinker's choice."""

    option: int
    """The index of the option that it would take."""
    chances: list[float]
    """The share of each option's playouts that were won."""
    playouts: list[int]
    """How many playouts each option had."""


class Fight:
    """A fight under way, from `Game.fight` or `Game.restore`. It is always at a choice, or over."""

    events: list[Record]
    """What happened since the last choice, as the lines of a log."""

    def __init__(self, native: _native.Fight) -> None:
        self._native = native
        self.events = decode(native.advance())

    @property
    def menu(self) -> Menu | None:
        """The choice that it waits for, unless it is over."""
        menu = decode(self._native.menu())
        return None if menu is None else Menu(menu)

    @property
    def outcome(self) -> Outcome | None:
        """How it ended, if it is over."""
        outcome = decode(self._native.outcome())
        return None if outcome is None else Outcome(outcome)

    @property
    def units(self) -> list[Unit]:
        """Every unit by its id, each with its `statuses`, and whether it is `waiting` off the field."""
        return [Unit(unit) for unit in decode(self._native.units())]

    def choose(self, option: int | str) -> list[Record]:
        """Takes an option by its index, or as in a plan (`heal@2`), and gives the events up to the next choice."""
        # The move is made in a copy, so that an error changes nothing.
        native = self._native.copy()
        if isinstance(option, str):
            native.choose_word(option)
        else:
            native.choose(option)
        events: list[Record] = decode(native.advance())
        self._native, self.events = native, events
        return events

    def think(self, playouts: int) -> Thought:
        """Looks ahead for the side that is to choose, with at most this many playouts. It makes no move."""
        return Thought(decode(self._native.think(playouts)))

    def undo(self) -> bool:
        """Goes back to the last choice, with the dice as they were, and says whether there was one."""
        went_back = self._native.undo()
        if went_back:
            self.events = []
        return went_back

    def save(self, *, compact: bool = False) -> bytes:
        """Its log so far, for `Game.restore`, or for `verify` once it is over."""
        return self._native.save(compact)

    def copy(self) -> Self:
        """A fight that goes on from the same place, with the same dice to come."""
        twin = type(self)(self._native.copy())
        twin.events = list(self.events)
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()
