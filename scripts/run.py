"""Run `threes` from a checkout, setting up first if need be."""

import sys

from environment import run_in_venv

raise SystemExit(run_in_venv("", ["-m", "threes_away", *sys.argv[1:]]))
