"""Whole evenings in the Table and Play tabs, checked by `threes review` on their logs."""

import re

import pytest
from playwright.sync_api import expect

from browsing import pick, press, saved_log, seat, tap_in
from threes_away import Rules, review

AWKWARD_NAMES = ["=1+1", '<img src=x onerror="f()">'[:24], 'Zoë, "Z"; Jr', "__proto__"]
HOUSES = [
    Rules(),
    Rules.preset("tripps", dice=2),
    Rules(dice=3, moon="build", progressive="step", called_bottoms=True),
    Rules(dice=3, skip=True, ties="split"),
    Rules(dice=3, rounds=3),
]
# Presses whatever a player might, with real dice from Math.random, until some games are over.
PLAY_ON = """games => {
  const any = (selector) => {
    const found = [...document.querySelectorAll(selector)].filter((each) => !each.disabled);
    return found[Math.floor(Math.random() * found.length)];
  };
  const status = () => document.querySelector(".status").textContent;
  while (!status().includes(`${games} is over`)) {
    const die = any("#tray button[aria-pressed]:not(.mend)");
    const key = any(".pad button, [id^=next-], #bust, #score-1, #score-2, #score-4");
    if (die && (Math.random() < 0.3 || !any("#accept"))) die.click();
    else if (Math.random() < 0.05 && !/^\\w+ 1\\b/.test(status())) any("#undo").click();
    else (any("#accept") ?? key).click();
  }
}"""


def board(page):
    return [" ".join(text.split()) for text in page.locator(".board li").all_inner_texts()]


def summary(page):
    rows = page.locator("#summary tr").all_inner_texts()
    cells = [row.replace("−", "-").split("\t") for row in rows]
    return {row[0]: row[-1] for row in cells}


def agrees_with_review(page, path, me):
    shown, players = summary(page), review(saved_log(page, path)).to_json()["players"].values()
    assert {each["name"] for each in players} <= shown.keys()
    for each in players:
        if each.get("antes") is not None:
            assert float(shown[each["name"]]) == pytest.approx(each["antes"], abs=0.0051)
    [mine] = (each for each in players if each["name"] == me)
    assert mine["loss"] > 0
    assert float(shown["Your mistakes"]) == pytest.approx(-mine["loss"], abs=0.0051)
    assert float(shown["The luck of your dice"]) == pytest.approx(mine["luck"], abs=0.0051)


@pytest.mark.parametrize("rules", HOUSES)
def test_an_evening_at_the_table_survives_reloads_and_reads_back_in_review(visit, tmp_path, rules):
    with visit(rules=rules) as page:
        seat(page, AWKWARD_NAMES, mine=2)
        for games in (3, 6, 9):
            page.evaluate(PLAY_ON, games)
            before = page.inner_text("#body")
            page.reload()
            expect(page.locator("#body")).to_have_text(before, use_inner_text=True)
            press(page, "quiet")
        press(page, "accept", "end")  # with a game begun, which must not count
        agrees_with_review(page, tmp_path / "log.csv", AWKWARD_NAMES[2])
        assert ',"\'=1+1",' in (tmp_path / "log.csv").read_text(encoding="utf-8")
        assert page.locator("#body img").count() == 0


@pytest.mark.parametrize("rules", HOUSES)
def test_an_evening_against_the_page_reads_back_in_review(visit, tmp_path, rules):
    with visit("#view=play", rules) as page:
        press(page, "add-player", "accept")
        page.evaluate(PLAY_ON, 3)
        page.reload()
        page.wait_for_selector("#summary")
        page.evaluate(PLAY_ON, 8)
        agrees_with_review(page, tmp_path / "log.csv", "You")


def test_the_table_knows_ties_play_offs_the_pot_and_who_is_next(visit):
    with visit() as page:
        seat(page, ["Ann", "Me", "Cy"], mine=1)
        press(page, "score-4")
        tap_in(page, "33112")
        pick(page, [3, 3, 1, 1, 2])
        press(page, "accept", "bust")
        expect(page.locator(".status")).to_have_text("Game 1, round 2. Pot 6. No score to beat.")
        press(page, "score-0")
        tap_in(page, "45566")
        expect(page.locator(".story")).to_have_text("You went bust.")
        page.keyboard.type("0\n")
        expect(page.locator(".story")).to_contain_text("everyone antes, and Ann and Cy play off")
        assert board(page) == ["Ann · −5 antes", "Cy · −5 antes", "Me out −5 antes"]
        press(page, "score-7", "score-6")
        expect(page.locator(".story")).to_contain_text("The pot of 15 antes goes to Cy.")
        expect(page.locator("#action")).to_have_text("You throw first in the next game")
        press(page, "reseat", "add-player", "accept")
        balances = ["Me · −6", "Cy · +9", "Ann · −6", "Player 4 · −1"]
        assert board(page) == [f"{each} antes" for each in balances]


def test_every_step_can_be_undone_back_to_the_evening_before(visit):
    steps = ["score-6", *(f"add-{die}" for die in "33146"), "accept", "add-6", "add-6", "add-4"]
    steps += ["accept", "add-6", "add-6", "accept", "add-3", "end", "accept", "add-1"]
    with visit() as page:
        seat(page, ["Ann", "Me"], mine=1)
        seen = []
        for step in steps:
            seen.append(page.inner_text("#screen"))
            press(page, step)
        page.reload()
        page.wait_for_selector("#undo")
        for screen in reversed(seen):
            press(page, "undo")
            assert page.inner_text("#screen") == screen


def test_quiet_mode_gives_nothing_away_until_the_turn_is_over(visit):
    with visit() as page:
        seat(page, ["Ann", "Me", "Cy", "Di"], mine=1)
        press(page, "quiet", "score-5")
        tap_in(page, "33146")
        expect(page.locator("#tray [aria-pressed=true]")).to_have_count(0)
        pick(page, [3, 3, 1])
        tap_in(page, "12")
        assert not re.search("%|pts|est play", page.text_content("#app"))
        pick(page, [1, 2])
        press(page, "accept")
        expect(page.locator(".verdict")).to_have_text(
            [re.compile("kept 3 3 1, which cost 2.9 pts"), re.compile("kept 1 2: best play")]
        )


def test_undoing_a_change_of_players_gives_the_owner_their_old_name(visit):
    with visit() as page:
        seat(page, ["Ann", "Me"], mine=1)
        press(page, "score-6", "own-score", "bust", "reseat")
        page.fill("#name-0", "Bo")
        press(page, "accept", "undo", "accept")
        page.reload()
        expect(page.locator(".board .me")).to_have_text("Me")
        expect(page.locator("#action")).to_have_text("Tap in the 5 dice you threw")


def test_two_players_cannot_share_a_name(visit):
    with visit() as page:
        seat(page, ["Zoë", " ZOË"])
        expect(page.get_by_role("alert")).to_contain_text("Two players are called ZOË")


def test_a_game_goes_on_past_the_last_round_that_has_a_table(visit):
    with visit(rules=Rules(dice=2, moon="throw", progressive="stretch"), players=2) as page:
        seat(page, ["Ann", "Me"], mine=1)
        press(page, *["bust", "own-score", "bust"] * 15, "score-6")
        tap_in(page, "14")
        expect(page.locator(".status")).to_contain_text("Round 16, cap 6. 6 to beat")
        expect(page.locator("#body")).to_contain_text("The tables end at round 15")
