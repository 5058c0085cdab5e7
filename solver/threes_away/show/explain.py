"""The arithmetic behind the best keeps, as text and as JSON."""

from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from threes_away.coach.odds import Term
from threes_away.game.dice import spaced
from threes_away.game.position import Setting
from threes_away.lookup.advice import Advice, Move
from threes_away.show import words
from threes_away.show.advice import action_text, keep_text, move_json

if TYPE_CHECKING:
    from threes_away.coach.explain import Piece, Reign

MOST_PIECES = 6


class Explained(NamedTuple):
    """A keep, the sum that gives its value, and for goal `beat` that value for any tie value."""

    move: Move
    terms: list[Term]
    pieces: "list[Piece]"


def explain_text(
    setting: Setting, advice: Advice, keeps: list[Explained], reigns: "list[Reign]"
) -> str:
    """The action, each keep's sum, and where the best keep changes."""
    parts = [
        words.styled(action_text(setting, advice), "good"),
        words.labelled(words.setting_lines(setting)),
        *(_keep_text(setting, advice, each) for each in keeps),
    ]
    if len(reigns) == 1:
        parts.append(f"Keeping {spaced(reigns[0].keep)} is best for every tie value from 0 to 1.")
    elif reigns:
        lines = [f"  keep {spaced(keep)} for {_span(low, high)}" for low, high, keep in reigns]
        parts.append("\n".join([words.styled("The best keep, for a tie worth t:", "bold"), *lines]))
    return words.paragraphs(*parts)


def _keep_text(setting: Setting, advice: Advice, explained: Explained) -> str:
    (move, terms, pieces), goal = explained, advice.goal
    rest = len(advice.dice) - len(move.keep)
    then = f"throw {words.counted(rest, 'die')}" if move.result == "throw" else move.result
    cost = "best" if move == advice.best else f"costs {words.loss_text(goal, move.loss)}"
    lines = [words.styled(f"Keep {keep_text(move)} (score {move.score}), {then}: {cost}", "bold")]
    total = words.value_text(goal, move.value) + words.exactness(move.exact, advice.error_bound)
    if goal == "average":
        assert move.exact is not None
        lines.append(f"  {move.score} aside + {move.exact - move.score} to come = {total}")
        return "\n".join(lines)
    rows = [["  Ending", "Chance", "", "Worth", "", "Adds"]]
    for label, chance, worth in terms:
        shown = str(worth) if goal == "beat" else f"{float(worth):.6f}"
        rows.append([f"  {label}", str(chance), "×", shown, "=", f"{float(chance * worth):.6f}"])
    lines += [words.columns(rows), f"  Sum: {total}"]
    if pieces:
        lines.append("  For a tie worth t:")
        lines += [
            f"    {value}  for {_span(low, high)}" for low, high, value in pieces[:MOST_PIECES]
        ]
    if len(pieces) > MOST_PIECES:
        lines.append(f"    ... and {len(pieces) - MOST_PIECES} more pieces (--json has them all)")
    return "\n".join(lines)


def _span(low: Fraction, high: Fraction) -> str:
    return f"t from {low} to {high}"


def explain_json(advice: Advice, keeps: list[Explained], reigns: "list[Reign]") -> dict[str, Any]:
    """The same, with fractions as text."""
    moves = []
    for move, terms, pieces in keeps:
        fields = move_json(move, advice.error_bound)
        fields["terms"] = [
            {"ending": label, "chance": str(p), "worth": w if isinstance(w, float) else str(w)}
            for label, p, w in terms
        ]
        if pieces:
            fields["pieces"] = [
                {"from": str(a), "to": str(b), "value": str(v)} for a, b, v in pieces
            ]
        moves.append(fields)
    answer: dict[str, Any] = {"goal": advice.goal, "moves": moves}
    if reigns:
        answer["best_by_tie_value"] = [
            {"from": str(a), "to": str(b), "keep": k} for a, b, k in reigns
        ]
        answer["changes_at"] = [str(reign.low) for reign in reigns[1:]]
    return answer
