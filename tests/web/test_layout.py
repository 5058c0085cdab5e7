"""Every screen, on small screens and in large text, and for a keyboard and a screen reader."""

import re

import pytest
from playwright.sync_api import expect

from browsing import PHONE, choose, pick, press, seat, tap_in
from threes_away import Rules

SIX_DICE = Rules(dice=6, zero_face=4)
FAULTS = """() => {
  const faults = [], root = document.documentElement, body = document.getElementById("body");
  if (root.scrollWidth > innerWidth || body.scrollWidth > body.clientWidth) faults.push("too wide");
  if (document.activeElement === document.body) faults.push("no focus");
  const app = document.getElementById("app");
  if (app.scrollWidth > app.clientWidth) faults.push("the app is too wide");
  const parts = "button, select, nav a, #action, #app p:not(.unseen), .board li, .field label";
  for (const part of document.querySelectorAll(parts)) {
    part.scrollIntoView({block: "center", inline: "center"});
    const {left, right, top, bottom, width, height} = part.getBoundingClientRect();
    const name = part.id || part.textContent.slice(0, 30);
    const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    if (height && !part.contains(hit)) faults.push(`${name} is covered`);
    if (part.scrollWidth > part.clientWidth + 2) faults.push(`${name} spills`);
    if (!part.matches("button, select, a")) continue;
    if (Math.min(width, height) < (part.id === "house" ? 32 : 44)) faults.push(`${name} is small`);
    if (!(part.ariaLabel || part.textContent.trim())) faults.push(`${name} has no name`);
  }
  return faults;
}"""


def screens(page):
    """Go through them, as a keyboard would."""
    page.locator("#players").focus()
    choose(page, "players", "2")
    press(page, "seat-2")
    yield "asking"
    press(page, "more", "beat-20")
    tap_in(page, "441236")
    yield "advice"
    press(page, "tab-table")
    yield "seating"
    seat(page, ["Bartholomew-Featherstone", "Me"], mine=1)
    yield "a score"
    press(page, "score-9")
    tap_in(page, "441111")
    yield "own turn"
    press(page, "accept")
    yield "summary"
    ledger = "reseat; cancel to-sheet; cell-1-1-0; score-1; cancel to-settle; accept to-evenings"
    others = "tab-play; accept; hint; tab-practice; die-0 accept; to-progress; house; tab-rules"
    for steps in f"{ledger}; {others}".split("; "):
        press(page, *steps.split())
        yield steps
    for guide in ("chart", "card"):
        press(page, f"to-{guide}")
        expect(page.locator(f"#to-{guide}")).to_have_attribute("aria-current", "true")
        yield guide


@pytest.mark.parametrize("text", [100, 200])
@pytest.mark.parametrize(
    "viewport", [PHONE, {"width": 640, "height": 320}, {"width": 320, "height": 568}], ids=str
)
def test_nothing_overlaps_or_hides_and_the_focus_is_never_lost(visit, viewport, text):
    with visit(rules=SIX_DICE, cards=2, viewport=viewport) as page:
        page.add_style_tag(content=f"html {{ font-size: {text}% }}")
        expect(page.locator("body")).to_have_css("font-size", f"{16 * text // 100}px")
        faults = {screen: page.evaluate(FAULTS) for screen in screens(page)}
        assert {screen: found for screen, found in faults.items() if found} == {}


def test_a_screen_reader_hears_the_position_and_the_answer(visit):
    with visit("#players=4&seat=3&beat=5&held=2&kept=31") as page:
        tap_in(page, "346")
        heard = "Seat 3 of 4. 5 to beat, tied. 1 point aside. Thrown: 3, 4, 6. Keep the 3 and throw"
        expect(page.get_by_role("status")).to_contain_text(heard)


def test_the_guide_has_the_rules_in_force_the_chart_and_the_whole_card(visit):
    with visit("#view=rules", SIX_DICE, 2) as page:
        expect(page.locator("article")).to_contain_text(re.compile("Throw 6 dice.*A 4 counts 0"))
        assert not re.search("5 dice|3 counts 0", page.inner_text("article"))
        press(page, "to-chart")
        expect(page.get_by_role("heading", name="5 spares")).to_be_visible()
        press(page, "to-card")
        assert re.search(r"\d points? aside", page.inner_text("article"))
        for heading in ("Keep every 4", "What the card costs", "the exceptions"):
            expect(page.get_by_role("heading", name=heading)).to_be_visible()


IN_SIGHT = """selector => {
  const {top, bottom, left, width} = document.querySelector(selector).getBoundingClientRect();
  const hit = document.elementFromPoint(left + width / 2, top + 4);
  return top >= -1 && bottom <= innerHeight + 1 && document.querySelector(selector).contains(hit);
}"""


def test_it_scrolls_in_browsers_where_a_size_container_contains_layout(visit):
    with visit("#beat=5&dice=33146") as page:
        page.add_style_tag(content="html { font-size: 200% } body { contain: layout }")
        assert not page.evaluate(IN_SIGHT, "#accept")
        page.mouse.move(180, 300)
        for _ in range(50):
            if page.evaluate(IN_SIGHT, "#accept"):
                break
            page.mouse.wheel(0, 100)
            page.wait_for_timeout(50)
        assert page.evaluate(IN_SIGHT, "#accept")


def test_the_tabs_clear_a_notch(visit):
    with visit() as page:
        insets = {"insets": {"top": 47}}
        page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", insets)
        assert page.locator("#tab-advise").bounding_box()["y"] >= 47
        assert page.evaluate(IN_SIGHT, "#accept")


def test_in_large_text_the_score_to_beat_the_verdict_and_the_focus_stay_in_sight(visit):
    with visit("#players=4&seat=2&beat=5") as page:
        page.add_style_tag(content="html { font-size: 200% }")
        tap_in(page, "33146")
        expect(page.locator("#facing")).to_have_text("5 to beat.")
        assert all(page.evaluate(IN_SIGHT, part) for part in ("#facing", "#action", ":focus"))
        press(page, "tab-practice", "die-0", "accept")
        assert all(page.evaluate(IN_SIGHT, part) for part in ("#facing", "#action", ":focus"))
        seat(page, ["Ann", "Me", "Cy"], mine=1)
        press(page, "quiet", "score-5")
        tap_in(page, "33112")
        pick(page, [3, 3, 1, 1, 2])
        press(page, "accept")
        assert all(page.evaluate(IN_SIGHT, part) for part in ("#facing", ".verdict", ":focus"))


def test_a_charts_column_numbers_stay_in_sight_as_it_scrolls(visit):
    with visit("#view=chart") as page:
        page.evaluate("""() => {
          const table = [...document.querySelectorAll(".grid table")].at(-1);
          table.id = "longest";
          table.scrollIntoView();
          table.scrollTop = 300;
        }""")
        assert page.evaluate("longest.scrollTop") == 300
        assert page.evaluate(IN_SIGHT, "#longest tr:first-child th:nth-child(2)")


def test_names_that_begin_alike_are_shown_whole(visit):
    with visit() as page:
        seat(page, ["Christopher A", "Christopher B", "Cy", "Di"])
        is_cut = "names => names.some(name => name.scrollWidth > name.clientWidth)"
        assert not page.eval_on_selector_all(".board bdi", is_cut)
