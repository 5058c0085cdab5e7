"""Sheets that mislead a reader who trusts the headings.

The files in data/sheets are from the project's specification.
"""

import re

import pytest

import threes_away
from sheet_files import workbook_of
from support import DATA

RIGHT = {"Ann": -2, "Ben": 4, "Cy": -2}
GAMES = [(5, 7, 9), (8, 3, 6), (6, 9, 2), (7, 4, 11), (10, 6, 8)]
CLEAN = "Game,Ann,Ben,Cy\n" + "".join(f"{n},{a},{b},{c}\n" for n, (a, b, c) in enumerate(GAMES, 1))
LIST = "game,player,score\n" + "".join(
    f"{number},{name},{score}\n"
    for number, scores in enumerate(GAMES, 1)
    for name, score in zip(RIGHT, scores, strict=True)
)


@pytest.fixture
def review(threes, tmp_path):
    def run(sheet, flags="--json"):
        if isinstance(sheet, str) and sheet.endswith(".csv"):
            return threes(f"review {flags}", DATA / "sheets" / sheet)
        (path := tmp_path / "a.csv").write_bytes(
            sheet.encode() if isinstance(sheet, str) else sheet
        )
        return threes(f"review {flags}", path)

    return run


def antes(result):
    return {name: each["antes"] for name, each in result.json["players"].items()}


def with_column(heading, cells, sheet=CLEAN):
    lines = zip(sheet.splitlines(), [heading, *cells.split()], strict=True)
    return "".join(f"{line},{cell}\n" for line, cell in lines)


def turned(sheet):
    columns = zip(*(line.split(",") for line in sheet.splitlines()), strict=True)
    return "".join(",".join(column) + "\n" for column in columns)


def short(value):
    return repr(value)[-28:] if isinstance(value, str) else "workbook"


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("ante-column.csv", "'Ante' is not counted as a player"),
        ("balance-columns.csv", "'Ann $' is not used"),
        ("subtotals.csv", "line 4: this row adds up"),
        ("unlabelled-total.csv", "line 7: this row adds up"),
        ("unlabelled-average.csv", "line 7 is not counted"),
        ("final-ranks.csv", "'Final' is not a game number"),
        (with_column("Kitty", "3 6 9 12 15"), "change by +3 each time"),
        (with_column("Min", "5 3 2 4 6"), "always the lowest of the others"),
        (with_column("Einsatz", "1 1 1 1 1"), "'Einsatz' is not counted"),
        (with_column("Einsatz", ".5 .5 .5 .5 .5".replace(".", "0.")), "not possible scores"),
        (with_column("Ann bal,Ben bal", "12,9 11,11 10,10 9,12 8,14"), "second column for Ann"),
        (with_column("Ann so far", "5 13 19 26 36"), "'Ann so far' is not counted"),
        (turned(with_column("Ante", "1 1 1 1 1")), "'Ante' is not counted"),
        (CLEAN + ",7.2,5.8,7.2", "line 7 is not counted"),
        (CLEAN + "Rank,2,1,3", "'Rank' is not a game number"),
        (CLEAN + "Total,36,29,35", "line 7: the total for Cy is 35, but the scores add up to 36"),
        (LIST + "Total,Ann,36\n,Ben,28", "line 18: the total for Ben is 28"),
        (re.sub(r"(\d),Cy,\d+\n", r"\g<0>\1,Ante,1\n", LIST), "'Ante' is not counted"),
        (CLEAN.replace("\n4,", "\n14,"), "game 5 follows game 14"),
    ],
    ids=short,
)
def test_the_right_money_with_a_word_on_what_was_left_out(review, sheet, words):
    result = review(sheet)
    assert antes(result) == RIGHT
    assert words in result.err


