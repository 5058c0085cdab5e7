"""The Advise tab, and links."""

import random
import re

import pytest
from playwright.sync_api import expect

from browsing import (
    SETTLE,
    choose,
    dice_shown,
    link_of,
    press,
    reload,
    run_unseen,
    settled,
    stored,
    tap_in,
)
from threes_away import Advisor, Rules
from threes_away.game.game import turn_of
from threes_away.game.pot import cap_of

ASK = f"""async hashes => {{
  const answers = [];
  for (const hash of hashes) {{
    history.replaceState(null, "", "#" + hash);
    dispatchEvent(new HashChangeEvent("hashchange"));
    {SETTLE}
    answers.push({{...document.getElementById("answer").dataset}});
  }}
  return answers;
}}"""
MATCH = Rules(dice=2, rounds=3)
THROWN_MOON = Rules(dice=2, moon="throw", progressive="stretch")


def says(page, action, value=None):
    expect(page.locator("#action")).to_have_text(action)
    if value:
        expect(page.locator("#worth")).to_have_text(value)


def stored_players(page):
    return page.evaluate("JSON.parse(localStorage['threes-away/look']).players")


def test_a_new_visitor_is_asked_who_is_playing_and_gets_the_keep_for_their_seat(visit):
    # On this clock the solver seems slow, so the dice are typed while it works.
    with visit(first="let now = 0; performance.now = () => now += 5") as page:
        says(page, "How many are playing?")
        expect(page.locator("#to-play")).to_be_in_viewport()
        expect(page.locator("#screen :disabled, .pad")).to_have_count(0)
        page.keyboard.type("4")
        says(page, "When do you throw?")
        page.keyboard.type("28" + "33336")
        says(page, "Keep 3 3 3 3 and throw the other die", "60.2% chance to win")


def test_a_digit_that_may_begin_a_longer_answer_waits(visit):
    with visit("#players=4&seat=2") as page:
        page.keyboard.type("12")
        expect(page.locator("#beat")).to_have_value("12")
        page.keyboard.type("n23" + "5")
        expect(page.locator("#accept")).to_have_text("To beat 3")
        page.keyboard.type("\n6")
        assert page.url.endswith("#players=4&seat=2&beat=3&dice=6")


def test_a_link_asks_for_what_it_lacks_and_leaves_the_stored_players(visit):
    with visit() as page:
        press(page, "players-3", "undo", "players-5")
        for link in ["players=2&dice=33146", "players=9", "goal=average", "beat=8&dice=33336&a=b"]:
            page.goto(f"{page.url.split('#')[0]}#{link}")
            reload(page)
            press(page, "undo" if "dice" in link else "restart")
            assert stored_players(page) == 5
        page.keyboard.type("42")
        tap_in(page, "6")
        says(page, "Keep 3 3 3 3 and throw the other die")
        assert stored_players(page) == 5
        choose(page, "players", "6")
        assert stored_players(page) == 6


@pytest.mark.parametrize(
    ("link", "rules", "answers", "position"),
    [
        (
            "seat=3&beat=5&held=2&utm_source=x",
            Rules(),
            "players-4",
            "must beat 5 (already tied)",
        ),
        ("players=4&beat=5", Rules(), "seat-3 held-1", "3rd of 4, and must beat 5."),
        ("dice=14", THROWN_MOON, "players-2 round-2 seat-1", "go over round 2's cap of 2"),
        ("round=2&seat=1&total1=3&total2=4", MATCH, "players-2", "Totals: 3 (you), 4."),
    ],
)
def test_a_links_facts_wait_for_the_missing_ones(visit, link, rules, answers, position):
    with visit(f"#{link}", rules) as page:
        for answer in answers.split():
            reload(page)
            press(page, answer)
        expect(page.locator(".position")).to_contain_text(position)


@pytest.mark.parametrize("dice", ["dice=33336", "dice=33311", "kept=3333"])
def test_the_next_turn_is_offered_once_nothing_is_left_to_decide(visit, dice):
    with visit(f"#players=4&seat=2&beat=8&{dice}") as page:
        expect(page.locator(".pad")).to_have_count(0)
        press(page, "seat-1")
        says(page, "Tap in the 5 dice you threw")


