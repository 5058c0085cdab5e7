"""The advisor as one ES module: web/module.js, with its tables and its types."""

import os
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from threes_away import progress
from threes_away.commands.arguments import output_path
from threes_away.commands.export.listing import Listing
from threes_away.errors import printable
from threes_away.game.die import Faces
from threes_away.game.exact import Weights
from threes_away.game.game import Standing, turn_of
from threes_away.game.points_turn import by_points
from threes_away.game.position import Problem
from threes_away.game.rules import Rules
from threes_away.game.solution import Solution
from threes_away.game.strategy import Answers
from threes_away.game.turn import Keep, State
from threes_away.players.slip import SLIP
from threes_away.render.descriptions import rules_text
from threes_away.render.result import Written
from threes_away.store.table_file import table_name
from threes_away.web.bundle import Bundle
from threes_away.web.linker import linked

_DECLARATIONS = {".mjs": ".d.mts", ".js": ".d.ts"}


@dataclass(frozen=True, repr=False, kw_only=True)
class WrittenModule(Written):
    """Programs rely on `written` being the module alone, so its types have a key of their own."""

    declarations: str | None = None

    def text(self) -> str:
        types = f", with its types in {printable(self.declarations)}" if self.declarations else ""
        return super().text() + types


def declarations_path(module: str) -> str | None:
    """Where TypeScript looks for a module's types."""
    stem, ending = os.path.splitext(module)
    if ending.lower() not in _DECLARATIONS:
        progress.notice("types are written only beside a name that ends in .mjs or .js")
        return None
    return output_path("out", stem + _DECLARATIONS[ending.lower()])


def build_module(
    rules: Rules, solutions: list[Solution], listing: Listing | None, slip: Fraction | None
) -> str:
    """The module. It makes the listed keeps or else the best, and may `slip` unless told not to."""
    turn, problems = by_points(turn_of(rules)), [each.problem for each in solutions]
    bundle = Bundle(rules, solutions)
    names = [table_name(problem) for problem in problems]
    data = bundle.data | {
        "holds": ", ".join([*names[:12], "..."] if names[12:] else names),
        "totals": [turn.possible_points(aside) for aside in range(turn.dice)],
        "strategy": {
            "slip": float(slip or 0),
            "listed": listing and _packed(rules, solutions, listing),
        },
        "records": b64encode(bundle.records()).decode(),
    }
    name = listing.name if listing else slip and f"{SLIP}{slip}"
    what = f"the strategy {' '.join(str(name).split())}" if name else "best play"  # on one line
    title = f"// Threes Away: {what}, from `threes export`. Rules: {rules_text(rules)}."
    return f"{title}\n{linked(['module.js'], data)}"


def _packed(rules: Rules, solutions: list[Solution], listing: Listing) -> dict[str, Any]:
    """The `Listed` of module.js. Plans and answers that are alike are stored once."""
    answers: dict[str, int] = {}
    plans: dict[tuple[tuple[str, int], ...], int] = {}

    @cache  # many positions share their answers
    def answer_number(found: Answers) -> int:
        return answers.setdefault(",".join(map(_keeps_text, found.each)), len(answers))

    def plan_numbers(problem: Problem, counted: Standing) -> Iterator[int]:
        for standing in problem.game.standings_stored_as(counted):
            if (plan := listing.plans.get((problem, standing))) is not None:
                numbers = (
                    (_state_key(state), answer_number(plan[state])) for state in sorted(plan)
                )
                yield plans.setdefault(tuple(numbers), len(plans))

    problems, turn = (each.problem for each in solutions), turn_of(rules)
    plans_in = [list(plan_numbers(p, each)) for p in problems for each in p.standings]
    return {
        "throws": [list(map(_digits, turn.die.throws(n))) for n in range(turn.dice + 1)],
        "answers": list(answers),
        "plans": list(map(dict, plans)),
        "plans_in": plans_in,
    }


def _state_key(state: State) -> str:
    aside = state.points if state.aside is None else f"[{_digits(state.aside)}]"
    return f"{state.left}/{aside}/{int(state.skipped)}"


def _keeps_text(keeps: Weights[Keep]) -> str:
    if len(keeps) == 1:
        return _digits(next(iter(keeps)).faces)
    return " ".join(f"{_digits(keep.faces)}:{float(chance)}" for keep, chance in keeps.items())


def _digits(faces: Faces) -> str:
    return "".join(map(str, faces))
