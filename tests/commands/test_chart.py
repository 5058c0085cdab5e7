"""Read each chart back from its JSON or its Markdown, and check that it gives best play."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import pages_in, random_rules
from threes_away import Advisor, Rules, chart
from threes_away.advisor.question import read_question


def split_throw(rules, throw, skipped=False):
    def points(face):
        return 0 if face == rules.zero_face else face

    flip = rules.bottoms == "flip"
    faces = sorted((min(f, 7 - f, key=points) if flip else f for f in throw), key=points)
    count = max(1 + skipped, faces.count(rules.zero_face))
    return faces[:count], faces[count:], sum(map(points, faces[:count]))


def keep_from_json(panel, rules, situation, limit, score, throw, skipped):
    for each in panel["exceptions"]:
        where = [each[key] for key in ("seat", "beat", "held_by", "score", "dice", "skipped")]
        if where == [*situation, score, list(throw), skipped]:
            return each["keep"]
    first, spares, points = split_throw(rules, throw, skipped)
    at = score if panel["axis"] == "points" else limit - score
    for row in [] if skipped or score > limit else panel.get("skips", []):
        if first + spares in row["spares"] and row["keep"][min(at, len(row["keep"]) - 1)]:
            return []
    at = score + points if panel["axis"] == "points" else limit - score - points
    for row in panel["rows"]:
        if spares in row["spares"] and 0 <= at <= limit:
            return first + spares[: row["keep"][min(at, len(row["keep"]) - 1)]]
    return first


def assert_loses_nothing(rules, facts, keep_for):
    """Check that `keep_for` gives a best keep in every position that the chart covers."""
    problem, advisor = read_question(rules, **facts).problem, Advisor(rules)
    turn, goal = problem.turn, problem.goal.name
    for standing in problem.standings:
        seat, beat, held_by = situation = standing.seat, standing.beat, standing.held_by
        where = {"beat": beat}
        if problem.game.players > 1:
            where |= {"seat": seat, "held_by": held_by or None}
        if facts.get("seat") and where != {key: facts.get(key) for key in where}:
            continue
        limit = problem.limit(standing)
        for level in turn.levels:
            for state in turn.live_states(level, limit):
                for throw in turn.die.throws(level.left):
                    keep = keep_for(list(situation), limit, state.points, throw, state.skipped)
                    advice = advisor.advise(
                        throw,
                        score=state.points,
                        skipped=state.skipped,
                        **facts | where | {"goal": goal},
                    )
                    assert advice.move(keep).value == advice.value, (situation, state, throw)


def assert_json_loses_nothing(rules, **facts):
    answer = chart(rules=rules, **facts).to_json()

    def keep_for(situation, *position):
        [panel] = [p for p in answer.get("panels", []) if situation in p["situations"]] or [answer]
        return keep_from_json(panel, rules, situation, *position)

    assert_loses_nothing(rules, facts, keep_for)


def test_the_books_game_fits_in_76_rows(threes):
    answer = threes("chart --goal beat --json").json
    assert (len(answer["rows"]), answer["exceptions"]) == (76, [])
    assert {"spares": [[1, 4]], "keep": [0, 0, 0, 1, 1, 0, 2]} in answer["rows"]
    assert answer["values"]["3"][5] == "49597/93312"


@pytest.mark.parametrize(
    ("rules", "facts"),
    [
        (Rules(), {"goal": "average"}),
        (Rules(), {"players": 4, "seat": 3, "beat": 7, "held_by": 2}),
        (Rules(dice=3, moon="build"), {"beat": 3}),
        (Rules(dice=3), {"players": 3}),
        (Rules(dice=2, ties="tied"), {"players": 3, "goal": "money"}),
    ],
)
def test_the_json_loses_nothing(rules, facts):
    assert_json_loses_nothing(rules, **facts)


@settings(max_examples=25)
@given(
    random_rules(),
    st.sampled_from(
        [{"goal": "average"}, {"beat": 1, "tie_value": 0}, {"beat": 1}, {"players": 2}]
    ),
)
def test_the_json_loses_nothing_under_any_rules(rules, facts):
    assert_json_loses_nothing(rules, **facts)


def test_the_printed_chart_loses_nothing(threes, tmp_path):
    threes("chart --goal beat --out", path := tmp_path / "chart.md")
    rows = {}
    for label, cells in re.findall(r"^\| ([1-6 ]+) \| (.*) \|$", path.read_text("utf-8"), re.M):
        rows |= dict.fromkeys(label.split(), cells.replace("*", "").split(" | "))

    def keep_for(situation, limit, score, throw, skipped):
        first, spares, points = split_throw(Rules(), throw)
        row = rows["".join(map(str, spares))] if spares else ["·"]
        mark = row[max(0, min(limit - score - points, len(row) - 1))]
        return first + spares[: int({"·": 0, "S": len(spares)}.get(mark, mark))]

    assert_loses_nothing(Rules(), {"beat": 0}, keep_for)


def test_the_lines_for_the_average_lose_nothing(threes):
    text = " ".join(threes("chart --goal average").out.split())
    lines = dict(re.findall(r"(\d) spares?: (.*?) again\.", text))
    counts = {"it": 1, "the lowest": 1, "the lowest two": 2}

    def keep_for(situation, limit, score, throw, skipped):
        first, spares, _ = split_throw(Rules(), throw)
        line = lines[str(len(spares))] if spares else ""
        for which, most in re.findall(r"keep (.*?) if (?:it counts|they total) (\d+)", line):
            if sum(kept := spares[: counts.get(which, len(spares))]) <= int(most):
                return first + kept
        return first

    assert_loses_nothing(Rules(), {"goal": "average"}, keep_for)


def test_exceptions_are_printed_where_the_short_form_breaks(threes):
    assert "Exceptions" not in threes("chart --dice 3").out
    assert re.search(r"0 +466 +against 0-\d+ +6 6", threes("chart --dice 3 --moon build").out)


@pytest.mark.parametrize(
    "flags", ["--goal beat", "--goal average", "--players 4 --seat 2 --beat 5"]
)
def test_one_page(threes, tmp_path, flags):
    assert threes(f"chart {flags} --out", path := tmp_path / "chart.pdf").status == 0
    assert pages_in(path) == 1


@pytest.mark.parametrize("width", [120, 80, 52, 30])
def test_the_text_has_each_mark_under_its_column_number(threes, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    text = threes("chart").out.split("4 spares")[1].split("The values behind")[0]
    assert max(map(len, text.splitlines())) <= width
    marks = {}
    for grid in text.strip("\n").split("\n\n"):
        header, *lines = grid.splitlines()
        [row] = [line for line in lines if "1666" in line]
        marks |= {int(number[0]): row[number.end() - 1] for number in re.finditer(r"\d+", header)}
    assert marks == dict(enumerate("·" * 16 + "1" * 4 + "S" * 6))


def test_the_html_has_a_shaded_cell_for_each_mark(threes, tmp_path):
    threes("chart --out", path := tmp_path / "chart.html")
    shades = set(re.findall(r"background:(#\w+);[^>]*>(.)<", path.read_text("utf-8")))
    assert {mark for _, mark in shades} == set("·S123")
    assert len({colour for colour, _ in shades}) == 3


def test_a_chart_that_knows_no_opponents_first_says_who_it_is_for(threes):
    title, opening = " ".join(threes("chart").out.split()).split("How to read it")[0].split("Who")
    assert "the last player to throw" in title
    assert "threes card" in opening
    assert "threes card" in " ".join(threes("chart --goal average").out.split())
    assert "Who it is for" not in threes("chart --dice 2 --players 2").out


def booklet_in(path):
    """Yield each printed grid's seat, scores to beat, note, axis, first column and rows."""
    heading = r"Seat (\d): (?:no score to beat|against (\d+)(?:-(\d+))?(?: \((.*)\))?)"
    for section in path.read_text("utf-8").replace("*", "").split("\n## ")[2:-1]:
        title, *lines = filter(None, section.splitlines())
        seat, low, high, note = re.fullmatch(heading, title).groups()
        table = [line[2:-2].split(" | ") for line in lines if line.startswith("| ")]
        axis, first, *_ = table[0] if table else ["points", "0"]
        rows = {spares: cells for label, *cells in table[2:] for spares in label.split()}
        beats = range(int(low), int(high or low) + 1) if low else [None]
        yield int(seat), beats, note, axis, int(first.rstrip("+")), rows


