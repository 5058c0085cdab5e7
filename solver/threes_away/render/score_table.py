"""The chance of each score, as rows and as text."""

from fractions import Fraction

from threes_away.game.rules import Rules
from threes_away.game.scores import Scores
from threes_away.render import formatting
from threes_away.render.result import Row

_RARE = Fraction(1, 1000)
_SCORES_PER_LINE = 10


def score_rows(scores: Scores) -> list[Row]:
    """A row for each outcome."""
    return [
        {
            "score": outcome,
            "chance": float(chance),
            "at_most": float(scores.at_most(outcome)) if isinstance(outcome, int) else None,
            "exact": formatting.fraction(chance),
        }
        for outcome, chance in scores.items()
    ]


def scores_in_brief(scores: Scores) -> str:
    """Lay out the chances across the page, with the rarest scores added together as "other"."""
    shown = {str(score): chance for score, chance in scores.items() if chance >= _RARE}
    if rest := 1 - sum(shown.values()):
        shown["other"] = Fraction(rest)
    cells = [(score, formatting.percent(chance)) for score, chance in shown.items()]
    blocks = []
    for start in range(0, len(cells), _SCORES_PER_LINE):
        names, chances = zip(*cells[start : start + _SCORES_PER_LINE], strict=True)
        rows = ["Score", *(name.rjust(5) for name in names)], ["Chance", *chances]
        blocks.append(formatting.columns(rows))
    return "\n\n".join(blocks)


def scores_text(scores: Scores, rules: Rules, in_fractions: bool = False) -> str:
    """Each outcome's chance, that of doing at least as well, and a bar or its fraction."""
    is_high, likeliest = rules.wins == "highest", max(scores.values())
    rows = [
        ["Score", "Chance", "At least" if is_high else "At most", "Exactly" if in_fractions else ""]
    ]
    counting = sum(chance for outcome, chance in scores.items() if isinstance(outcome, int))
    for outcome, chance in scores.items():
        total = ""
        if isinstance(outcome, int):
            as_well = counting - scores.at_most(outcome - 1) if is_high else scores.at_most(outcome)
            total = formatting.percent(as_well, 2)
        share = float(chance / likeliest)
        bar = formatting.fraction(chance) if in_fractions else formatting.bar(share)
        rows.append([str(outcome), formatting.percent(chance, 2), total, bar])
    return formatting.columns(rows, left=0, last_left=True)
