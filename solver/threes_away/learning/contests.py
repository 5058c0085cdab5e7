"""What happens around the learner's turns: nothing, or a game among opponents."""

from abc import ABC, abstractmethod
from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from threes_away import progress
from threes_away.advisor.facts import TieValue
from threes_away.advisor.new_game import new_game
from threes_away.advisor.question import read_question
from threes_away.advisor.table_source import TableSource
from threes_away.errors import InputError, option, whole_option
from threes_away.files import FilePath
from threes_away.game.die import Faces
from threes_away.game.goal import SoloGoal
from threes_away.game.match import is_match
from threes_away.game.playthrough import Playthrough
from threes_away.game.position import Position
from threes_away.game.rules import Rules, is_for_a_match
from threes_away.game.scores import Outcome
from threes_away.game.solution import SolvedTurn
from threes_away.game.strategy import BestPlay, Strategy
from threes_away.game.turn import Turn
from threes_away.players.bots import refusing_hidden_chance
from threes_away.players.names import Players, parse_opponents
from threes_away.solvers.lineup.game import LineupSolver
from threes_away.solvers.lineup.settlements import seating_of


class OwnTurn(NamedTuple):
    """The learner's turn as it stands, with the values of its states."""

    position: Position
    solved: SolvedTurn


class Contest(ABC):
    """Each event gives the learner's next turn, or else the reward that ends the episode."""

    first: Position  # of the game, whoever throws then

    @abstractmethod
    def begin(self, chance: Random) -> OwnTurn | float:
        """The start of an episode."""

    @abstractmethod
    def after(self, outcome: Outcome, chance: Random) -> OwnTurn | float:
        """The end of the learner's turn."""


class Alone(Contest):
    """One turn, for the average or against a score."""

    def __init__(self, first: Position, source: TableSource) -> None:
        self.first, self._turn = first, OwnTurn(first, source.solved(first))

    def begin(self, chance: Random) -> OwnTurn:
        return self._turn

    def after(self, outcome: Outcome, chance: Random) -> float:
        goal, turn = self.first.goal, self.first.turn
        assert isinstance(goal, SoloGoal)
        return float(goal.sign(turn) * goal.payoff(outcome, self.first.beat, turn))


class AmongOpponents(Contest):
    """A whole game, through its replays and play-offs, for a share of the win.

    `table` has a strategy for each player, and the learner's is only a stand-in.
    """

    def __init__(
        self, start: Playthrough, table: list[Strategy], learner: int, best: BestPlay
    ) -> None:
        self.first, self._start, self._game = start.position, start, start
        self._table, self._learner, self._best = table, learner, best
        self._is_drawn = False  # whether chance set this round's order
        self._reply = None
        others_are_perfect = all(isinstance(each, BestPlay) for each in table)
        if not is_match(start.game) and not others_are_perfect:
            solver = LineupSolver(start.rules, start.game, table, replier=learner)
            with refusing_hidden_chance("no action has an exact value"):
                solver.whole_game()
            self._reply = lru_cache(maxsize=4096)(solver.reply)
        elif start.game.assumption or not others_are_perfect:
            assumed = start.game.assumption or "the other player is perfect"
            progress.notice(f"a match has no best reply, so its values assume that {assumed}")

    def begin(self, chance: Random) -> OwnTurn | float:
        self._is_drawn = False
        return self._played_on(self._start, chance)

    def after(self, outcome: Outcome, chance: Random) -> OwnTurn | float:
        return self._played_on(self._game.after_turn(outcome), chance)

    def _played_on(self, game: Playthrough, chance: Random) -> OwnTurn | float:
        while not game.shares:
            if end := game.settlement:
                game = game.settled(lambda players: chance.sample(players, len(players)))
                self._is_drawn = end.drawn
            elif game.player == self._learner:
                self._game = game
                return OwnTurn(game.position, self._solved(game))
            else:
                game = game.after_turn(_turn_by(self._table[game.player], game.position, chance))
        return float(game.shares[self._learner])

    def _solved(self, game: Playthrough) -> SolvedTurn:
        if self._reply is None:
            return self._best.follows(game.position)
        seating, standing = seating_of(game.game, game.order, self._is_drawn), game.standing
        gone, holders = game.order[: standing.seat - 1], game.players_in(standing.holders)
        return self._reply(seating, gone, holders, standing.beat)


def thrown(position: Position, chance: Random) -> Faces:
    """A sorted throw of the dice that are left, as it counts."""
    throws, ways_so_far = _throws(position.turn, position.state.left)
    return throws[bisect(ways_so_far, chance.randrange(ways_so_far[-1]))]


@lru_cache(maxsize=64)
def _throws(turn: Turn, dice: int) -> tuple[list[Faces], list[int]]:
    throws = turn.die.throws(dice).ways
    return list(throws), list(accumulate(throws.values()))


def _turn_by(strategy: Strategy, start: Position, chance: Random) -> Outcome:
    position = start.at(strategy.opening_state(start.turn))
    while (outcome := position.outcome) is None:
        position = position.after(strategy.keeps(position, thrown(position, chance)).pick(chance))
    return outcome


def contest_for(
    rules: Rules,
    beat: int | None,
    tie_value: TieValue | None,
    players: int | None,
    seat: int | None,
    opponents: Players | None,
    tables: FilePath | None,
) -> Contest:
    """The contest that the keywords of `environment` name."""
    source = TableSource(tables)
    if players is None and opponents is None:
        if seat is not None or is_for_a_match(rules):
            what = "a match" if seat is None else option("seat")
            raise InputError(f"{what} needs {option('players')} or {option('opponents')}")
        return Alone(read_question(rules, beat=beat, tie_value=tie_value), source)
    if beat is not None or tie_value is not None:
        raise InputError(
            f"{option('beat')} and {option('tie_value')} are for one turn alone: "
            "in a game, the earlier seats set the score to beat"
        )
    others = [] if opponents is None else parse_opponents(opponents, players, rules, source)
    start = new_game(rules, players if players is not None else len(others) + 1)
    learner = whole_option("seat", 1 if seat is None else seat, 1, start.game.players) - 1
    best = source.best_play(starting_with=start.position.problem)
    table = [each.strategy for each in others] or [best] * (start.game.players - 1)
    return AmongOpponents(start, [*table[:learner], best, *table[learner:]], learner, best)
