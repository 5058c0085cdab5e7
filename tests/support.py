"""What several test files share."""

import json
import re
from functools import cache, partial
from pathlib import Path

from hypothesis import strategies as st

from threes_away import Rules
from threes_away.game.die import Die
from threes_away.game.goal import MATCH, WIN
from threes_away.game.position import opening, problem_of
from threes_away.game.solution import Worth
from threes_away.game.strategy import scores_of
from threes_away.solvers.game_recursion import game_values
from threes_away.solvers.pot.horizon import worth_within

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


def following(strategies):
    """A way to take turns, for `game_values`: each player follows their strategy."""

    @cache
    def chances(strategy, game, standing):
        goal = WIN if game.has_tables else MATCH
        position = opening(game.rules, problem_of(goal, game), standing)
        found = dict.fromkeys(game.turn.outcomes, 0)
        for outcome, chance in scores_of(strategy, position).items():
            if chance:
                found[position.limit + 1 if outcome == "bust" else outcome] += chance
        return found

    def take_turn(player, game, standing, payoffs):
        return chances(strategies[player], game.without_antes(), standing._replace(antes=0))

    return take_turn


def one_round_of(solution):
    """The seats' values by plain recursion, if later rounds are worth what a solution says."""
    game, worths = solution.problem.game, solution.worths
    if solution.worth.assumed:
        worths = worths | {game: Worth(solution.worth.assumed)}
    return game_values(game, 1, beyond=partial(worth_within, worths))[: game.players]
