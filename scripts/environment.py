"""Set up .venv in the checkout, with nothing but Python to start from."""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def run_in_venv(extras: str, arguments: list[str], folder: Path | None = None) -> int:
    """Run Python there, first installing the project if it is missing or has changed."""
    if sys.version_info[:2] < (3, 11):  # noqa: UP036 (nothing has checked the version yet)
        raise SystemExit("Threes Away needs Python 3.11 or later.")
    stamp, wanted = VENV / f"installed{extras}", f"{ROOT}\n{(ROOT / 'pyproject.toml').read_text()}"
    if not stamp.exists() or stamp.read_text() != wanted:
        print("Setting up .venv; this happens once.", file=sys.stderr)
        for step in (
            [sys.executable, "-m", "venv", str(VENV)],
            [PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}"],
        ):
            if subprocess.call(step, cwd=ROOT, stdout=sys.stderr):
                raise SystemExit("Setting up failed, for the reason above.")
        stamp.write_text(wanted)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the child to deal with
    return subprocess.call([PYTHON, *arguments], cwd=folder)
