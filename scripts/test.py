"""Run the tests on every core, installing what they need first.

With --quick, run only the tests of the core, in about a minute. Other arguments go to pytest.
"""

import signal
import subprocess
import sys

from environment import ROOT, check_python, install, own_environment, python_in

QUICK_TESTS = ["game", "solvers", "store", "advisor", "check/test_proof.py", "test_layers.py"]

check_python()
environment = own_environment()
stamp = environment / "installed-tests"
wanted = f"{ROOT}\n".encode() + (ROOT / "pyproject.toml").read_bytes()
if not (stamp.exists() and stamp.read_bytes() == wanted):
    install("the tests", ["--editable", ".[test]"])
    stamp.write_bytes(wanted)
signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for pytest to deal with
pytest = [python_in(environment), "-m", "pytest"]
if not {"-s", "--capture=no", "--trace"} & set(sys.argv):  # workers have no terminal
    # A later -n wins, and with --pdb `auto` means none. Under `worksteal` a worker takes a long
    # run of neighbouring tests, so a module's fixtures are seldom made twice.
    pytest += ["-n", "auto", "--dist", "worksteal"]
if "--quick" in sys.argv:
    sys.argv.remove("--quick")
    pytest += [f"tests/{name}" for name in QUICK_TESTS]
raise SystemExit(subprocess.call([*pytest, *sys.argv[1:]], cwd=ROOT))
