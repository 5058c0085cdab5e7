"""The page in real Chromium. THREES_NEED_BROWSER=1 turns a missing browser into a failure."""

import os
import random
import re
import shutil
from contextlib import contextmanager
from functools import cache

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from threes_away import Advisor, Rules
from threes_away.coach.shelf import Shelf
from threes_away.model.round import cap_of
from threes_away.show import page as page_module

STANDARD = Rules()
ASK = """hashes => hashes.map(hash => {
    history.replaceState(null, "", "#" + hash);
    dispatchEvent(new HashChangeEvent("hashchange"));
    const {keep, value} = document.getElementById("answer").dataset;
    return [keep, Number(value)];
})"""


@pytest.fixture(scope="module")
def browser():
    found = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    with sync_playwright() as playwright:
        try:
            launched = playwright.chromium.launch(executable_path=next(filter(None, found), None))
        except Error:
            if os.environ.get("THREES_NEED_BROWSER"):
                raise
            pytest.skip("no Chromium was found, so the web page is not tested")
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def visit(browser, tmp_path_factory):
    @cache
    def built(rules, players):
        data = page_module.build_page(rules, players, Shelf())
        assert len(data) <= 3_000_000
        (path := tmp_path_factory.mktemp("page") / "threes.html").write_bytes(data)
        return path.as_uri()

    @contextmanager
    def opened(position="", rules=STANDARD, players=8):
        """A phone-sized page. On leaving, it must have had no error and made no request."""
        url, problems = built(rules, players), []
        page = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on("request", lambda r: r.url.startswith((url, "blob:")) or problems.append(r.url))
        page.goto(url + position)
        expect(page.locator("#advise")).to_be_visible()
        yield page
        page.close()
        assert problems == []

    return opened


def tap_in(page, dice):
    for die in dice:
        page.get_by_role("button", name=f"Add a {die}").tap()


def test_a_whole_turn_by_tapping(visit):
    with visit() as page:
        for label, value in [("Players", "4"), ("Your seat", "2"), ("To beat", "5")]:
            page.get_by_label(label).first.select_option(value)
        tap_in(page, "33145")
        page.get_by_role("button", name="Undo").tap()
        tap_in(page, "6")
        expect(page.locator("#action")).to_have_text("Keep 3 3 and throw the other three")
        expect(page.locator("#worth")).to_have_text("34.2% chance of the pot")
        expect(page.locator("#tray [aria-pressed=true]")).to_have_text(["Keep", "Keep"])
        assert page.url.endswith("#players=4&seat=2&beat=5&dice=33146")

        page.get_by_role("button", name="Die 3, showing 1").tap()
        expect(page.locator("#own")).to_contain_text("3 3 1 costs 2.9 pts")
        page.locator("#accept").tap()
        page.reload()
        tap_in(page, "21")
        expect(page.locator("#action")).to_have_text("Stop here, on a score of 4")
        page.locator("#accept").tap()
        expect(page.locator("#action")).to_have_text("Your score is 4")
        page.get_by_role("button", name="Next turn").tap()
        tap_in(page, "66666")
        expect(page.locator("#action")).to_contain_text("You are bust")


def test_a_turn_by_keyboard(visit):
    with visit() as page:
        page.keyboard.type("00225")
        page.keyboard.press("Backspace")
        page.keyboard.type("2")
        expect(page.locator("#worth")).to_contain_text("5.23")
        page.keyboard.press("Enter")
        assert page.url.endswith("#kept=33")


@pytest.mark.parametrize(
    ("rules", "players", "count"),
    [
        (STANDARD, 8, 3000),
        (Rules(dice=4, bottoms="flip", zero_face=2, ties="tied", keep_zeros=True), 4, 400),
        (Rules(dice=3, moon="build", progressive="step", called_bottoms=True), 3, 600),
        (Rules(dice=2, moon="throw", progressive="stretch"), 2, 200),
    ],
)
def test_the_page_agrees_with_the_python_advisor(visit, rules, players, count):
    chance, advisor, hashes, expected = random.Random(1), Advisor(rules), [], []
    for _ in range(count):
        facts, cap = {}, 6 * rules.dice
        if chance.random() < 0.8:
            facts["players"] = chance.randint(2, players)
            facts["seat"] = chance.randint(1, facts["players"])
            if rules.progressive != "none":
                facts["round"] = chance.randint(1, page_module.ROUNDS)
                cap = min(cap, cap_of(rules, facts["round"]))
        if facts.get("seat", 0) > 1 or (not facts and chance.random() < 0.5):
            facts["beat"] = chance.randint(0, min(cap, chance.choice([9, 30])))
            most = facts.get("seat", 2) - 1
            facts["held_by"] = chance.randint(
                1, min(most, 2) if facts["beat"] and rules.ties == "all" else most
            )
        aside = chance.randrange(rules.dice) if facts.get("beat", cap) > 3 else 0
        kept = str(rules.zero_face) * max(aside - 1, 0) + chance.choice("12") * (aside > 0)
        if rules.moon == "build" and chance.random() < 0.5:
            kept = "6" * chance.randrange(rules.dice)
        faces = "123456" + "6" * 6 * (rules.moon != "none")
        dice = "".join(chance.choices(faces, k=rules.dice - len(kept)))
        advice = advisor.advise(dice, kept=kept, **facts)
        expected.append(["".join(map(str, advice.keep)), advice.value])
        fields = (facts | {"kept": kept, "dice": dice}).items()
        hashes.append("&".join(f"{name.removesuffix('_by')}={value}" for name, value in fields))
    with visit(rules=rules, players=players) as page:
        assert page.evaluate(ASK, hashes) == expected


