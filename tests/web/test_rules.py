"""Choosing the rules on the page, and links that carry them."""

import re

import pytest
from playwright.sync_api import expect

from browsing import choose, in_node, needs_node, press, reload, seat, settled, tap_in
from threes_away import Advisor, Rules
from threes_away.game.rules import changes
from threes_away.game.rules_file import format_rules_line
from threes_away.render.descriptions import rules_text

POSITION = "players=4&seat=4&beat=4&dice=33112"
COPY = "navigator.clipboard.writeText = async text => { window.copied = text }"


def worth_under(rules):
    return f"{Advisor(rules).advise('33112', players=4, seat=4, beat=4).value:.1%}"


def test_every_tab_follows_the_chosen_rules_which_are_remembered(visit, address_of):
    with visit(f"#{POSITION}") as page:
        press(page, "house")
        choose(page, "rule-ties", "split")
        press(page, "rule-skip", "rule-keep_zeros", "accept")
        rules = Rules(ties="split", skip=True, keep_zeros=True)
        expect(page.locator("#worth")).to_contain_text(worth_under(rules))
        page.goto("about:blank")
        page.goto(address_of())
        expect(page.locator("#house")).to_contain_text("the tied split the pot; zeros must be kept")
        seat(page, ["Ann", "Ben"], mine=None)
        press(page, "score-4", "score-4")
        expect(page.locator(".story")).to_contain_text("is split between Ann and Ben")
        for steps in ("tab-play accept", "tab-practice"):
            press(page, *steps.split())
            expect(page.locator(".goal")).to_contain_text(rules_text(rules))
        press(page, "tab-rules")
        expect(page.locator("article")).to_contain_text("a throw with a 3 cannot be skipped")
        expect(page.locator("#body nav a")).to_have_count(0)
        expect(page.locator("#body")).to_contain_text("were made for other rules")


def test_a_link_is_answered_under_its_own_rules_and_leaves_the_players_alone(visit):
    with visit(f"#{POSITION}", Rules(ties="split"), first=COPY) as page:
        press(page, "copy")
        link = "#" + page.evaluate("copied").split("#")[1]
    assert link == f"#rules=ties:split&{POSITION}"
    with visit(link) as page:
        expect(page.locator("#worth")).to_contain_text(worth_under(Rules(ties="split")))
        expect(page.get_by_role("alert")).to_contain_text("the link's rules")
        press(page, "tab-advise")
        expect(page.locator("#worth")).to_contain_text(worth_under(Rules()))
        page.go_back()
        press(page, "adopt", "tab-table")
        reload(page)
        expect(page.locator("#house")).to_contain_text("the tied split the pot")


@pytest.mark.parametrize(
    ("named", "cause"),
    [
        ("scoring:midnight", "no rule called scoring"),
        ("ties:<b>", "ties cannot be <b>"),
        ("dice:21", "dice cannot be 21"),
        ("moon:build,bottoms:flip", "the moon cannot go with"),
    ],
)
def test_a_link_whose_rules_cannot_be_played_is_not_answered(visit, named, cause):
    with visit(f"#rules={named}&{POSITION}") as page:
        expect(page.get_by_role("alert")).to_contain_text(cause)
        expect(page.locator("#action")).to_have_text("Tap in the 5 dice you threw")


def test_the_form_takes_out_a_moon_that_cannot_be_and_says_so(visit):
    with visit("#view=house") as page:
        press(page, "preset-tripps")
        expect(page.locator("#house")).to_have_text("Rules: Tripps")
        choose(page, "rule-bottoms", "flip")
        expect(page.get_by_role("alert")).to_contain_text("The moon is taken out")
        expect(page.locator("#rule-moon")).to_be_disabled()


def test_the_guide_shows_only_the_charts_that_still_hold(visit):
    with visit("#view=rules&rules=ties:tied") as page:
        expect(page.locator("#body nav a")).to_have_text(["Rules", "Last seat", "Average"])
        press(page, "to-chart")
        assert not re.search("threes (card|chart)|the card", page.inner_text("article"))
        expect(page.locator("#house")).to_contain_text("only the tied play off")
        page.evaluate("location.hash = 'view=chart&rules=ties:earliest'")
        expect(page.locator("#body nav a")).to_have_text(["Rules", "Average"])


def test_it_says_where_best_play_does_not_settle(visit):
    with visit("#rules=dice:4,zero_face:5&players=4&dice=1235") as page:
        expect(page.locator("#answer")).to_contain_text("does not settle")
        choose(page, "players", "3")
        expect(page.locator("#answer")).not_to_contain_text("does not settle")


def test_long_solving_shows_progress_can_be_left_and_is_stored(visit):
    # On this clock every step of the work seems slow, on any machine.
    slow = "if (!localStorage.length) { let now = 0; performance.now = () => now += 0.5 }"
    with visit("#view=house", first=slow) as page:
        page.evaluate("location.hash = 'rules=ties:tied&players=6&dice=33146'")
        page.wait_for_function("() => document.querySelector('progress')?.value > 0")
        page.click("#tab-rules")
        expect(page.locator("article")).to_be_visible()
        page.go_back()
        page.wait_for_selector("#worth")
        value = Advisor(Rules(ties="tied")).advise("33146", players=6, seat=1).value
        assert float(page.get_attribute("#answer", "data-value")) == pytest.approx(value, abs=1e-9)
        stored = page.evaluate("JSON.parse(localStorage['threes-away/solved']).found[0]")
        assert (stored[0], [name for name, _ in stored[1]]) == (
            "ties:tied",
            [*(f"{players}/0" for players in range(2, 7)), "payoffs/6/0"],
        )


def test_past_eight_dice_there_is_one_turn_but_no_game(visit):
    with visit("#view=house") as page:
        choose(page, "rule-dice", "9")
        press(page, "tab-table")
        expect(page.locator("#action")).to_have_text("Whole games need 8 dice or fewer")
        press(page, "tab-advise")
        tap_in(page, "333112456")
        settled(page)
        value = Advisor(Rules(dice=9)).advise("333112456").value
        expect(page.locator("#worth")).to_contain_text(f"{value:.2f}")


@needs_node
def test_the_page_words_and_writes_rules_as_python_does(tmp_path):
    every = [
        Rules(),
        Rules.preset("tripps", dice=1),
        Rules(zero_face=1, bottoms="flip", called_bottoms=True, progressive="step", skip=True),
        Rules(rounds=1, moon="throw", keep_zeros=True, first="same"),
    ]
    written = """changes => {
      const rules = rulesWith(changes), line = rulesLine(rules);
      return [rulesText(rules), line, changesIn(rulesOfLine(line))];
    }"""
    found = in_node(tmp_path, Rules(), ["game/house_rules.js"], written, list(map(changes, every)))
    assert found == [
        [rules_text(rules), format_rules_line(rules), changes(rules)] for rules in every
    ]
