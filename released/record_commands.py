"""Prints `commands.json`: every argument that a build of the command takes, and the fields of its JSON answers."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

# A value that each kind of argument accepts. Any other kind takes "1".
SAMPLES = {"SIZE": "200MB", "TIME": "30s", "SHARE": "1%", "N,N": "1,2", "SIDE[=SIZE]": "a=2", "NAME=VALUE": "a=1"}
SAMPLES |= {"NAME=VALUES": "a=1", "FIGURE=TARGET": "a=1"}

# They run in order, in one folder.
QUESTIONS = [
    "run ogre --seed 1 --log fight.jsonl",
    "verify fight.jsonl",
    "replay fight.jsonl",
    "solve boss --count",
    "solve boss --worth",
    "solve ogre --luck best",
    "odds risk --distribution rounds",
    "odds risk --exact",
    "sim ogre -n 50 --seed 1",
    "compare risk --with attackers=4 -n 50 --seed 1",
    "sweep risk --over attackers=2,3 --ask odds",
    "tune risk --over attackers=1..9 --ask odds --first win.attacker>0.5",
    "check boss --seed 1",
    "list",
]

REQUESTS = [
    {"do": "start", "game": "ogre", "seed": 1, "sides": ["heroes"], "params": {}},
    {"do": "choose", "option": 0},
    {"do": "state"},
    {"do": "undo"},
    {"do": "save", "compact": True},
    {"do": "start", "game": "boss"},
    {"do": "hint"},
    {"do": "choose", "option": "no such skill"},
]


def pointers(value: Any, path: str = "") -> Iterator[str]:
    """A JSON pointer to each field that is not null, with its type. The first item of a list stands for them all."""
    if isinstance(value, dict):
        for key, field in value.items():
            yield from pointers(field, f"{path}/{key.replace('~', '~0').replace('/', '~1')}")
    elif isinstance(value, list):
        yield from pointers(value[0], f"{path}/0") if value else [f"{path} list"]
    elif value is not None:
        yield f"{path} {'flag' if isinstance(value, bool) else 'text' if isinstance(value, str) else 'number'}"


def arguments(help_text: str) -> Iterator[str]:
    """Each way to give each flag that a short help lists, and then all the positional arguments together."""
    positional = []
    for line in help_text.splitlines():
        choices = re.search(r"possible values: (.*)\]", line)
        flag = re.match(r" +(?:(-\w), )?(--[\w-]+)((?: <\S+>)*)", line)
        if flag and flag[2] != "--help":
            samples = " ".join(SAMPLES.get(kind, "1") for kind in re.findall(r"<(\S+)>", flag[3]))
            for name in filter(None, flag.group(1, 2)):
                for value in choices[1].split(", ") if choices else [samples]:
                    # With `=`, a flag that stops taking a value can't pass it on as a positional argument.
                    yield name + ("" if not value else f" {value}" if " " in value else f"={value}")
        elif re.match(r"  [<\[]", line):
            positional.append("1")
            if choices:
                positional.pop()
                yield from choices[1].split(", ")
    yield " ".join(positional)


def main(binary: str) -> None:
    with tempfile.TemporaryDirectory() as folder:

        def call(line: str, given: str = "") -> str:
            command = [binary, *line.split()]
            return subprocess.run(command, cwd=folder, input=given, capture_output=True, text=True, check=True).stdout

        commands = [name for name in re.findall(r"(?m)^  ([a-z]+)  ", call("-h")) if name != "help"]
        replies = call("play --json", "".join(json.dumps(request) + "\n" for request in REQUESTS)).splitlines()
        record = {
            "arguments": {command: ", ".join(arguments(call(f"{command} -h"))) for command in commands},
            "answers": {line: ", ".join(pointers(json.loads(call(f"{line} --json")))) for line in QUESTIONS},
            "protocol": [
                [json.dumps(request), ", ".join(pointers(json.loads(reply)))]
                for request, reply in zip(REQUESTS, replies, strict=True)
            ],
        }
    print(json.dumps(record, indent=2))


if __name__ == "__main__":
    main(sys.argv[1])
