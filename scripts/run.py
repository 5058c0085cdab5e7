"""Run `threes` from a checkout, first installing any library that the command needs and lacks."""

import re
import sys
from importlib import invalidate_caches
from importlib.util import find_spec

from environment import ROOT, check_python, install, own_environment, packages_in
from needs import needs


def set_up(libraries: set[str]) -> bool:
    """Make these importable, and say whether that worked."""
    import tomllib

    sys.path += [packages_in(own_environment()), packages_in(ROOT / ".venv")]
    missing = sorted(name for name in libraries if not find_spec({"pillow": "PIL"}.get(name, name)))
    if not missing:
        return True
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = [each for each in project["dependencies"] if re.split("[<>=]", each)[0] in missing]
    worked = install(", ".join(missing), wanted)
    invalidate_caches()
    return worked


def run() -> int:
    """The command's exit status. One that can do without a missing library still answers."""
    check_python()
    libraries = needs(sys.argv[1:])
    is_set_up = not libraries or set_up(libraries)
    sys.path.insert(0, str(ROOT / "solver"))
    from threes_away.cli.main import main

    try:
        return main()
    except ModuleNotFoundError as error:
        if is_set_up:
            raise SystemExit(
                f"This needs {error.name}: `pip install .` has all there is."
            ) from None
        raise SystemExit("Setting up failed, for the reason above.") from None


raise SystemExit(run())
