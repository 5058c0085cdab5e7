"""`Advice`, the answer for one throw, and its text and JSON."""

from collections import Counter
from fractions import Fraction
from itertools import groupby
from typing import Any

from threes_away.advisor.player_count import PLAYER_COUNTS, better_keeps
from threes_away.advisor.ranking import Move, Ranking, result_of
from threes_away.advisor.table_source import TableSource
from threes_away.errors import counted
from threes_away.game.die import Faces
from threes_away.game.game import turn_of
from threes_away.game.goal import Beat
from threes_away.game.notation import SKIP, spaced
from threes_away.game.position import Position
from threes_away.game.pot import usual_tie_value
from threes_away.game.rules import MOST_TABLE_DICE, Rules, is_for_a_match, rules_json
from threes_away.game.scores import BUST
from threes_away.game.solution import SolvedTurn
from threes_away.render import formatting
from threes_away.render.descriptions import LabelledLines, loss_text, position_lines, value_text
from threes_away.render.result import Result, Row, row_of

KEEPS_SHOWN = 5


class Advice(Ranking, Result):
    """The advice for one throw: the best keep and its value, and every other keep in `moves`."""

    def __init__(
        self,
        position: Position,
        solved: SolvedTurn,
        throw: Faces,
        source: TableSource | None = None,
    ) -> None:
        """Rank the keeps from `throw`. `solved` has the rank and value of each state of the turn.

        `source` supplies the tables for a warning, and None turns the warning off. The warning
        applies only to goal `beat`, and says that the best keep depends on the number of players.
        """
        super().__init__(position, solved, throw)
        self._throw, self._source = throw, source

    @property
    def goal(self) -> str:
        """The name of the goal that the advice aims for, such as "average" or "win"."""
        return self._position.goal.name

    @property
    def rules(self) -> Rules:
        """The rules that the user gave, including any that do not affect this goal."""
        return self._position.rules

    @property
    def exact(self) -> Fraction | None:
        """The best keep's value as an exact fraction, or None if only a float is known."""
        return self.best.exact

    @property
    def action(self) -> str:
        """The advice in words, as in "Keep 3 3 and throw the other three."

        A goal such as `average` may prefer another keep to a moon. If keeping the whole throw would
        make that moon, the text says so first, and then gives the goal's best keep.
        """
        if self.rules.moon == "none" or not self._passes_over_a_moon():
            return self._best_action()
        prize = (
            f"scores {-self._turn.scores[-1]}" if is_for_a_match(self.rules) else "takes the pot"
        )
        aim = self._position.goal.describe(self._position.game)
        return f"Keep them all: the moon {prize}. Only for {aim}: {self._best_action()}"

    def _passes_over_a_moon(self) -> bool:
        """Return whether keeping the whole throw would make a moon, but the best keep does not."""
        turn, state = turn_of(self.rules), self._position.state
        return turn.after(state, turn.keep_of(self.dice)).moon and not self._after(self._best).moon

    def _best_action(self) -> str:
        """Return the sentence that tells the player which keep to make, or that they are bust."""
        position, reached, keep = self._position, self._after(self._best), _dice_text(self.keep)
        result = result_of(position.at(reached))
        turned = self._turn.turned_over(self.dice, self._best)
        if position.outcome == BUST:
            return f"You are bust: {self.score} is already above {position.limit}."
        if result == BUST and self._is_hopeless():
            side = "leaves you below" if self._turn.sign > 0 else "takes you above"
            return f"You are bust: every keep {side} {position.limit}."
        turn = f"Turn over {_dice_text(turned)}. " if turned else ""
        if result == "moon":
            prize = " takes the pot" if position.goal.has_rivals else ""
            return f"Keep {keep}: the moon{prize}."
        if result == BUST:
            return f"{turn}Keep {keep} and go bust: no other keep does better."
        if result == "stop":
            return f"{turn}Stop here: keep {keep} for a score of {reached.points}."
        if not self.keep:
            return "Skip: throw them all again, and then keep at least two."
        others = "die" if reached.left == 1 else formatting.count_word(reached.left)
        return f"{turn}Keep {keep} and throw the other {others}."

    def __repr__(self) -> str:
        return f"Advice(goal={self.goal!r}, keep={self.keep}, value={self.value:.4f})"

    def about(self) -> LabelledLines:
        best, position = self.best, self._position
        value = value_text(position.goal, best.value)
        is_long = self.rules.dice > MOST_TABLE_DICE
        within = (
            " (exact in the JSON)"
            if is_long
            else formatting.exactness(best.exact, self.error_bound)
        )
        more = [(position.goal.value_name, value + within)]
        if best.beats is not None and best.ties is not None:
            lose = formatting.percent(max(0.0, round(1 - best.beats - best.ties, 15)))
            beats, ties = formatting.percent(best.beats), formatting.percent(best.ties)
            if position.beat is not None:
                # In the pot game these are not the chances of the pot, since the round may be
                # replayed.
                label = "Chances" if position.game.players == 1 else "This turn"
                more.append((label, f"beat {beats}, tie {ties}, lose {lose}"))
            elif position.game.cap is not None:
                more.append(("This turn", f"make the cap {beats}, miss it {lose}"))
        throw_notes = []
        if self.rules.called_bottoms:
            throw_notes.append(("Bottoms", f"the throw reads as {spaced(self.dice)}"))
        if position.state.skipped:
            throw_notes.append(
                ("Skipped", "you kept no dice last throw, so you must keep at least two")
            )
        return self._caution() + throw_notes + position_lines(position, *more)

    def _caution(self) -> LabelledLines:
        """Return a "Caution" line if, with some number of players, another keep would be better.

        The result is a list with one (label, text) pair, or an empty list if there is no warning.
        Only advice for goal `beat` is checked, and only if a tie has its default value.
        """
        if self._source is None or self._position.goal != Beat(usual_tie_value(self.rules)):
            return []
        better, is_estimate = better_keeps(self, self._position, self._throw, self._source)
        if not better:
            return []
        cases = []
        for keep, run in groupby(PLAYER_COUNTS, key=lambda n: n in better and keep_text(better[n])):
            if keep:
                action = SKIP if keep == SKIP else f"keep {keep}"
                cases.append(f"With {_player_counts_text(list(run))}, {action} instead.")
        depends = "probably depends" if is_estimate else "depends"
        return [("Caution", f"this {depends} on the number of players. {' '.join(cases)}")]

    def text(self, shown: int | None = KEEPS_SHOWN, more_hint: str = "") -> str:
        """Format the advice for a terminal: what to do, the goal and chances, and a table of keeps.

        The table has the best `shown` keeps, or all of them if `shown` is None. If some are left
        out, `more_hint` is added to the line that says how many.
        """
        goal, hopeless = self._position.goal, self._is_hopeless()
        rows = [["Keep", goal.value_name, "Cost", ""]]
        for move in self.moves[:shown]:
            cost = "best" if move == self.best else loss_text(goal, move.loss)
            then = "" if move.result == "throw" else move.result
            rows.append([keep_text(move), value_text(goal, move.value), cost, then])
        hidden = len(self.moves) + 1 - len(rows)
        more = f"\n... and {hidden} more{more_hint}" if hidden else ""
        return formatting.paragraphs(
            formatting.styled(self.action, "bad" if hopeless else "good"),
            formatting.labelled(self.about()),
            "" if hopeless else formatting.columns(rows, last_left=True) + more,
        )

    def rows(self) -> list[Row]:
        return [row_of(move._asdict()) for move in self.moves]

    def to_json(self) -> dict[str, Any]:
        return {
            "goal": self.goal,
            "keep": list(self.keep),
            **self._value_json(self.best),
            "action": self.action,
            "moves": [self._move_json(move) for move in self.moves],
            **({"assumes": self.assumes} if self.assumes else {}),
            "rules": rules_json(self.rules),
        }

    def _move_json(self, move: Move) -> dict[str, Any]:
        return {
            "keep": list(move.keep),
            "turn_over": list(move.turn_over),
            "loss": move.loss,
            **self._value_json(move),
            "score": move.score,
            "result": move.result,
            **({} if move.beats is None else {"beats": move.beats, "ties": move.ties}),
        }

    def _value_json(self, move: Move) -> dict[str, Any]:
        """Return a move's JSON fields: "value", and "exact" if a fraction is known.

        If no fraction is known, "error_bound" takes the place of "exact".
        """
        if move.exact is None:
            return {"value": move.value, "error_bound": self.error_bound}
        return {"value": move.value, "exact": formatting.fraction(move.exact)}

    def _is_hopeless(self) -> bool:
        """Return whether every legal keep from this throw makes the player bust at once."""
        keeps = self._turn.distinct_keeps(self._position.state, self.dice)
        return {result_of(self._position.after(keep)) for keep in keeps} == {BUST}


def keep_text(move: Move) -> str:
    """Format a move's keep with any dice to turn over, as in "3 1 (turn 4 6)", or "skip"."""
    turned = f" (turn {_dice_text(move.turn_over)})" if move.turn_over else ""
    return (_dice_text(move.keep) or SKIP) + turned


def _player_counts_text(counts: list[int]) -> str:
    """Format consecutive numbers of players, as in "2", "3 to 5" or "6 or more"."""
    if counts[-1] == PLAYER_COUNTS[-1]:
        return f"{counts[0]} or more"
    return f"{counts[0]} to {counts[-1]}" if counts[1:] else str(counts[0])


def _dice_text(faces: Faces) -> str:
    """Format dice as in "3 3 1" or, if there are more than 20, as counts such as "40 3s, 2 1s"."""
    if len(faces) <= MOST_TABLE_DICE:
        return spaced(faces)
    return ", ".join(counted(count, str(face)) for face, count in Counter(faces).items())
