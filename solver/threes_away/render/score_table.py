"""The chance of each score, as rows and as text."""

from threes_away.game.rules import Rules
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
