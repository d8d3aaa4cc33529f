"""The call that a page shows, so that its reader can get the same answer again."""

from collections.abc import Mapping
from typing import Any

_LONGEST_ARGUMENT = 500


def call_for_page(html: bool, method: str, given: list[Any], options: Mapping[str, Any]) -> str | None:
    """The call as Python code, if a page is wanted."""
    if not html:
        return None
    arguments = [_as_code(value) for value in given if value is not None]
    arguments += [f"{name}={_as_code(value)}" for name, value in options.items() if value is not None]
    return f"game.{method}({', '.join(arguments)})"


def _as_code(value: Any) -> str:
    """A game, a log or a table is too much to show."""
    code = repr(value)
    is_code = not code.startswith("<") and "\n" not in code
    return code if is_code and not isinstance(value, bytes) and len(code) <= _LONGEST_ARGUMENT else "..."