def test_the_booklet_loses_nothing_and_marks_only_what_can_happen(threes, tmp_path):
    threes("chart --players 3 --dice 4 --out", path := tmp_path / "booklet.md")
    panels, rules, looked_up = list(booklet_in(path)), Rules(dice=4), set()

    def keep_for(situation, limit, score, throw, skipped):
        seat, beat, held_by = situation
        notes = None, "tied" if held_by > 1 else "not tied"
        [index] = [
            i for i, p in enumerate(panels) if p[0] == seat and beat in p[1] and p[2] in notes
        ]
        *_, axis, start, rows = panels[index]
        first, spares, points = split_throw(rules, throw)
        label = "".join(map(str, spares))
        if label not in rows or score + points > limit:
            return first
        at = score + points if axis == "points" else limit - score - points
        column = min(at - start, len(rows[label]) - 1)
        looked_up.add((index, label, column))
        mark = rows[label][column]
        assert mark != "S" or score + points + sum(spares) <= limit
        return first + spares[: int({"·": 0, "S": len(spares), "B": len(spares)}.get(mark, mark))]

    assert_loses_nothing(rules, {"players": 3}, keep_for)
    assert looked_up == {
        (index, label, column)
        for index, (*_, rows) in enumerate(panels)
        for label, cells in rows.items()
        for column, mark in enumerate(cells)
        if mark.strip() and label != "others"
    }


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("", "The last of 2 players"),
        ("--tie-value 1/4", "The last of 4 players"),
        ("--ties earliest", "with any number of players"),
        ("--tie-value 1", "fits no number of players"),
    ],
)
def test_the_one_page_chart_says_which_table_size_it_suits(threes, flags, words):
    assert words in " ".join(threes(f"chart --dice 2 {flags}").out.split())
