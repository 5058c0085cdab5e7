"""Find or install a checkout's libraries, with nothing but Python to start from.

Modules are imported where they are used, because most commands need only `requirements`.
"""

from __future__ import annotations  # so that an old Python can reach `check_python`

import os
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# This file marks an environment as ours. It holds the kind of Python that the environment is for.
_MARK = "made-by-threes-away"


def check_python() -> None:
    """Exit if this Python is too old."""
    if sys.version_info[:2] < (3, 11):  # noqa: UP036 (nothing else has checked the version)
        raise SystemExit("Threes Away needs Python 3.11 or later.")


def requirements() -> dict[str, str]:
    """Return each library that pyproject.toml requires, with its oldest allowed version."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return dict(each.split(">=") for each in project["dependencies"])


def folder_of_libraries() -> str | None:
    """Return the folder of libraries in our own environment, first installing them if need be.

    Return None if the running Python already meets every requirement.
    """
    import sysconfig

    if _meets_requirements(sys.path):
        return None
    environment = own_environment()
    places = {"base": environment, "platbase": environment}
    folder = sysconfig.get_path("platlib", "venv", places)
    if not _meets_requirements([folder]):
        install("the libraries", [f"{name}>={oldest}" for name, oldest in requirements().items()])
    return folder


def _meets_requirements(folders: list[str]) -> bool:
    """Return whether an import from these folders finds a new enough version of every library."""
    from importlib.metadata import distributions

    def release(version: str) -> list[int]:
        return [int(number) for number in re.findall(r"\d+", version)]

    for name, oldest in requirements().items():
        found = next(iter(distributions(name=name, path=folders)), None)
        if found is None or release(found.version) < release(oldest):
            return False
    return True


def own_environment() -> Path:
    """Return our virtual environment, first making it anew if it is missing or for another Python.

    It is `.venv`, or `.venv-threes` if someone else made `.venv`.
    """
    from importlib.machinery import EXTENSION_SUFFIXES

    for environment in ROOT / ".venv", ROOT / ".venv-threes":
        mark = environment / _MARK
        if mark.exists() or not os.path.lexists(environment):
            break
    else:
        raise SystemExit(
            f"Cannot set up the libraries, because .venv and .venv-threes in {ROOT} were both made "
            "by something else. Move one of them, or run `pip install .` in one and use its Python."
        )
    kind = EXTENSION_SUFFIXES[0]  # names the version and the platform that compiled code needs
    if not (mark.exists() and mark.read_text() == kind and os.path.exists(python_in(environment))):
        _make(environment)
        mark.write_text(kind)
    return environment


def _make(environment: Path) -> None:
    """Make an empty environment for the running Python, in place of any earlier one of ours."""
    import shutil

    python = os.path.realpath(sys.executable)  # sys.executable may be a link that we now remove
    if environment.exists():
        version = sys.version.split()[0]
        print(f"Rebuilding {environment.name} for Python {version}.", file=sys.stderr)
    environment.mkdir(exist_ok=True)
    # The mark stays, so that an interrupted attempt is still known to be ours.
    (environment / _MARK).write_text("")
    for each in environment.iterdir():
        if each.is_dir() and not each.is_symlink():
            shutil.rmtree(each)
        elif each.name != _MARK:
            each.unlink()
    _run(python, "-m", "venv", str(environment))


def python_in(environment: Path) -> str:
    """Return the path of an environment's interpreter."""
    return str(environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def install(name: str, arguments: list[str]) -> None:
    """Run `pip install` in our own environment, and exit if it fails. `name` is shown to users."""
    environment = own_environment()
    print(f"Setting up {name} in {environment.name}; this happens once.", file=sys.stderr)
    # With -I, pip does not count a library on PYTHONPATH as installed.
    pip = python_in(environment), "-I", "-m", "pip", "install", "--disable-pip-version-check"
    _run(*pip, *arguments)


def _run(*command: str) -> None:
    """Run a step of the set-up with its output on standard error, and exit if it fails."""
    import subprocess

    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        raise SystemExit("Setting up failed, for the reason above.")
