"""Write docs/results.md from the tables. With --check, only compare it."""

import argparse
from pathlib import Path

from threes_away import Rules
from threes_away.coach.card_search import derive_card
from threes_away.coach.follower import Follower
from threes_away.coach.grade import average_setting, grade_alone, grade_seats
from threes_away.coach.odds import seats_of
from threes_away.coach.strategies import HABITS, habit, lowest_average
from threes_away.game.position import setting_of
from threes_away.shelf import Shelf

PAGE = Path(__file__).resolve().parent.parent / "docs" / "results.md"
RULES, SHELF, PLAYERS, HABIT_PLAYERS = Rules(), Shelf(), range(2, 9), 4


def table(header: list[object], rows: list[list[object]]) -> str:
    lines: list[list[object]] = [
        header,
        ["---"] * len(header),
        *(row + [""] * (len(header) - len(row)) for row in rows),
    ]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def page() -> str:
    seats = {n: seats_of(setting_of(RULES, players=n), SHELF) for n in PLAYERS}
    money = {n: seats_of(setting_of(RULES, players=n, goal="money"), SHELF) for n in PLAYERS}
    numbered: list[object] = ["Players", *(f"Seat {seat}" for seat in range(1, 9))]
    chances: list[list[object]] = [
        [n, f"{s.summary.replay + s.summary.play_off:.1%}", *(f"{v:.2%}" for v in s.values)]
        for n, s in seats.items()
    ]
    antes: list[list[object]] = [[n, *(f"{v:+.4f}" for v in s.values)] for n, s in money.items()]
    stands: list[list[object]] = [
        [n, *(f"{v:.0%}" for v in s.first_stands_on[:9])]
        + [max(x for x, v in enumerate(s.first_stands_on) if v > bar) for bar in (1 / n, 1 / 2)]
        for n, s in seats.items()
    ]
    fair = max(n for n, s in seats.items() if s.first_stands_on[4] > 1 / n)
    likely = max(n for n, s in seats.items() if s.first_stands_on[4] > 1 / 2)

    strategies = {name: habit(most) for name, most in HABITS.items()}
    strategies["average"] = lowest_average(RULES, SHELF)
    habits: list[list[object]] = []
    for name, strategy in strategies.items():
        follower = Follower(strategy, RULES)
        mean = grade_alone(follower, average_setting(RULES), SHELF).values[0]
        costs = grade_seats(follower, setting_of(RULES, players=HABIT_PLAYERS), SHELF).costs
        habits.append([f"`{name}`", f"{float(mean):.4f}", *(f"{100 * c:.2f}" for c in costs)])
    cards: list[list[object]] = []
    for setting in (setting_of(RULES, players=n) for n in range(2, 7)):
        grade = grade_seats(Follower(derive_card(setting, SHELF).choose, RULES), setting, SHELF)
        cards.append([len(grade.costs), *(f"{100 * cost:.3f}" for cost in grade.costs)])

    return f"""\
# Results

All for the book's rules, with every other player at best play. `scripts/build_results.py` writes
this page, and CI fails if it is stale.

## Seats

The chance of taking the pot, from `threes seats --players N`. "Again" is how often a round ends
in a replay or a play-off.

{table(["Players", "Again", *numbered[1:]], chances)}

Antes won in a game, net of the opening ante, from `threes seats --players N --goal money`:

{table(numbered, antes)}

## What a score is worth

The first player's chance of the pot, replays included, after finishing on each score. The last
two columns give the highest score that beats an even share, and the highest that is odds-on.

{table(["Players", *range(9), "Above an even share", "Above 50%"], stands)}

The book calls 4 or less a good score. For the first player, a 4 beats an even share with up to
{fair} players, but is odds-on with no more than {likely}.

## What habits cost

The average score, and the points of winning chance lost in each seat of {HABIT_PLAYERS}, from
`threes grade STRATEGY`. `threes` keeps every 3, `ones` every 1 too, `twos` every 2 too, and
`average` plays perfectly for the lowest average.

{table(["Strategy", "Average", *numbered[1 : HABIT_PLAYERS + 1]], habits)}

## What the card costs

Points of winning chance lost in each seat, from `threes card --players N`.

{table(numbered[:7], cards)}
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="exit 1 if the page is stale")
    if not parser.parse_args().check:
        PAGE.write_text(page())
    elif PAGE.read_text() != page():
        raise SystemExit("docs/results.md is stale. Run scripts/build_results.py.")


if __name__ == "__main__":
    main()
