import builtins
import errno
import os
from pathlib import Path

import pytest

from support import DATA
from threes_away import Rules, play, review

HOUSE = Rules(dice=3, zero_face=4, ties="tied", zero_ante=False)


def played(log, on_prompt=lambda count: None, **keywords):
    prompts, said = [], []

    def ask(prompt):
        prompts.append(prompt)
        on_prompt(len(prompts))
        return "a"

    sitting = play(log=log, games=3, seed=1, tutor=999, ask=ask, say=said.append, **keywords)
    return sitting, said[-1]


def test_a_log_carries_its_goal_and_has_nothing_for_a_spreadsheet_to_split(threes, tmp_path):
    played(log := tmp_path / "log.csv", goal="money", rules=HOUSE, name="Zoë")
    assert log.read_bytes().startswith(b"\xef\xbb\xbfgame,")
    assert {line.count(",") + line.count(";") for line in log.read_text("utf-8").splitlines()} == {
        7
    }
    assert (review(log).goal, review(log).rules, review(log).players["Bot 1"].loss) == (
        "money",
        HOUSE,
        0,
    )
    assert "judged for goal win, which was set by --goal" in threes("review --goal win", log).err
    assert ";" not in threes("export --format csv --dice 2 --zero-face 4").out


def test_a_log_of_format_2_opens_whole():
    reviewed = review(DATA / "format-2" / "play.csv")
    assert (reviewed.goal, reviewed.rules, reviewed.games) == ("money", HOUSE, 3)
    assert (reviewed.players["Bot 1"].loss, reviewed.players["Zoë"].loss > 0) == (0, True)


def test_rows_are_appended_to_the_file_that_another_program_holds(tmp_path, monkeypatch):
    (log := tmp_path / "log.csv").touch()
    monkeypatch.delattr(os, "replace")
    with log.open("rb") as held:
        played(log)
        assert held.read() == log.read_bytes() != b""


@pytest.fixture
def locked(monkeypatch):
    """While the list is not empty, files that end as one of its entries cannot be opened."""
    endings, real = [], builtins.open

    def opened(path, *arguments, **keywords):
        if str(path).endswith(tuple(endings)):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, *arguments, **keywords)

    monkeypatch.setattr(builtins, "open", opened)
    return endings


def test_a_lock_that_passes_loses_nothing(tmp_path, locked):
    played(plain := tmp_path / "plain.csv")
    steps = {1: lambda: locked.append("log.csv"), 4: locked.clear}
    played(log := tmp_path / "log.csv", lambda count: steps.get(count, list)())
    assert log.read_bytes() == plain.read_bytes()


@pytest.mark.parametrize("trouble", ["locked", "changed"])
def test_a_log_that_cannot_be_finished_is_saved_beside_it(tmp_path, locked, trouble):
    played(plain := tmp_path / "plain.csv")
    log = tmp_path / "log.csv"
    upset = locked.append if trouble == "locked" else log.write_text
    sitting, summary = played(log, lambda count: upset("log.csv"))
    assert Path(sitting.log).read_bytes() == plain.read_bytes()
    assert f"{log} could not be written. The log is in {sitting.log}" in summary


def test_a_save_that_failed_is_never_claimed(threes, tmp_path, locked, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: locked.append("") or "a")
    result = threes("play --games 1 --tutor 999 --log", tmp_path / "log.csv")
    assert (result.status, "The log is in" in result.out) == (2, False)
    assert [path.name for path in tmp_path.iterdir()] == ["log.csv"]
