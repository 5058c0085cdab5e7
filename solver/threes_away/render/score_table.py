"""The chance of each score, as rows and as text."""

from threes_away.game.scores import Scores
from threes_away.render import formatting
from threes_away.render.result import Row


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


def scores_text(scores: Scores, in_fractions: bool = False) -> str:
    """Each outcome's chance, with a bar or its fraction."""
    rows, likeliest = (
        [["Score", "Chance", "At most", ("Exactly" if in_fractions else "")]],
        max(scores.values()),
    )
    for outcome, chance in scores.items():
        total = formatting.percent(scores.at_most(outcome), 2) if isinstance(outcome, int) else ""
        bar = (
            formatting.fraction(chance)
            if in_fractions
            else formatting.bar(float(chance / likeliest))
        )
        rows.append([str(outcome), formatting.percent(chance, 2), total, bar])
    return formatting.columns(rows, left=0, last_left=True)