@pytest.mark.parametrize(
    "sheet",
    [
        "players-down.csv",
        "days-across.csv",
        "result-column.csv",
        workbook_of(Scores=turned(CLEAN)),
        "Friday,at Ben's\nStake,0.50\n\n" + turned(CLEAN),
        turned(CLEAN).replace("Game", "Name"),
        turned(CLEAN).replace("Game", ""),
        turned(CLEAN).partition("\n")[2],
        "".join(f",{line}\n" for line in turned(CLEAN).splitlines()),
        "Name,1,2\nAnn,5,8\nBen,7,3\nCy,9,6\n\nName,1,2,3\nCy,2,11,8\nBen,9,4,6\nAnn,6,7,10",
        turned(turned(CLEAN).replace("Game,1,2,3,4,5", ",Mon,Tue,Wed,Thu,Fri")),
        with_column("Winner", "Ann ben C Ben Ben"),
        with_column("Won", "W L L L W L L L W L W L L W L", LIST),
        CLEAN.replace("\n3,", "\n,"),
        "\n".join([CLEAN.splitlines()[0], *reversed(CLEAN.splitlines()[1:])]),
    ],
    ids=short,
)
def test_other_honest_layouts_draw_no_warning(review, sheet):
    result = review(sheet)
    assert (antes(result), result.err) == (RIGHT, "")


@pytest.mark.parametrize("totals", ["36,29,36", "1,3,1", "-2,4,-2", "-1.00,2.00,-1.00"])
def test_a_total_may_be_of_scores_wins_or_money(review, totals):
    assert "doubts" not in review(f"{CLEAN}Total,{totals}").json


@pytest.mark.parametrize("name", ["Kitty", "Ante", "Min", "May", "Ann B"])
def test_a_name_that_could_be_a_heading_still_plays(review, name):
    sheet = (DATA / "sheets" / "kitty-plays.csv").read_text().replace("Kitty", name)
    for result in review(sheet), review(turned(sheet)):
        assert (antes(result), result.err) == ({"Ann": -2, "Ben": 4, name: -2}, "")


def test_totals_between_the_rows_of_a_sheet_with_no_labels(review):
    result = review("totals-between-rows.csv")
    assert (result.json["games"], antes(result)) == (4, {"Ann": -1, "Ben": 2, "Cy": -1})


def test_a_numbered_game_is_a_game_even_if_it_adds_up_the_others(review):
    assert review("Game,Ann,Ben\n1,5,7\n2,8,3\n3,13,10").json["games"] == 3


@pytest.mark.parametrize(
    ("sheet", "flags", "words"),
    [
        ("short-row.csv", "", "line 3: game 8 follows game 1, and Cy has no score"),
        ("winner-disagrees.csv", "", "game 2 names Cy as the winner, but Ben scored lowest"),
        ("running-totals.csv", "--rounds 3", "look like running totals"),
        ("Ann,Ben\n12,17\n24,20\n36,32", "--rounds 3", "look like running totals"),
        (CLEAN.replace("5,10,6,8", "10,6,8"), "", "line 6: game 10 follows game 4"),
        (with_column("Won", "1 0 0 0 0 1 0 0 1 0 1 0 0 1 0", LIST), "", "line 5: game 2 names Cy"),
        (turned(with_column("Winner", "Ann Ben Ann Ben Ben")), "", "column 4: game 3 names Ann"),
        (turned(CLEAN.replace("9,2", "9,32")), "", "column 4: under Cy, 5 dice cannot score 32"),
    ],
    ids=short,
)
def test_a_sheet_that_contradicts_itself_is_refused(review, sheet, flags, words):
    result = review(sheet, flags)
    assert (result.status, result.out) == (2, "")
    assert words in result.err


