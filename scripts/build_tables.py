"""Regenerate the tables and cards in tables/. With --check, only test that they are up to date."""

import argparse
from collections.abc import Callable
from operator import eq
from pathlib import Path

from threes_away.advisor.table_source import TableSource
from threes_away.files import write_atomically
from threes_away.game.goal import WIN
from threes_away.game.position import opening
from threes_away.game.rules import STANDARD
from threes_away.players.card_file import encode_card, same_card
from threes_away.players.graded_card import graded_card
from threes_away.solvers.dispatch import solve
from threes_away.store.cache import CARD
from threes_away.store.folder import card_name, shipped_problems
from threes_away.store.table_file import SUFFIX, encode, file_name

FOLDER = Path(__file__).resolve().parent.parent / "tables"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="exit 1 if a file is stale")
    check = parser.parse_args().check
    tables = {file_name(each): encode(solve(each)) for each in shipped_problems()}
    changed = refresh(tables, SUFFIX, eq, check)
    source = TableSource(FOLDER)  # naming the folder makes the cards be recomputed, not loaded
    cards = {
        card_name(each): encode_card(graded_card(opening(STANDARD, each), source))
        for each in shipped_problems()
        if each.goal == WIN
    }
    changed += refresh(cards, CARD, same_card, check)
    print(f"{len(tables)} tables and {len(cards)} cards are up to date; {changed} changed.")


def refresh(
    fresh: dict[str, bytes], suffix: str, same: Callable[[bytes, bytes], bool], check: bool
) -> int:
    """Update the files in tables/ that end in `suffix`, and return how many changed.

    `fresh` has the correct contents by file name, and any other such file is deleted. `same` says
    whether two contents are equivalent. With `check`, change nothing and exit if a file is stale.
    """
    stored = {path.name: path.read_bytes() for path in FOLDER.glob(f"*{suffix}")}
    current = {name for name in fresh.keys() & stored if same(fresh[name], stored[name])}
    stale = sorted((fresh | stored).keys() - current)
    if check and stale:
        raise SystemExit(f"Stale: {', '.join(stale)}. Run scripts/build_tables.py.")
    for name in stale:
        if name in fresh:
            write_atomically(str(FOLDER / name), [fresh[name]])
        else:
            (FOLDER / name).unlink()
    return len(stale)


if __name__ == "__main__":
    main()
