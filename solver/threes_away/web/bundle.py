"""Pack solved tables for the exported JavaScript module. web/game/lookup.js reads them."""

from array import array
from collections.abc import Iterable
from typing import Any

import numpy as np

from threes_away.game.game import Standing, turn_of
from threes_away.game.goal import Beat
from threes_away.game.points_turn import by_points
from threes_away.game.position import Problem
from threes_away.game.pot import usual_tie_value
from threes_away.game.rules import Rules, rules_json
from threes_away.game.solution import Solution


class Bundle:
    """Solved tables, packed as binary records with a JSON index, for the JavaScript module.

    There is one record for each standing of each table, with a value and a rank for each state.
    `data["tables"]` gives the index of each table's first record, and the standings that its
    records are for.
    """

    def __init__(self, rules: Rules, solutions: Iterable[Solution]) -> None:
        turn, index = by_points(turn_of(rules)), {}
        self._values, self._ranks = array("d"), array("H")
        for solution in solutions:
            standings = solution.problem.standings
            index[name_of(solution.problem)] = {
                "first": len(self._ranks) // turn.size,
                "situations": list(map(_key_of, standings)),
            }
            for solved in map(solution.turn, standings):
                self._values.extend(solved.floats())
                self._ranks.extend(solved.ranks)
        self.data: dict[str, Any] = {
            "rules": rules_json(rules),
            "tie_value": str(usual_tie_value(rules)),
            "tables": index,
        }

    def records(self) -> bytes:
        """Return all the values as float64, followed by all the ranks as uint16, little-endian."""
        return np.array(self._values, "<f8").tobytes() + np.array(self._ranks, "<u2").tobytes()


def name_of(problem: Problem) -> str:
    """Return the key under which the JavaScript module finds a table, such as "beat/1/2".

    A pot game's key is "players/round", where round 0 has no cap. For goal `money` it is
    "players/round/at_table/pot".
    """
    goal, game = problem.goal, problem.game
    if game.players == 1:
        return f"beat/{goal.tie_value}" if isinstance(goal, Beat) else goal.name
    stakes = f"/{game.at_table}/{game.pot}" if game.ante else ""
    return f"{game.players}/{game.number or 0}{stakes}"


def _key_of(standing: Standing) -> str:
    return f"{standing.seat}/{'' if standing.beat is None else standing.beat}/{standing.held_by}"
