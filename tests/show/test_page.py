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
from threes_away.game.rules import cap_of
from threes_away.shelf import Shelf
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
        (Rules(dice=4, bottoms="flip", zero_face=2, ties="tied"), 4, 400),
        (Rules(dice=3, moon="build", progressive="step", called_bottoms=True), 3, 600),
        (Rules(dice=2, moon="throw", progressive="stretch"), 2, 200),
    ],
)
def test_the_page_agrees_with_the_python_advisor(visit, rules, players, count):
    chance, advisor, hashes, expected = random.Random(1), Advisor(rules), [], []
    for _ in range(count):
        facts, cap = {}, 6 * rules.dice
        if rules.moon != "none" or chance.random() < 0.8:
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
        dice = "".join(chance.choices("123456", k=rules.dice - aside))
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


def test_practice_scores_your_choices(visit):
    with visit("#players=3") as page:
        page.get_by_role("button", name="Practice").tap()
        right = 0
        for _ in range(8):
            expect(page.locator("#practice-where")).to_contain_text("of 3")
            page.locator("#practice-tray button").first.tap()
            page.get_by_role("button", name="Check my keep").tap()
            right += "Best play" in page.locator("#practice-action").inner_text()
            page.get_by_role("button", name="Next position").tap()
        expect(page.locator("#practice-score")).to_contain_text(f"{right} of 8 best")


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
