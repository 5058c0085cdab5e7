"""scripts/run.py in a new checkout."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy
import pytest

from support import DATA, ROOT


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

    def with_no_libraries(arguments, but=None):
        command = [sys.executable, "-S", tmp_path / "scripts" / "run.py", *arguments.split()]
        importable = {"PYTHONPATH": str(but or "")}
        return subprocess.run(command, capture_output=True, text=True, env=offline | importable)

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


def test_a_library_is_asked_for_before_the_command_and_a_failure_is_told(run):
    done = run("odds --dice 6 --beat 3")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Setting up numpy in .venv")
    assert done.stderr.endswith("Setting up failed, for the reason above.\n")


def only(folder, *libraries):
    """A folder from which just these libraries can be imported."""
    folder.mkdir(parents=True, exist_ok=True)
    for library in libraries:
        for each in Path(library.__file__).parent.parent.glob(f"{library.__name__}*"):
            (folder / each.name).symlink_to(each)
    return folder


def test_a_library_that_is_there_is_used_and_a_progress_bar_is_not_fetched(run, tmp_path):
    done = run("seats --players 3 --dice 2", but=only(tmp_path / "mine", numpy))
    assert (done.returncode, done.stderr, (tmp_path / ".venv").exists()) == (0, "", False)


def test_someone_elses_venv_is_left_alone(run, tmp_path):
    (theirs := tmp_path / ".venv").mkdir()
    (theirs / "pyvenv.cfg").write_text("uv = 0.5\n")
    assert run("odds --dice 6 --beat 3").stderr.startswith("Setting up numpy in .venv-threes")
    assert {each.name: each.read_text() for each in theirs.iterdir()} == {
        "pyvenv.cfg": "uv = 0.5\n"
    }


@pytest.mark.parametrize(
    "arguments",
    [
        "advise 33146 --players 9",
        "advise 33146 --rules house.toml",
        "explain 22 --score 1 --beat 5",
        "odds --plot a.png",
        "card --players 2 --dice 2 --out a.pdf",
        "page --players 2 --dice 2 --site site",
        "export --out a.mjs --beat 1",
        "verify --dice 2 --games 99",
        f"review {DATA / 'logs' / 'workbook.xlsx'}",
        f"review {DATA / 'evening.csv'}",
    ],
    ids=lambda arguments: " ".join(arguments.split()[:3])[:20],
)
def test_each_library_that_a_command_loads_is_foreseen(tmp_path, arguments):
    (tmp_path / "house.toml").write_text("dice = 5 # Zoë's", encoding="utf-8")
    program = (
        "import sys; from threes_away.cli.main import main; assert not main(); print(*sys.modules)"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", program, *arguments.split()], cwd=tmp_path, text=True
    )
    loaded = set(printed.splitlines()[-1].replace("PIL", "pillow").split())
    foreseen = runpy.run_path(ROOT / "scripts" / "needs.py")["needs"](arguments.split())
    brought_along = {"pillow"} if foreseen & {"matplotlib", "openpyxl"} else set()
    libraries = {"chardet", "matplotlib", "numpy", "openpyxl", "pillow", "scipy", "sympy"}
    assert loaded & libraries <= foreseen | brought_along
