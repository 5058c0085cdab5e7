"""scripts/test.py in a checkout that is set up."""

import os
import shlex
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

from support import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="its Python is a shell script")


@pytest.fixture
def checkout(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / "pyproject.toml").touch()
    (python := tmp_path / ".venv" / "bin" / "python").parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
    python.chmod(0o755)
    (tmp_path / ".venv" / "made-by-threes-away").write_text(EXTENSION_SUFFIXES[0])
    (tmp_path / ".venv" / "installed-tests").write_text(f"{tmp_path.resolve()}\n")
    return tmp_path


def run_tests(checkout, *arguments):
    plain = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    done = subprocess.run(
        [sys.executable, checkout / "scripts" / "test.py", *arguments],
        env=plain | {"PYTEST_XDIST_AUTO_NUM_WORKERS": "2"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("arguments", "workers"), [("", "2"), ("-n 1", "1"), ("-n0", "0"), ("--pdb", "0"), ("-s", "0")]
)
def test_every_core_is_used_unless_told_otherwise(checkout, arguments, workers):
    (checkout / "test_one.py").write_text(
        "import os\n"
        f"def test_it(): assert os.environ.get('PYTEST_XDIST_WORKER_COUNT', '0') == '{workers}'"
    )
    assert "1 passed" in run_tests(checkout, *arguments.split())


def test_quick_runs_the_core_and_leaves_out_the_browser(checkout):
    shutil.copytree(ROOT / "tests", checkout / "tests")
    shutil.copy(ROOT / "pyproject.toml", checkout / "tests")
    (checkout / "tables").symlink_to(ROOT / "tables")
    listed = run_tests(checkout, "--quick", "--co", "-q", "-n0", "-o", "pythonpath=.")
    folders = {line.split("/")[0] for line in listed.splitlines() if "::" in line}
    assert {"game", "solvers", "advisor"} <= folders
    assert "web" not in folders


def test_an_environment_for_another_python_is_set_up_again(checkout):
    (checkout / ".venv" / "made-by-threes-away").write_text(".cpython-39-x86_64-linux-gnu.so")
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "", "PIP_CONFIG_FILE": os.devnull}
    done = subprocess.run(
        [sys.executable, checkout / "scripts" / "test.py"],
        env=os.environ | offline,
        capture_output=True,
        text=True,
    )
    rebuilding, installing = done.stderr.splitlines()[:2]
    assert rebuilding.startswith("Rebuilding .venv for Python 3.")
    assert installing.startswith("Setting up the tests in .venv;")
    assert (checkout / ".venv" / "pyvenv.cfg").exists()
