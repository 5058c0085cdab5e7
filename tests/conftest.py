import gc
import io
import json
from typing import NamedTuple

import pytest
from hypothesis import settings

from threes_away import progress
from threes_away.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Solved tables pile up over a run. At Python's usual rate, sweeping them takes a tenth of the time.
gc.set_threshold(1_000_000)


@pytest.fixture(scope="session", autouse=True)
def private_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("THREES_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("THREES_RULES", raising=False)
        patch.delenv("COLUMNS", raising=False)
        patch.setattr(progress, "QUIET_AT_FIRST", 3600)  # so that a slow machine says the same
        yield


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def threes(capsys, monkeypatch):
    """Run the command in process. The first argument is split at spaces; the others are not."""

    def run(words, *more, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        status = main([*words.split(), *map(str, more)])
        return Result(status, *capsys.readouterr())

    return run
