"""Find where a strategy differs from best play, and how much each difference costs."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from threes_away.game.die import Faces
from threes_away.game.position import Position
from threes_away.game.solution import SolvedTurn
from threes_away.game.strategy import Strategy, visits
from threes_away.game.turn import Keep, State

MOST_MISTAKES = 10
_ROUNDING = 1e-13  # a loss under this is float rounding, not a mistake


@dataclass(frozen=True, kw_only=True)
class Mistake:
    """A wrong keep that a strategy makes in one state, with how often it happens and what it costs.

    Several throws count as one mistake if their wrong keeps lead to the same state, and so do their
    best keeps. For example, keeping 3 1 where 3 alone is best is one mistake, whether the throw was
    1 2 3 4 5 or 1 3 4 5 6. `dice` is the likeliest of those throws.
    """

    score: int | None  # the points aside before the throw, or None under a scoring
    aside: Faces | None = None  # the dice aside, if the scoring or the strategy depends on them
    dice: Faces
    kept: Faces  # what the strategy keeps
    best: Faces  # what best play keeps
    frequency: float  # the chance of making this mistake in a turn
    loss: float  # the value lost each time that it is made
    cost: float  # frequency times loss


@dataclass(frozen=True, kw_only=True)
class SeatMistake(Mistake):
    """A mistake in the pot game, with the seat and the score to beat where it is made."""

    seat: int
    beat: int | None
    held_by: int


AnyMistake = TypeVar("AnyMistake", bound=Mistake)


def mistakes_in(
    strategy: Strategy, start: Position, solved: SolvedTurn, reach: float = 1.0
) -> list[Mistake]:
    """Return a strategy's costliest mistakes in the turn that begins at `start`, worst first.

    `solved` is best play for that turn. `reach` is the chance that the turn is played at all, and
    multiplies each mistake's frequency. Very rare throws are ignored.
    """
    turn, values, found = start.turn, solved.floats(), []
    too_rare = 1e-7 if turn.dice <= 8 else 1e-4
    for position, chance in visits(strategy, start):
        state, throws = position.state, turn.die.throws(position.state.left)
        steps = strategy.steps(position)
        reached = sum(
            values[turn.index(to)] * (ways / steps.total) for to, ways in steps.ways.items()
        )
        if abs(reached - solved.value(state)) < _ROUNDING:
            continue
        by_choice = defaultdict[tuple[State, State], list[tuple[float, Faces, Keep, Keep]]](list)
        answers = zip(throws.ways.items(), strategy.answers(position).each, strict=True)
        likely = {
            throw: (frequency, keeps)
            for (throw, ways), keeps in answers
            if (frequency := reach * chance * ways / throws.total) >= too_rare
        }
        for throw, best in zip(likely, solved.bests(state, likely), strict=True):
            frequency, keeps = likely[throw]
            for keep, ways in keeps.ways.items():
                if keep != best:
                    case = frequency * (ways / keeps.total), throw, keep, best
                    by_choice[turn.after(state, keep), turn.after(state, best)].append(case)
        for (made, right), cases in by_choice.items():
            if loss := abs(solved.value(right) - solved.value(made)):
                _, throw, keep, best = max(cases, key=lambda case: case[0])
                frequency = sum(case[0] for case in cases)
                found.append(
                    Mistake(
                        score=turn.score_at(state),
                        aside=state.aside,
                        dice=throw,
                        kept=keep.faces,
                        best=best.faces,
                        frequency=frequency,
                        loss=loss,
                        cost=frequency * loss,
                    )
                )
    return costliest(found)


def costliest(mistakes: Iterable[AnyMistake]) -> list[AnyMistake]:
    """Return the `MOST_MISTAKES` mistakes with the highest cost, worst first."""
    return sorted(mistakes, key=lambda mistake: -mistake.cost)[:MOST_MISTAKES]
