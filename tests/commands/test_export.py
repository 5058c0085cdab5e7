import csv
import json
import re
from fractions import Fraction

from support import ROOT
from threes_away import Rules, advise, export


def test_csv_rows_are_the_advisors_moves_and_safe_in_a_spreadsheet(threes, tmp_path):
    threes("export --format csv --out", path := tmp_path / "a.csv")
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert len(rows) == 252 + 6 * 126 + 13 * 56 + 19 * 21 + 25 * 6
    for row in rows:
        best = advise(row["dice"], score=int(row["score"])).best
        assert row["keep"] == "".join(f"[{face}]" for face in best.keep)
        assert (float(row["value"]), Fraction(row["exact"].strip("[]"))) == (best.value, best.exact)
        assert all(re.fullmatch(r"[\d.]+|\[.*\]|[a-z].*", cell) for cell in row.values())


def test_json_and_markdown_hold_the_same_positions(threes):
    flags = "--players 3 --seat 3 --dice 2 --bottoms flip --called-bottoms"
    exported = json.loads(threes(f"export --format json {flags}").out)
    rules = Rules(**exported["rules"])
    assert rules == Rules(dice=2, bottoms="flip", called_bottoms=True)
    for row in exported["positions"]:
        facts = {name: row[name] for name in ("score", "seat", "beat", "held_by")}
        best = advise(row["dice"], players=3, rules=rules, **facts).best
        assert (*map(tuple, (row["keep"], row["turn_over"])), row["value"]) == (
            best.keep,
            best.turn_over,
            best.value,
        )
    lines = threes(f"export --format markdown {flags}").out.splitlines()
    assert sum(line.startswith("| 3 |") for line in lines) == len(exported["positions"]) > 0


def test_exported_tables_are_the_shipped_ones(threes, tmp_path):
    assert threes("export --format tables --out", tmp_path / "new").status == 0
    made, shipped = (
        {p.name: p.read_bytes() for p in d.iterdir()} for d in (tmp_path / "new", ROOT / "tables")
    )
    assert made == shipped


def test_an_exported_game_brings_its_later_rounds(threes, tmp_path):
    flags = "--players 3 --dice 1 --progressive step"
    threes(f"export --format tables {flags} --out", tmp_path)
    assert threes(f"verify --games 2000 {flags} --tables", tmp_path).status == 0


def test_the_format_follows_the_name(threes, tmp_path):
    for ending, format in [("csv", "csv"), ("JSON", "json"), ("md", "markdown")]:
        threes("export --dice 2 --out", path := tmp_path / f"a.{ending}")
        assert path.read_text(encoding="utf-8") == threes(f"export --dice 2 --format {format}").out


def test_a_hopeless_throw_is_marked_bust_after_the_old_columns(threes):
    rows = list(csv.DictReader(threes("export --beat 5").out.splitlines()))
    assert " ".join(rows[0]) == "beat score dice keep value exact goal tie_value rules result"
    assert (len(rows), sum(row["result"] == "bust" for row in rows)) == (1380, 266)


def test_odds_prints_its_fractions_when_asked(threes):
    fraction = threes("odds --beat 5 --json").json["scores"]["3"]
    assert fraction in threes("odds --beat 5 --exact").out
    assert fraction not in threes("odds --beat 5").out


def test_three_holders_are_found_in_a_table_that_counts_only_two():
    rows = export(players=5, beat=5, held_by=3, rules=Rules(dice=1)).rows()
    assert {(row["seat"], row["held_by"]) for row in rows} == {(4, 2), (5, 2)}
