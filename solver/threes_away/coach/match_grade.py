"""A strategy's share of a two-player match, in each seat, against a perfect opponent."""

from fractions import Fraction

from threes_away import progress
from threes_away.coach.grade import SeatGrades
from threes_away.engine.match import Chain, chain_for
from threes_away.model.exact import Weights
from threes_away.model.match import Match, match_position, points_for
from threes_away.model.problem import Position
from threes_away.model.rules import Rules
from threes_away.model.strategy import BestPlay, Strategy, endings


def grade_match(strategy: Strategy, position: Position) -> SeatGrades:
    """From the match that `position` opens. No mistakes are listed."""
    assert isinstance(position.goal, Match)
    duel, _, _ = chain_for(position.turn, position.goal)
    best = Fraction(duel.worths(0)[0], duel.denominator(0))
    if isinstance(strategy, BestPlay):
        return SeatGrades([best, 1 - best], [best, 1 - best], 0.0, [])
    shares = [_share(strategy, position.rules, duel, position.goal, seat) for seat in (1, 2)]
    return SeatGrades(shares, [best, 1 - best], 0.0, [])


def _share(strategy: Strategy, rules: Rules, duel: Chain, start: Match, seat: int) -> Fraction:
    """Play forward, keeping the chance of each lead and one pair of totals that has it."""
    leads, examples, share = Weights({0: 1}), {0: start}, Fraction(0)
    undecided = Fraction(1)
    for step in progress.track(range(duel.steps), "Grading"):
        own_turn, span = step % 2 == seat - 1, duel.span(step)
        perfect, parts, following = None if own_turn else duel.endings(step).tolist(), [], {}
        for lead, ways in leads.ways.items():
            if perfect:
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
            share += undecided * mixed[lead] * (movers if own_turn else 1 - movers)
        leads = Weights({lead: ways for lead, ways in mixed.ways.items() if lead in still_open})
        undecided *= Fraction(leads.total, mixed.total)
    return share
