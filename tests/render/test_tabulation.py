"""The tables that --out saves."""

import csv
import re
from fractions import Fraction

import pytest

from threes_away import Rules, lineup, odds, seats, solve

COMMANDS = {
    "odds --beat 4": "Chance",
    "seats --players 3 --exact": "Pot chance",
    "solve --dice 30": "Average",
    "grade twos --players 2": "Best play",
    "lineup perfect twos --games 2": "Finishes down",
}


@pytest.mark.parametrize("ending", ["csv", "md", "tex"])
@pytest.mark.parametrize(("command", "heading"), COMMANDS.items())
def test_a_table_has_readable_headings_its_goal_and_its_rules(
    threes, tmp_path, command, heading, ending
):
    path = tmp_path / f"table.{ending}"
    assert threes(command, "--out", str(path)).status == 0
    text = path.read_text()
    assert all(each in text for each in (heading, "Goal", "Rules", "3s count 0"))


def test_fractions_are_whole_and_no_spreadsheet_takes_them_for_dates(tmp_path):
    result = odds(rules=Rules(dice=1), exact=True, out=tmp_path / "a.csv")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert [row["Exactly"] for row in rows] == ["[1/6]"] * 6
    assert [float(row["Chance"]) for row in rows] == [row["chance"] for row in result.rows()]
    for ending in "csv", "md", "tex":
        seats(players=4, exact=True, out=(path := tmp_path / f"b.{ending}"))
        assert sum(map(Fraction, re.findall(r"\d+/\d+", path.read_text()))) == 1


@pytest.mark.parametrize(
    ("ending", "name", "written"),
    [
        ("csv", "+SUM(A1)", "'+SUM(A1)"),
        ("csv", "May 5", "'May 5"),
        ("csv", "007", "'007"),
        ("csv", "May", "\nMay,"),
        ("md", "<b>|*A*", r"\<b\>\|\*A\*"),
        ("tex", r"\input{x}&50%", r"\textbackslash{}input\{x\}\&50\%"),
    ],
)
def test_a_name_stays_text(tmp_path, ending, name, written):
    lineup([f"{name}=ones", "twos"], rules=Rules(dice=1), out=(path := tmp_path / f"a.{ending}"))
    assert written in path.read_text()


def test_a_column_of_long_fractions_leaves_less_room_in_a_latex_table(tmp_path):
    lineup(["average", "ones", "twos"], games=2, exact=True, out=(path := tmp_path / "a.tex"))
    lines = [line for line in path.read_text().splitlines() if line.startswith(" Player")]
    tables = [[heading.strip(" \\") for heading in line.split("&")] for line in lines]
    # With "Finishes down" as well, pdflatex finds this table 34 points too wide.
    assert ["Player", "Antes exactly", "Evening's mean", "Deviation"] in tables


def test_another_ending_is_refused(threes, tmp_path):
    result = threes("odds --out", str(tmp_path / "a.xlsx"))
    assert result.status == 2 and ".tex" in result.err and not list(tmp_path.iterdir())


def test_a_long_tail_is_one_printed_row_but_is_all_in_the_rows():
    result = odds(rules=Rules(dice=12))
    assert result.text().count("<0.01%") <= 1 and re.search(r"\d+ to 72 ", result.text())
    assert len(result.rows()) == len(result.scores) > 60
    assert solve(rules=Rules(dice=12)).text().count("<0.01%") <= 1