def test_a_last_die_can_still_be_tapped_in(visit):
    with visit("#players=4&seat=4&beat=8&dice=33346") as page:
        press(page, "die-3", "accept", "add-1")
        says(page, "You take the pot, with 5")
        expect(page.locator("#worth")).to_have_count(0)


def test_a_whole_turn_by_tapping(visit):
    with visit() as page:
        press(page, "players-4", "seat-2", "beat-5")
        for die in "33145":
            page.get_by_role("button", name=f"Add a {die}").tap()
        page.get_by_role("button", name="Undo").tap()
        tap_in(page, "6")
        says(page, "Keep 3 3 and throw the other three", "34.2% chance to win")
        expect(page.locator("#tray [aria-pressed=true]")).to_have_text(["Keep", "Keep"])
        assert page.url.endswith("#players=4&seat=2&beat=5&dice=33146")

        page.get_by_role("button", name="Die 3, showing 1").tap()
        expect(page.locator("#own")).to_contain_text(
            "3 3 1, your chance to win falls from 34.2% to 31.3%"
        )
        page.locator("#accept").tap()
        reload(page)
        says(page, "Tap in the 2 dice you threw")
        tap_in(page, "21")
        says(page, "Stop here, on a score of 4")


def test_a_turn_by_keyboard(visit):
    with visit() as page:
        press(page, "players-null")
        page.keyboard.type("00225")
        page.keyboard.press("Backspace")
        page.keyboard.type("22")
        expect(page.locator("#worth")).to_contain_text("5.23")
        page.keyboard.press("Enter")
        assert page.url.endswith("#goal=average&kept=33")


def test_digits_are_dice_even_when_a_menu_has_the_focus(visit):
    with visit("#players=4&seat=2&beat=9") as page:
        page.get_by_label("To beat", exact=True).focus()
        page.get_by_label("To beat", exact=True).select_option("5")
        page.keyboard.type("33146")
        says(page, "Keep 3 3 and throw the other three", "34.2% chance to win")


def test_any_die_is_edited_in_two_taps_and_the_next_throw_accepts_the_keep(visit):
    with visit("#players=2&seat=2&beat=5&dice=53146") as page:
        press(page, "mend-0", "add-3")
        assert dice_shown(page) == [3, 3, 1, 4, 6]
        tap_in(page, "2")
        assert page.url.endswith("&kept=33&dice=2")


def test_a_turn_takes_under_16_taps_with_its_seat_and_score(visit):
    mean_taps = """async turns => {
      let taps = 0;
      const tap = async (id) => { taps++; document.getElementById(id).click(); SETTLE };
      const takesADie = () => document.querySelector(".pad button:enabled");
      for (const [seat, beat] of turns) {
        await tap(`seat-${seat}`);
        if (seat > 1) await tap(`beat-${beat}`);
        if (seat > 2) await tap("held-1");
        while (takesADie()) await tap(`add-${Math.ceil(6 * Math.random())}`);
      }
      return taps / turns.length;
    }""".replace("SETTLE", SETTLE)
    chance = random.Random(1)
    turns = [(chance.randint(1, 4), chance.randint(2, 9)) for _ in range(100)]
    with visit(
        "#players=4&seat=?", first="history.pushState = history.replaceState = null"
    ) as page:
        assert 10 < run_unseen(page, mean_taps, turns) < 16


def test_nothing_from_the_last_turn_is_assumed(visit):
    with visit("#players=4&seat=3&beat=4&held=2&kept=33331") as page:
        press(page, "seat-4", "beat-5")
        says(page, "How many have made that score?")
        press(page, "held-1")
        tap_in(page, "11336")
        says(page, "Keep 3 3 and throw the other three", "51.3% chance to win")


