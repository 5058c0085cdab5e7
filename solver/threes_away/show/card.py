"""A card in words, ready for the terminal, the PDF and the web page."""

from dataclasses import dataclass
from itertools import combinations_with_replacement, groupby

from threes_away.coach.card import ANY, NEVER, CardStrategy, Extra, SeatRule
from threes_away.coach.mistakes import SeatMistake
from threes_away.model.goal import WIN, Goal
from threes_away.model.notation import spaced
from threes_away.model.rules import Rules
from threes_away.model.turn import turn_of
from threes_away.show import words
from threes_away.show.grade import AtTheTable, mistake_place
from threes_away.show.result import Result, Row, element, html_table
from threes_away.show.wording import Lines, rules_text

EXCEPTIONS_SHOWN = 4


@dataclass(frozen=True)
class Section:
    """A heading, some sentences and perhaps a table whose first row is its header."""

    heading: str
    lines: list[str]
    table: list[list[str]]


@dataclass(frozen=True, repr=False, kw_only=True)
class Card(AtTheTable, Result):
    """A strategy to learn by heart, with its exact cost in each seat."""

    goal: str = WIN.name
    card: list[Section]
    rules: Rules

    @property
    def title(self) -> str:
        """The card's title."""
        return f"Threes Away: a card for {self.players} players"

    def about(self) -> Lines:
        return [("Rules", rules_text(self.rules, WIN))]

    def _goal_served(self) -> Goal:
        return WIN

    def rows(self) -> list[Row]:
        return self.seat_rows()

    def text(self) -> str:
        parts = [words.styled(self.title, "bold")]
        for each in self.card:
            text = [words.wrapped(f"   {t}", most=88) for t in each.lines]
            grid = [f"   {line}" for line in words.columns(each.table, left=9).splitlines()]
            parts += ["\n".join([words.styled(each.heading, "bold"), *text]), "\n".join(grid)]
        return words.paragraphs(*parts, f"Rules: {rules_text(self.rules, WIN)}")

    def _repr_html_(self) -> str:
        parts = [element("h3", self.title)]
        for each in self.card:
            parts += [element("h4", each.heading), *(element("p", line) for line in each.lines)]
            parts.append(html_table(each.table))
        return "".join([*parts, element("p", f"Rules: {rules_text(self.rules, WIN)}")])


def card_steps(card: CardStrategy) -> list[Section]:
    """The three steps."""
    return [_first_step(card.rules), _second_step(card), _third_step(card)]


def card_costs(grade: AtTheTable) -> list[Section]:
    """The exceptions and the cost."""
    mistakes, sections = (grade.seat_mistakes or [])[:EXCEPTIONS_SHOWN], []
    if exceptions := [_exception(each, grade.players or 0) for each in mistakes]:
        sections.append(Section("Exceptions, most valuable first", exceptions, []))
    within = words.exactness(None, grade.error_bound or 0)
    cost = f"Your chance of the pot against perfect players{within}."
    return [*sections, Section("What the card costs", [cost], grade.seat_cells("Card"))]


def _first_step(rules: Rules) -> Section:
    lines = ["If there is none, keep the lowest die. The other dice are your spares."]
    if rules.bottoms == "flip":
        lines.insert(0, "First turn each die to its cheaper side.")
    if rules.moon != "none":
        lines.append("If your first throw is all 6s, take the pot.")
    return Section(f"1. Keep every {rules.zero_face}", lines, [])


def _second_step(card: CardStrategy) -> Section:
    rules = card.rules
    lines = [
        "Add the spares to your points for a total, and read the row for the number of players "
        "still to throw after you. With no score to beat, any total leads"
        + (" if it makes the cap." if rules.progressive != "none" else ".")
    ]
    if rules.ties == "all":
        lines.append("Never stop to equal a score that is already tied.")
    aims = any(row.aim != ANY for row in card.rows)
    table = [["After you", "Stop in the lead", "Stop on a tie", *["Aim"] * aims]]

    def cells(row: SeatRule) -> list[str]:
        ways = [f"on {row.stand} or less"] if row.stand != NEVER else []
        ways += [_spares(rules, row.slack)] if row.slack != NEVER else []
        lead = "always" if row.stand == ANY else ", or ".join(ways) or "never"
        tie = "never" if row.tie_slack == NEVER else _spares(rules, row.tie_slack)
        return [lead, tie, *["-" if row.aim == ANY else str(row.aim)] * aims]

    for texts, run in groupby(enumerate(card.rows), key=lambda entry: cells(entry[1])):
        first, *others = (after for after, _ in run)
        table.append([f"{first} to {others[-1]}" if others else str(first), *texts])
    return Section("2. Stop, and keep the spares, if your row says so", lines, table)


def _spares(rules: Rules, slack: int) -> str:
    if rules.zero_face == 3 and slack <= 2:
        return f"if spares are {['all 1s', '1s and at most one 2', '1s and at most two 2s'][slack]}"
    return f"if spares total at most their number + {slack}"


def _third_step(card: CardStrategy) -> Section:
    if not card.extras:
        return Section("3. Otherwise throw the spares again", [], [])
    cap = " (with none, the cap + 1)" if card.rules.progressive != "none" else ""
    aim = ", or your row's aim if that is lower," * any(row.aim != ANY for row in card.rows)
    unlimited = "" if cap or aim else " With no score to beat, there is always room."
    room = f"Your room is the score to beat{cap}{aim} less your points after step 1.{unlimited}"
    lines = [room, *(_extra(card.rules, extra) for extra in card.extras)]
    return Section("3. Otherwise throw the spares again, unless there is room", lines, [])


def _extra(rules: Rules, extra: Extra) -> str:
    turn = turn_of(rules)
    spare_faces = sorted(set(turn.lowest_sides(turn.die.falling)) - {rules.zero_face})
    keeps = [
        spaced(faces)
        for faces in combinations_with_replacement(spare_faces, extra.dice)
        if turn.die.total(faces) == extra.points
    ]
    return (
        f"Room {extra.room} or more, and {words.count_word(extra.spares)} spares whose lowest "
        f"{'is' if extra.dice == 1 else 'are'} {' or '.join(keeps)}: keep "
        f"{'it' if extra.dice == 1 else 'those'} too."
    )


def _exception(mistake: SeatMistake, players: int) -> str:
    where = mistake_place(mistake, players).capitalize()
    return (
        f"{where}, a throw like {spaced(mistake.dice)}: keep "
        f"{spaced(mistake.best)}, not {spaced(mistake.kept)} (worth {100 * mistake.cost:.3f} pts)."
    )
