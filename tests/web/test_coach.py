"""The record of progress, and the reasons that a verdict gives."""

import random
import re

import pytest
from playwright.sync_api import expect

from browsing import (
    choose,
    dice_shown,
    in_node,
    needs_node,
    pick,
    press,
    reload,
    seat,
    stored,
    tap_in,
)
from threes_away import Advisor, Rules

A_DAY_LATER = "{ const before = Date.now; Date.now = () => before() + 24 * 3600_000 }"


def sittings(page):
    press(page, "tab-practice", "to-progress")
    page.click("#body summary")
    rows = page.locator("#body details tr").all_inner_texts()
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
            press(page, "end", "yes")
            page.evaluate(A_DAY_LATER)
        loss = f"{100 * advice.move('331').loss:.2f}"
        assert [row[1:] for row in sittings(page)] == [
            ["1 of 1", "0.00", "0.00"],
            ["0 of 1", loss, "0.00"],
        ]
        expect(page.locator("#trend .own circle")).to_have_count(2)
        expect(page.locator("#body > h3")).to_contain_text("keeping too many dice")
        press(page, "accept")
        expect(page.locator("#body")).to_contain_text("Drill: keeping too many dice")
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
        press(page, "end", "yes")
        seat(page, ["Ann", "Me", "Cy", "Di"], mine=1)
        press(page, "quiet")
        quiet_turn(page, "33156", [3, 3])  # just asked about
        press(page, "tab-play", "accept", "hint", "undo", "die-0", "accept", "to-progress")
        expect(page.locator("#action")).to_have_text("Nothing is on record yet")
        press(page, "tab-play")
        pick(page, dice_shown(page)[:1])
        press(page, "accept", "undo", "accept")
        assert [row[1][-4:] for row in sittings(page)] == ["of 1"]


def test_with_the_tutor_off_no_answer_counts_as_seen_and_undo_counts_nothing_twice(visit):
    with visit("#view=play") as page:
        press(page, "tutor", "accept", "die-0", "accept", "undo", "accept")
        assert "hinted" not in page.evaluate("JSON.stringify(localStorage)")
        assert [row[1][-4:] for row in sittings(page)] == ["of 1"]


def sitting(loss, tab="play", **activity):
    """A stored sitting of 40 decisions, of which every other one lost `loss` thousandths."""
    activity = {"rules": "book", "players": 2, "opponents": [], "kind": None} | activity
    counts = {"decisions": 40, "right": 20, "loss": loss / 50, "cardLoss": 0, "kinds": {}}
    return counts | {
        "tab": tab,
        "name": "",
        "latest": 0,
        "activity": activity,
        "losses": [loss, 0] * 20,
    }


def test_progress_compares_only_sittings_of_one_activity(visit):
    unlike = [{"tab": "practice"}, {"tab": "practice", "kind": "wrong_dice"}, {"players": 3}]
    unlike += [{"rules": "skip:true"}]
    record = [sitting(200 * (n % 2), **each) for n, each in enumerate(unlike)]
    record += [sitting(loss, "table") for loss in (1, 90)]
    record += [sitting(loss, players=8) for loss in (90, 1)]
    record += [sitting(20), sitting(20)]
    entries = {"threes-away/record": {"version": 2, "sittings": record, "shown": []}}
    with visit("#view=progress", storage=stored(entries)) as page:
        expect(page.locator("#activity option")).to_have_count(7)
        expect(page.locator("#action")).to_contain_text("too early to tell")
        for activity, said in (("Play, 8 players", "better"), ("Table, 2 players", "worse")):
            choose(page, "activity", activity)
            expect(page.locator("#action")).to_have_text(f"You are playing {said} than before")


def progress(visit, record):
    entries = {"threes-away/record": {"version": 2, "sittings": record, "shown": []}}
    return visit("#view=progress", storage=stored(entries))


def slips(count, kind="kept_too_many", keeps=24, **activity):
    """A stored sitting with `count` mistakes of one kind."""
    kinds = {kind: {"count": count, "loss": count / 20}} if count else {}
    losses = {"losses": [50] * count + [0] * (keeps - count), "loss": count / 20, "kinds": kinds}
    return sitting(0, **activity) | losses | {"decisions": keeps, "right": keeps - count}


@pytest.mark.parametrize(
    ("record", "heading"),
    [
        ([slips(0)] * 12, "Your play is almost perfect"),
        ([slips(5)] * 12, "You are playing about the same as before"),
        ([slips(2, keeps=5)] * 30, "You are playing about the same as before"),
        (
            [slips(14, keeps=30, opponents=["twos"]), slips(0, keeps=30, opponents=["perfect"])],
            "You are playing better than before",
        ),
    ],
)
def test_progress_has_a_word_for_every_steady_or_clear_record(visit, record, heading):
    with progress(visit, record) as page:
        expect(page.locator("#action")).to_have_text(heading)


