"""Check that what a sheet states about totals and winners agrees with its scores."""

import re
from collections.abc import Collection

from threes_away.errors import InputError
from threes_away.game.game import turn_of
from threes_away.game.rules import Rules
from threes_away.logs.checks.dice import RUNNING_TOTALS, never_fall
from threes_away.logs.checks.sums import Sums, with_sums_above
from threes_away.logs.entries import Entry, LineError, rounds_of
from threes_away.logs.final_scores import parse_number
from threes_away.logs.headings import LOST, WON, plain_heading
from threes_away.logs.reading import Reading
from threes_away.logs.score_rows import ScoreRow

_SUM_OF_SCORES = re.compile(r"(.* )?((sub ?)?totals?|sum)( scores?| points)?")


def check_totals(rows: list[ScoreRow], reading: Reading) -> None:
    """Warn about each Total row that does not equal the sum of the scores above it.

    Raise InputError if a Total row just repeats the last round, and no player's numbers ever go
    down. The sheet then holds running totals, and not each round's own scores.
    """
    if not any(row.total for row in rows):
        return
    for row, overall, recent in with_sums_above(rows, reading):
        if not (recent.rows and _SUM_OF_SCORES.fullmatch(plain_heading(row.total or ""))):
            continue
        wrong = min((_wrong_cells(row, sums) for sums in (recent, overall)), key=len)
        if not wrong:
            continue
        if row.numbers() == recent.rows[-1].numbers() and never_fall(recent.rows):
            raise InputError(
                f"{row.place}: the totals equal the last round's scores, so {RUNNING_TOTALS}"
            )
        if not any(_is_money_or_wins(row, sums) for sums in (recent, overall)):
            name, stated, found = wrong[0]
            reading.doubt(
                f"{row.place}: the total for {name} is {stated}, but the scores add up to {found}. "
                "The scores are used, so check them"
            )


def _wrong_cells(row: ScoreRow, sums: Sums) -> list[tuple[str, int, int]]:
    """Return (player, stated total, true total) for each total that is wrong.

    A player who went bust is left out, because groups count a bust in different ways.
    """
    return [
        (name, stated, sums.points[who])
        for name, stated in row.numbers().items()
        if stated != sums.points[who := name.casefold()] and who not in sums.with_busts
    ]


def _is_money_or_wins(row: ScoreRow, sums: Sums) -> bool:
    """Return whether a Total row adds up each player's money or wins, and not their scores.

    The row holds money if its cells add up to 0 and some are negative. It holds wins if each
    player's cell equals their number of wins in `sums`.
    """
    amounts = [parse_number(cell) or 0 for cell in row.scores.values()]
    are_wins = all(sums.wins[name.casefold()] == n for name, n in row.numbers().items())
    return are_wins or (min(amounts) < 0 and abs(sum(amounts)) < 0.05)


def check_winners(
    entries: list[Entry], winners: list[str], players: Collection[str], rules: Rules
) -> None:
    """Raise LineError if the winner that a sheet states for a game contradicts the scores.

    `entries` has the rows of one finished game, and `winners` names who won by the scores. The
    sheet states a winner by a name in a Winner column, or by won/lost marks. In each round it may
    state either the game's winners or the players with that round's best score. `players` has all
    the known names, for looking up those in the Winner column.
    """
    for turns in rounds_of(entries):
        first, row = turns[0], ScoreRow(0, {entry.player: entry.score for entry in turns})
        named = {name for entry in turns for name in _named_by(entry, players)}
        is_last = turns[-1] is entries[-1]
        nobody_won = is_last and all(entry.won.casefold() in LOST for entry in turns)
        leaders = {name.casefold() for name in row.leaders(turn_of(rules))}
        claimed = {name.casefold() for name in named}
        if nobody_won or not (claimed == leaders or claimed <= {w.casefold() for w in winners}):
            raise LineError(
                first.line,
                f"game {first.game} names {' and '.join(sorted(named)) or 'nobody'} as the winner, "
                f"but {' and '.join(winners)} scored {rules.wins}; "
                "correct the winner or the scores",
                first.unit,
            )


def _named_by(entry: Entry, players: Collection[str]) -> list[str]:
    """Return the players whom an entry's Winner cell names.

    A name may be shortened: "Be" means Ben, if no other player's name starts with "Be". A mark such
    as "won" or "1" means the entry's own player.
    """
    if (cell := entry.won.casefold()) in (*WON, *LOST) and cell not in map(str.casefold, players):
        return [entry.player] if cell in WON else []
    named = []
    for part in filter(None, map(str.strip, re.split(r"[,;&/+]|\band\b", cell))):
        exact = [name for name in players if name.casefold() == part]
        fitting = exact or [name for name in players if name.casefold().startswith(part)]
        named += fitting if len(fitting) == 1 else []
    return named
