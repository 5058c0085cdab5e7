"""Where a strategy departs from best play, and what that costs."""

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
_ROUNDING = 1e-13  # a state that gives up less than this has no mistake


@dataclass(frozen=True, kw_only=True)
class Mistake:
    """One wrong choice, over all the throws that offer it. `dice` is the likeliest of them."""

    score: int | None
    aside: Faces | None = None  # the dice themselves, where they matter
    dice: Faces
    kept: Faces
    best: Faces
    frequency: float  # in each turn
    loss: float
    cost: float  # frequency times loss


@dataclass(frozen=True, kw_only=True)
class SeatMistake(Mistake):
    """A mistake in the pot game."""

    seat: int
    beat: int | None
    held_by: int


AnyMistake = TypeVar("AnyMistake", bound=Mistake)


def mistakes_in(
    strategy: Strategy, start: Position, solved: SolvedTurn, reach: float = 1.0
) -> list[Mistake]:
    """The mistakes in a turn that is met with chance `reach`. Rare throws are left out."""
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
        alike = defaultdict[tuple[State, State], list[tuple[float, Faces, Keep, Keep]]](list)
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
                    alike[turn.after(state, keep), turn.after(state, best)].append(case)
        for (made, right), cases in alike.items():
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
    """The few that cost most, worst first."""
    return sorted(mistakes, key=lambda mistake: -mistake.cost)[:MOST_MISTAKES]