def test_a_habit_that_has_gone_is_not_drilled_and_a_drill_gets_its_own_report(visit):
    record = [slips(9)] * 3 + [slips(1, "stopped_too_soon")] * 6
    with progress(visit, record) as page:
        expect(page.locator("#body")).to_contain_text("has gone: keeping too many dice")
        expect(page.locator("#body > h3")).to_have_text("Your costliest habit: stopping too soon")
        press(page, "accept", *["die-0", "accept", "accept"] * 5, "to-result")
        expect(page.locator("#action")).to_have_text(re.compile(r"You got \d of 5 keeps right"))
        expect(page.locator("#accept")).to_have_text("Drill: stopping too soon")


# Deal 1,500 first throws in any seat of three, and list what each habit loses on them.
LOSSES = """habit => range(1, 1500).map(() => {
  const seat = anyOf([1, 2, 3]), beat = seat > 1 ? anyOf(range(3, 10)) : null;
  const setting = {players: 3, seat, beat, held: Number(seat > 1), round: 0};
  const drill = {setting, turn: freshTurn(), dice: thrownDice(5)};
  return Math.round(1000 * verdictOn(drill, keepOf(habit, drill)).made.loss);
})"""


@needs_node
def test_a_fixed_strategy_is_seldom_told_that_it_changed_but_a_real_change_is_found(tmp_path):
    chance, habits = random.Random(1), ["twos", "hasty", "book", "average"]
    pools = in_node(tmp_path, Rules(), ["game/opponents.js"], LOSSES, habits)
    fixed = [chance.choices(pool, k=400) for pool in pools for _ in range(100)]
    learners = [
        chance.choices(pools[0], k=200) + chance.choices(pools[3], k=200) for _ in range(50)
    ]
    every_look = (
        "losses => Array.from({length: 20}, (_, n) => trendIn(losses.slice(0, 20 * n + 20)))"
    )
    cases = fixed + learners + [each[::-1] for each in learners]
    looks = in_node(tmp_path, Rules(), ["game/trend.js"], every_look, cases)
    assert sum(bool({"better", "worse"} & set(each)) for each in looks[:400]) <= 0.04 * 400
    assert not any("perfect" in each for each in looks[:200])
    assert sum(each[-1] == "better" for each in looks[400:450]) >= 45
    assert sum(each[-1] == "worse" for each in looks[450:]) >= 45


def reasons(page):
    """Open the reason, and return the lines for each of its two keeps."""
    expect(page.locator("#answer ul").first).to_be_hidden()
    page.click("#answer summary")
    return [each.splitlines() for each in page.locator("#answer ul").all_inner_texts()]


@pytest.mark.parametrize("position", ["players=4&seat=4&beat=5", "players=4&seat=1"])
def test_the_lines_of_a_reason_add_up_to_each_keeps_chance(visit, position):
    facts = {name: int(value) for name, value in re.findall(r"(\w+)=(\d)", position)}
    advice = Advisor().advise("33126", **facts)
    with visit(f"#{position}&dice=33126") as page:
        pick(page, [3])
        for lines, move in zip(reasons(page), (advice.best, advice.move("3")), strict=True):
            parts = [re.findall(r"([\d.]+)%", re.sub(r"and win\.", "100%", line)) for line in lines]
            assert sum(float(often) for often, *_ in parts) == pytest.approx(100, abs=0.2)
            wins = sum(float(part[0]) * float(part[1]) for part in parts if part[1:])
            assert wins / 10_000 == pytest.approx(move.value, abs=0.002)


def test_it_names_the_moon_and_marks_keeps_that_bust(visit):
    with visit("#rules=moon:build&players=4&seat=2&beat=1&dice=66634") as page:
        pick(page, [4])
        best, bust = reasons(page)
        assert best[0].endswith("you make the moon, and win.")
        assert re.fullmatch(r"You go bust, and then win [\d.]+%, through a replay\.", *bust)
        expect(page.locator(".keeps [aria-pressed=true]")).to_contain_text("bust")


@needs_node
@pytest.mark.parametrize("rules", [Rules(), Rules(dice=3, moon="build", skip=True, ties="tied")])
def test_the_endings_of_a_keep_have_the_advisors_chances_and_value(tmp_path, rules):
    dice = [6, 6, 1, 3, 2][: rules.dice]
    setting = {"players": 3, "seat": 2, "beat": 4, "held": 1, "round": 0}
    endings = """drill => movesOf({...drill, turn: freshTurn()}).map(move =>
        [move.keep, endingsAfter(drill.setting, move)])"""
    [found] = in_node(
        tmp_path, rules, ["game/advice.js"], endings, [{"setting": setting, "dice": dice}]
    )
    advice = Advisor(rules).advise(dice, players=3, seat=2, beat=4)
    for keep, ends in found:
        move, chances = advice.move(keep), {end["outcome"]: end["chance"] for end in ends}
        assert (1 - chances[4] - chances["bust"], chances[4]) == pytest.approx(
            (move.beats, move.ties)
        )
        assert sum(end["chance"] * end["value"] for end in ends) == pytest.approx(move.value)
