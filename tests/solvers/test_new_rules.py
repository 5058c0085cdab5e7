"""Test rules that the package does not ship, each written as a small subclass of a game.

The games have two dice and three players. The recursion must agree with a brute force, and each
fast solver must either agree too or raise UnsupportedGameError.
"""

from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest

from brute_force import brute_force
from support import following, one_round_of
from threes_away import Rules, ThreesError
from threes_away.errors import UnsupportedGameError
from threes_away.game.game import Game, Settlement, Standing
from threes_away.game.goal import MATCH, MONEY, WIN
from threes_away.game.match import Match
from threes_away.game.position import problem_of
from threes_away.game.pot import PotGame
from threes_away.game.strategy import BestPlay
from threes_away.players.habits import Habit
from threes_away.solvers.dispatch import chances_against_perfect, evaluate_lineup, solve
from threes_away.solvers.game_recursion import game_values
from threes_away.solvers.lineup.game import LineupSolver
from threes_away.solvers.pot.counting import counted_round

RULES, SEATS, SCORES = Rules(dice=2, zero_ante=False), range(3), range(13)
HABITS = [Habit(0), Habit(2), Habit(1)]


class LatestTieLeads(PotGame):
    def after(self, standing, outcome):
        after = super().after(standing, outcome)
        return after._replace(holders=(standing.seat,)) if outcome == standing.beat else after


class Raked(PotGame):
    def won_by(self, final, winners):
        end = super().won_by(final, winners)
        collected = tuple(each * Fraction(9, 10) for each in end.collected)
        return end._replace(collected=collected, rake=sum(end.collected) - sum(collected))


class HighestPays(Game):
    """Each highest score pays an ante to each player who scored less."""

    def after(self, standing, outcome):
        score = outcome if isinstance(outcome, int) else self.turn.top
        return Standing(standing.seat + 1, totals=(*standing.totals, score))

    def settle(self, final):
        pays = [score == max(final.totals) for score in final.totals]
        lowest = [score == min(final.totals) for score in final.totals]
        return Settlement(
            shares=tuple(Fraction(each, sum(lowest)) for each in lowest),
            paid=tuple(pays.count(False) if each else 0 for each in pays),
            collected=tuple(0 if each else sum(pays) for each in pays),
        )


def for_money(kind, rules=RULES):
    return kind(rules, players=3, at_table=3, pot=0 if kind is HighestPays else 3, ante=1)


def brute_round(players, ending):
    """Return each seat's value by brute force. `ending` maps the round's scores to the payoffs."""

    @cache
    def values(*scores):
        if len(scores) == players:
            return ending(scores)
        after = [values(*scores, score) for score in SCORES]
        _, ends = brute_force(RULES, [each[len(scores)] for each in after] + [0])(2, 0)
        return [sum(p * after[score][seat] for score, p in ends.items()) for seat in SEATS]

    return values()


def latest_tie_leads(scores):
    return [3 if seat == 2 - scores[::-1].index(min(scores)) else 0 for seat in SEATS]


def highest_pays(scores):
    top = max(scores)
    return [
        sum((theirs == top > own) - (own == top > theirs) for theirs in scores) for own in scores
    ]


@cache
def raked(rounds, pot=3, playing=(0, 1, 2)):
    def ending(scores):
        tied = tuple(p for p, score in zip(playing, scores, strict=True) if score == min(scores))
        if len(tied) == 1:
            won = [Fraction(9, 10) * pot * (player in tied) for player in SEATS]
        else:
            later = raked(rounds - 1, pot + 3, playing if min(scores) else tied)
            won = [value - 1 for value in later]
        return [won[player] for player in seated]

    seated = [*playing, *(player for player in SEATS if player not in playing)]
    by_seat = brute_round(len(playing), ending) if rounds else [0] * 3
    return [by_seat[seated.index(player)] for player in SEATS]


def test_the_recursion_equals_a_brute_force():
    assert game_values(for_money(LatestTieLeads), 1) == brute_round(3, latest_tie_leads)
    assert game_values(for_money(HighestPays), 1) == brute_round(3, highest_pays)
    assert game_values(for_money(Raked), 2) == raked(2)


@pytest.mark.parametrize("kind", [LatestTieLeads, Raked])
@pytest.mark.parametrize("goal", [WIN, MONEY])
def test_the_solver_for_perfect_players_agrees(kind, goal):
    solution = solve(problem_of(goal, for_money(kind)))
    within = 0 if goal == WIN else solution.summary.rounding
    assert one_round_of(solution) == pytest.approx(solution.values.seats, abs=within, rel=0)


def test_a_rake_changes_the_money_and_not_the_chances():
    book, less = (
        [solve(problem_of(goal, for_money(kind))).values.seats for goal in (WIN, MONEY)]
        for kind in (PotGame, Raked)
    )
    assert book[0] == less[0]
    assert sum(less[1]) < 0.9 * sum(book[1])


@pytest.mark.parametrize("kind", [LatestTieLeads, Raked])
def test_the_line_up_and_its_evening_agree(kind):
    game = for_money(kind)
    found, take_turn = evaluate_lineup(RULES, game, HABITS, games=1), following(HABITS)
    assert found.chances == pytest.approx(game_values(game.without_antes(), 9, take_turn), abs=1e-6)
    antes = [value - 1 for value in game_values(game, 9, take_turn)]
    assert found.antes == pytest.approx(antes, abs=1e-5)
    assert found.evening.results.mean(axis=0) == pytest.approx(antes, abs=0.04)


