"""The advisor as one ES module: the page's lookup code, with its tables."""

from base64 import b64encode
from typing import Any

from threes_away import progress
from threes_away.game.game import turn_of
from threes_away.game.points_turn import by_points
from threes_away.game.position import Position
from threes_away.game.rules import Rules
from threes_away.game.solution import Solution
from threes_away.game.strategy import Strategy
from threes_away.render.descriptions import rules_text
from threes_away.store.table_file import table_name
from threes_away.web.bundle import Bundle
from threes_away.web.linker import linked


def build_module(
    rules: Rules, solutions: list[Solution], strategy: tuple[str, Strategy] | None
) -> str:
    """The module. With a strategy, `advise` makes its keeps and still values them by the tables."""
    turn, problems = by_points(turn_of(rules)), [each.problem for each in solutions]
    bundle = Bundle(rules, solutions)
    names = [table_name(problem) for problem in problems]
    data = bundle.data | {
        "holds": ", ".join([*names[:12], "..."] if names[12:] else names),
        "totals": [turn.possible_points(aside) for aside in range(turn.dice)],
        "strategy": strategy and _answers(rules, solutions, strategy[1]),
        "value_bytes": 8,
        "records": b64encode(bundle.records(8)).decode(),
    }
    plays = f"the strategy {strategy[0]}" if strategy else "best play"
    title = f"// Threes Away: {plays}, from `threes export`. Rules: {rules_text(rules)}."
    return f"{title}\n{linked(['module.js'], data)}"


def _answers(rules: Rules, solutions: list[Solution], strategy: Strategy) -> dict[str, Any]:
    """For each state of each record, an index into lists of the keep for each throw."""
    turn, answers, answer_in = turn_of(rules), dict[str, int](), []
    seen: dict[object, int] = {}
    for problem in progress.track([each.problem for each in solutions], "Writing"):
        for standing in problem.standings:
            for state in problem.turn.states:
                position = Position(rules, problem, standing, state)
                key = problem.turn, state._replace(points=0), state.left and strategy.view(position)
                if key not in seen:
                    keeps = strategy.answers(position).each if state.left else []
                    text = ",".join("".join(map(str, keep.faces)) for [keep] in keeps)
                    seen[key] = answers.setdefault(text, len(answers))
                answer_in.append(seen[key])
    throws = [["".join(map(str, t)) for t in turn.die.throws(n)] for n in range(turn.dice + 1)]
    return {"throws": throws, "answers": list(answers), "answer_in": answer_in}
