"""Record the answers of the installed `threes`, so that tests can check that they never change.

Run this once for each release, with the released commit installed:

    record_release.py NAME > tests/releases/NAME/answers.jsonl
"""

import io
import json
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import chdir, redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from threes_away.cli.main import COMMANDS, main

DATA = Path(__file__).resolve().parent.parent / "tests" / "data"
TYPED = "a\n\n" * 60  # input for `threes play`: keep all the dice, then press Enter

BOOK = [
    "advise 33146",
    "advise 1 4 6 --kept 3 3 --beat 5 --tie-value 1/3 --all",
    "advise 1 2 --score 1 --players 8 --seat 6 --beat 4 --tied",
    "advise 1 2 --score 0 --players 4 --seat 4 --beat 0 --held-by 3 --exact",
    "advise 1 2 --score 1 --goal average --beat 3",
    "odds",
    "odds --left 2 --score 2 --beat 5 --plot odds.svg",
    "seats --players 4",
    "seats --players 2 --at-table 4 --pot 20",
    "explain 2 2 --score 1 --beat 5 --top 2",
    "grade ones --players 2 --beat 5",
    "grade average --players 2",
    "card --players 2 --out card.txt",
    "review evening.csv",
    "review evening.csv --goal money --worst 3",
    "verify --beat 4 --games 2000 --seed 2",
    "export --format tables --out tables --players 3",
    "export --players 2 --out threes.mjs",
    "solve --payoff 0=20,1-2=5 --dice 3",
    "solve 3 3 1 4 6 --payoff 0=20,1-2=5",
    "solve --payoff highest --points 1,2,3,4 --weights 1,2,2,1 --dice 3",
    "solve --dice 25",
    "chart --goal average",
    "lineup Me=perfect twos hasty --games 10 --stake 2 --first winner",
    "lineup best book",
    "review evening.csv --stake 0.25 --encoding utf-8",
    "grade slip:0.25 --goal average",
    "grade ones --dice 3 --players 2 --payoff 0=20,1-2=5",
    "odds --dice 3 --payoff 0=20,1-2=5",
    "export --format json --dice 2 --payoff 0=20,1-2=5",
    "export --format json --dice 2 --beat 4 --strategy slip:1/3",
    "lineup slip:0.1 perfect --dice 3 --exact",
    "solve --preset midnight --dice 4",
    "advise 14 --beat 4 --ties earliest --dice 2",
]
HOUSES = [
    "--dice 3",
    "--dice 3 --zero-face 1 --bottoms flip --no-zero-ante",
    "--dice 3 --moon build --ties tied --replay-order reverse",
    "--dice 3 --moon throw --progressive step --called-bottoms",
    "--dice 3 --progressive stretch --zero-face 4",
    "--dice 3 --preset tripps",
    "--dice 3 --ties split --skip --first same",
    "--dice 3 --ties earliest --keep-zeros --progressive step --replay-order random",
]
IN_EVERY_HOUSE = [
    "advise 166 --beat 4",
    "advise 26 --kept 1 --players 3 --seat 2 --beat 0 --exact",
    "advise 125 --players 2 --pot 7",
    "odds --beat 6 --tie-value 0.25",
    "odds --players 3 --kept 6",
    "seats --players 3 --exact",
    "seats --players 2 --goal money",
    "explain 12 --score 2 --beat 5",
    "explain 12 --score 2 --players 2 --top 2",
    "grade twos --players 2 --beat 4",
    "card --players 2",
    "play --players 2 --seed 3 --games 2 --tutor 100 --log {log}",
    "review {log}",
    "plot targets --out targets.svg",
    "page --players 2 --out threes.html",
    "export --format json --beat 2 --dice 2",
    "verify --players 2 --games 2000",
    "chart --players 3 --seat 2 --beat 0",
    "lineup ones perfect twos --exact --games 4",
    "lineup hasty best",
    "verify --lineup ones book --games 2000",
]
MATCHES = ["--dice 3 --rounds 2", "--dice 3 --rounds 2 --moon build --skip"]
IN_EVERY_MATCH = [
    "advise 166 --round 2 --seat 2 --totals 9,4 --exact",
    "advise 26 --kept 1 --seat 2 --totals 5,0,0",
    "odds --players 3",
    "seats --players 2 --exact",
    "explain 12 --score 2 --players 2 --top 2",
    "grade twos",
    "lineup perfect ones --exact",
    "lineup ones twos book",
    "chart --players 2",
    "play --players 3 --seed 3 --games 2 --tutor 100 --log {log}",
    "review {log}",
    "export --format json --players 2 --dice 2",
    "verify --players 2 --games 5000",
]
OTHER_GAMES = [
    "--dice 3 --points 2,0,1,5 --weights 1,2,1,1",
    "--dice 3 --wins highest",
    "--dice 3 --scoring midnight --wins highest",
]
IN_EVERY_OTHER_GAME = [
    "advise 124",
    "advise 24 --kept 1 --players 3 --seat 2 --beat 4 --exact",
    "odds --beat 4",
    "seats --players 2 --exact",
    "explain 24 --kept 1 --beat 4",
    "grade average --players 2",
    "lineup average perfect --exact",
    "play --players 2 --seed 3 --games 2 --tutor 100 --log {log}",
    "review {log}",
    "export --format json --beat 4",
    "verify --players 2 --games 2000",
]


def commands(release: str) -> Iterator[str]:
    """Yield each command line to record. Log names include `release`, so that they are unique."""
    yield from BOOK
    games = {
        **dict.fromkeys(HOUSES, IN_EVERY_HOUSE),
        **dict.fromkeys(MATCHES, IN_EVERY_MATCH),
        **dict.fromkeys(OTHER_GAMES, IN_EVERY_OTHER_GAME),
    }
    for number, (rules, asked) in enumerate(games.items()):
        for command in asked:
            name, _, rest = command.format(log=f"log-{release}-{number}.csv").partition(" ")
            yield f"{name} {rules} {rest}"


def printed(arguments: list[str]) -> str:
    """Run `threes` with these arguments in this process, and return its standard output."""
    sys.stdin = io.StringIO(TYPED)
    with redirect_stdout(io.StringIO()) as output, suppress(SystemExit):  # --help exits
        if main(arguments):
            raise RuntimeError(f"threes {' '.join(arguments)} failed")
    return output.getvalue()


def record(release: str) -> None:
    """Print one line of JSON with each command's flags, then one with each recorded answer."""
    for name in COMMANDS:
        flags = sorted(set(re.findall(r"--[a-z-]+", printed([name, "--help"]))))
        print(json.dumps({"command": name, "flags": flags}))
    for command in commands(release):
        if command.startswith("play"):  # play has no JSON, so it is checked by reviewing its log
            printed(command.split())
            print(json.dumps({"command": command, "typed": TYPED}))
        else:
            answer = json.loads(printed([*command.split(), "--json"]))
            print(json.dumps({"command": command, "answer": answer}, separators=(",", ":")))


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["THREES_CACHE_DIR"] = os.path.join(folder, "cache")
        os.environ.pop("THREES_RULES", None)
        shutil.copy(DATA / "evening.csv", folder)
        record(sys.argv[1])