def test_a_new_turn_keeps_only_the_number_of_players(visit):
    with visit("#goal=average&dice=33124") as page:
        choose(page, "players", "4")
        press(page, "seat-4", "beat-9")
        press(page, "held-1", "restart")
        says(page, "When do you throw?")
        press(page, "seat-1")
        tap_in(page, "33224")
        says(page, "Keep 3 3 and throw the other three", re.compile(r"^3(0\.[5-9]|1\.[0-4])%"))


def test_the_number_of_players_survives_a_restart(visit, address_of):
    with visit() as page:
        press(page, "players-5")
        page.goto("about:blank")
        page.goto(address_of())
        expect(page.locator("#players")).to_have_value("5")
        says(page, "When do you throw?")


def test_undo_takes_back_the_last_thing_done(visit):
    with visit("#players=2&seat=2&beat=5&dice=3314") as page:
        seen = []
        for step in ["add-6", "die-2", "keep-2", "mend-4", "add-5", "die-3", "accept", "add-1"]:
            seen.append(page.inner_html("#body"))
            press(page, step)
        for screen in reversed(seen):
            press(page, "undo")
            assert page.inner_html("#body") == screen


def test_undo_after_back_goes_further_back(visit):
    with visit("#players=2&seat=2&beat=5") as page:
        tap_in(page, "33146" + "156")
        press(page, "accept")
        page.go_back()
        says(page, re.compile("Keep the 1"))
        press(page, "undo")
        assert page.url.endswith("&kept=33&dice=15")


def enter_total(page, total):
    press(page, *("minus" if key == "-" else f"digit-{key}" for key in str(total)), "accept")


def test_a_match_asks_for_every_total_and_assumes_none(visit):
    rules = Rules(dice=2, rounds=3, moon="throw")
    with visit("#players=3&round=1&seat=1&dice=14", rules) as page:
        choose(page, "round", "2")
        choose(page, "seat", "2")
        says(page, "What is the 1st player's total so far?")
        press(page, "digit-9", "digit-9")
        expect(page.locator("#answer")).to_contain_text("It must be from −24 to 24")
        expect(page.locator("#accept")).to_be_disabled()
        enter_total(page, 11)
        says(page, "What is your total so far?")
        enter_total(page, -12)
        reload(page)
        page.keyboard.type("5\n")
        press(page, "total3")
        enter_total(page, 6)
        value = Advisor(rules).advise("14", round=2, seat=2, totals=[11, -12, 6]).value
        assert float(page.get_attribute("#answer", "data-value")) == pytest.approx(value, abs=1e-9)
        expect(page.locator("#worth")).to_contain_text("if the others play for a low average")
        choose(page, "round", "3")
        expect(page.locator(".position")).to_contain_text("3 of 3. Totals: 11, −12 (you), 6.")
        press(page, "restart", "round-2", "seat-2")
        says(page, "What is the 1st player's total so far?")


def test_a_match_that_an_older_page_stored_opens_once_and_asks_for_its_missing_total(
    visit, address_of
):
    link = "#rules=dice:2,rounds:3&players=3&round=3&seat=2&total1=9&total2=5&total3=8&due=1"
    look = {"version": 2, "theme": None, "view": "advise", "players": 3, "match": link}
    with visit(rules=MATCH, storage=stored({"threes-away/look": look})) as page:
        expect(page.get_by_role("alert")).to_contain_text("Player 1 had 9 before their last turn")
        enter_total(page, 16)
        expect(page.locator(".position")).to_contain_text("round 3 of 3. Totals: 16, 5 (you), 8.")
        page.goto(address_of(MATCH))
        says(page, "Which round is it?")


def test_a_match_has_no_score_to_beat_no_bust_and_no_card(visit):
    with visit(rules=MATCH, cards=8) as page:
        assert not re.search("(?i)to beat|bust", page.text_content("#app"))
        page.evaluate("location.hash = 'view=card'")
        expect(page.locator("article")).to_contain_text("How to play")
        assert not re.search(r"(?i)to beat|bust|\bcard", page.text_content("#app"))


