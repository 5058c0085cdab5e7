"""Solve the tables that ship and write them to tables/. With --check, only compare them."""

import argparse
from pathlib import Path

from threes_away.files import write_whole
from threes_away.solvers.dispatch import solve
from threes_away.store.folder import shipped_problems
from threes_away.store.table_file import SUFFIX, encode, file_name

FOLDER = Path(__file__).resolve().parent.parent / "tables"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="exit 1 if a table is stale")
    check = parser.parse_args().check
    fresh = {file_name(each): encode(solve(each)) for each in shipped_problems()}
    stored = {path.name: path.read_bytes() for path in FOLDER.glob(f"*{SUFFIX}")}
    stale = sorted(name for name in fresh | stored if fresh.get(name) != stored.get(name))
    if check and stale:
        raise SystemExit(f"Stale: {', '.join(stale)}. Run scripts/build_tables.py.")
    for name in stale:
        if name in fresh:
            write_whole(str(FOLDER / name), [fresh[name]])
        else:
            (FOLDER / name).unlink()
    print(f"{len(fresh)} tables are up to date; {len(stale)} changed.")


if __name__ == "__main__":
    main()