@pytest.mark.parametrize(
    ("sheet", "flags", "words"),
    [
        ("went-home.csv", "", "Di has 4 dashes in a row. They count as busts"),
        ("midnight-all-fail.csv", "--preset midnight", "Ann has a cross. It counts as a bust"),
        ("respelt-name.csv", "", "Sara and Sarah are counted as two players"),
        ("Ann,Ben,Cy\n2,7,5\n4,10,9\n16,12,15\n20,13,19", "--rounds 4", "running totals"),
        (with_column("Einsatz", "12 12 12 12 12"), "", "'Einsatz' is counted as a player, but"),
        ("Game,Ante,Ann,Ben\n1,1,5,7", "", "'Ante' is counted as a player, but"),
        (",Lundi,Mardi\nAnn,5,8\nBen,7,3", "", "the first column (Ann, Ben) may hold them"),
        ("Ann,Ben,Cy\n5,7,9\n8,3,6\n6,9,2\n7,4,11\n7,6,7", "", "line 6 is counted as a game"),
        ("Date,Ann,Ben,Cy\n3 May,5,7,9\n8,3,6\n4 May,6,9,2", "", "line 3 is a cell short"),
        (CLEAN.replace("2,8,3,6", "2,8,6"), "", "line 3 is a cell short"),
    ],
    ids=short,
)
def test_a_doubt_stands_beside_the_payments_and_in_the_json(review, sheet, flags, words):
    result = review(sheet, f"--stake 1 {flags}")
    assert words in result.err
    assert words in result.out.partition("Check before anyone pays:")[2]
    assert words in "".join(review(sheet, f"--json {flags}").json["doubts"])


def test_names_that_are_spelt_differently_in_two_files(threes, tmp_path):
    (tmp_path / "may.csv").write_text(CLEAN)
    (tmp_path / "june.csv").write_text(CLEAN.replace("Ben", "Benjamin"))
    assert "Ben and Benjamin" in threes("review", *tmp_path.glob("*.csv")).err


def test_nobody_loses_to_a_hand_that_failed_to_qualify(review):
    result = review("midnight-all-fail.csv", "--json --preset midnight")
    assert antes(result) == {"Ann": 4, "Ben": -2, "Cy": -2}
    all_fail = "game,player,score\n1,Ann,NQ\n1,Ben,x\n1,Ann,20\n1,Ben,NQ"
    assert antes(review(all_fail, "--json --preset midnight")) == {"Ann": 2, "Ben": -2}


def test_a_match_of_scores_may_have_twenty_players_but_one_of_throws_only_eight(review):
    players = review("ten-players.csv", "--json --rounds 2").json["players"]
    assert [name for name, each in players.items() if each["pots"]] == ["Ed"]
    throws = "game,player,dice,kept\n" + "".join(f"1,P{n},33331,all\n" for n in range(10))
    assert "from 2 to 8" in review(throws, "--rounds 2").err


@pytest.mark.parametrize(
    "sheet",
    [
        with_column("Einsatz", "5 5 5 5 5"),
        with_column("Dee", "4 9 6 3 8"),
        turned(CLEAN).replace("Game,1,2,3,4,5", ",Lundi,Mardi,Mercredi,Jeudi,Vendredi"),
    ],
    ids=short,
)
def test_names_says_who_the_players_are(review, sheet):
    result = review(sheet, "--json --names ann,Ben,Cy")
    assert (antes(result), result.json.get("doubts")) == (RIGHT, None)


def test_names_can_make_a_player_of_any_heading(review):
    sheet = with_column("Ante", "1 1 1 1 1").replace("Cy", "Day")
    assert antes(review(sheet, "--json --names Ann,Day,Ante"))["Ante"] == 10


def test_names_that_do_not_fit_the_sheet(review):
    assert "has Cyy, who never plays" in review(CLEAN, "--names Ann,Ben,Cyy").out
    assert "Cy is not in --names" in review(LIST, "--names Ann,Ben").out
    assert "at least two players" in review(CLEAN, "--names Ann").err
    path = DATA / "sheets" / "respelt-name.csv"
    assert threes_away.review(path, names=["Ann", "Sara", "Sarah"]).doubts is None


@pytest.mark.parametrize(
    "sheet",
    [
        "Game 1,Game 2,Game 3,Player\n5,8,6,Ann\n7,3,9,Ben\n9,6,2,Cy\n",
        "Mon,Tue,Wed\n5,8,6\n7,3,9\n9,6,2\n",
        "No.,Name,G1,G2,G3\n1,Ann,5,8,6\n2,Ben,7,3,9\n3,Cy,9,6,2\n",
    ],
)
def test_games_that_are_read_as_players_raise_a_doubt(review, sheet):
    assert "put their names in the first column" in " ".join(review(sheet).json["doubts"])
