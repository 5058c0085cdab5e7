"""Settling the right games: one evening, the parts of a night, and a season."""

import random
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from browsing import in_node, needs_node, press, reload, saved_log, seat
from ledger_steps import COPY, balances, evening_ids, payments, score, three_games
from threes_away import Rules, review
from threes_away.commands.review.payments import payments_for, read_stake


def copied_lines(page):
    press(page, "copy-payments")
    return page.evaluate("copied").splitlines()


def test_settling_up_reads_stakes_gives_text_to_copy_and_ends_the_evening(visit):
    with visit(first=COPY) as page:
        page.clock.set_fixed_time("2026-03-14T21:00")
        three_games(page)
        score(page, "accept", 0, "to-settle")
        expect(page.locator("#body")).to_contain_text("This leaves out 1 unfinished game.")
        page.fill("#stake", "1,000")
        expect(page.locator(".warning")).to_contain_text("Write the stake as 2, 0.50 or 50p")
        for stake, paid in {"50c": "50c", "50P": "50p", "50¢": "50¢", "£0,50": "£0.50"}.items():
            page.fill("#stake", stake)
            assert payments(page) == [f"Ann pays Ben {paid}", f"Cy pays Ben {paid}"]
        title, *lines = copied_lines(page)
        assert title.endswith("14 March 2026: 3 games at a stake of £0,50")
        assert lines == payments(page)
        press(page, "end", "accept", "accept", "to-settle")
        expect(page.locator("#stake")).to_have_value("£0,50")
        expect(page.locator("#payments")).to_have_text("Nobody owes anything")


def test_an_evening_from_an_earlier_night_is_not_continued_without_asking(visit):
    with visit() as page:
        page.clock.set_fixed_time("2026-03-14T19:00")
        three_games(page)
        for time in ("02:30", "05:50", "07:00"):  # after a long break, and then on until morning
            page.clock.set_fixed_time(f"2026-03-15T{time}")
            reload(page)
            score(page, "accept", 1, 2, 3)
        page.clock.set_fixed_time("2026-03-15T20:00")
        press(page, "accept")  # on last night's screen
        expect(page.locator("#body")).to_contain_text("14 March 2026, 19:00")
        expect(page.locator(".status")).to_have_text("Game 6 is over.")
        score(page, "to-sheet", "cell-6-1-0", 0, "accept", "yes", "accept")  # an edit is not play
        score(page, "carry-on", "accept")
        reload(page)
        expect(page.locator(".status")).to_contain_text("Game 7.")
        page.clock.set_fixed_time("2026-03-28T20:00")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(page.locator("#action")).to_have_text("Start a new evening?")
        press(page, "accept", "accept")
        assert balances(page) == {"Ann": "−1", "Ben": "−1", "Cy": "−1"}


def test_the_parts_of_a_night_and_a_season_are_settled_together(visit, tmp_path):
    with visit(first=COPY) as page:
        page.clock.set_fixed_time("2026-03-14T21:00")
        three_games(page)
        press(page, "to-settle")
        page.fill("#stake", "50p")
        expect(page.locator("#to-together")).to_have_count(0)
        page.clock.set_fixed_time("2026-03-15T00:30")
        press(page, "house")
        page.select_option("#rule-ties", "split")
        seat(page, ["ann", "Cy", "Di"], mine=None)
        score(page, 4, 4, 9, "to-settle", "to-together")
        night = ["Di pays Ben 50p", "Ann pays Ben 25p", "Cy pays Ben 25p"]
        title, *lines = copied_lines(page)
        assert title.endswith("14 March 2026: 4 games at a stake of 50p")
        assert lines == night
        press(page, "end", "accept")

        page.clock.set_fixed_time("2026-03-28T21:00")
        seat(page, ["Di", "Ben"], mine=None)
        score(page, 1, 2, "to-settle")
        expect(page.locator("#to-together")).to_have_count(0)
        page.fill("#stake", "€2")
        press(page, "to-choose", "choose-all", "accept")
        expect(page.locator(".warning")).to_contain_text("different currencies")
        page.fill("#stake", "£2")
        assert [row.split("\t") for row in page.locator("#standings tr").all_inner_texts()][1:] == [
            ["Di", "1 of 2", "+£1.50"],
            ["Ann", "1.5 of 4", "−£0.25"],
            ["Cy", "1.5 of 4", "−£0.25"],
            ["Ben", "1 of 4", "−£1.00"],
        ]
        page.fill("#stake-1", "£2")
        season = payments(page)
        press(page, "accept", "menu-evenings")
        assert page.inner_text(".evenings").count("so far") == 1
        logs = []
        for id in reversed(evening_ids(page)):
            press(page, f"export-{id}")
            logs.append(saved_log(page, tmp_path / f"{id}.csv"))
        paid = review(*logs, stake=2).payments
        assert season == [f"{each.from_} pays {each.to} £{float(each.amount):g}" for each in paid]


