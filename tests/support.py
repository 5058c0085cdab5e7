"""Helpers that several test files share: paths, random rules and reference solvers."""

import json
import re
from functools import cache, partial
from pathlib import Path

from hypothesis import strategies as st

from threes_away import Rules
from threes_away.game.die import Die, usual_die
from threes_away.game.goal import MATCH, WIN
from threes_away.game.match import is_match
from threes_away.game.position import opening, problem_of
from threes_away.game.rules import conflicting_rules
from threes_away.game.solution import RoundValues
from threes_away.game.strategy import scores_of
from threes_away.solvers.game_recursion import game_values
from threes_away.solvers.pot.horizon import values_or_guess

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
REFERENCE = json.loads((DATA / "reference.json").read_text(encoding="utf-8"))


def pages_in(pdf):
    [count] = re.findall(rb"/Count (\d+)", pdf.read_bytes())
    return int(count)


@st.composite
def random_rules(draw, most_dice=3, progressive=("none", "step", "stretch")):
    zero_face, bottoms = draw(st.integers(1, 6)), draw(st.sampled_from(["none", "flip"]))
    moons = ["none"] if zero_face == 6 or bottoms == "flip" else ["none", "throw", "build"]
    return Rules(
        dice=draw(st.integers(1, most_dice)),
        zero_face=zero_face,
        bottoms=bottoms,
        moon=draw(st.sampled_from(moons)),
        progressive=draw(st.sampled_from(progressive)),
        ties=draw(st.sampled_from(["all", "tied", "split", "earliest"])),
        keep_zeros=draw(st.booleans()),
        skip=draw(st.booleans()),
        zero_ante=draw(st.booleans()),
        replay_order=draw(st.sampled_from(["same", "reverse", "random"])),
    )


@st.composite
def random_dice(draw):
    points = draw(st.lists(st.integers(0, 9), min_size=1, max_size=7))
    weight = st.sampled_from([1, 1, 0, 2, 3, 10**7])
    weights = st.lists(weight, min_size=len(points), max_size=len(points)).filter(any)
    return Die(points, draw(st.none() | weights))


def changed(rules, **fields):
    """Return `rules` with `fields` changed, resetting any rule that then conflicts with them."""
    fields = vars(rules) | fields
    conflicting = conflicting_rules(fields, fields["die"] or usual_die(fields["zero_face"]))
    return Rules(**{name: value for name, value in fields.items() if name not in conflicting})


@st.composite
def any_rules(draw, **limits):
    """Draw `random_rules`, and half of the time also vary the die, the scoring and who wins."""
    rules = draw(random_rules(**limits))
    if draw(st.booleans()):
        return rules
    points = st.lists(st.integers(0, 5), min_size=3, max_size=5, unique=True)
    die = draw(st.none() | points.map(lambda each: Die(each, [1, 2, 1, 3, 1][: len(each)])))
    scoring = draw(st.sampled_from([None, None, _uneven, _wide]))
    wins = draw(st.sampled_from(["lowest", "highest"]))
    if scoring and die:
        die = Die(die.faces, die.weights)
    called = {"called_bottoms": draw(st.booleans())}
    return changed(rules, die=die, scoring=scoring, wins=wins, **called)


def _uneven(dice):
    return 2 * dice[-1] - 7 - (dice[0] == 1)


def _wide(dice):
    return 5 * len(set(dice)) * (dice[0] % 3) + min(dice[-1], 3)


def following(strategies):
    """Return a `take_turn` function for `game_values`, in which player i uses `strategies[i]`."""

    @cache
    def chances(strategy, game, standing):
        goal = MATCH if is_match(game) else WIN
        position = opening(game.rules, problem_of(goal, game), standing)
        found = dict.fromkeys(game.turn.outcomes, 0)
        for outcome, chance in scores_of(strategy, position).items():
            if chance:
                found[game.turn.worst if outcome == "bust" else outcome] += chance
        return found

    def take_turn(player, game, standing, payoffs):
        return chances(strategies[player], game.without_antes(), standing._replace(antes=0))

    return take_turn


def one_round_of(solution):
    """Return the seats' values by plain recursion, taking later rounds' values from `solution`."""
    game, values_by_round = solution.problem.game, solution.values_by_round
    if solution.values.assumed:
        values_by_round = values_by_round | {game: RoundValues(solution.values.assumed)}
    return game_values(game, 1, beyond=partial(values_or_guess, values_by_round))[: game.players]
