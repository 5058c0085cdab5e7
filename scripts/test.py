"""Run the tests, setting up first if need be. Arguments go to pytest."""

import sys

from environment import ROOT, run_in_venv

raise SystemExit(run_in_venv("[test]", ["-m", "pytest", *sys.argv[1:]], ROOT))
