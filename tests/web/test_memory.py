"""What the page remembers, and how it copes when it cannot."""

import json

import pytest
from playwright.sync_api import expect

from browsing import press, reload, seat, stored
from ledger_steps import FILL, balances, evening_ids, payments, score
from support import DATA

TABLE = "threes-away/table/dice=5"


@pytest.mark.parametrize("version", [1, 2])
def test_what_each_version_stored_opens_whole(visit, version):
    sample = json.loads((DATA / f"page-{version}" / "storage.json").read_text(encoding="utf-8"))
    with visit(storage=stored(sample)) as page:
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        expect(page.locator("#body")).to_contain_text("with no date")
        press(page, "carry-on")
        expect(page.locator(".status")).to_have_text("Game 2. Pot 3. No score to beat.")
        assert balances(page) == {"Zoë": "+1", "Cy": "−2", "Ann": "−2"}
        expect(page.locator("#action")).to_have_text("3 more to tap in")
        press(page, "tab-play")
        expect(page.locator(".board bdi")).to_have_text(["You", "Easy", "Steady"])
        press(page, "tab-practice")
        expect(page.locator("#action")).to_have_text("✗ It was better to keep only 3 1")
        expect(page.locator("#record")).to_contain_text("1 to try again")
        press(page, "to-progress")
        expect(page.locator("#body")).to_contain_text("Earlier0 of 127.93")
        expect(page.get_by_role("alert")).to_have_count(0)


def test_a_night_of_parts_opens_as_evenings_each_with_its_own_stake(visit):
    sample = json.loads((DATA / "page-2" / "parts-storage.json").read_text(encoding="utf-8"))
    with visit(storage=stored(sample)) as page:
        press(page, "carry-on")
        expect(page.locator("#action")).to_have_text("1 more to tap in")
        expect(page.get_by_role("alert")).to_contain_text("now separate evenings")
        press(page, "menu-evenings")
        owed = []
        for id in evening_ids(page)[1:]:
            press(page, "menu-evenings", f"open-{id}", "to-settle")
            owed.append(payments(page)[0])
        assert owed == ["Ann pays Ben £2", "Ben pays Ann 50p", "Ben pays Ann 2 antes"]


def test_version_3_opens_whole(visit):
    sample = json.loads((DATA / "page-3" / "storage.json").read_text(encoding="utf-8"))
    with visit("#view=table", storage=stored(sample)) as page:
        press(page, "carry-on")
        expect(page.locator("#action")).to_have_text("3 more to tap in")
        press(page, "menu-evenings")
        press(page, f"open-{evening_ids(page)[1]}", "to-settle")
        assert payments(page) == ["Ann pays Zoë £1"]
        expect(page.locator("#paid span")).to_have_text(["Cy to Zoë, £2.50"])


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
        expect(again.locator(".status")).to_contain_text("Score to beat: 6")
        press(again, "undo", "score-8")
        expect(page.locator(".status")).to_contain_text("Score to beat: 8")  # the first one follows


def test_back_moves_within_the_page(visit):
    with visit("#players=2&seat=2&beat=5&dice=33146") as page:
        press(page, "accept", "tab-table", "tab-rules")
        for heading in ["Follow a real table", "Tap in the 3 dice", "Keep 3 3"]:
            page.go_back()
            expect(page.locator("#action")).to_contain_text(heading)


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("Object.defineProperty(window, 'localStorage', {get() { throw new Error() }})", "refuses"),
        (FILL, "is full"),
    ],
)
def test_the_page_carries_on_without_storage(visit, fault, said):
    with visit(first=fault) as page:
        seat(page, ["Ann", "Me"], mine=1)
        press(page, "score-6")
        expect(page.get_by_role("alert")).to_contain_text(said)
        expect(page.locator(".status")).to_contain_text("Score to beat: 6")


def version_1(*events, previous=()):
    evening = {"quiet": False, "opponents": [], "events": events, "dice": [], "ended": False}
    return {"version": 1, "evening": evening, "previous": evening | {"events": previous}}


def test_version_1_is_brought_in_once_under_any_rules_and_for_any_players(visit):
    game = [{"players": ["ben", "Ann"], "me": "Ann"}, {"score": 4}, {"score": "bust"}]
    again = [{"players": ["Ann", "Ben"], "me": "Ann"}, {"score": 9}, {"score": 2}]
    many = version_1({"players": list("abcdefgh"), "me": "a"})
    entries = {
        TABLE: many,
        "threes-away/table/ties='split' first='winner'": version_1(*game, *again, previous=game),
    }
    with visit("#view=evenings", storage=stored(entries)) as page:
        reload(page)
        expect(page.locator("#action")).to_have_text("2 evenings")  # the third has no play yet
        page.locator("li", has_text="2 games").locator("[id^=open-]").click()
        press(page, "to-settle")
        expect(page.locator("#payments")).to_have_text("Ann pays ben 2 antes")
        press(page, "tab-table", "accept", "own-score", "score-5")
        reload(page)
        expect(page.locator(".status")).to_have_text("Game 1. Pot 8. Score to beat: 5.")


