"""Find or install a checkout's libraries, with nothing but Python to start from."""

from __future__ import annotations  # so that an old Python gets as far as being told

import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_MARK = "made-by-threes-away"


def check_python() -> None:
    """Stop if this Python is too old."""
    if sys.version_info[:2] < (3, 11):  # noqa: UP036 (nothing else has checked the version)
        raise SystemExit("Threes Away needs Python 3.11 or later.")


def own_environment() -> Path:
    """Where libraries are installed: .venv, unless someone else made that."""
    usual = ROOT / ".venv"
    return usual if (usual / _MARK).exists() or not usual.exists() else ROOT / ".venv-threes"


def python_in(environment: Path) -> str:
    """An environment's interpreter."""
    return str(environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def packages_in(environment: Path) -> str:
    """Where an environment has its libraries for this version of Python."""
    import sysconfig

    return sysconfig.get_path("platlib", "venv", {"base": environment, "platbase": environment})


def install(name: str, arguments: list[str]) -> bool:
    """Run pip in our own environment, and say whether it worked."""
    import subprocess

    environment = own_environment()
    print(f"Setting up {name} in {environment.name}; this happens once.", file=sys.stderr)
    environment.mkdir(exist_ok=True)
    (environment / _MARK).touch()

    def run(*command: str) -> bool:
        return not subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr)

    has_pip = os.path.isdir(os.path.join(packages_in(environment), "pip"))
    if not (has_pip or run(sys.executable, "-m", "venv", str(environment))):
        return False
    pip = python_in(environment), "-m", "pip", "install", "--disable-pip-version-check"
    return run(*pip, *arguments)
