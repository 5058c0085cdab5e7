"""The record of progress, and the reasons that a verdict gives."""

import re

import pytest
from playwright.sync_api import expect

from browsing import choose, dice_shown, in_node, needs_node, pick, press, reload, seat, tap_in
from threes_away import Advisor, Rules

A_DAY_LATER = "{ const before = Date.now; Date.now = () => before() + 24 * 3600_000 }"


def sittings(page):
    press(page, "tab-practice", "to-progress")
    rows = page.locator("#body table").first.locator("tr").all_inner_texts()
    return [row.split("\t") for row in rows[1:]]


def quiet_turn(page, dice, keep):
    """One throw against 5 in seat 2 of 4, and a hopeless one after it."""
    press(page, "score-5")
    tap_in(page, dice)
    pick(page, keep)
    tap_in(page, "6" * (5 - len(keep)))


def test_progress_is_shown_by_sitting_beside_the_card_and_can_be_reset(visit):
    advice = Advisor().advise("33146", players=4, seat=2, beat=5)
    with visit() as page:
        for keep in ([3, 3, 1], [3, 3]):
            seat(page, ["Ann", "Me", "Cy", "Di"], mine=1)
            if not page.is_checked("#quiet"):
                press(page, "quiet")
            quiet_turn(page, "33146", keep)
            press(page, "end")
            page.evaluate(A_DAY_LATER)
        loss = f"{100 * advice.move('331').loss:.2f}"
        assert [row[1:] for row in sittings(page)] == [
            ["1 of 1", "0.00", "0.00"],
            ["0 of 1", loss, "0.00"],
        ]
        expect(page.locator("#trend .own circle")).to_have_count(2)
        expect(page.locator("h3")).to_contain_text("keeping a die that should go back")
        press(page, "practise-kind")
        expect(page.locator("#body")).to_contain_text("tempt you into keeping a die that should")
        press(page, "to-progress", "reset", "yes")
        reload(page)
        expect(page.locator("#action")).to_have_text("Nothing is on record yet")


def test_practice_after_a_long_pause_is_another_sitting(visit):
    with visit("#view=practice") as page:
        press(page, *["die-0", "accept", "accept"] * 2)
        page.evaluate(A_DAY_LATER)
        press(page, "die-0", "accept")
        assert [row[1][-4:] for row in sittings(page)] == ["of 1", "of 2"]


def test_keeps_after_advice_a_hint_or_a_verdict_are_not_skill(visit):
    with visit("#players=4&seat=2&beat=5&dice=33156") as page:
        seat(page, ["Ann", "Me", "Cy", "Di"], mine=1)
        quiet_turn(page, "33146", [3, 3])  # with the advice in sight
        press(page, "end")
        seat(page, ["Ann", "Me", "Cy", "Di"], mine=1)
        press(page, "quiet")
        quiet_turn(page, "33156", [3, 3])  # just asked about
        press(page, "tab-play", "accept", "hint", "undo", "die-0", "accept", "to-progress")
        expect(page.locator("#action")).to_have_text("Nothing is on record yet")
        press(page, "tab-play")
        pick(page, dice_shown(page)[:1])
        press(page, "accept", "undo", "accept")
        assert [(row[0][-4:], row[1][-4:]) for row in sittings(page)] == [("Play", "of 1")]


def test_a_verdict_gives_the_chances_that_decide_it(visit):
    best, other = (
        Advisor().advise("33146", players=4, seat=2, beat=5).move(k) for k in ("33", "331")
    )
    with visit("#players=4&seat=2&beat=5&dice=33146") as page:
        press(page, "die-2")
        said = re.findall(
            r"leads (\d+)% of the time and ties (\d+)%, and such a lead wins (\d+)%",
            page.inner_text("#own"),
        )
        for (lead, tie, holds), move in zip(said, (best, other), strict=True):
            assert (int(lead), int(tie)) == (round(100 * move.beats), round(100 * move.ties))
            assert move.value - 0.05 < move.beats * int(holds) / 100 < move.value
        assert page.inner_text("#body").count("percentage points") == 1


def test_it_names_the_moon_and_marks_keeps_that_bust(visit):
    with visit("#rules=moon:build&players=4&seat=2&beat=1&dice=66634") as page:
        pick(page, [3])
        expect(page.locator("#own")).to_contain_text("The moon is the reason")
        pick(page, [4])
        expect(page.locator("#own")).to_contain_text("keeping the 4 goes bust")
        expect(page.locator(".keeps [aria-pressed=true]")).to_contain_text("bust")


def test_a_match_marks_the_players_own_total(visit):
    with visit("#view=practice&rules=dice:3,rounds:3") as page:
        choose(page, "practice-players", "3")
        seat_number, totals = re.search(
            r"Seat (\d).*Totals (.*)", page.inner_text(".status")
        ).groups()
        assert ["yours" in each for each in totals.split(",")].index(True) == int(seat_number) - 1


@needs_node
@pytest.mark.parametrize("rules", [Rules(), Rules(dice=3, moon="build", skip=True, ties="tied")])
def test_the_chances_to_lead_and_tie_are_the_advisors(tmp_path, rules):
    dice = [6, 6, 1, 3, 2][: rules.dice]
    setting = {"players": 3, "seat": 2, "beat": 4, "held": 1, "round": 0}
    outlooks = """drill => movesOf({...drill, turn: freshTurn()}).map(move =>
        ({keep: move.keep, ...outlookAfter(drill.setting, move)}))"""
    [found] = in_node(
        tmp_path, rules, ["game/advice.js"], outlooks, [{"setting": setting, "dice": dice}]
    )
    advice = Advisor(rules).advise(dice, players=3, seat=2, beat=4)
    for each in found:
        move = advice.move(each["keep"])
        assert (each["lead"] + each["moon"], each["tie"]) == pytest.approx((move.beats, move.ties))
