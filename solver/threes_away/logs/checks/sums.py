"""Find the rows that add up other rows, whether or not they are headed Total."""

from collections import Counter
from collections.abc import Iterator

from threes_away.game.game import turn_of
from threes_away.logs.checks.labels import is_numbered
from threes_away.logs.final_scores import parse_number
from threes_away.logs.reading import Reading
from threes_away.logs.score_rows import ScoreRow


class Sums:
    """Each player's scores, added up over some rounds. The keys are names in lower case."""

    def __init__(self) -> None:
        self.points, self.counts, self.wins = Counter[str](), Counter[str](), Counter[str]()
        self.with_busts = set[str]()  # the players who have a cell that is not a number
        self.rows: list[ScoreRow] = []

    def add(self, row: ScoreRow, numbers: dict[str, int], leaders: list[str]) -> None:
        """Add one round to each player's total score and count of wins.

        `numbers` has the row's numeric scores by player, and `leaders` names those with the best
        score. A tie is not counted as a win.
        """
        self.rows.append(row)
        for name, score in numbers.items():
            self.points[name.casefold()] += score
            self.counts[name.casefold()] += 1
        self.with_busts.update(name.casefold() for name in row.scores if name not in numbers)
        if len(leaders) == 1:
            self.wins[leaders[0].casefold()] += 1

    def are_total_of(self, row: ScoreRow) -> bool:
        """Return whether `row` is a row of totals, in which each cell equals that player's sum.

        A real round could equal the sums by luck, especially sums of a single score. So at least
        two of the row's players must have several scores in their sums. If the row has three or
        more players, one such player is enough.
        """
        cells = [(name.casefold(), cell) for name, cell in row.scores.items()]
        if any(parse_number(cell) != self.points[who] for who, cell in cells):
            return False
        true_sums = sum(self.counts[who] > 1 for who, _ in cells)
        return true_sums > 1 or (true_sums == 1 and len(cells) > 2)

    def are_average_of(self, row: ScoreRow) -> bool:
        """Return whether every cell of `row` is that player's average, rounded."""
        if len(row.scores) < 3:  # two players would match by chance in 1 sheet of 100
            return False
        for name, cell in row.scores.items():
            number, count = parse_number(cell), self.counts[name.casefold()]
            if number is None or count < 3:
                return False
            if abs(number - self.points[name.casefold()] / count) > 0.5:
                return False
        return True


def with_sums_above(
    rows: list[ScoreRow], reading: Reading
) -> Iterator[tuple[ScoreRow, Sums, Sums]]:
    """Yield (row, overall, recent) for each row of a score sheet, with the sums of earlier rows.

    `overall` adds up each player's scores in all the rounds above the row. `recent` adds up only
    the latest run of rounds with no Total row between them, as a subtotal would. If a row has no
    game number and its cells equal either of these, the yielded copy is marked as a total.
    """
    overall, recent, is_after_a_total = Sums(), Sums(), False
    turn = turn_of(reading.rules)
    for row in rows:
        may_be_a_total = row.total is None and not is_numbered(row)
        if may_be_a_total and (overall.are_total_of(row) or recent.are_total_of(row)):
            row = row._replace(total="")
        yield row, overall, recent
        if row.total is None:
            if is_after_a_total:
                recent = Sums()
            numbers, leaders = row.numbers(), row.leaders(turn)
            overall.add(row, numbers, leaders)
            recent.add(row, numbers, leaders)
        is_after_a_total = row.total is not None


def mark_totals(rows: list[ScoreRow], reading: Reading) -> list[ScoreRow]:
    """Return the rows, marking as a total each unlabelled one that adds up the rows above it.

    The user is told about each such row.
    """
    if all(map(is_numbered, rows)):
        return rows
    marked, has_numbers = [], any(map(is_numbered, rows))
    for before, (row, overall, _) in zip(rows, with_sums_above(rows, reading), strict=True):
        if row.total != before.total:
            what = "row adds up those above" if row.unit == "line" else "adds up those before"
            message = f"{row.place}: this {what} it, and is not used as a game"
            if has_numbers:
                reading.notice(message)
            else:
                reading.doubt(f"{message}; if it is a game, number the games")
        elif (
            row is rows[-1]
            and row.total is None
            and not has_numbers
            and overall.are_average_of(row)
        ):
            reading.doubt(
                f"{row.place} is counted as a game, but equals each player's average. If it is "
                "not a game, write 'Average' in its first cell; if it is, number the games"
            )
        marked.append(row)
    return marked
