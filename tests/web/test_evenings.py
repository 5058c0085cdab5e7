"""Whole evenings in the Table and Play tabs, checked by `threes review` on their logs."""

import re

import pytest
from playwright.sync_api import expect

from browsing import (
    SETTLE,
    board,
    link_of,
    pick,
    press,
    reload,
    run_unseen,
    saved_log,
    seat,
    tap_in,
)
from ledger_steps import balances, payments
from threes_away import Advisor, Rules, review

AWKWARD_NAMES = ["=1+1", '<img src=x onerror="f()">'[:24], 'Zoë, "Z"; Jr', "__proto__"]
HOUSES = [
    Rules(),
    Rules.preset("tripps", dice=2),
    Rules(dice=3, moon="build", progressive="step", called_bottoms=True),
    Rules(dice=3, skip=True, ties="split"),
    Rules(dice=3, rounds=3),
]
_ANY = """const any = (selector) => {
  const found = [...document.querySelectorAll(selector)].filter((each) => !each.disabled);
  return found[Math.floor(Math.random() * found.length)];
};
const SCORES = "[id^=next-], #bust, #score-1, #score-2, #score-4";"""
# Presses whatever a player might, with real dice from Math.random, until some games are over.
PLAY_ON = f"""async games => {{
  {_ANY}
  const status = () => document.querySelector(".status").textContent;
  {SETTLE}
  while (!status().includes(`${{games}} is over`)) {{
    const die = any("#tray button[aria-pressed]:not(.mend)");
    const key = any(`.pad button, ${{SCORES}}`);
    if (die && (Math.random() < 0.3 || !any("#accept"))) die.click();
    else if (Math.random() < 0.05 && !/^\\w+ 1\\b/.test(status())) any("#undo")?.click();
    else if (Math.random() < 0.03 && any("#moon")) any("#moon").click();
    else (any("#redo") ?? any("#accept") ?? key).click();
    {SETTLE}
  }}
}}"""
# Edits games at random: two scores each, and now and then their players, or deletes one.
EDIT = f"""count => {{
  {_ANY}
  for (let done = 0; done < count; done++) {{
    any(".sheet button").click();
    if (done === 5) any("#delete-game").click();
    if (done % 3 === 1) {{
      for (const selector of ["#edit-players", "[id^=up-]", "[id^=remove-]", "[id^=back-]"]) {{
        any(selector)?.click();
      }}
      any("#accept").click();
    }}
    for (let changes = 0; changes < 2 && !any("#yes"); changes++) {{
      any(".sheet button").click();
      any(SCORES).click();
    }}
    while (!any("#to-sheet")) (any("#yes") ?? any("#accept") ?? any(SCORES)).click();
  }}
}}"""


def summary(page):
    rows = page.locator("#summary tr").all_inner_texts()
    cells = [row.replace("−", "-").split("\t") for row in rows]
    return {row[0]: row[1:] for row in cells}


def agrees_with_review(page, path, me):
    """The page must be on an evening's summary."""
    shown = {name: cells[-1] for name, cells in summary(page).items()}
    found = review(saved_log(page, path), stake=0.25).to_json()
    players = found["players"].values()
    for each in players:
        assert float(summary(page)[each["name"]][0].split()[0]) == pytest.approx(
            each["pots"], abs=0.0051
        )
        if "antes" in each:
            assert float(shown[each["name"]]) == pytest.approx(each["antes"], abs=0.0051)
    assert sum(each.get("antes", 0) for each in players) == pytest.approx(0, abs=1e-9)

    [mine] = (each for each in players if each["name"] == me)
    assert mine["loss"] > 0
    assert float(shown["Your mistakes"]) == pytest.approx(-mine["loss"], abs=0.0051)
    assert float(shown["The luck of your dice"]) == pytest.approx(mine["luck"], abs=0.0051)
    right = mine["decisions"] - mine["mistakes"]
    expect(page.locator("#summary")).to_contain_text(f"{right} of your {mine['decisions']} choices")
    luck_and_skill = list(shown.values())[list(shown).index("") + 1 :][:5]
    assert sum(map(float, luck_and_skill[:4])) == pytest.approx(float(luck_and_skill[4]), abs=1e-9)
    kinds = list(summary(page).values())[list(shown).index("Mistake") + 1 :]
    assert [(int(count), float(cost.strip("<"))) for count, cost in kinds] == [
        (kind["count"], pytest.approx(kind["loss"], abs=0.0101)) for kind in mine["kinds"].values()
    ]

    return found


def pays_as_review_does(page, found):
    press(page, "to-settle")
    page.fill("#stake", "0.25")
    paid = [re.fullmatch("(.*) pays? (.*?):? (\\S*)", line).groups() for line in payments(page)]
    assert [(payer, payee, float(amount)) for payer, payee, amount in paid] == [
        (each["from"], each["to"], each["amount"]) for each in found["payments"]
    ]


