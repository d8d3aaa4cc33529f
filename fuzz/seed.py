"""Gives a target its first inputs, from the project's own files: `python3 fuzz/seed.py TARGET`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "crates/cli/tests/fixtures"


def contents(folder: Path, *patterns: str) -> list[bytes]:
    return [path.read_bytes() for pattern in patterns for path in sorted(folder.glob(pattern))]


def game() -> Iterator[bytes]:
    games = contents(ROOT, "games/*/*.toml", "crates/cli/tests/timing/*.toml", "crates/*/tests/*/games/*.toml")
    games += contents(FIXTURES, "**/game.toml") + contents(ROOT, "crates/rules/tests/rules/broken/base.toml")
    for text in games:
        yield text
        for cursor in [len(text) // 3, len(text) // 2]:
            yield text[:cursor] + b"\x01" + text[cursor:]


def script() -> Iterator[bytes]:
    yield from contents(ROOT, "fuzz/scripts/*")


def table() -> Iterator[bytes]:
    for text in contents(ROOT, "games/duel/*.csv") + contents(FIXTURES, "*/tables/*.csv"):
        yield from (kind + b"\x09" + text for kind in [b"\x00", b"\x10"])
    for path in FIXTURES.glob("*/tables/*.xlsx"):
        yield b"\x04\x0a" + path.read_bytes()
        with ZipFile(path) as book:
            names = [name for name in book.namelist() if not name.startswith(("docProps", "xl/theme"))]
            parts = b"\0".join(name.encode() + b"\n" + book.read(name) for name in names)
        parts = parts.replace(b"Might", b"Attack").replace(b"slash", b"ember").replace(b"smash", b"tackle")
        yield from (bytes([kind, cell]) + parts for kind in [8, 9] for cell in [10, 18, 90, 250])
    yield from (b"\x0d\x00" + text for text in contents(FIXTURES, "*/duel/params.json"))
    yield b"\x0f\x00" + b"2 1\n0 5\n1 4\n1 2 N Y\n"


def log() -> Iterator[bytes]:
    yield from (path.read_bytes() for path in FIXTURES.glob("**/*.jsonl") if path.name != "answers.jsonl")
    folders = ["0.1.0/remembers", "0.1.0/summons", "0.2.0/secrets", "0.2.0/statuses", "0.2.0/variables"]
    for choice, folder in enumerate(folders):
        yield from (bytes([choice]) + text for text in contents(FIXTURES / f"release-{folder}", "*.json"))
    yield b"\x02lunge@Blue, parry"


def rpgmaker() -> Iterator[bytes]:
    names = [
        "System",
        "Actors",
        "Classes",
        "Skills",
        "Items",
        "Weapons",
        "Armors",
        "Enemies",
        "Troops",
        "States",
        "CommonEvents",
    ]
    for choice, name in enumerate(names):
        yield bytes([choice]) + (ROOT / f"crates/cli/tests/rpgmaker/data/{name}.json").read_bytes()
    yield b'\x0bvar $plugins = [{"name":"BattleEngineCore","status":true,"parameters":{"Action Speed":"agi"}}];'
    yield b"fvar d = a.atk * 4 - v[1]; if (b.hpRate() < 0.5) { b.addState(4); d *= 2 } Math.max(d, 1) ** 2"


if __name__ == "__main__":
    targets = {target.__name__: target for target in [game, script, table, log, rpgmaker]}
    inputs = targets[sys.argv[1]]()
    corpus = ROOT / "fuzz/corpus" / sys.argv[1]
    corpus.mkdir(parents=True, exist_ok=True)
    for index, data in enumerate(inputs):
        (corpus / f"seed-{index}").write_bytes(data)
