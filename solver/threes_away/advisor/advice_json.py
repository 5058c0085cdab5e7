"""Advice as a line of JSON, thousands of times a second.

Nearly all that is said of a move depends only on its keep or on the state that it reaches, so those
parts are written once and then joined.
"""

import json
from functools import lru_cache

from threes_away.advisor.ranking import options_in, reached_at
from threes_away.game.die import Faces
from threes_away.game.position import Position, Problem
from threes_away.game.rules import Rules, rules_json
from threes_away.game.solution import SolvedTurn
from threes_away.game.turn import Keep, State, Turn
from threes_away.render import formatting


def advice_json(
    position: Position, solved: SolvedTurn, throw: Faces, best: Keep, action: str
) -> str:
    """The whole line."""
    value = _value(solved, position.turn.after(position.state, best))
    asked = _asked(position.problem, position.rules)
    return (
        f'{{"goal": "{position.goal.name}", "keep": {list(best.faces)}, {value}, '
        f'"action": {json.dumps(action)}, '
        f'"moves": {_moves(position, solved, throw)}, {asked}}}\n'
    )


def _moves(position: Position, solved: SolvedTurn, throw: Faces) -> str:
    """The list of moves, best first."""
    turn, ranks, (numbers, denominator, _) = solved.turn, solved.ranks, solved.values
    keeps = _keeps_written(turn, position.state, tuple(sorted(throw)))
    written, moves = _states_written(solved, position.limit), list[str]()
    for number, keep in sorted(keeps, key=lambda pair: ranks[pair[0]]):
        if number not in written:
            written[number] = numbers[number], _worth(position.at(turn.state(number)), solved)
        value, worth = written[number]
        if not moves:
            best = value
        moves.append(f'{{{keep}, "loss": {abs(best - value) / denominator!r}, {worth}}}')
    return f"[{', '.join(moves)}]"


def _worth(reached: Position, solved: SolvedTurn) -> str:
    """The keys for the state that a move reaches."""
    _, _, score, result, beats, ties = reached_at(reached, solved)
    chances = "" if beats is None else f', "beats": {beats!r}, "ties": {ties!r}'
    ending = f'"score": {"null" if score is None else score}, "result": "{result}"'
    return f"{_value(solved, reached.state)}, {ending}{chances}"


def _value(solved: SolvedTurn, state: State) -> str:
    """A state's value, with its fraction or else its error bound."""
    value, exact = f'"value": {solved.value(state)!r}', solved.exact(state)
    if exact is None:
        return f'{value}, "error_bound": {solved.error_bound!r}'
    return f'{value}, "exact": "{formatting.fraction(exact)}"'


@lru_cache(maxsize=16)
def _asked(problem: Problem, rules: Rules) -> str:
    assumes = {"assumes": problem.game.assumption} if problem.game.assumption else {}
    return json.dumps(assumes | {"rules": rules_json(rules)})[1:-1]


@lru_cache(maxsize=4096)
def _keeps_written(turn: Turn, state: State, throw: Faces) -> list[tuple[int, str]]:
    """For each keep, the number of the state that it reaches, and its own keys."""
    return [
        (each.number, f'"keep": {list(each.keep)}, "turn_over": {list(each.turn_over)}')
        for each in options_in(turn, state, throw)
    ]


@lru_cache(maxsize=2048)
def _states_written(solved: SolvedTurn, limit: int) -> dict[int, tuple[float, str]]:
    """Each state's value and keys, by its number. They are filled in as they are needed."""
    return {}
