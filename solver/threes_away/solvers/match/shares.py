"""Find each player's expected share of the win in a match, given everyone's strategy."""

from collections.abc import Sequence
from fractions import Fraction

from threes_away import progress
from threes_away.errors import InputError
from threes_away.game.exact import Weights
from threes_away.game.game import Standing
from threes_away.game.goal import MATCH
from threes_away.game.match import Match
from threes_away.game.position import opening, problem_of
from threes_away.game.rules import Rules
from threes_away.game.scores import Outcome
from threes_away.game.strategy import BestPlay, Strategy, scores_of
from threes_away.solvers.match.chains import duel_of
from threes_away.solvers.match.totals import (
    added_points,
    check_assumptions,
    cost_of,
    shares_by_total,
    total_of,
)


def match_shares(rules: Rules, match: Match, strategies: Sequence[Strategy]) -> list[Fraction]:
    """Return each player's expected share of the win in a match, given their strategies.

    Raise InputError if there are more than two players and any strategy looks at the totals.
    """
    if not any(strategy.watches_the_match for strategy in strategies):
        return _shares_ignoring_totals(rules, match, strategies)
    if match.players > 2:
        raise InputError(
            "only a match of two players can include `perfect`, `slip` or a bot that looks at the "
            "totals. Choose other strategies, or use `threes odds` for the value of best play"
        )
    share = _first_of_two(rules, match, strategies)
    return [share, 1 - share]


def _shares_ignoring_totals(
    rules: Rules, match: Match, strategies: Sequence[Strategy]
) -> list[Fraction]:
    """Return each player's expected share of a match's win, if no strategy looks at the totals.

    Every turn is then played alike, so the players' final totals are independent.
    """
    check_assumptions(match)
    start, finals = opening(rules, problem_of(MATCH, match)), []
    for strategy in strategies:
        ends = scores_of(strategy, start).ways
        one_turn = added_points((cost_of(match, end), ways) for end, ways in ends.items())
        finals.append(total_of(one_turn, match.rounds))
    shares = []
    for player, own in enumerate(finals):
        totals = range(min(own), max(own) + 1)
        by_total = shares_by_total(totals, finals[:player] + finals[player + 1 :])
        ways = sum(own.ways[total] * n for total, n in zip(totals, by_total.numbers, strict=True))
        shares.append(Fraction(ways, own.total * by_total.denominator))
    return shares


def _first_of_two(rules: Rules, match: Match, pair: Sequence[Strategy]) -> Fraction:
    """Return the first player's expected share of the win in a match of two players.

    `pair` has their two strategies. The match is followed forward a turn at a time, tracking the
    chance of each difference between the two totals. Once a player is too far ahead to be caught,
    that case is counted as a win or a loss, and is no longer tracked.

    A strategy is assumed to play alike whenever the difference is the same. For example, in a given
    turn it is asked how it plays at totals of 10 and 7, or at 12 and 9, but not at both.
    """
    problem = problem_of(MATCH, match)
    duel, leads, shown = duel_of(match), Weights({0: 1}), {0: match.start}
    share, undecided = Fraction(0), Fraction(1)
    for step in progress.track(range(duel.steps), "Grading"):
        strategy, span = pair[step % 2], duel.span(step)
        perfect = duel.outcome_ways(step).tolist() if isinstance(strategy, BestPlay) else None
        parts, next_shown = [], dict[int, Standing]()
        for lead, ways in leads.ways.items():
            ends: dict[Outcome, int] = dict(
                zip(duel.turn.outcomes, perfect[span.index(lead)], strict=True)
                if perfect
                else scores_of(strategy, opening(rules, problem, shown[lead])).ways
            )
            reached = {}
            for outcome, count in ends.items():
                if count:
                    others_lead = -lead - cost_of(match, outcome)
                    reached[others_lead] = count
                    if others_lead not in next_shown:
                        next_shown[others_lead] = match.after(shown[lead], outcome)
            parts.append((ways, Weights(reached)))
        mixed, shown = Weights.mixed(parts), next_shown
        still_open = duel.span(step + 1) if step + 1 < duel.steps else range(0)
        for lead in (lead for lead in mixed if lead not in still_open):
            mover_share = Fraction(duel.value_after(step, -lead), duel.denominator(step + 1))
            share += undecided * mixed[lead] * (1 - mover_share if step % 2 else mover_share)
        leads = Weights({lead: ways for lead, ways in mixed.ways.items() if lead in still_open})
        undecided *= Fraction(leads.total, mixed.total)
    return share
