"""Python's values to the engine's JSON and back, with every exact number kept exact."""

import json
import numbers
import os
import re
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from typing import Any, Self, TypeAlias

Exact: TypeAlias = int | Fraction

# JSON holds a fraction, or a whole number too large for a float, as a string.
_LARGE = 2**53
_SPELT_NUMBER = re.compile(r"(-?[1-9][0-9]*)(?:/([1-9][0-9]*))?")
# These fields hold names, however much a name may look like a number.
_TEXT_FIELDS = frozenset(
    {"hero", "label", "name", "prompt", "reason", "side", "sides", "skill", "status", "winner", "words"}
)


class Record(dict[str, Any]):
    """A dict whose keys can also be read as attributes."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"there is no field `{name}`; the fields are {', '.join(self)}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    @classmethod
    def _read(cls, text: str, **extra: Any) -> Self:
        """The engine's answer, with whatever else it gave that is not None."""
        return cls(decode(text), **{name: value for name, value in extra.items() if value is not None})


def decode(text: str) -> Any:
    """Reads JSON that the engine wrote."""
    return _exact(json.loads(text, object_pairs_hook=_record))


def _record(fields: list[tuple[str, Any]]) -> Record:
    return Record((key, value if key in _TEXT_FIELDS else _exact(value)) for key, value in fields)


def _exact(value: Any) -> Any:
    if isinstance(value, list):
        return [_exact(item) for item in value]
    if not isinstance(value, str) or not (spelt := _SPELT_NUMBER.fullmatch(value)):
        return value
    # Unlike `int`, `Decimal` reads any number of digits.
    top, bottom = (int(Decimal(digits)) for digits in spelt.groups("1"))
    if bottom == 1:
        return top if abs(top) >= _LARGE else value
    number = Fraction(top, bottom)
    return number if number.denominator == bottom else value


def encode(value: object) -> str:
    """Writes JSON for the engine."""
    return json.dumps(_plain(value), ensure_ascii=False)


def as_text(value: object) -> str | None:
    """A single value as `--set` takes it, or None for a list or a table."""
    plain = _plain(value) if isinstance(value, str) or not isinstance(value, Iterable) else None
    if isinstance(plain, list | dict | None):
        return None
    return plain if isinstance(plain, str) else json.dumps(plain)


def _plain(value: Any) -> Any:
    match value:
        case None | bool() | str():
            return value
        case numbers.Rational():
            top, bottom = int(value.numerator), int(value.denominator)
            if bottom == 1:
                return top if abs(top) < _LARGE else str(Decimal(top))
            return f"{Decimal(top)}/{Decimal(bottom)}"
        case numbers.Real() | Decimal():
            # A float stands for the decimal that it prints as. NaN is how a data frame marks an empty cell.
            number = Decimal(str(value))
            if number.is_infinite():
                raise ValueError("a number in a game can't be infinite")
            return None if number.is_nan() else _plain(Fraction(number))
        case os.PathLike():
            return os.fspath(value)
        case Mapping():
            cells = ((str(key), _plain(item)) for key, item in value.items())
            return {key: item for key, item in cells if item is not None}
        case Set() | bytes():
            raise TypeError(f"a game can't take {type(value).__name__} values; give a list")
    return _plain(_unpacked(value)) if not isinstance(value, list) else [_plain(item) for item in value]


def _unpacked(value: Any) -> Any:
    """The lists, dicts and scalars inside a data frame, an array or any other collection."""
    if hasattr(value, "columns") and hasattr(value, "reset_index"):  # pandas, whose named index is a column too
        return value.reset_index(drop=not any(value.index.names)).to_dict("records")
    for method in ("to_dicts", "to_pylist"):  # Polars and Arrow
        if hasattr(value, method):
            return getattr(value, method)()
    if isinstance(value, Iterable):
        return list(value)
    if hasattr(value, "item"):  # NumPy's flags
        return value.item()
    raise TypeError(f"a game can't take {type(value).__name__} values")
