"""Run the tests, setting up first if need be. Arguments go to pytest."""

import signal
import subprocess
import sys

from environment import PYTHON, ROOT, SetupError, check_python, install

check_python()
try:
    install("tests", ["--editable", ".[test]"])
except SetupError as error:
    raise SystemExit(str(error)) from None
signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for pytest to deal with
raise SystemExit(subprocess.call([PYTHON, "-m", "pytest", *sys.argv[1:]], cwd=ROOT))
