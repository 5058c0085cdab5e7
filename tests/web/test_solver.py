"""The page's own solvers, in Node, against the exact ones."""

import random

import pytest

from browsing import in_node, needs_node
from threes_away import Advisor, Rules, odds
from threes_away.advisor.question import read_question
from threes_away.advisor.table_source import TableSource
from threes_away.game.pot import cap_of

pytestmark = needs_node

SOLVED = """setting => {
  const {values, isUnsettled} = solvedFor(setting);
  return {values: [...values], isUnsettled};
}"""
MOVES = "drill => movesOf({...drill, turn: freshTurn()})"


def random_game(seed):
    """Any mix of the rules that the page serves, with fewer dice where that is slow in Python."""
    chance = random.Random(seed)
    zero_face, bottoms = chance.choice([3, 3, 1, 5, 6]), chance.choice(["none", "none", "flip"])
    moons = ["none"] if zero_face == 6 or bottoms == "flip" else ["none", "throw", "build"]
    players, progressive = 2 + seed % 7, chance.choice(["none", "none", "step", "stretch"])
    is_slow = players > 4 or progressive != "none"
    rules = Rules(
        dice=chance.randint(1, 3) if is_slow else chance.randint(3, 5),
        zero_face=zero_face,
        bottoms=bottoms,
        moon=chance.choice(moons),
        progressive=progressive,
        ties=chance.choice(["all", "all", "tied", "split", "earliest"]),
        replay_order=chance.choice(["same", "reverse", "random"]),
        keep_zeros=chance.random() < 0.3,
        skip=chance.random() < 0.3,
    )
    return rules, players, chance.choice([1, 2, 5]) if progressive != "none" else None


def solved_both_ways(folder, rules, players, round=None):
    """The exact solution, and the page's for each of its standings."""
    problem = read_question(rules, goal="win", players=players, round=round).problem
    where = {"players": players, "round": round or 0}
    settings = [
        where | {"seat": each.seat, "beat": each.beat, "held": each.held_by}
        for each in problem.standings
    ]
    found = in_node(folder, rules, ["solve/solved.js"], SOLVED, settings)
    return TableSource().solution(problem), found


@pytest.mark.parametrize(
    ("rules", "players", "round"),
    [(Rules(), 8, None), (Rules.preset("tripps"), 5, None), *map(random_game, range(42))],
)
def test_every_state_of_the_pot_game_has_the_exact_solvers_value(tmp_path, rules, players, round):
    solution, found = solved_both_ways(tmp_path, rules, players, round)
    assert found[0]["isUnsettled"] == bool(solution.summary.gain)
    within = 0.01 if solution.summary.gain else 1e-9
    turn = solution.problem.turn
    for standing, solved in zip(solution.problem.standings, found, strict=True):
        exact = list(solution.turn(standing).floats())
        if rules.moon == "none":
            exact[turn.worst + 1] = solved["values"][turn.worst + 1]  # the moon's state is not used
        assert solved["values"] == pytest.approx(exact, abs=within, rel=0)


@pytest.mark.parametrize(
    ("rules", "players", "round"),
    [
        (Rules(dice=2, zero_face=5, replay_order="reverse"), 5, None),
        (Rules(dice=2, zero_face=5, replay_order="reverse"), 6, None),
        (Rules(dice=2, zero_face=5, replay_order="reverse", progressive="step"), 5, 11),
        (Rules(dice=4, zero_face=5), 4, None),
    ],
)
def test_it_knows_where_best_play_does_not_settle(tmp_path, rules, players, round):
    solution, found = solved_both_ways(tmp_path, rules, players, round)
    assert solution.summary.gain > 0
    assert all(each["isUnsettled"] for each in found)
    assert found[0]["values"][-1] == pytest.approx(solution.values.seats[0], abs=0.01)


def test_a_late_round_of_a_long_schedule_is_solved_for_its_own_cap(tmp_path):
    rules = Rules(dice=2, progressive="stretch")
    solution, found = solved_both_ways(tmp_path, rules, 2, 30)
    assert (cap_of(rules, 30), solution.problem.game.cap) == (8, 8)
    assert found[0]["values"][-1] == pytest.approx(solution.values.seats[0], abs=1e-9)


@pytest.mark.parametrize(
    ("rules", "beat"),
    [(Rules(dice=12), None), (Rules(dice=9, skip=True, bottoms="flip", ties="earliest"), 3)],
)
def test_one_turn_of_many_dice(tmp_path, rules, beat):
    setting = {"players": None, "seat": 1, "round": 0, "held": 1, "beat": beat}
    [found] = in_node(tmp_path, rules, ["solve/solved.js"], SOLVED, [setting])
    assert found["values"][-1] == pytest.approx(odds(beat=beat, rules=rules).value, abs=1e-9)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(rounds=10),
        Rules(rounds=3, dice=3, moon="build", skip=True),
        Rules(rounds=4, dice=2, moon="throw", keep_zeros=True),
        Rules(rounds=2, dice=4, bottoms="flip", zero_face=6),
    ],
)
def test_a_match_is_valued_as_the_exact_solver_values_it(tmp_path, rules):
    chance, advisor, drills, expected = random.Random(3), Advisor(rules), [], []
    for players in [2] * 20 + [3, 3, 4, 5, 8]:
        round, seat = chance.randint(1, rules.rounds), chance.randint(1, players)
        taken = [round - 1 + (each < seat) for each in range(1, players + 1)]
        totals = [chance.randint(turns, rules.dice * turns) for turns in taken]
        dice = chance.choices([1, 2, 3, 4, 5, 6, 6], k=rules.dice)
        advice = advisor.advise(dice, round=round, seat=seat, totals=totals)
        setting = {"players": players, "seat": seat, "round": round, "totals": totals, "beat": None}
        drills.append({"setting": setting, "dice": dice})
        expected.append(advice)
    found = in_node(tmp_path, rules, ["game/advice.js"], MOVES, drills)
    for moves, advice in zip(found, expected, strict=True):
        values = {tuple(move["keep"]): move["value"] for move in moves}
        assert values == pytest.approx({move.keep: move.value for move in advice.moves}, abs=1e-10)
        assert advice.move(moves[0]["keep"]).loss < 1e-10
