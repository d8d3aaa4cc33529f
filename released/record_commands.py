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
SAMPLES |= {"NAME=VALUES": "a=1", "FIGURE=TARGET": "a=1", "FIGURE=TOLERANCE": "a=1", "LANGUAGE": "zh"}

SMALL_SEARCH = "--size 5 --pool 1001,1002,1004,1006,1009,1021 -n 300 --precision 20% --seed 1"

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
    "tune risk --over attackers=2..5 --over defenders=1..3 --ask odds --closest win.attacker=0.6",
    "odds ogre --set hero_hp=9 --set ogre_hp=9 --set potions=1 --best",
    "versus standoff --set red_hp=3 --set blue_hp=3",
    "sim ogre --set potions=1 --think 5 -n 5 --seed 1",
    "levels ogre --set potions=1 --think 0,5 -n 5 --seed 1",
    "weights ogre --step armour -n 50 --seed 1",
    f"teams collector --pick team {SMALL_SEARCH}",
    f"meta collector --pick team --pick rivals {SMALL_SEARCH}",
    "tables duel",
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
    {"do": "odds", "game": "risk", "exact": True},
    {"do": "sweep", "game": "risk", "over": {"attackers": "2..3"}, "ask": "odds"},
    {"do": "command", "game": "ogre", "line": "sim -n 50 --seed 1"},
    {"do": "complete", "text": "format = 2\nskills.jab = 'dam", "line": 2, "column": 18},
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

        def commands_of(line: str) -> Iterator[str]:
            names = [name for name in re.findall(r"(?m)^  ([a-z]+)  ", call(f"{line} -h")) if name != "help"]
            for name in names:
                yield from commands_of(f"{line} {name}".strip())
            if not names:
                yield line

        replies = call("play --json", "".join(json.dumps(request) + "\n" for request in REQUESTS)).splitlines()
        record = {
            "arguments": {command: ", ".join(arguments(call(f"{command} -h"))) for command in commands_of("")},
            "answers": {line: ", ".join(pointers(json.loads(call(f"{line} --json")))) for line in QUESTIONS},
            "protocol": [
                [json.dumps(request), ", ".join(pointers(json.loads(reply)))]
                for request, reply in zip(REQUESTS, replies, strict=True)
            ],
        }
    print(json.dumps(record, indent=2))


if __name__ == "__main__":
    main(sys.argv[1])
