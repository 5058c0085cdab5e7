"""Strategies' shares of a match."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import prod

from threes_away import progress
from threes_away.game.exact import Weights
from threes_away.game.match import Match, match_position, points_for
from threes_away.game.position import Position
from threes_away.game.strategy import BestPlay, Strategy, endings
from threes_away.solvers.match.chains import chain_for


def blind_shares(strategies: Sequence[Strategy], position: Position) -> list[Fraction]:
    """The shares of players who take every turn as they take their first."""
    assert isinstance(position.goal, Match)
    finals = []
    for strategy in strategies:
        ends, total = endings(strategy, position).ways, Counter({0: 1})
        for _ in range(position.goal.rounds):
            before, total = total, Counter()
            for (so_far, ways), (end, more) in product(before.items(), ends.items()):
                total[so_far + points_for(position.turn, end)] += ways * more
        finals.append(Weights(total))
    above = [
        {t: sum(n for u, n in f.ways.items() if u > t) for t in set().union(*finals)}
        for f in finals
    ]
    shares = []
    for player, own in enumerate(finals):
        share = Fraction(0)
        for total_now, ways in own.ways.items():
            tied = [ways]  # entry k: the ways that nobody is lower, and k others are level
            for other in (other for other in range(len(finals)) if other != player):
                higher, level = above[other][total_now], finals[other].ways.get(total_now, 0)
                tied = [a * higher + b * level for a, b in zip([*tied, 0], [0, *tied], strict=True)]
            share += sum(Fraction(count, sharing) for sharing, count in enumerate(tied, 1))
        shares.append(share / prod(each.total for each in finals))
    return shares


def duel_share(pair: Sequence[Strategy | None], position: Position) -> Fraction:
    """The first of two players' share. None, like `BestPlay`, follows the equilibrium.

    It plays forward, keeping the chance of each lead and one pair of totals that has it.
    """
    start = position.goal
    assert isinstance(start, Match)
    (duel, _, _), rules = chain_for(position.turn, start), position.rules
    leads, examples, share = Weights({0: 1}), {0: start}, Fraction(0)
    undecided = Fraction(1)
    for step in progress.track(range(duel.steps), "Grading"):
        strategy, span = pair[step % 2], duel.span(step)
        strategy = None if isinstance(strategy, BestPlay) else strategy
        perfect, parts, following = [] if strategy else duel.endings(step).tolist(), [], {}
        for lead, ways in leads.ways.items():
            if strategy is None:
                scores = zip(duel.points, perfect[span.index(lead)], strict=True)
            else:
                ends = endings(strategy, match_position(rules, examples[lead])).ways
                scores = zip(
                    (points_for(duel.turn, end) for end in ends), ends.values(), strict=True
                )
            reached = {}
            for points, count in (each for each in scores if each[1]):
                reached[-lead - points] = count  # as the other player sees it
                if -lead - points not in following:
                    following[-lead - points] = examples[lead].after(points)
            parts.append((ways, Weights(reached)))
        mixed, examples = Weights.mixed(parts), following
        still_open = duel.span(step + 1) if step + 1 < duel.steps else range(0)
        for lead in (lead for lead in mixed if lead not in still_open):
            movers = Fraction(duel.worth_after(step, -lead), duel.denominator(step + 1))
            share += undecided * mixed[lead] * (1 - movers if step % 2 else movers)
        leads = Weights({lead: ways for lead, ways in mixed.ways.items() if lead in still_open})
        undecided *= Fraction(leads.total, mixed.total)
    return share