@pytest.mark.parametrize(
    ("position", "action", "value"),
    [
        ("seat=2&beat=5&kept=33112", "You lead with 4, and 2 players are still to throw", "46.2%"),
        ("seat=3&beat=4&kept=33112", "You tie on 4, and 1 player is still to throw", "chance"),
        ("seat=4&beat=4&kept=33112", "You tie on 4: everyone antes and plays again", "26.5%"),
        ("seat=4&beat=5&kept=33112", "You take the pot, with 4", None),
        ("seat=2&beat=3&kept=4", "You are bust: 4 is above 3", "ends in a tie, everyone plays"),
    ],
)
def test_the_end_of_a_turn_says_what_it_came_to(visit, position, action, value):
    with visit(f"#players=4&{position}") as page:
        says(page, action, value and re.compile(value))


def test_a_throw_with_only_bust_keeps_lights_and_ranks_none(visit):
    with visit("#players=4&seat=4&beat=2&dice=45566") as page:
        says(page, "You are bust: every keep is above 2")
        expect(page.locator("#tray [aria-pressed=true], .keeps, #worth")).to_have_count(0)
        expect(page.locator("#seat-1")).to_be_visible()


def test_a_double_tap_has_no_second_effect(visit):
    with visit("#players=4&seat=2&beat=5&dice=3314") as page:
        page.locator("#add-6").dblclick()
        assert page.url.endswith("&beat=5&dice=33146")
        page.locator("#accept").dblclick()
        assert page.url.endswith("&beat=5&kept=33")
        page.locator("#add-1").dblclick()  # which within a throw is two dice
        assert page.url.endswith("&kept=33&dice=11")


def test_the_throw_that_accepts_a_keep_may_begin_with_a_quick_pair(visit):
    with visit("#goal=average&dice=31456") as page:
        page.locator("#add-3").dblclick()
        assert page.url.endswith("&kept=3&dice=33")


def test_editing_a_die_leaves_the_players_own_keep(visit):
    with visit("#players=2&seat=2&beat=5&dice=33146") as page:
        press(page, "die-2", "mend-4", "add-5", "mend-2", "add-2", "accept")
        assert page.url.endswith("&kept=332")


@pytest.mark.parametrize(
    ("keeps", "action"),
    [
        (["add-6", "add-6", "die-1", "accept", "add-6"], "You lead with 12"),
        (["add-6", "add-6"], "moon"),
    ],
)
def test_a_moon_must_come_in_one_throw_even_after_a_reload(visit, keeps, action):
    with visit("#players=2&round=0", THROWN_MOON) as page:
        press(page, *keeps)
        reload(page)
        says(page, re.compile(action))
        if action == "moon":
            page.evaluate("location.hash = 'players=2&round=0&kept=66&moon=1'")
            says(page, "The moon takes the pot")
        page.goto(page.url.split("#")[0] + "#players=2&round=0&kept=66")
        settled(page)
        says(page, re.compile("You lead with 12"))


def test_a_moon_is_built_by_tapping(visit):
    with visit("#players=2&seat=2&beat=1", Rules(dice=3, moon="build")) as page:
        tap_in(page, "664")
        says(page, "Keep 6 6 and throw the other die", "16.7% chance to win")
        press(page, "accept")
        tap_in(page, "6")
        says(page, "Keep them all: the moon takes the pot")
        press(page, "mend-0", "add-3")
        says(page, re.compile("You are bust"))


