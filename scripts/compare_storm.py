"""Check our solver against the model checker Storm, in exact fractions. Needs stormpy.

For every target score, both compute the best chance of finishing on that score or lower.
"""

import argparse
import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

PEERS = Path(__file__).resolve().parent / "peers"


def answer(script: str, *arguments: str) -> list[str]:
    output = subprocess.check_output([sys.executable, str(PEERS / script), *arguments])
    return list(json.loads(output)["answer"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dice", type=int, nargs="?", default=6, help="up to this many (default 6)")
    most = parser.parse_args().dice
    if not find_spec("stormpy"):
        raise SystemExit("Nothing was compared: stormpy is not installed.")
    for dice in map(str, range(1, most + 1)):
        ours = answer("ours.py", "targets", dice)
        if ours != answer("with_storm.py", dice):
            raise SystemExit(f"{dice} dice: the answers DIFFER")
        print(f"{dice} dice: all {len(ours)} fractions are equal")


if __name__ == "__main__":
    main()