@pytest.mark.parametrize("rules", HOUSES)
def test_an_evening_with_corrections_and_new_players_reads_back_in_review(visit, tmp_path, rules):
    with visit(f"#view=table&rules={link_of(rules)}") as page:
        if rules != Rules():
            press(page, "adopt")
        seat(page, AWKWARD_NAMES, mine=2)
        run_unseen(page, PLAY_ON, 3)
        press(page, "quiet", "reseat", "add-player", "up-4", "up-3")
        page.locator("input[type=text]").nth(2).fill("Di")
        press(page, "accept")
        run_unseen(page, PLAY_ON, 5)
        press(page, "reseat")
        page.get_by_label("Sit out =1+1").click()
        for name in page.locator("input[type=text]").all():
            name.fill(
                {"Di": "Diana", AWKWARD_NAMES[2]: "Zoë"}.get(name.input_value(), name.input_value())
            )
        press(page, "accept", "yes", "yes")
        run_unseen(page, PLAY_ON, 8)
        press(page, "to-sheet")
        sheet = page.inner_text("#body")
        page.evaluate(EDIT, 10)
        assert page.inner_text("#body") != sheet
        press(page, "accept")
        run_unseen(page, PLAY_ON, 9)
        before = page.inner_text("#body")
        reload(page)
        assert page.inner_text("#body") == before
        press(page, "accept", "end", "to-summary")  # with a game begun, which must not count
        pays_as_review_does(page, agrees_with_review(page, tmp_path / "log.csv", "Zoë"))
        assert ',"\'=1+1",' in (tmp_path / "log.csv").read_text(encoding="utf-8")
        assert page.locator("#body img").count() == 0


def test_the_summary_leaves_out_an_unfinished_game(visit):
    with visit() as page:
        seat(page, ["Ann", "Me"], mine=1)
        press(page, "score-6")
        tap_in(page, "33331")
        press(page, "accept", "accept")
        tap_in(page, "33331")
        pick(page, [1])
        press(page, "accept", "end", "yes", "to-summary")
        expect(page.locator("#summary")).to_contain_text("Your one choice was best play.")
        assert summary(page)["Your mistakes"] == ["0"]


@pytest.mark.parametrize("rules", HOUSES)
def test_an_evening_against_the_page_reads_back_in_review(visit, tmp_path, rules):
    with visit(f"#view=play&rules={link_of(rules)}") as page:
        press(page, "add-player", "accept")
        run_unseen(page, PLAY_ON, 3)
        reload(page)
        run_unseen(page, PLAY_ON, 8)
        press(page, "end")
        agrees_with_review(page, tmp_path / "log.csv", "You")
        expect(page.locator("#to-settle")).to_have_count(0)


def test_the_table_knows_ties_play_offs_the_pot_and_who_is_next(visit):
    with visit() as page:
        seat(page, ["Ann", "Me", "Cy"], mine=1)
        press(page, "score-4")
        tap_in(page, "33112")
        pick(page, [3, 3, 1, 1, 2])
        press(page, "accept", "bust")
        expect(page.locator(".status")).to_have_text("Game 1, round 2. Pot 6. No score to beat.")
        press(page, "score-0")
        tap_in(page, "45566")
        expect(page.locator(".story")).to_have_text("You went bust.")
        page.keyboard.type("0\n")
        expect(page.locator(".story")).to_contain_text("everyone antes, and Ann and Cy play off")
        assert board(page) == ["Ann Score · Antes −5", "Cy Score · Antes −5", "Me out Antes −5"]
        press(page, "score-7", "score-6")
        expect(page.locator(".story")).to_contain_text("The pot of 15 antes goes to Cy.")
        expect(page.locator("#action")).to_have_text("You throw first in the next game")
        press(page, "reseat", "add-player", "accept", "accept")
        assert balances(page) == {"Me": "−6", "Cy": "+9", "Ann": "−6", "Player 4": "−1"}


def test_every_step_can_be_undone_and_redone(visit):
    steps = ["score-6", *(f"add-{die}" for die in "33146"), "die-2", "mend-4", "add-5", "accept"]
    steps += ["add-6", "add-6", "accept", "add-3"]
    with visit() as page:
        seat(page, ["Ann", "Me"], mine=1)
        seen, notes = [page.inner_text("#body")], []
        for step in steps:
            press(page, step)
            seen.append(page.inner_text("#body"))
        for button, screens in (("undo", seen[-2::-1]), ("redo", seen[1:])):
            for screen in screens:
                press(page, button)
                assert page.inner_text("#body") == screen
                notes.append(page.inner_text("#undone").partition(": ")[2])
        assert notes == notes[::-1]
        assert notes[:6] == [
            "entering a 3.",
            "the start of game 2.",
            "your keep of 6 6.",
            "entering a 6.",
            "your keep of 3 3 1.",
            "changing a die to 5.",
        ]
        reload(page)
        press(page, "undo", "undo", "undo")
        expect(page.locator("#action")).to_contain_text("You are bust")
        press(page, "redo")
        expect(page.locator(".status")).to_have_text("Game 1 is over.")


def test_quiet_mode_gives_nothing_away_until_the_turn_is_over(visit):
    with visit() as page:
        seat(page, ["Ann", "Me", "Cy", "Di"], mine=1)
        press(page, "quiet", "score-5")
        tap_in(page, "33146")
        expect(page.locator("#tray [aria-pressed=true]")).to_have_count(0)
        pick(page, [3, 3, 1])
        tap_in(page, "12")
        assert not re.search("%|pts|est play", page.text_content("#app"))
        pick(page, [1, 2])
        press(page, "accept")
        expect(page.locator(".verdict")).to_have_text(
            [re.compile("kept 3 3 1, .* from 34.2% to 31.3%"), re.compile("kept 1 2: best play")]
        )


def test_a_progressive_game_is_advised_in_any_round(visit):
    rules = Rules(dice=2, moon="throw", progressive="stretch")
    with visit(rules=rules) as page:
        seat(page, ["Ann", "Me"], mine=1)
        press(page, *["bust", "own-score", "bust"] * 22, "score-7")
        tap_in(page, "14")
        expect(page.locator(".status")).to_contain_text("Round 23, cap 7. Score to beat: 7")
        value = Advisor(rules).advise("14", players=2, seat=2, beat=7, round=23).value
        assert float(page.get_attribute("#answer", "data-value")) == pytest.approx(value, abs=1e-9)
