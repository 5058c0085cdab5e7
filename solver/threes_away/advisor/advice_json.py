"""Advice as a line of JSON, thousands of times a second.

Nearly all that is said of a move depends only on its keep or on the state that it reaches, so those
parts are written once and then joined.
"""

import json
from functools import lru_cache

from threes_away.advisor.ranking import result_of
from threes_away.game.die import Faces
from threes_away.game.position import Position
from threes_away.game.rules import Rules
from threes_away.game.solution import SolvedTurn
from threes_away.game.turn import State, Turn
from threes_away.render import formatting


def moves_json(position: Position, solved: SolvedTurn, throw: Faces) -> str:
    """The list of moves, best first."""
    turn, (numbers, denominator) = solved.turn, solved.values
    moves = _moves_from(turn, position.state, tuple(sorted(throw)))
    written, ranks, parts = _written(solved, position.limit), solved.ranks, list[str]()
    for number, keep in sorted(moves, key=lambda move: ranks[move[0]]):
        if number not in written:
            written[number] = numbers[number], _worth(position, solved, turn.state(number))
        value, worth = written[number]
        if not parts:
            best = value
        parts.append(f'{{{keep}, "loss": {abs(best - value) / (denominator or 1)!r}, {worth}}}')
    return f"[{', '.join(parts)}]"


def precision_json(solved: SolvedTurn, state: State) -> str:
    """A state's value, with its fraction or else its error bound."""
    value, exact = f'"value": {solved.value(state)!r}', solved.exact(state)
    if exact is None:
        return f'{value}, "error_bound": {solved.error_bound!r}'
    return f'{value}, "exact": "{formatting.fraction(exact)}"'


@lru_cache(maxsize=16)
def rules_json(rules: Rules) -> str:
    """The rules."""
    return json.dumps(vars(rules))


@lru_cache(maxsize=4096)
def _moves_from(turn: Turn, state: State, throw: Faces) -> list[tuple[int, str]]:
    return [
        (
            turn.number(turn.after(state, keep)),
            f'"keep": {list(keep.faces)}, "turn_over": {list(turn.turned_over(throw, keep))}',
        )
        for keep in turn.keeps(state, throw)
    ]


@lru_cache(maxsize=2048)
def _written(solved: SolvedTurn, limit: int) -> dict[int, tuple[float, str]]:
    """Each state's number and text, filled in as they are needed."""
    return {}


def _worth(position: Position, solved: SolvedTurn, state: State) -> str:
    text = f'{precision_json(solved, state)}, "score": {state.points}'
    text += f', "result": "{result_of(position, state)}"'
    return text + (
        ', "beats": {!r}, "ties": {!r}'.format(*solved.chances(state)) if solved.leads else ""
    )