@pytest.mark.parametrize("ending", [["end"], ["to-settle", "end", "to-together"]])
def test_a_new_part_keeps_the_rotation_and_ends_with_the_others(visit, ending):
    with visit() as page:
        seat(page, ["Ann", "Ben"], mine=None)
        score(page, 4, "bust")
        expect(page.locator("#action")).to_have_text("Ben throws first in the next game")
        press(page, "house", "preset-tripps", "accept", "accept")
        expect(page.locator("#action")).to_have_text("What did Ben score?")
        score(page, 4, "bust", *ending)
        expect(page.locator("#action")).to_have_text("The whole night")
        press(page, "menu-evenings")
        assert len(evening_ids(page)) == 2
        expect(page.locator("#body")).not_to_contain_text("so far")


@pytest.mark.parametrize("link", ["#view=house", "#view=rules&rules=family"])
def test_changing_the_rules_warns_of_an_unfinished_game(visit, link):
    change = "adopt" if "family" in link else "preset-family"
    with visit() as page:
        seat(page, ["Di", "Ed"], mine=None)
        score(page, 4)
        page.goto(page.url.split("#")[0] + link)
        page.wait_for_selector(f"#{change}")
        press(page, change)
        expect(page.locator("#action")).to_have_text("Game 1 at the table is not finished")
        press(page, "cancel")
        assert not page.evaluate("JSON.stringify(localStorage).includes('rounds')")
        press(page, change, "yes", "tab-table")
        assert page.evaluate("JSON.stringify(localStorage).includes('rounds')")
        expect(page.locator("#name-0")).to_be_visible()


def test_going_back_to_other_rules_warns_of_an_unfinished_game(visit):
    with visit() as page:
        three_games(page)
        press(page, "house", "preset-family")
        seat(page, ["Di", "Ed"], mine=None)
        score(page, 4, "menu-evenings")
        press(page, f"open-{evening_ids(page)[1]}", "play-on")
        expect(page.locator("#action")).to_have_text("Match 1 at the table is not finished")
        press(page, "yes")
        expect(page.locator(".status")).to_have_text("Game 3 is over.")


@pytest.mark.parametrize("given", ["You", ""])
def test_copied_text_names_the_owner(visit, given):
    with visit(first=COPY) as page:
        seat(page, ["Ann", given], mine=1)
        score(page, 4, "own-score", 9, "to-settle", "copy-payments")
        page.fill("#own-name", "ann")
        press(page, "yes")
        expect(page.locator("#body")).to_contain_text("Another player is called ann")
        page.fill("#own-name", "Zoë")
        press(page, "yes")
        assert page.evaluate("copied").splitlines()[1:] == ["Zoë pays Ann 1"] == payments(page)


@needs_node
def test_the_payments_are_those_of_review(tmp_path):
    chance, cases, expected = random.Random(1), [], []
    for _ in range(300):
        some = [Fraction(chance.randint(-9, 9), chance.choice([1, 1, 3, 7])) for _ in range(5)]
        antes = dict(zip("ABCDEF", [*some, -sum(some)], strict=True))
        coins = chance.choice([5, 100])
        cases.append([float(each) * coins for each in antes.values()])
        paid = payments_for(antes, read_stake(Fraction(coins, 100)))
        expected.append([[each.from_, each.to, round(100 * each.amount)] for each in paid])
    paying = """amounts => paymentsFor(
      roundedToCoins(amounts).map((coins, index) => ({name: "ABCDEF"[index], coins}))
    ).map(Object.values)"""
    assert in_node(tmp_path, Rules(), ["game/payments.js"], paying, cases) == expected