def test_version_1_stays_where_it_is_if_there_is_no_room_to_bring_it_in(visit):
    entry = version_1({"players": ["Ann", "Me"], "me": "Me"}, {"score": 4})
    with visit("#view=table", storage=f"{stored({TABLE: entry})}; {FILL}") as page:
        expect(page.locator(".status")).to_contain_text("Score to beat: 4")
        assert json.loads(page.evaluate("key => localStorage[key]", TABLE))["evening"]["events"][1:]


def test_it_says_when_storage_is_nearly_full(visit):
    with visit() as page:
        page.evaluate(f"localStorage.room = ' '.repeat(50000); {FILL}; delete localStorage.room")
        seat(page, ["Ann", "Me"], mine=1)
        expect(page.get_by_role("alert")).to_contain_text("nearly full")


@pytest.mark.parametrize(("browser_name", "times"), [("Chrome", 2), ("Firefox", 1)])
def test_it_asks_to_keep_its_data_until_that_is_granted_but_prompts_once(
    visit, browser_name, times
):
    asked = f"""Object.defineProperty(navigator, "userAgent", {{value: "{browser_name}"}});
      window.asked = 0;
      navigator.storage.persisted = async () => asked > 1;
      navigator.storage.persist = async () => ++asked > 1"""
    with visit(first=asked) as page:
        seat(page, ["Ann", "Ben"], mine=None)
        score(page, *[4, 5, "accept"] * 3)
        assert page.evaluate("asked") == times


def test_a_full_storage_drops_the_cache_first_and_saves_again_once_there_is_room(visit):
    with visit() as page:
        seat(page, ["Old", "Timer"], mine=None)
        score(page, *[4, 5, "accept"] * 8, "end")
        seat(page, ["Ann", "Ben"], mine=None)
        page.evaluate(f"localStorage['threes-away/solved'] = ' '.repeat(40); {FILL}")
        score(page, 4)
        expect(page.get_by_role("alert")).to_have_count(0)
        score(page, 5, "accept", 7, "menu-evenings")
        expect(page.get_by_role("alert")).to_contain_text("storage is full")
        press(page, f"delete-{evening_ids(page)[1]}", "yes")
        expect(page.get_by_role("alert")).to_have_count(0)
        reload(page)
        press(page, "tab-table")
        expect(page.locator(".status")).to_have_text("Game 2. Pot 2. Score to beat: 7.")


def test_a_window_that_is_behind_does_not_overwrite_the_other(visit, address_of):
    deaf = "addEventListener('storage', event => event.stopImmediatePropagation())"
    with visit(first=deaf) as page:
        seat(page, ["Ann", "Ben", "Cy"], mine=None)
        other = page.context.new_page()
        other.goto(address_of())
        press(other, "score-6", "score-4")
        page.wait_for_function("() => JSON.stringify(localStorage).includes(':4}')")
        press(page, "score-9")
        expect(page.get_by_role("alert")).to_contain_text("Another window had changed")
        expect(page.locator("#action")).to_have_text("What did Cy score?")


EVENING = "threes-away/evening/1-2"
IMPOSSIBLE = [{"players": list("ab"), "me": "a"}, {"score": 99}]
SOUND = {"version": 2, "tab": "table", "rules": {}, "day": None, "began": 0, "stake": ""}
SOUND |= {"opponents": [], "dice": [], "fingering": {}, "ended": False}


@pytest.mark.parametrize(
    ("key", "text", "said", "moved_to"),
    [
        (EVENING, '{"version": 4}', "is from a newer page", ""),
        (EVENING, json.dumps(SOUND | {"events": IMPOSSIBLE}), "damaged", "/damaged"),
        (TABLE, json.dumps(version_1(*IMPOSSIBLE)), "damaged", "/damaged"),
        (TABLE, '{"version": 1, "eve', "damaged", "/damaged"),
    ],
)
def test_stored_data_that_cannot_be_used_is_not_lost(visit, key, text, said, moved_to):
    with visit("#view=table", storage=stored({key: text})) as page:
        expect(page.get_by_role("alert")).to_contain_text(said)
        seat(page, ["Ann", "Me"])
        assert page.evaluate("key => localStorage[key]", key + moved_to) == text
