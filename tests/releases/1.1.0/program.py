"""A program written against release 1.1.0 (commit af8db96). It uses all of that API.

Never edit it: it must print program.txt in every later release. It runs in an empty folder.
"""

import shutil
import sys
from fractions import Fraction
from pathlib import Path

import threes_away as threes
from threes_away import Die, Rules

HERE, DATA = Path(__file__).parent, Path(sys.argv[1]).parent
SMALL, TINY = Rules(dice=3), Rules(dice=2)
MISTAKE = "score dice kept best frequency loss cost"
DECISION = "line game round player play_off file seat beat held_by score dice kept best loss luck"


def plain(value):
    if isinstance(value, float):
        return f"{value:z.8f}"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {plain(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(plain, value)) + "]"
    return str(value) if isinstance(value, Fraction) else repr(value)


def show(thing, names):
    print(*(f"{name}={plain(getattr(thing, name))}" for name in names.split()))


def result(answer, kind, names, columns):
    """What every result has, and then the attributes and columns that are named."""
    assert isinstance(answer, kind) and isinstance(answer, threes.Result)
    assert answer.text() and str(answer) and answer._repr_html_() and answer.to_json()
    assert "".join(answer.json_chunks()) and all(len(line) == 2 for line in answer.about())
    print(kind.__name__, plain([answer.rows()[0][name] for name in columns.split()]))
    show(answer, names)
    return answer


def keeps_threes(dice, score, beat, held_by, players, seat, round, rules, skipped=False):
    wanted = [die for die in dice if die == 3] or [min(dice)]
    return dice if skipped or (beat is not None and score + sum(dice) < beat) else wanted


def wavers(dice, tie_value=None, totals=None):
    return {dice: 1, dice[:1]: 2} if dice[1:] else dice[0]


def relays(dice, **facts):
    return threes.advise(dice, **facts)


shutil.copy(DATA / "evening.csv", ".")
house = threes.read_rules(HERE / "house.toml")
show(house, "dice zero_face bottoms called_bottoms moon progressive ties zero_ante replay_order")
show(house, "keep_zeros skip rounds first")
print(Rules.preset("tripps", dice=3).moon, Rules.preset("family").rounds, Rules.preset("book").dice)
show(Die([1, 2, 0], weights=[0.5, "1/2", Fraction(1)]), "points weights")
scores = threes.Scores({0: 1, 2: 1, "bust": 2})
print(plain([dict(scores), scores.mean, scores.variance, scores.at_most(1)]))

ADVICE = "goal dice score keep value exact has_choice assumes"
for advice in [
    threes.advise("33146", beat=5, tie_value=1 / 3),
    threes.advise("126", rules=SMALL, players=4, seat=3, beat=2, tied=True, exact=True),
    threes.advise("126", rules=Rules(dice=3, skip=True), skipped=True),
    threes.advise("126", rules=SMALL, rounds=2, round=2, seat=2, totals=[9, 4], exact=True),
    threes.Advisor(Rules(dice=3, rounds=2)).advise([2, 6], kept="1", totals="0,0,0"),
]:
    result(advice, threes.Advice, ADVICE, "keep value loss exact score result turn_over")
    assert isinstance(advice.best, threes.Move) and advice.action and advice.text(2)

ODDS = "goal value exact mean"
odds = result(threes.odds(kept="3 3 1", beat=4), threes.Odds, ODDS, "score chance at_most exact")
print(plain(dict(odds.scores)))
result(threes.odds(left=2, score=1, players=2, plot="odds.png"), threes.Odds, ODDS, "score")

SEATS = "goal seats exact outsider first_stands_on replay play_off gain"
for seats in [
    threes.seats(players=2, exact=True, rules=TINY, plot="seats.svg"),
    threes.seats(players=2, at_table=3, pot=20, goal="money", rules=TINY),
    threes.seats(players=2, round=3, rules=Rules(dice=2, progressive="step")),
    threes.seats(rounds=2, totals=[0, 0], rules=TINY),
]:
    result(seats, threes.Seats, SEATS, "seat value exact")

explained = threes.explain("2 2", score=1, beat=5, top=2)
result(explained, threes.Explanation, "goal changes_at", "keep ending chance worth adds")
show(explained.moves[0], "keep value loss score result turn_over beats ties exact error_bound")
show(explained.moves[0].terms[0], "ending chance worth")
show(explained.moves[0].pieces[0], "from_ to value")
show(explained.best_by_tie_value[0], "from_ to keep")

SOLVED = "goal value exact mean variance mean_exact variance_exact by_dice values"
for solved in [
    threes.solve(lambda score: 20 if score == 0 else 0, rules=TINY),
    threes.solve({0: 20, range(1, 3): 5}, rules=TINY),
    threes.solve("0=9,moon=50", rules=Rules(dice=2, moon="build")),
    threes.solve("highest", rules=TINY, die=Die([1, 2, 3, 4])),
    threes.solve(rules=TINY, points=[0, 1, 5], weights=[1, 2, 1]),
]:
    result(solved, threes.Solved, SOLVED, "score chance")
    print(solved.die, solved.value_at(1, 1), solved.advise("2", kept="1").exact)

GRADE = "strategy average exact best_average players seats best_seats costs interval confidence"
for graded in [
    threes.grade("ones", players=2, beat=3, tie_value="1/3", rules=SMALL),
    threes.grade(keeps_threes, players=3, beat=3, rules=Rules(dice=3, skip=True)),
    threes.grade(wavers, rounds=2, beat=3, rules=TINY),
    threes.grade(relays, players=2, beat=3, rules=TINY),
]:
    result(graded, threes.Grade, GRADE, "goal seat value best cost")
    show(graded.beat, "score value exact best interval")
graded = threes.grade("twos", players=2, rules=SMALL)
show(graded, "seats_exact seat_intervals")
show(graded.mistakes[0], MISTAKE)
show(graded.seat_mistakes[0], f"{MISTAKE} seat beat held_by")
show(graded.mistakes_by_seat[1][0], "seat cost")
show(threes.grade(HERE / "policy.csv"), "average players seats")

players = ["Me=perfect", ("Sue", wavers), "hasty"]
lineup = threes.lineup(players, games=3, stake=2, first="winner", seed=4, exact=True, rules=TINY)
result(lineup, threes.Lineup, "goal games stake evenings seed confidence", "name chance mean")
show(lineup.players[1], "name strategy chance antes exact antes_exact interval gain")
show(lineup.evening[0], "name mean")
night = lineup.evening[0]
print(round(night.deviation), round(night.down, 1), night.bankroll >= 2, night.down_error < 0.01)
print(night.deviation_error < 0.1, night.bankroll_error < 2)
show(threes.lineup({"A": "best", "B": "ones"}, rules=TINY).players[0], "chance antes gain")
show(threes.lineup(["ones", "twos"], rounds=2, rules=TINY).players[0], "chance antes")
threes.lineup(["ones", "twos"], games=2, plot="evening.svg", rules=TINY)

chart = threes.chart(goal="beat", out="chart.pdf", rules=SMALL)
result(chart, threes.Chart, "goal axis exceptions skips panels", "panel spares axis at keep")
show(chart.rows[1], "spares keep")
print(plain(chart.values[1][:3]))
booklet = threes.chart(players=2, out="booklet.md", rules=Rules(dice=3, moon="build", skip=True))
show(booklet.panels[0], "situations axis")
show(booklet.panels[0].situations[0], "seat beat held_by")
exception = next(each for panel in booklet.panels for each in panel.exceptions)
show(exception, "seat beat held_by score dice keep skipped")

card = threes.card(players=2, out="card.html", rules=SMALL)
result(card, threes.Card, "goal players seats best_seats costs", "seat value best cost")
print([type(getattr(card.card[0], name)).__name__ for name in ("heading", "lines", "table")])

quiet = {"ask": lambda prompt: "a", "say": lambda text: None, "tutor": 999, "rules": SMALL}
for sitting in [
    threes.play(players=2, seat=2, name="Zoë", games=2, seed=1, log="a.csv", goal="money", **quiet),
    threes.play(opponents=["Al=ones", "twos"], games=2, seed=2, first="same", **quiet),
    threes.play(rounds=2, games=1, seed=3, **quiet),
]:
    result(sitting, threes.Sitting, "goal seed games balances expected log", "name antes")
    show(sitting.decisions[0], DECISION)

review = threes.review("evening.csv", "a.csv", worst=3, goal="win", usual_rules=Rules())
result(review, threes.Review, "goal files games unfinished lineup", "name loss pots")
show(review.players["Ann"], "name loss luck decisions mistakes pots antes habit agreement")
show(review.players["Ann"].trend[0], "file loss decisions loss_each")
show(review.decisions[0], DECISION)
print([(each.rules.dice, each.games) for each in review.rule_sets])
print(threes.review(["evening.csv"], players=3, rules=Rules(), override={"zero_ante": False}).games)

plot = result(threes.plot("scores", beat=5, out="scores.svg"), threes.Plot, "written", "written")
print(type(plot.figure).__name__, threes.plot("policy", rules=TINY).written)
written = threes.page("threes.html", site="site", players=2, rules=TINY)
result(written, threes.Written, "assumes", "written")
print(Path("site/index.html").exists())

table = threes.export(beat=2, rules=TINY)
result(table, threes.Export, "format", "beat score dice keep value exact result")
print(table.row_count(), next(table.chunks()).split(",")[:6])
result(
    threes.export("json", strategy="ones", players=2, rules=TINY), threes.Export, "format", "keep"
)
show(threes.export(out="threes.mjs", players=2, rules=TINY), "assumes")
show(threes.export("tables", out="tables", players=2, rules=TINY), "written")

told = []
checked = threes.verify(tables="tables", games=2000, seed=2, on_proof=told.append)
result(checked, threes.Verification, "passed seed games beat", "table name exact")
show(told[0], "table goal rounds gains later_gain")
show(checked.tests[1], "table name passed exact")
print(threes.verify(lineup=["ones", "twos"], games=2000, rules=TINY).passed)

for question in [
    lambda: threes.seats(player=4),
    lambda: threes.odds(beat=99),
    lambda: threes.odds(tables="site"),
]:
    try:
        question()
    except threes.ThreesError as error:
        kinds = (threes.InputError, threes.TableError, ValueError, TypeError)
        print([kind.__name__ for kind in kinds if isinstance(error, kind)])
