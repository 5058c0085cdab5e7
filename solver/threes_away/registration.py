"""Tell Gymnasium the name of our environment, for `gymnasium.make`.

Gymnasium expects a package to register its environments as it is imported. But importing Gymnasium
takes longer than a whole `threes advise`, so this waits until the user's program imports it.
"""

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

NAME, ENTRY_POINT = "ThreesAway-v0", "threes_away:environment"


def register_with_gymnasium() -> None:
    """Register our environment with Gymnasium, without importing Gymnasium.

    If the user's program has already imported it, register now. Otherwise add an import hook that
    registers the environment when Gymnasium is imported.
    """
    if gymnasium := sys.modules.get("gymnasium"):
        _register(gymnasium)
    else:
        sys.meta_path.insert(0, _RegisterAfterImport())


def _register(gymnasium: ModuleType) -> None:
    # Gymnasium's default wrappers would hide `action_masks`, and we make their checks ourselves.
    gymnasium.register(NAME, ENTRY_POINT, order_enforce=False, disable_env_checker=True)


class _RegisterAfterImport:
    """An import hook that lets Python load Gymnasium as usual, and then registers with it."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name != "gymnasium":
            return None
        others = sys.meta_path[sys.meta_path.index(self) + 1 :]
        spec = next(filter(None, (each.find_spec(name, path, target) for each in others)), None)
        if spec:
            loader: Any = spec.loader
            load = loader.exec_module

            def load_and_register(module: ModuleType) -> None:
                del (
                    loader.exec_module
                )  # restores the method, since other modules may share a loader
                load(module)
                _register(module)

            loader.exec_module = load_and_register
        return spec
