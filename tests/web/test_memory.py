"""What the page remembers, and how it copes when it cannot."""

import json

import pytest
from playwright.sync_api import expect

from browsing import press, seat
from support import DATA

TABLE = "threes-away/table/dice=5"
SAMPLE = DATA / "page-1" / "storage.json"


def stored(entries):
    return f"if (!localStorage.length) Object.assign(localStorage, {json.dumps(entries)})"


def test_what_version_1_stored_opens_whole(visit):
    sample = json.loads(SAMPLE.read_text(encoding="utf-8"))
    with visit(first=stored({key: json.dumps(value) for key, value in sample.items()})) as page:
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        expect(page.locator(".status")).to_have_text("Game 2. Pot 3. No score to beat.")
        expect(page.locator(".board")).to_have_text("Zoë·+1 antesCy·−2 antesAnn·−2 antes")
        expect(page.locator("#action")).to_have_text("3 more to tap in")
        press(page, "tab-play")
        expect(page.locator(".board bdi")).to_have_text(["You", "Easy", "Steady"])
        press(page, "tab-practice")
        expect(page.locator("#record")).to_contain_text("0 of 1 best")
        expect(page.get_by_role("alert")).to_have_count(0)


def test_the_theme_the_tab_and_the_evening_survive_a_closed_page(visit, address_of):
    with visit() as page:
        page.emulate_media(color_scheme="dark")
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        press(page, "theme")
        seat(page, ["Ann", "Me"], mine=1)
        press(page, "score-6")
        again = page.context.new_page()
        again.emulate_media(color_scheme="dark")
        again.goto(address_of())
        expect(again.locator("html")).to_have_attribute("data-theme", "light")
        expect(again.locator(".status")).to_contain_text("6 to beat")
        press(again, "undo", "score-8")
        expect(page.locator(".status")).to_contain_text("8 to beat")  # the first one follows


def test_back_moves_within_the_page(visit):
    with visit("#beat=5&dice=33146") as page:
        press(page, "accept", "tab-table", "tab-rules")
        for heading in ["Follow a real table", "Tap in the 3 dice", "Keep 3 3"]:
            page.go_back()
            expect(page.locator("#action")).to_contain_text(heading)


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("Object.defineProperty(window, 'localStorage', {get() { throw new Error() }})", "refuses"),
        (
            "for (let n = 2**23; n >= 1; n /= 2) try { localStorage[n] = 'x'.repeat(n) } catch {}",
            "full",
        ),
    ],
)
def test_the_page_carries_on_without_storage(visit, fault, said):
    with visit(first=fault) as page:
        seat(page, ["Ann", "Me"], mine=1)
        press(page, "score-6")
        expect(page.get_by_role("alert")).to_contain_text(said)
        expect(page.locator(".status")).to_contain_text("6 to beat")


def evening_of(*events):
    evening = {"quiet": False, "opponents": [], "events": events, "dice": []}
    return json.dumps({"version": 1, "evening": evening, "previous": evening | {"ended": True}})


@pytest.mark.parametrize(
    ("text", "said", "kept_as"),
    [
        ('{"version": 2}', "is from a newer page", TABLE),
        (
            evening_of({"players": list("abcde"), "me": "a"}),
            "more players than this page serves",
            TABLE,
        ),
        (
            evening_of({"players": list("ab"), "me": "a"}, {"score": 99}),
            "damaged",
            f"{TABLE}/damaged",
        ),
        ('{"version": 1, "eve', "damaged", f"{TABLE}/damaged"),
    ],
)
def test_stored_data_that_cannot_be_used_is_not_lost(visit, text, said, kept_as):
    with visit(first=stored({TABLE: text})) as page:
        expect(page.get_by_role("alert")).to_contain_text(said)
        seat(page, ["Ann", "Me"])
        assert page.evaluate("key => localStorage[key]", kept_as) == text
