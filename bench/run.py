#!/usr/bin/env python3
"""Times the binary beside programs written for one fight, and beside general solvers, in alternating runs.

Figures are whole-process medians. A ratio is ours over theirs, so lower is better. The answers must agree.
Needs g++ and GNU time; installs didppy, stormpy and paynt into target/bench when a workload needs them.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median

BASELINES = Path(__file__).resolve().parent / "baselines"
CACHE = BASELINES.parents[1] / "target" / "bench"
PEERS = {"boss_didp.py": "didppy==0.11.1", "ogre_storm.py": "stormpy==2.0.0", "pig_paynt.py": "paynt"}


@dataclass
class Workload:
    ours: list[object]
    theirs: list[object]
    agree: Callable[[str, str], bool]
    time_bar: float | None
    memory_bar: float | None = None
    stdin: Path | None = None


def compiled(name: str) -> Path:
    if not (CACHE / name).exists():
        subprocess.run(["g++", "-O2", "-std=c++17", "-o", CACHE / name, BASELINES / f"{name}.cpp"], check=True)
    return CACHE / name


def peer(script: str) -> list[object]:
    home = CACHE / f"venv-{Path(script).stem}"
    python = home / "bin/python"
    subprocess.run([sys.executable, "-m", "venv", home], check=True)
    subprocess.run([python, "-m", "pip", "install", "-q", "--disable-pip-version-check", PEERS[script]], check=True)
    return [python, BASELINES / script]


def written(name: str, lines: Callable[[Random], list[str]]) -> Path:
    if not (CACHE / name).exists():
        (CACHE / name).write_text("\n".join(lines(Random(name))) + "\n")
    return CACHE / name


def settings(**params: object) -> list[str]:
    return [word for name, value in params.items() for word in ("--set", f"{name}={value}")]


def same_rounds(ours: str, theirs: str) -> bool:
    return bool(json.loads(ours)["rounds"] == json.loads(theirs)["rounds"])


def same_odds(field: str, tolerance: float) -> Callable[[str, str], bool]:
    def agree(ours: str, theirs: str) -> bool:
        top, _, bottom = str(json.loads(ours)["win"]["heroes"]).partition("/")
        win = int(top) / int(bottom) if bottom else float(top)
        return abs(win - float(json.loads(theirs)[field])) <= tolerance

    return agree


def encounter_lines(rng: Random, size: int = 2_000_000) -> list[str]:
    units = [f"{rng.choice(('human', 'monster'))} {rng.randint(1, 10**9)}" for _ in range(size)]
    meetings = [
        f"{rng.randint(1, size)} {rng.randint(1, size)} {rng.choice('YN')} {rng.choice('YN')}" for _ in range(size)
    ]
    return [f"{size} {size}", *units, *meetings]


def encounters() -> Workload:
    path = written("encounters.txt", encounter_lines)
    return Workload(["judge", "encounters"], [compiled("encounters")], str.__eq__, 0.5, 4.0, stdin=path)


KINDS = ("normal", "fire", "water", "grass")


def team_rows(rng: Random) -> list[str]:
    rows = (f"m{i},{rng.randint(200, 900)},{rng.randint(1, 12)},{rng.choice(KINDS)}" for i in range(10_000))
    return ["name,hp,attack,kind", *rows]


def chart_rows(rng: Random) -> list[str]:
    rows = (f"{a},{b},{rng.choice(('0.5', '1', '1.5', '2', '0.7'))}" for a in KINDS for b in KINDS)
    return ["attacker,defender,multiplier", *rows]


def duel(bar: float, *flags: object) -> Workload:
    teams = [written(f"team_{side}.csv", team_rows) for side in "ab"]
    chart = written("chart.csv", chart_rows)
    ours = ["run", "duel", *settings(team_a=teams[0], team_b=teams[1], chart=chart), *flags, "--json"]
    return Workload(ours, [sys.executable, BASELINES / "duel.py", *teams, chart], same_rounds, bar)


def boss(player: int, enemy: int, *flags: str) -> list[object]:
    script = "strike,crush,strike,execute,crush"
    return ["solve", "boss", *settings(player_hp=player, boss_hp=enemy, script=script, repeat="true"), *flags, "--json"]


def ogre(hero: int, enemy: int, potions: int, *flags: str) -> list[object]:
    return ["odds", "ogre", *settings(hero_hp=hero, ogre_hp=enemy, potions=potions), *flags, "--json"]


def odds(hero: int, enemy: int, potions: int, mode: str, bar: float, memory_bar: float | None) -> Workload:
    flags = ["--best"] * bool(potions) + ["--exact"] * (mode == "exact")
    return Workload(
        ogre(hero, enemy, potions, *flags),
        [*peer("ogre_storm.py"), hero, enemy, potions, mode],
        same_odds("win", 1e-9),
        bar,
        memory_bar,
    )


def collector(mode: list[object], fights: int, tolerance: float, *flags: object) -> Workload:
    def agree(ours: str, theirs: str) -> bool:
        return bool(abs(json.loads(ours)["win"]["us"] - json.loads(theirs)["win"]["us"]) <= tolerance)

    return Workload(
        ["sim", "collector", *flags, "-n", fights, "--seed", 1, "--threads", 1, "--json"],
        [compiled("collector"), BASELINES / "collector-tables", *mode, "-n", fights],
        agree,
        2.5,
    )


def teams() -> Workload:
    """The best five of twenty heroes. The second best wins 3.5 points less often."""
    pool = "1002,1005,1007,1008,1009,1014,1017,1025,1028,1029,1031,1032,1037,1042,1047,1049,1052,1055,1056,1057"

    def agree(ours: str, theirs: str) -> bool:
        return bool(json.loads(ours)["teams"][0]["members"] == json.loads(theirs)["top"][0]["team"])

    return Workload(
        ["teams", "collector", *settings(stage=93), "--pick", "team", "--pool", pool, "--seed", 1, "--json"],
        [compiled("collector"), BASELINES / "collector-tables", "teams", "--stage", 93, "--pool", pool],
        agree,
        1.0,
    )


def same_value(tolerance: float) -> Callable[[str, str], bool]:
    def agree(ours: str, theirs: str) -> bool:
        return bool(abs(json.loads(ours)["value"] - json.loads(theirs.splitlines()[-1])["value"]) <= tolerance)

    return agree


def versus(game: str, bar: float, **params: float) -> Workload:
    """The params are in the order that the baseline takes them."""
    flags = settings(**{name: json.dumps(value) for name, value in params.items()})
    theirs: list[object] = [compiled(game), *(+value for value in params.values())]
    return Workload(["versus", game, *flags, "--json"], theirs, same_value(1e-6), bar)


WORKLOADS: dict[str, Callable[[], Workload]] = {
    "encounters": encounters,
    "duel": lambda: duel(0.008),
    "duel-logged": lambda: duel(0.05, "--log", CACHE / "duel.jsonl"),
    "search": lambda: Workload(
        boss(300, 2000, "--exhaustive", "--threads", "1"), [compiled("boss_bfs"), 300, 2000, "flat"], same_rounds, 1.5
    ),
    "search-large": lambda: Workload(
        boss(1000, 10_000, "--exhaustive", "--threads", "2"),
        [compiled("boss_bfs"), 1000, 10_000, "flat"],
        same_rounds,
        0.9,
        0.5,
    ),
    "search-pruned": lambda: Workload(
        boss(1000, 10_000), [*peer("boss_didp.py"), 1000, 10_000, "brfs-layer", "dominance"], same_rounds, 0.06
    ),
    "search-pareto": lambda: Workload(boss(1000, 10_000), [compiled("boss_pareto"), 1000, 10_000], same_rounds, None),
    "odds": lambda: odds(440, 590, 0, "tight", 0.07, 0.3),
    "odds-best": lambda: odds(440, 590, 3, "tight", 0.1, 0.3),
    "odds-exact": lambda: odds(44, 59, 3, "exact", 0.08, None),
    "odds-dp": lambda: Workload(ogre(440, 590, 0), [compiled("ogre_dp"), 440, 590, 0], same_odds("win", 1e-9), None),
    "versus-knights": lambda: versus(
        "knights", 1.5, per_side=2, red_hp=6, blue_hp=6, potions=1, rest=1, riposte=1, dice=True
    ),
    "versus-standoff": lambda: versus(
        "standoff",
        3.0,
        red_hp=100,
        blue_hp=100,
        red_energy=2,
        blue_energy=3,
        max_energy=8,
        strike_hits=0.9,
        heavy_hits=0.75,
        round_limit=0,
        truce=0.001,
    ),
    "versus-pig": lambda: Workload(
        ["versus", "pig", "--json"], [*peer("pig_paynt.py"), 100], same_value(1e-4), 0.25, 0.5
    ),
    "sim": lambda: Workload(
        ["sim", "ogre", *settings(per_side=3), "-n", 3_000_000, "--seed", 1, "--threads", 1, "--json"],
        [compiled("melee"), 3_000_000, 3, "44,18,5,1,8,3", "59,11,6,2,8,4"],
        same_odds("win_rate", 0.002),
        0.9,
    ),
    "collector": lambda: collector(["sim"], 500_000, 0.005),
    "collector-draw": lambda: collector(["draw"], 500_000, 0.005, "--draw", "us", "--each", 1),
    "think": lambda: collector(["think", 100], 200, 0.2, "--think", 100),
    "teams": teams,
}


def measure(command: list[object], stdin: Path | None) -> tuple[tuple[float, float], str]:
    """Seconds and peak megabytes, and standard output."""
    with (stdin or Path("/dev/null")).open() as source, tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        done = subprocess.run(
            ["/usr/bin/time", "-f", "%M", "-o", peak.name, *map(str, command)],
            stdin=source,
            capture_output=True,
            text=True,
        )
        seconds = time.perf_counter() - start
        if done.returncode:
            sys.exit(f"{command[0]} exited {done.returncode}: {done.stderr.strip()[:200]}")
        return (seconds, int(peak.read()) / 1024), done.stdout


parser = argparse.ArgumentParser(
    description=__doc__,
    epilog="workloads: " + ", ".join(WORKLOADS),
    formatter_class=argparse.RawDescriptionHelpFormatter,
)
parser.add_argument("binary")
parser.add_argument("workloads", nargs="*")
parser.add_argument("--runs", type=int, default=3)
options = parser.parse_args()
CACHE.mkdir(parents=True, exist_ok=True)
summary, short = [], False
for name in options.workloads or WORKLOADS:
    work = WORKLOADS[name]()
    pairs = [
        (measure([options.binary, *work.ours], work.stdin), measure(work.theirs, work.stdin))
        for _ in range(options.runs)
    ]
    if not work.agree(pairs[0][0][1], pairs[0][1][1]):
        sys.exit(f"{name}: the answers differ")
    for column, (figure, unit, bar) in enumerate((("time", "s", work.time_bar), ("memory", "MB", work.memory_bar))):
        ours, theirs = (median(pair[side][0][column] for pair in pairs) for side in (0, 1))
        ratio = median(a[column] / b[column] for (a, _), (b, _) in pairs)
        figures = f"ours {ours:8.3f} {unit:2}  theirs {theirs:8.3f} {unit:2}  ratio {ratio:7.3f}"
        print(f"{name:14} {figure:6} {figures}  bar {bar or '-'}")
        if bar:
            summary.append(f"{name} {figure} {ratio:.3g} (bar {bar})")
            short |= ratio > bar
print("; ".join(summary))
sys.exit(short)
