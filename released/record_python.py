"""Prints `python.txt`: one line for each thing that a caller of the installed package can rely on."""

import inspect
import typing
from collections.abc import Callable, Iterator
from inspect import Parameter
from types import ModuleType
from typing import Any

POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
NAMED = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
MADE_BY_CALLERS = ("Game", "Referee")


def facts(package: ModuleType) -> Iterator[str]:
    """A break takes a line away. So does giving a required parameter a default, which lowers a `requires` line."""
    for name in package.__all__:
        item = getattr(package, name)
        yield f"{name} exists"
        if inspect.isclass(item):
            yield from class_facts(name, item)
        elif inspect.isfunction(item):
            yield from function_facts(name, item)


def class_facts(name: str, cls: type) -> Iterator[str]:
    yield from (f"{name} is a {base.__name__}" for base in cls.__mro__[1:-1] if not base.__name__.startswith("_"))
    for base in cls.__mro__:
        if not base.__module__.startswith("turnwright"):
            continue
        yield from (f"{name}.{field} is a field" for field in inspect.get_annotations(base) if field[0] != "_")
        for key, member in vars(base).items():
            if key.startswith("_") and not key.endswith("__"):
                continue
            if isinstance(member, property):
                yield f"{name}.{key} is a field"
            elif inspect.isfunction(function := getattr(member, "__func__", member)):
                yield f"{name}.{key} is a {type(member).__name__}"
                if (key == "__init__" and name in MADE_BY_CALLERS) or not key.startswith("_"):
                    yield from function_facts(f"{name}.{key}", function)


def function_facts(name: str, function: Callable[..., Any]) -> Iterator[str]:
    given = [it for it in inspect.signature(function).parameters.values() if it.name not in ("self", "cls")]
    required = [it for it in given if it.default is it.empty and it.kind in POSITIONAL + NAMED]
    yield f"{name} requires {len(required)}"
    for place, parameter in enumerate(given, 1):
        if parameter.kind in POSITIONAL:
            yield f"{name} takes {parameter.name} at {place}"
        if parameter.kind in NAMED:
            yield f"{name} takes {parameter.name}="
        if parameter.default is not parameter.empty:
            yield f"{name} has {parameter.name}={parameter.default!r} by default"
        if parameter.kind is Parameter.VAR_KEYWORD:
            options = typing.get_args(parameter.annotation)
            yield from (f"{name} takes {key}=" for key in (typing.get_type_hints(options[0]) if options else ["**"]))


if __name__ == "__main__":
    import turnwright

    print("\n".join(sorted(set(facts(turnwright)))))
