"""Record a strategy's keep for every position, ready for export.

All the keeps are collected before anything is written, so a faulty bot leaves no partial output.
"""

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
from threes_away.players.bots import refusing_inconsistent_bots
from threes_away.players.names import StrategySpec, label_of, strategy_for

ProblemStanding = tuple[Problem, Standing]


class Listing(NamedTuple):
    """A strategy's recorded keeps, ready for export.

    `plans[problem, standing][state]` has the strategy's keeps for every throw from that state.
    """

    name: str
    may_mix: bool  # whether the strategy may choose among several keeps by chance
    plans: dict[ProblemStanding, dict[State, Answers]]


def build_listing(
    given: StrategySpec,
    rules: Rules,
    source: TableSource,
    required: Sequence[ProblemStanding],
    optional: Sequence[ProblemStanding] = (),
) -> Listing:
    """Ask the strategy `given` for its keep from every throw, and return the recorded keeps.

    `required` and `optional` list the turns to ask about, each as a (problem, standing) pair.

    In a required turn, the strategy must give a keep in every position that its own play can reach.
    If it does not, raise InputError. It is also asked about all the other positions of the required
    and optional turns. Any of those in which it gives no keep is left out, with a notice.
    """
    strategy = strategy_for(given, rules, max(2, *(p.game.players for p, _ in required)), source)
    if strategy.counts_holders:
        required, optional = _with_every_holder_count(required), _with_every_holder_count(optional)
    plans = {key: dict[State, Answers]() for key in (*required, *optional)}
    errors: list[str] = []
    with refusing_inconsistent_bots("it cannot be exported"):
        for key in progress.track(required, "Following the strategy"):
            reached = visits(strategy, opening(rules, *key))
            plans[key] = {position.state: strategy.answers(position) for position, _ in reached}
        for key in progress.track(list(plans), "Recording keeps"):
            start = opening(rules, *key)
            for state in _throwing_states(strategy, start):
                try:
                    plans[key][state] = plans[key].get(state) or strategy.answers(start.at(state))
                except InputError as error:
                    errors.append(str(error))
    if errors:
        progress.notice(
            f"positions where the strategy gives no keep are left out. For example: {errors[0]}"
        )
    return Listing(label_of(given), strategy.may_mix, plans)


def _with_every_holder_count(standings: Sequence[ProblemStanding]) -> list[ProblemStanding]:
    """Replace each standing that a table stores with all the standings that share its entry.

    These differ only in the number of holders. For example, a table may use its entry for "5 to
    beat, held by 2" for 3 or more holders too. The result lists each of those separately.
    """
    return [
        (problem, each)
        for problem, one in standings
        for each in problem.game.standings_stored_as(one)
    ]


def _throwing_states(strategy: Strategy, start: Position) -> list[State]:
    """Return every state of the turn in which the player is not bust and still has dice to throw.

    If the strategy depends on which dice are aside, and not just on their points, there is a
    separate state for each set of dice aside.
    """
    turn = start.turn
    live = [state for level in turn.levels for state in turn.live_states(level, start.limit)]
    if strategy.opening_state(turn) == turn.start:
        return live
    hands = ((state, hand) for state in live for hand in turn.die.throws(turn.dice - state.left))
    return [
        state._replace(aside=hand) for state, hand in hands if turn.die.total(hand) == state.points
    ]
