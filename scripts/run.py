"""Run `threes` from a checkout. Each library is installed in .venv when it is first needed."""

import sys

from environment import ROOT, InstallOnFirstImport, SetupError, check_python

check_python()
sys.path.insert(0, str(ROOT / "solver"))
sys.meta_path.insert(0, InstallOnFirstImport())

from threes_away.cli.main import main  # noqa: E402 (only now can it be found)

try:
    raise SystemExit(main())
except SetupError as error:
    raise SystemExit(str(error)) from None
