"""Whatever a release answered, every later one answers. It may add keys, flags and files."""

import json
import re
import shutil
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import pytest

from support import DATA
from threes_away import __version__
from threes_away.cli.main import main

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/answers.jsonl"))
RECORDS = [
    json.loads(line) | {"release": release.name}
    for release in RELEASES
    for line in (release / "answers.jsonl").read_text(encoding="utf-8").splitlines()
]
PLAYED = {record["command"].split()[-1]: record for record in RECORDS if "typed" in record}


def without_errors(release, command, answer):
    """What a release answered rightly, and the flags that now ask the question it answered."""
    answer, flags = deepcopy(answer), []
    took_a_tie_for_a_half = release == "1.1.0" and "--ties earliest" in command
    if took_a_tie_for_a_half and "--beat" in command:
        if command.startswith("grade"):
            del answer["beat"]
        elif not re.search("--players|--tie-value", command):
            flags = ["--tie-value", "1/2"]
    return answer, flags


def differences(old, new, path=""):
    """Where `new` fails to say what `old` said."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from differences(value, new.get(key, "no such key"), f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif new != (pytest.approx(old, rel=1e-9, abs=1e-12) if isinstance(old, float) else old):
        yield f"{path}: {old!r} became {new!r}"


def test_the_comparison_sees_a_lost_key_and_a_changed_value():
    old = {"a": [1.0, "1/3"], "b": 2}
    assert list(differences(old, old | {"c": 3})) == []
    assert len(list(differences(old, {"a": [1.000001, "2/6"]}))) == 3


def recorded(key):
    records = [record for record in RECORDS if key in record]
    return pytest.mark.parametrize("record", records, ids="{0[release]} {0[command]}".format)


@recorded("answer")
def test_released_answers(threes, tmp_path, monkeypatch, record):
    monkeypatch.chdir(tmp_path)
    shutil.copy(DATA / "evening.csv", tmp_path)
    if play := record["command"].startswith("review") and PLAYED.get(record["command"].split()[-1]):
        assert threes(play["command"], typed=play["typed"]).status == 0
    command = record["command"]
    old, flags = without_errors(record["release"], command, record["answer"])
    new = threes(command, *flags, "--json").json
    for name, player in old["players"].items() if command.startswith("review") else ():
        if record["release"] == "1.1.0" and new["players"][name].get("pots", 0) % 1:
            del player["pots"]  # a shared win was counted whole for each
    for section in new.get("card", []):  # its words may be improved, but not its form
        assert section.keys() >= old["card"][0].keys()
    if new.get("card"):
        del old["card"]
    assert list(differences(old, new)) == []


@recorded("flags")
def test_released_flags(capsys, record):
    with pytest.raises(SystemExit):
        main([record["command"], "--help"])
    assert set(record["flags"]) <= set(re.findall(r"--[a-z-]+", capsys.readouterr().out))


def test_this_version_is_not_that_of_a_release():
    assert __version__ not in [release.name.partition("-")[0] for release in RELEASES]


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_released_program_prints_the_same(release, tmp_path):
    command = [sys.executable, "-X", "utf8", release / "program.py", DATA / "format-1"]
    printed = subprocess.check_output(command, encoding="utf-8", cwd=tmp_path)
    assert printed == (release / "program.txt").read_text(encoding="utf-8")
