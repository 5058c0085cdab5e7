import os
import tomllib

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from support import random_rules
from threes_away import InputError, Rules
from threes_away.game.rules import OPTIONS
from threes_away.game.rules_file import parse_rules, parse_rules_line, rules_line


def test_every_field_has_its_option():
    assert list(OPTIONS) == list(vars(Rules()))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_rules_file_is_the_same_as_flags(threes, tmp_path, encoding):
    path = tmp_path / "house.toml"
    path.write_bytes(
        '# Zoë\r\nties = "Tied"\r\nno-zero-ante = true\r\nzero_face = 4'.encode(encoding)
    )
    flags = threes("seats --players 2 --ties tied --no-zero-ante --zero-face 4")
    assert threes("seats --players 2 --rules", path).out == flags.out
    assert "4s count 0; only the tied play off; no zero ante" in flags.out


def test_flags_override_the_file_in_the_environment(threes, tmp_path, monkeypatch):
    (path := tmp_path / "house.toml").write_text("dice = 2\nzero-face = 4")
    monkeypatch.setenv("THREES_RULES", str(path))
    assert threes("odds --dice 3 --json").json["rules"] == vars(Rules(dice=3, zero_face=4))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("tie = 1", "'tie' is not a rule"),
        ("ties = tied", "not valid TOML"),
        ("dice = true", "dice must be a whole number"),
        ("zero-ante = 1", "zero_ante must be true or false"),
        ("moon = [1]", "moon must be none or throw or build"),
        ("zero-ante = true\nno-zero-ante = true", "already set"),
        ("a = " + "[" * 5000, "not valid TOML"),
    ],
)
def test_a_bad_rules_file_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_rules(text)


VALUES = st.sampled_from(
    ["1", "99", "true", '"flip"', '"tied"', "[]", "{a=1}", "1.5", "1979-05-27"]
)
LINES = st.builds("{} = {}".format, st.sampled_from([*OPTIONS, "no-zero-ante"]), VALUES)


@given(st.text() | st.lists(LINES, max_size=3).map("\n".join))
@example('dice = 1\nbottoms = "flip"\nno-zero-ante = true')
def test_any_text_gives_the_rules_that_it_names_or_a_clean_error(text):
    try:
        rules = parse_rules(text)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        named = tomllib.loads("\n".join(text.splitlines()))
        if "no-zero-ante" in named:
            named["zero_ante"] = not named.pop("no-zero-ante")
        assert vars(rules) == vars(Rules()) | named


@given(random_rules())
def test_rules_survive_a_line_of_a_log(rules):
    assert parse_rules_line(rules_line(rules)) == rules


@pytest.mark.skipif(os.name == "nt", reason="needs /dev/fd")
@pytest.mark.parametrize("command", ["verify --games 100 --json", "grade ones --players 2 --json"])
def test_a_rules_file_is_read_once_so_it_may_be_a_pipe(threes, command):
    reading, writing = os.pipe()
    os.write(writing, b"dice = 2")
    os.close(writing)
    piped = threes(f"{command} --rules /dev/fd/{reading}")
    os.close(reading)
    assert piped.json == threes(f"{command} --dice 2").json