@pytest.mark.parametrize(
    "position",
    ["#players=9", "#players=2&seat=3", "#dice=7", "#kept=333&dice=333", "#%E0%A4%A", "#<b>=<b>"],
)
def test_a_broken_link_falls_back_with_a_message(visit, position):
    with visit(position) as page:
        expect(page.get_by_role("alert")).to_contain_text("That link is broken")
        tap_in(page, "33222")
        expect(page.locator("#action")).to_have_text("Keep 3 3 and throw the other three")


def test_practice_is_marked_as_the_python_advisor_marks_it(visit):
    with visit("#players=3") as page:
        page.evaluate(
            "let seed = 7; Math.random = () => (seed = seed * 48271 % 2147483647) / 2**31"
        )
        page.get_by_role("button", name="Practice").tap()
        losses = []
        for number in range(8):
            advice = advice_on_the_drill(page)
            move = advice.best if number % 2 else advice.moves[-1]
            for face in move.keep:
                name = re.compile(f"showing {face}")
                page.locator("#practice-tray").get_by_role(
                    "button", name=name, pressed=False
                ).first.tap()
            page.get_by_role("button", name="Check my keep").tap()
            verdict = f"That costs {100 * move.loss:.1f} pts" if move.loss else "Best play"
            expect(page.locator("#practice-action")).to_contain_text(
                verdict.replace(" 0.0", " <0.1")
            )
            losses.append(move.loss)
            page.get_by_role("button", name="Next position").tap()
        summary = f"4 of 8 best. Mean loss: {100 * sum(losses) / 8:.1f} pts."
        expect(page.locator("#practice-score")).to_have_text(summary)


def advice_on_the_drill(page):
    """The Python advisor's answer to the position that practice shows."""
    where = page.locator("#practice-where").inner_text()
    seat, beat = re.match(r"Seat (\d) of 3\. (\d*)", where).groups()
    facts = {"beat": int(beat), "held_by": 1 + ("tied" in where)} if beat else {}
    labels = [
        die.get_attribute("aria-label") for die in page.locator("#practice-tray button").all()
    ]
    dice = [int(label[-1]) for label in labels]
    aside = page.locator("#practice-aside b").all_inner_texts()
    score = int(aside[0].removeprefix("Score ")) if aside else 0
    return Advisor().advise(dice, score=score, players=3, seat=int(seat), **facts)


def test_a_moon_is_built_by_tapping(visit):
    with visit("#players=2&seat=2&beat=1", Rules(dice=3, moon="build"), 2) as page:
        tap_in(page, "664")
        expect(page.locator("#action")).to_have_text("Keep 6 6 and throw the other die")
        expect(page.locator("#worth")).to_have_text("16.7% chance of the pot")
        page.locator("#accept").tap()
        tap_in(page, "6")
        expect(page.locator("#action")).to_have_text("The moon! Keep them all")
        page.get_by_role("button", name="Undo").tap()
        tap_in(page, "3")
        expect(page.locator("#action")).to_contain_text("You are bust")


def test_every_section_fits_a_phone_with_large_labelled_targets(visit):
    with visit("#players=8&seat=8&beat=6&dice=33146") as page:
        for name, text in [("Card", "Keep every 3"), ("Rules", "A turn"), ("Advise", "Keep 3 3")]:
            page.get_by_role("button", name=name).tap()
            expect(page.get_by_role("heading", name=re.compile(text))).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            for target in page.locator("button:visible, select:visible").all():
                assert min(target.bounding_box()[side] for side in ("width", "height")) >= 44
                expect(target).to_have_accessible_name(re.compile(r"\w"))


def test_the_theme_follows_the_system_and_can_be_switched(visit):
    with visit() as page:
        page.emulate_media(color_scheme="dark")
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        page.locator("#theme").tap()
        expect(page.locator("html")).to_have_attribute("data-theme", "light")


def test_a_page_that_cannot_fit_is_refused(threes, tmp_path, monkeypatch):
    monkeypatch.setattr(page_module, "MOST_BYTES", 1000)
    result = threes("page --players 2 --out", tmp_path / "threes.html")
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
    assert "name fewer with --players" in result.err
