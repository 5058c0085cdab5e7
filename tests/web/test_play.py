"""The Play tab as a newcomer meets it."""

import pytest
from playwright.sync_api import expect

from browsing import dice_shown, pick, press, reload, stored
from threes_away import Rules

# Timers wait in a list until a test runs them, except those that the solver uses to yield.
HELD_TIMERS = """{
  const set = setTimeout;
  window.setTimeout = (run, wait) => wait > 100 ? (window.nextFrame = run, 0) : set(run, wait);
}"""


def game_at(events, dice, throws="", **rules):
    """Return the arguments of `visit` for a game against Easy, with the dice that come next."""
    evening = {"version": 2, "tab": "play", "rules": rules, "day": None, "began": 0, "stake": ""}
    evening |= {"quiet": False, "opponents": [["Easy", "twos"]], "ended": False, "next": None}
    evening |= {"events": events, "dice": dice, "fingering": {}}
    fixed = f"""const throws = [..."{throws}"], random = Math.random;
      Math.random = () => throws.length ? (throws.shift() - 0.5) / 6 : random()"""
    return {"storage": stored({"threes-away/evening/1-2": evening}), "first": HELD_TIMERS + fixed}


FIRST = [{"players": ["You", "Easy"], "me": "You"}]


def test_the_aim_and_the_rules_come_first_and_the_rest_is_in_the_menu(visit):
    with visit("#view=play") as page:
        expect(page.locator("#action")).to_have_text("The lowest total wins the pot")
        expect(page.locator("#basics li")).to_contain_text(
            ["Keep at least one", "3 counts 0", "bust"]
        )
        press(page, "accept")
        shown = page.locator("#screen button:not(.die)")
        expect(shown).to_have_text(["Undo", "Hint", "Keep"])
        expect(page.locator("#to-sheet")).to_be_hidden()
        page.click("#menu summary")
        expect(page.locator("#menu")).not_to_contain_text("Settle")
        page.click("#to-progress")
        expect(page.locator("#action")).to_have_text("Nothing is on record yet")
        expect(page.locator("#menu-items")).to_be_hidden()


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "roll"), ("reduce", "none")])
def test_an_opponents_throws_and_keeps_are_shown_in_turn(visit, motion, animation):
    with visit("#view=play", **game_at(FIRST, [3, 3, 3, 1, 2], "31456" + "654")) as page:
        page.emulate_media(reduced_motion=motion)
        pick(page, [3, 3, 3, 1, 2])
        press(page, "accept")
        frames, tops = [], set()
        while page.inner_text("#accept") == "Skip ahead":
            frames.append((page.inner_text("#action"), dice_shown(page)))
            tops.add(page.locator("#tray").bounding_box()["y"])
            if len(frames) == 2:
                expect(page.locator("#die-0 .face")).to_have_css("animation-name", animation)
            caption = page.inner_text("#answer")
            expect(page.locator(".verdict")).to_have_count(0)
            skip = page.locator("#accept").bounding_box()
            page.evaluate("nextFrame()")
        assert frames == [
            ("You keep 3 3 3 1 2", [3, 3, 3, 1, 2]),
            ("Easy throws…", [3, 1, 4, 5, 6]),
            ("Easy keeps 3 1", [3, 1, 4, 5, 6]),
            ("Easy throws…", [6, 5, 4]),
            ("Easy keeps the 4", [6, 5, 4]),
        ]
        assert "That makes 5, which is over 3. Easy went bust." in caption
        assert len(tops) == 1
        expect(page.locator("#action")).to_have_text("You won")
        expect(page.locator(".verdict")).to_have_count(1)
        assert all(
            box["y"] + box["height"] <= skip["y"]
            for box in (each.bounding_box() for each in page.locator("#dock button").all())
        )
        expect(page.locator("#undo")).to_have_count(0)
        press(page, "to-summary")
        expect(page.locator("#summary")).to_contain_text("Luck and skill")


def test_skipping_ahead_shows_the_result_and_a_split_pot_is_not_a_win(visit):
    game = game_at(FIRST, [3, 3, 3, 1, 2], "33321", ties="split")
    with visit("#view=play", Rules(ties="split"), **game) as page:
        pick(page, [3, 3, 3, 1, 2])
        press(page, "accept", "accept")
        expect(page.locator("#action")).to_have_text("You split the pot with Easy")
        expect(page.locator(".position")).to_have_text("This was Easy's last throw.")
        expect(page.locator(".aside b")).to_have_text("3 points")
        reload(page)
        press(page, "accept")
        expect(page.locator(".position")).to_contain_text("You throw 2nd")  # with no wait
        press(page, "undo", "watch", "accept")
        expect(page.locator("#accept")).to_have_text("Skip ahead")


@pytest.mark.parametrize("rules", [Rules(), Rules(dice=2, skip=True, replay_order="random")])
def test_the_same_keeps_give_the_same_dice_after_undo_and_a_reload(visit, rules):
    def keep_one():
        press(page, "hint", "accept") if page.locator("#hint").count() else press(page, "accept")
        if page.inner_text("#accept") == "Skip ahead":
            press(page, "accept")
        return page.inner_text("#body")

    with visit("#view=play", rules) as page:
        press(page, "accept")
        for step in range(12):
            seen = keep_one()
            if page.locator("#undo").count():
                reload(page)
                page.evaluate(f"for (let i = 0; i <= {step}; i++) Math.random()")
                press(page, "undo")
                assert keep_one() == seen


def test_the_rules_that_it_starts_with_include_a_moon_and_skips(visit):
    with visit("#view=play&rules=moon:build,skip:true") as page:
        expect(page.locator("#basics li")).to_contain_text(["only 6s", "may skip", "The moon"])


def test_a_verdict_gives_the_better_keep_and_does_not_move_the_dice(visit):
    game = game_at(FIRST, [3, 3, 4, 5, 6], "1245")
    with visit("#view=play", **game, viewport={"width": 320, "height": 568}) as page:
        before = page.locator("#tray").bounding_box()
        press(page, "die-4", "accept")
        expect(page.locator(".verdict > p")).to_contain_text(
            "it was better to keep 3 3. You kept the 6, and your chance to win fell from"
        )
        assert page.locator("#tray").bounding_box() == before


@pytest.mark.parametrize("rule", ["skip", "keep_zeros"])
def test_a_second_enter_makes_no_choice_for_the_player(visit, rule):
    game = game_at(
        FIRST, [3, 4, 5, 6, 6], "1345" if rule == "keep_zeros" else "1245", **{rule: True}
    )
    with visit("#view=play", Rules(**{rule: True}), **game) as page:
        page.keyboard.type("3\n\n")
        assert len(dice_shown(page)) == 4
        expect(page.locator(".verdict")).to_contain_text("kept the 3")
        if rule == "skip":
            press(page, "skip")
            expect(page.locator(".verdict")).to_contain_text("skipped")
