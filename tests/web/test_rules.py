"""Choosing the rules on the page, and links that carry them."""

import pytest
from playwright.sync_api import expect

from browsing import choose, in_node, needs_node, press, reload, seat, settled, tap_in
from threes_away import Advisor, Rules
from threes_away.commands.page.html import Page
from threes_away.game.rules_file import format_rules_line
from threes_away.game.settings import changes
from threes_away.render.descriptions import rules_text

POSITION = "players=4&seat=4&beat=4&dice=33112"
COPY = "navigator.clipboard.writeText = async text => { window.copied = text }"


def value_under(rules):
    return f"{Advisor(rules).advise('33112', players=4, seat=4, beat=4).value:.1%}"


def test_every_tab_follows_the_chosen_rules_which_are_remembered(visit, address_of):
    with visit(f"#{POSITION}") as page:
        press(page, "house")
        choose(page, "rule-ties", "split")
        press(page, "rule-skip", "rule-keep_zeros", "accept")
        rules = Rules(ties="split", skip=True, keep_zeros=True)
        expect(page.locator("#worth")).to_contain_text(value_under(rules))
        page.goto("about:blank")
        page.goto(address_of())
        expect(page.locator("#house")).to_contain_text("the tied split the pot; zeros must be kept")
        seat(page, ["Ann", "Ben"], mine=None)
        press(page, "score-4", "score-4")
        expect(page.locator(".story")).to_contain_text("is split between Ann and Ben")
        press(page, "tab-play", "accept", "hint")
        expect(page.locator("#worth")).to_contain_text("of the pot, on average")
        press(page, "tab-rules")
        expect(page.locator("article")).to_contain_text("a throw with a 3 cannot be skipped")
        expect(page.locator("#body nav a")).to_have_count(0)
        expect(page.locator("#body")).to_contain_text("under these rules, use Practice")


def test_a_link_is_answered_under_its_own_rules_and_leaves_the_players_alone(visit):
    with visit(f"#{POSITION}", Rules(ties="split"), first=COPY) as page:
        press(page, "copy")
        link = "#" + page.evaluate("copied").split("#")[1]
    assert link == f"#rules=ties:split&{POSITION}"
    with visit(link) as page:
        expect(page.locator("#worth")).to_contain_text(value_under(Rules(ties="split")))
        expect(page.get_by_role("alert")).to_contain_text("the link's rules")
        press(page, "tab-advise")
        expect(page.get_by_role("alert")).to_contain_text("back to your own rules")
        expect(page.locator("#action")).to_have_text("How many are playing?")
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
        expect(page.locator("#action")).to_have_text("How many are playing?")


def test_the_form_takes_out_a_moon_that_cannot_be_and_says_so(visit):
    with visit("#view=house") as page:
        press(page, "preset-tripps")
        expect(page.locator("#house")).to_have_text("Rules: Tripps")
        choose(page, "rule-bottoms", "flip")
        expect(page.get_by_role("alert")).to_contain_text("The moon is turned off")
        expect(page.locator("#rule-moon")).to_be_disabled()


def test_back_and_a_bookmark_do_not_bring_back_old_rules(visit):
    with visit() as page:
        press(page, "players-2", "seat-1")
        tap_in(page, "33146")
        bookmark = page.url
        press(page, "house", "preset-tripps", "accept")
        for heading in ("Your table's rules", "Keep 3 3"):
            page.go_back()
            expect(page.locator("#action")).to_contain_text(heading)
        assert page.url == bookmark
        for go in (settled, reload):
            go(page)
            expect(page.locator("#house")).to_have_text("Rules: Tripps")
            expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("is_from_an_older_page", [False, True])
def test_an_update_does_not_change_the_players_rules(visit, tmp_path, is_from_an_older_page):
    path = tmp_path / "threes.html"
    path.write_bytes(Page(Rules(ties="split"), {}, {}).html())
    with visit() as page:
        page.goto(path.as_uri())
        if is_from_an_older_page:  # which stored evenings, but no rules
            seat(page, ["Ann", "Ben"], mine=None)
            press(page, "score-4")
            page.evaluate("""() => Object.keys(localStorage).filter(key => key.includes("/rules/"))
                .forEach(key => localStorage.removeItem(key))""")
        path.write_bytes(Page(Rules(ties="tied"), {}, {}).html())
        reload(page)
        press(page, "tab-advise")
        expect(page.locator("#house")).to_have_text("Rules: the tied split the pot")
        expect(page.get_by_role("alert")).to_have_count(0)
        press(page, "house", "preset-page")
        expect(page.locator("#house")).to_have_text("Rules: only the tied play off")


def test_a_window_does_not_store_its_results_again_when_another_drops_them(visit):
    with visit("#rules=rounds:2&players=2&seat=1&dice=33146") as page:
        assert "duel/3" in page.evaluate("localStorage['threes-away/solved']")
        page.evaluate("""() => {
          localStorage.removeItem("threes-away/solved");
          dispatchEvent(new StorageEvent("storage", {key: "threes-away/solved"}));
        }""")
        press(page, "die-2")
        assert page.evaluate("localStorage['threes-away/solved']") is None


def test_it_says_where_no_strategy_is_best_for_every_seat(visit):
    with visit("#rules=dice:4,zero_face:5&players=4&dice=1235") as page:
        expect(page.locator("#answer")).to_contain_text("no strategy is best")
        choose(page, "players", "3")
        expect(page.locator("#answer")).not_to_contain_text("no strategy is best")


def test_long_solving_shows_progress_can_be_left_and_is_stored(visit):
    # On this clock every step of the work seems slow, on any machine.
    slow = "let now = 0; performance.now = () => now += 0.5"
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
