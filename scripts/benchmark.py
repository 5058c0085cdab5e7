"""Run the peers and us on the same work, check that the answers agree, and print Markdown.

Each figure is the best of a few runs in new processes, with an empty table cache. Storm is left
out where stormpy is not installed. Needs a POSIX system, for the peak memory.
"""

import argparse
import compileall
import json
import os
import platform
import subprocess
import sys
import time
from collections.abc import Iterator
from importlib.metadata import version
from importlib.util import find_spec
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

PEERS = Path(__file__).resolve().parent / "peers"
THREES = str(Path(sys.executable).with_name("threes"))
GAMES, QUESTIONS = 1_000_000, 100_000


class Run(NamedTuple):
    whole: float  # seconds for the whole command
    megabytes: float
    output: Any

    @property
    def inside(self) -> float:
        """Seconds in process."""
        return float(self.output["seconds"])


def run_once(command: list[str]) -> Run:
    with TemporaryDirectory() as cache:
        start = time.perf_counter()
        environment = os.environ | {"THREES_CACHE_DIR": cache}
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
            assert process.stdout is not None
            text = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        raise SystemExit(f"failed: {' '.join(command)}")
    unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    return Run(seconds, usage.ru_maxrss / unit, json.loads(text) if text[:1] == b"{" else {})


def best_of(repeats: int, *commands: list[str]) -> list[Run]:
    """The commands take turns, so that a busy moment on the machine hits them alike."""
    rounds = [[run_once(command) for command in commands] for _ in range(repeats)]
    by_command = zip(*rounds, strict=True)
    return [min(runs, key=lambda run: run.output.get("seconds", run.whole)) for runs in by_command]


def script(name: str, *arguments: object) -> list[str]:
    return [sys.executable, str(PEERS / f"{name}.py"), *map(str, arguments)]


def threes(arguments: str) -> list[str]:
    return [THREES, *arguments.split()]


def agree(work: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise SystemExit(f"the answers differ: {work}")


def row(work: str, peer: str, theirs: Run, ours: Run, target: float, whole: bool) -> str:
    their_time, our_time = (run.whole if whole else run.inside for run in (theirs, ours))
    ratio = their_time / our_time
    cells = [
        f"{work}, {'whole command' if whole else 'in process'}",
        f"{peer}: {their_time:.3g} s, {theirs.megabytes:.0f} MB",
        f"{our_time:.3g} s, {ours.megabytes:.0f} MB",
        f"{ratio:,.0f}×" if ratio >= 100 else f"{ratio:.3g}×",
        f"{target:,.4g}×: {'met' if ratio >= target else 'MISSED'}",
    ]
    return f"| {' | '.join(cells)} |"


def beside_peers() -> Iterator[str]:
    yield "| Work | Peer | Threes Away | Speed-up | Target |\n|---|---|---|---|---|"
    for dice, target, repeats in [(5, 10, 15), (10, 50, 7), (20, 100, 2)]:
        theirs, ours = best_of(
            repeats, script("with_icepool", dice), script("ours", "distribution", dice)
        )
        agree(work := f"Distribution, {dice} dice", ours.output["answer"], theirs.output["answer"])
        yield row(work, "icepool", theirs, ours, target, whole=False)
    [ours] = best_of(5, threes("odds --dice 20 --json"))
    agree("threes odds", ours.output["scores"], theirs.output["answer"])
    yield row("`threes odds --dice 20`", "icepool", theirs, ours, 30, whole=True)

    if find_spec("stormpy"):
        [theirs], [ours] = (
            best_of(1, script("with_storm", 10)),
            best_of(5, script("ours", "targets", 10)),
        )
        agree(work := "Every target, 10 dice", ours.output["answer"], theirs.output["answer"])
        peer = "Storm, exact, on an untuned model that allows any subset"
        yield row(work, peer, theirs, ours, 1000, whole=False)

    seats = ["seats --players 8 --zero-face 5 --exact", "seats --players 8 --goal money"]
    yardstick, *solved = best_of(3, script("with_icepool", 15), *map(threes, seats))
    yardstick = yardstick._replace(whole=yardstick.inside)
    for arguments, ours, share in zip(seats, solved, [1, 1 / 3], strict=True):
        yield row(f"`threes {arguments}`", "icepool at 15 dice", yardstick, ours, share, whole=True)

    advise = threes("advise 33146 --players 8 --seat 4 --beat 5")
    theirs, ours = best_of(25, [sys.executable, "-c", "import numpy"], advise)
    yield row("`threes advise`, 8 players", "`import numpy`", theirs, ours, 1 / 0.8, whole=True)

    theirs, ours = best_of(
        3, script("ours", "plain_loop", GAMES), script("ours", "simulation", GAMES)
    )
    pairs = zip(ours.output["answer"], theirs.output["answer"], strict=True)
    agree("simulation", all(abs(a - b) < 5 * sqrt(2 * a * (1 - a) / GAMES) for a, b in pairs), True)
    yield row(f"{GAMES:,} four-player games", "a plain loop", theirs, ours, 30, whole=False)

    [ours] = best_of(3, script("ours", "advice", QUESTIONS))
    rate = QUESTIONS / ours.inside
    yield f"\nThe Python API gives {rate:,.0f} best moves a second (target 20,000)."
    [lines] = best_of(3, script("ours", "lines", QUESTIONS))
    yield f"`advise --stdin` answers {QUESTIONS / lines.inside:,.0f} lines a second (target 5,000)."


def growth() -> Iterator[str]:
    yield "\n| Whole command | Seconds | Peak MB |\n|---|---|---|"
    for arguments in [
        *(f"odds --dice {dice} --zero-face 4" for dice in (5, 10, 15, 20)),
        *(f"odds --dice {dice} --zero-face 4 --beat 8" for dice in (5, 10, 15, 20)),
        *(f"seats --players {players} --zero-face 4" for players in (2, 4, 8, 12, 16, 20)),
        *(f"seats --players {players} --goal money" for players in (2, 4, 8, 12, 16, 20)),
        "verify",
        *(f"verify --players 4 --games {games}" for games in (500_000, 5_000_000)),
    ]:
        run = run_once(threes(arguments))
        yield f"| `threes {arguments}` | {run.whole:.2f} | {run.megabytes:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["peers", "growth"], help="default: both")
    part = parser.parse_args().part
    compileall.compile_dir(PEERS.parent.parent / "solver", quiet=1)  # as pip does on install
    names = [name for name in ("numpy", "icepool", "stormpy") if find_spec(name)]
    packages = ", ".join(f"{name} {version(name)}" for name in names)
    machine = f"{platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}, {packages}\n")
    for lines in [beside_peers()] * (part != "growth") + [growth()] * (part != "peers"):
        for line in lines:
            print(line, flush=True)


if __name__ == "__main__":
    main()
