"""A strategy's keeps, all asked for before any is written, so that a faulty one leaves no table."""

from collections.abc import Sequence
from typing import NamedTuple

from threes_away import progress
from threes_away.advisor.table_source import TableSource
from threes_away.errors import InputError
from threes_away.game.game import Standing
from threes_away.game.position import Position, Problem, opening
from threes_away.game.rules import Rules
from threes_away.game.strategy import Answers, Strategy, visits
from threes_away.game.turn import State
from threes_away.players.bots import refusing_hidden_chance
from threes_away.players.names import Given, label_of, strategy_for

ProblemStanding = tuple[Problem, Standing]


class Listing(NamedTuple):
    """A strategy's plan for each standing: its answers in each state."""

    name: str
    may_mix: bool
    plans: dict[ProblemStanding, dict[State, Answers]]


def listing_of(
    given: Given,
    rules: Rules,
    source: TableSource,
    named: Sequence[ProblemStanding],
    others: Sequence[ProblemStanding] = (),
) -> Listing:
    """It must answer wherever its own play leads from the standings that are named.

    Elsewhere a bot or a policy file may have nothing to say, and that position is left out.
    """
    strategy = strategy_for(given, rules, max(2, *(p.game.players for p, _ in named)), source)
    if strategy.counts_holders:
        named, others = _with_every_count(named), _with_every_count(others)
    plans = {place: dict[State, Answers]() for place in (*named, *others)}
    gaps: list[str] = []
    with refusing_hidden_chance("it has no table"):
        for place in progress.track(named, "Following"):
            reached = visits(strategy, opening(rules, *place))
            plans[place] = {position.state: strategy.answers(position) for position, _ in reached}
        for place in progress.track(list(plans), "Asking"):
            start = opening(rules, *place)
            for state in _states(strategy, start):
                try:
                    plans[place][state] = plans[place].get(state) or strategy.answers(
                        start.at(state)
                    )
                except InputError as error:
                    gaps.append(str(error))
    if gaps:
        progress.notice(f"positions that the strategy does not need are left out, as {gaps[0]}")
    return Listing(label_of(given), strategy.may_mix, plans)


def _with_every_count(places: Sequence[ProblemStanding]) -> list[ProblemStanding]:
    return [
        (problem, each) for problem, one in places for each in problem.game.standings_stored_as(one)
    ]


def _states(strategy: Strategy, start: Position) -> list[State]:
    """Those that a player can throw from, with the dice aside if the strategy looks at them."""
    turn = start.turn
    live = [state for level in turn.levels for state in turn.live_states(level, start.limit)]
    if strategy.opening_state(turn) == turn.start:
        return live
    hands = ((state, hand) for state in live for hand in turn.die.throws(turn.dice - state.left))
    return [
        state._replace(aside=hand) for state, hand in hands if turn.die.total(hand) == state.points
    ]
