"""Run the score sheet checks on a list, which has a row for each turn."""

from itertools import groupby

from threes_away.logs.checks.dice import find_non_players, note_absences_read_as_busts
from threes_away.logs.checks.labels import NumberedGames, check_order
from threes_away.logs.checks.stated import check_totals
from threes_away.logs.entries import Entry, rounds_of
from threes_away.logs.reading import Reading
from threes_away.logs.score_rows import ScoreRow, rounds_only


def checked_list(entries: list[Entry], reading: Reading) -> list[Entry]:
    """Check a list of scores, and return only the entries that are real players' turns.

    This drops totals, unnumbered rows among numbered games, and any name whose numbers are too
    regular to be a player's scores, such as an "Ante" that is always 1.
    """
    spelling = {entry.who: entry.player for entry in reversed(entries)}
    groups = [
        turns
        for _, same_game in groupby(entries, lambda entry: (entry.game.casefold(), entry.total))
        for turns in rounds_of(list(same_game))
    ]
    rows = [
        ScoreRow(
            turns[0].line,
            {spelling[entry.who]: entry.score for entry in turns},
            turns[0].game,
            total=turns[0].total or None,
        )
        for turns in groups
    ]
    numbered = NumberedGames(rounds_only(rows), reading)
    rows = [row for row in rows if row.total or numbered.can_begin_a_game(row)]
    rounds = rounds_only(rows)
    check_order(rounds, reading, cells_can_shift=False)
    non_players = {name.casefold() for name in find_non_players(rounds, reading)}
    check_totals(rows, reading)
    note_absences_read_as_busts(rounds, reading)
    counted = {row.line for row in rounds}
    kept = (entry for turns in groups if turns[0].line in counted for entry in turns)
    return [entry for entry in kept if entry.who not in non_players]
