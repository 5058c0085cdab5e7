from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from scipy import stats

from threes_away import Rules
from threes_away.advisor.question import read_question
from threes_away.advisor.table_source import TableSource
from threes_away.check import simulation
from threes_away.check.proof import prove
from threes_away.check.simulation import fair_dice
from threes_away.check.statistics import FALSE_ALARM, LEAST_EXPECTED, Chance, Histogram, pooled
from threes_away.check.verify import compare
from threes_away.game.exact import Weights
from threes_away.game.strategy import Strategy, scores_of

SOURCE = TableSource()


def loaded_dice(seed):
    """Return dice on which a 3 comes up 17.6% of the time, not 16.7%."""
    generator, weights = np.random.default_rng(seed), np.array([14, 14, 15, 14, 14, 14]) / 85
    return lambda shape, sides: generator.choice(sides, shape, p=weights)


@pytest.mark.parametrize(
    "flags",
    [
        "--goal average",
        "--beat 5",
        "--dice 7 --goal average",
        "--dice 3 --tie-value 1/3 --moon build",
        "--players 3",
        "--players 4 --dice 2 --ties split --progressive step",
        "--players 3 --dice 2 --ties split --goal money",
        "--players 3 --dice 2 --ties earliest --goal money",
        "--players 3 --dice 2 --ties tied --replay-order random --moon build",
        "--beat 4 --skip --keep-zeros --dice 4",
        "--players 2 --dice 3 --skip --moon throw",
        "--players 4 --dice 2 --ties tied --replay-order reverse --moon build",
        "--players 3 --dice 2 --progressive stretch --bottoms flip",
        "--players 3 --dice 1 --goal money --progressive step --moon throw",
        "--players 3 --dice 2 --goal money --ties tied --replay-order reverse",
        "--preset midnight --dice 4",
        "--preset midnight --dice 3 --skip --bottoms flip --beat 4",
        "--preset midnight --dice 3 --players 3 --goal money",
        "--preset midnight --dice 3 --players 3 --rounds 2",
        "--dice 2 --wins highest --keep-zeros --players 3 --goal money --ties tied",
        "--dice 2 --wins highest --players 2 --rounds 2",
        "--dice 2 --points 0,0,3,7 --weights 5,3,0,1 --called-bottoms --players 2 --goal money",
        "--dice 2 --points 1,2,3,4,5,6,7,8,9,10 --players 2 --progressive step --round 9",
        "--dice 3 --weights 1,1,1,1,1,3 --moon build --players 2",
        "--players 3 --dice 1 --at-table 6 --pot 40 --no-zero-ante",
    ],
)
def test_correct_tables_pass(threes, flags):
    answer = threes(f"verify --games 60000 --seed 3 --json {flags}").json
    assert (answer["passed"], answer["seed"]) == (True, 3)
    assert all(test["detectable"] < 1 for test in answer["tests"])


def test_a_seed_gives_the_same_run(threes):
    first, again, other = (threes(f"verify --beat 4 --games 5000 --seed {s}") for s in (5, 5, 6))
    assert first == again
    assert first.out.replace("seed 5", "seed 6") != other.out


@pytest.mark.parametrize(
    "flags",
    [
        "--goal average",
        "--players 2",
        "--players 2 --dice 2 --pot 2",
        "--preset midnight --dice 4",
        "--wins highest --goal average",
    ],
)
def test_loaded_dice_fail(threes, monkeypatch, flags):
    monkeypatch.setattr(simulation, "fair_dice", loaded_dice)
    result = threes(f"verify --games 100000 {flags}")
    assert result.status == 1
    assert "FAIL:" in result.out


def test_a_wrong_strategy_fails():
    right, other = (SOURCE.solution(read_question(Rules(), players=n).problem) for n in (2, 4))
    # The first two seats of a four-player table: a good strategy, for another game.
    wrong = replace(right, turns=other.turns)
    found = compare(wrong, partial(SOURCE.sequel, wrong), prove(right), 100_000, fair_dice(1))
    failed = [each.name for each in found if not each.test(FALSE_ALARM / len(found)).passed]
    assert "seat 1's scores" in failed
    assert "seat 1 takes the pot" in failed


class RandomKeeps(Strategy):
    """A strategy that makes any legal keep at random, with longer keeps more likely."""

    def keeps(self, position, throw):
        return Weights(
            {keep: len(keep.faces) ** 2 for keep in position.turn.keeps(position.state, throw)}
        )


def test_weighted_keeps_are_simulated_as_they_are_counted():
    position, strategy = read_question(Rules(dice=3), beat=18), RandomKeeps()
    simulated = simulation.simulate_turns(
        strategy, position.problem, [position.standing], 100_000, fair_dice(1)
    )
    exact = [float(scores_of(strategy, position).get(score, 0)) for score in range(19)]
    assert Histogram("scores", exact, simulated.outcomes[0, :19].tolist()).test(1e-3).passed


def test_pooling_keeps_the_totals():
    expected, seen = pooled([500, 300, 90, 60, 40, 9, 1, 0], [490, 310, 95, 55, 41, 8, 1, 0])
    assert (sum(expected), sum(seen), len(expected)) == (1000, 1000, 3)
    assert min(expected) >= LEAST_EXPECTED


def test_an_impossible_outcome_fails_at_once():
    assert not Histogram("x", [1.0, 0.0], [999, 1]).test(1e-9).passed


def test_the_detectable_error_is_caught_nine_times_in_ten():
    games, alpha = 100_000, 1e-5
    off = 0.3 + Chance("x", 0.3, 30_000, games).test(alpha).detectable
    unlucky, unluckier = (int(stats.binom.ppf(share, games, off)) for share in (0.12, 0.08))
    assert not Chance("x", 0.3, unlucky, games).test(alpha).passed
    assert Chance("x", 0.3, unluckier, games).test(alpha).passed
