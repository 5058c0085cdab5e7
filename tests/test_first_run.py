"""scripts/run.py in a new checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from support import ROOT


@pytest.fixture
def run(tmp_path):
    for folder in ("scripts", "solver", "tables"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    offline = os.environ | {
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": "",
        "PIP_CONFIG_FILE": os.devnull,
    }

    def with_no_libraries(arguments):
        command = [sys.executable, "-S", tmp_path / "scripts" / "run.py", *arguments.split()]
        return subprocess.run(command, capture_output=True, text=True, env=offline)

    return with_no_libraries


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        ("advise 33146 --players 4 --seat 2 --beat 5", "Keep 3 3"),
        ("export --beat 5 --format csv", "[3][3]"),
        ("seats --players 4", "23.8"),
        ("solve --dice 30", "7.29"),
    ],
)
def test_what_needs_no_library_is_answered_with_nothing_installed(run, tmp_path, arguments, answer):
    done = run(arguments)
    assert (done.stderr, answer in done.stdout, (tmp_path / ".venv").exists()) == ("", True, False)


def test_a_library_is_asked_for_on_first_need_and_a_failure_is_told(run):
    done = run("odds --dice 6")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Setting up numpy in .venv")
    assert done.stderr.endswith("Setting up failed, for the reason above.\n")