@pytest.mark.parametrize("kind", [LatestTieLeads, Raked])
def test_a_grade_agrees_with_the_line_up(kind):
    solved = cache(solve)
    first = solved(problem_of(WIN, for_money(kind)))
    perfect = BestPlay(lambda problem, standing: solved(problem).turn(standing))
    graded, _ = chances_against_perfect(
        HABITS[0], RULES, first, lambda game: solve(first.problem.at(game))
    )
    table = evaluate_lineup(RULES, for_money(kind), [perfect, HABITS[0], perfect], exact=True)
    assert graded[1] == table.chances[1]


@pytest.mark.parametrize("goal", [WIN, MONEY])
def test_a_game_that_cannot_be_counted_is_refused(goal):
    with pytest.raises(UnsupportedGameError, match="does not support this game"):
        solve(problem_of(goal, for_money(HighestPays)))
    with pytest.raises(UnsupportedGameError):
        evaluate_lineup(RULES, for_money(HighestPays), HABITS)


class LatestTieWins(PotGame):
    """The latest of the tied players wins. A table counts only two holders, so cannot say who."""

    def settle(self, final):
        return self.won_by(final, final.holders[-1:])


class FlatFee(PotGame):
    def won_by(self, final, winners):
        end, fee = super().won_by(final, winners), min(1, self.pot_at(final))
        collected = tuple(won - fee * s for won, s in zip(end.collected, end.shares, strict=True))
        return end._replace(collected=collected, rake=fee)


class HighestTotalWins(Match):
    def settle(self, final):
        return super().settle(final._replace(totals=tuple(-total for total in final.totals)))


def test_each_other_assumption_is_checked():
    with pytest.raises(UnsupportedGameError, match="order of the tied leaders"):
        solve(problem_of(WIN, for_money(LatestTieWins)))
    with pytest.raises(
        UnsupportedGameError, match="that a turn can lead to"
    ):  # two zeros, one holder
        solve(problem_of(MONEY, for_money(LatestTieLeads, Rules(dice=2))))
    with pytest.raises(UnsupportedGameError, match="shared out alike"):
        LineupSolver(RULES, for_money(FlatFee), HABITS).whole_game()
    with pytest.raises(UnsupportedGameError, match="best totals"):
        solve(problem_of(MATCH, HighestTotalWins(Rules(dice=2, rounds=2), 2, 2))).values  # noqa: B018


class TwelveCallsAnAnte(PotGame):
    """One miss differs from the others, so the solver cannot treat all misses as one."""

    def limit(self, standing):
        return None

    def after(self, standing, outcome):
        misses = outcome in SCORES and standing.beat is not None and outcome > standing.beat
        after = super().after(standing, "bust" if misses else outcome)
        return after._replace(antes=after.antes + (outcome == 12))

    def standings(self, seat):
        return [each._replace(antes=n) for each in super().standings(seat) for n in range(seat)]


class LastSeatsTieAddsADie(PotGame):
    """The replay has an extra die if the last seat tied, so the sequel depends on who tied."""

    def settle(self, final):
        end = super().settle(final)
        if end.sequel and not end.play_off and self.players in final.holders:
            return end._replace(sequel=replace(end.sequel, rules=Rules(dice=3)), drawn=True)
        return end._replace(drawn=bool(end.sequel))


@pytest.mark.parametrize(
    ("kind", "assumption"),
    [(TwelveCallsAnAnte, "all misses"), (LastSeatsTieAddsADie, "order of the tied leaders")],
)
def test_a_round_that_would_be_counted_wrongly_is_refused(kind, assumption):
    with pytest.raises(UnsupportedGameError, match=assumption):
        counted_round(for_money(kind))


class Leaky(PotGame):
    def won_by(self, final, winners):
        return super().won_by(final, winners)._replace(collected=(0,) * self.players)


class EveryHolderWins(PotGame):
    def settle(self, final):
        shares = tuple(int(seat in final.holders) for seat in self.seats)
        return self.won_by(final, final.holders)._replace(shares=shares)


@pytest.mark.parametrize("kind", [Leaky, EveryHolderWins])
def test_a_settlement_that_does_not_add_up_is_an_error(kind):
    for answer in (
        lambda game: solve(problem_of(MONEY, game)),
        lambda game: evaluate_lineup(RULES, game, HABITS),
        lambda game: game_values(game, 1),
    ):
        with pytest.raises(ThreesError, match="do not add up"):
            answer(for_money(kind))


@pytest.mark.parametrize("goal", [WIN, MONEY])
def test_a_solution_that_does_not_add_up_is_an_error(monkeypatch, goal):
    class Fresh(PotGame):
        """A new class, so that no cached result is used."""

    monkeypatch.setattr("threes_away.solvers.pot.induction.JOIN", -1)  # a tie drops the holders
    with pytest.raises(ThreesError, match="do not add up"):
        solve(problem_of(goal, for_money(Fresh)))