@pytest.mark.parametrize(
    ("rules", "players", "count"),
    [
        (Rules(), 8, 600),
        (Rules(dice=4, bottoms="flip", zero_face=2, ties="tied", keep_zeros=True), 4, 200),
        (Rules(dice=3, moon="build", progressive="step", called_bottoms=True), 3, 300),
        (Rules(dice=3, skip=True, ties="split"), 3, 300),
        (Rules(dice=2, moon="throw", progressive="stretch"), 2, 200),
    ],
)
def test_the_page_agrees_with_the_python_advisor(visit, rules, players, count):
    def makes_a_moon(advice):
        turn = turn_of(rules)
        return turn.after(advice._position.state, turn.keep_of(advice.dice)).moon

    chance, advisor, hashes, expected = random.Random(1), Advisor(rules), [], []
    for _ in range(count):
        facts, cap = {}, 6 * rules.dice
        if chance.random() < 0.8:
            facts["players"] = chance.randint(2, players)
            facts["seat"] = chance.randint(1, facts["players"])
            if rules.progressive != "none":
                facts["round"] = chance.randint(1, 20)
                cap = min(cap, cap_of(rules, facts["round"]))
        else:
            facts["goal"] = "average"
        if facts.get("seat", 0) > 1:
            facts["beat"] = chance.randint(0, min(cap, chance.choice([9, 30])))
            facts["held_by"] = chance.randint(1, facts["seat"] - 1)
        aside = chance.randrange(rules.dice) if facts.get("beat", cap) > 3 else 0
        kept = str(rules.zero_face) * max(aside - 1, 0) + chance.choice("12") * (aside > 0)
        if rules.moon == "build" and chance.random() < 0.5:
            kept = "6" * chance.randrange(rules.dice)
        faces = "123456" + "6" * 6 * (rules.moon != "none")
        dice = "".join(chance.choices(faces, k=rules.dice - len(kept)))
        if rules.skip and len(dice) > 1 and chance.random() < 0.3:
            facts["skipped"] = True
        advice = advisor.advise(dice, kept=kept, **facts)
        expected.append(advice)
        fields = (facts | {"kept": kept, "dice": dice}).items()
        link = "&".join(f"{name.removesuffix('_by')}={value}" for name, value in fields)
        hashes.append(link.replace("True", "1"))
    with visit() as page:
        found = run_unseen(page, ASK, [f"rules={link_of(rules)}&{each}" for each in hashes])
    for answer, advice in zip(found, expected, strict=True):
        if rules.moon != "none" and makes_a_moon(advice):  # the page offers only the moon
            assert set(answer["keep"]) == {"6"}
            continue
        assert float(answer["value"]) == pytest.approx(advice.value, abs=1e-9)
        keep, is_close = tuple(map(int, answer["keep"])), advice.move(answer["keep"]).loss < 1e-11
        assert keep == advice.keep or (is_close and advice.move(keep).loss > 0)


@pytest.mark.parametrize(
    "position", ["#players=9", "#players=2&seat=3", "#dice=7", "#kept=333&dice=333", "#seat=<b>"]
)
def test_a_broken_link_falls_back_with_a_message(visit, position):
    with visit(position) as page:
        expect(page.get_by_role("alert")).to_contain_text("That link is broken")
        says(page, "How many are playing?")


def test_a_moon_is_kept_even_when_the_advice_is_for_a_low_average(visit):
    with visit("#rules=moon:throw&goal=average&dice=66666") as page:
        says(page, "Keep them all: the moon takes the pot")
        expect(page.locator("#answer")).to_have_attribute("data-keep", "66666")
        expect(page.locator("#accept, #worth")).to_have_count(0)


def test_it_does_not_ask_about_a_tie_that_makes_no_difference(visit):
    with visit("#players=4&seat=?&beat=?&held=?", Rules(ties="earliest")) as page:
        press(page, "seat-3", "beat-6")
        says(page, "Tap in the 5 dice you threw")
        page.evaluate("location.hash = 'players=4&seat=3&beat=6&held=2'")
        expect(page.locator(".position")).to_contain_text("already tied")


def test_it_shows_the_cap_and_says_when_a_tie_loses(visit):
    with visit("#players=3&round=6", Rules(dice=3, progressive="step", ties="earliest")) as page:
        expect(page.locator(".position")).to_contain_text("must not go over round 6's cap of 5")
        for seat in (2, 3):
            page.evaluate(f"location.hash = 'players=3&round=6&seat={seat}&beat=4&kept=22&dice=3'")
            says(page, "You lose: the earlier 4 wins a tie")
        expect(page.locator(".position")).to_have_text(
            "You throw 3rd of 3, and must beat 4. A tie loses. Round 6's cap is 5."
        )
        page.evaluate("location.hash = 'players=2&round=6&seat=2&beat=4&kept=2&dice=26'")
        says(page, "You cannot beat 4, and a tie loses")
