"""Set up .venv in the checkout, with nothing but Python to start from."""

from __future__ import annotations  # so that an old Python gets as far as being told

import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
_LIBRARIES = {name: name for name in ("matplotlib", "numpy", "openpyxl", "scipy", "sympy", "tqdm")}
_LIBRARIES["PIL"] = "pillow"


class SetupError(ImportError):
    """A library could not be installed. Code that can do without it may catch this."""


def check_python() -> None:
    """Stop if this Python is too old."""
    if sys.version_info[:2] < (3, 11):  # noqa: UP036 (nothing else has checked the version)
        raise SystemExit("Threes Away needs Python 3.11 or later.")


def install(name: str, arguments: list[str]) -> None:
    """Run pip in .venv, unless that has been done since the project's needs last changed."""
    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    stamp, wanted = VENV / f"installed-{name}", f"{ROOT}\n{project}".encode()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    import subprocess

    print(f"Setting up {name} in .venv; this happens once.", file=sys.stderr, flush=True)
    steps = [[PYTHON, "-m", "pip", "install", "--disable-pip-version-check", *arguments]]
    if not any(Path(PYTHON).parent.glob("pip*")):  # which comes last, if making .venv was cut off
        steps.insert(0, [sys.executable, "-m", "venv", str(VENV)])
    for step in steps:
        if subprocess.call(step, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            raise SetupError("Setting up failed, for the reason above.")
    stamp.write_bytes(wanted)


class InstallOnFirstImport:
    """An import hook. It finds nothing itself, but makes the project's libraries findable."""

    def find_spec(self, module: str, *_: object) -> None:
        """Install a library, and put .venv first on the path."""
        if module not in _LIBRARIES:
            return
        import sysconfig
        import tomllib

        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        name = _LIBRARIES[module]
        install(name, [each for each in project["dependencies"] if each.startswith(name)])
        packages = sysconfig.get_path("platlib", "venv", {"base": VENV, "platbase": VENV})
        if not os.path.isdir(os.path.join(packages, module)):
            raise SetupError(f"{VENV} was made by another Python. Remove it, and try again.")
        if packages not in sys.path:
            sys.path.insert(0, packages)
