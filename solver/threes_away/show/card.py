"""A card in words, ready for the terminal, the PDF and the web page."""

from itertools import combinations_with_replacement, groupby
from textwrap import fill
from typing import NamedTuple

from threes_away.coach.card import ANY, NEVER, Card, Extra, Row
from threes_away.coach.follower import Mistake
from threes_away.coach.grade import Grade
from threes_away.game.dice import spaced
from threes_away.game.rules import FACES, Rules, points_of
from threes_away.game.turn import lowest_sides
from threes_away.show import words
from threes_away.show.grade import seat_rows

EXCEPTIONS_SHOWN = 4


class Section(NamedTuple):
    """A heading, some sentences and perhaps a table whose first row is its header."""

    heading: str
    lines: list[str]
    table: list[list[str]]


def card_title(card: Card) -> str:
    """The card's title."""
    return f"Threes Away: a card for {len(card.rows)} players"


def card_sections(card: Card, grade: Grade | None = None) -> list[Section]:
    """The three steps, then with a grade the exceptions and the cost."""
    sections = [_first_step(card.rules), _second_step(card), _third_step(card)]
    if grade is None:
        return sections
    if exceptions := [
        _exception(each, len(card.rows)) for each in grade.mistakes[:EXCEPTIONS_SHOWN]
    ]:
        sections.append(Section("Exceptions, most valuable first", exceptions, []))
    cost = (
        f"Your chance of the pot against perfect players{words.exactness(None, grade.error_bound)}."
    )
    return [*sections, Section("What the card costs", [cost], seat_rows(grade, "Card"))]


def card_text(card: Card, grade: Grade) -> str:
    """The card for a terminal."""
    parts = [words.styled(card_title(card), "bold")]
    for heading, lines, table in card_sections(card, grade):
        text = [fill(line, 88, initial_indent="   ", subsequent_indent="   ") for line in lines]
        grid = [f"   {line}" for line in words.columns(table, left=9).splitlines()]
        parts += ["\n".join([words.styled(heading, "bold"), *text]), "\n".join(grid)]
    return words.paragraphs(*parts, f"Rules: {words.rules_text(card.rules, 'win')}")


def _first_step(rules: Rules) -> Section:
    lines = ["If there is none, keep the lowest die. The other dice are your spares."]
    if rules.bottoms == "flip":
        lines.insert(0, "First turn each die to its cheaper side.")
    if rules.moon != "none":
        lines.append("If your first throw is all 6s, take the pot.")
    return Section(f"1. Keep every {rules.zero_face}", lines, [])


def _second_step(card: Card) -> Section:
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

    def cells(row: Row) -> list[str]:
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


def _third_step(card: Card) -> Section:
    if not card.extras:
        return Section("3. Otherwise throw the spares again", [], [])
    cap = " (with none, the cap + 1)" if card.rules.progressive != "none" else ""
    aim = ", or your row's aim if that is lower," * any(row.aim != ANY for row in card.rows)
    unlimited = "" if cap or aim else " With no score to beat, there is always room."
    room = f"Your room is the score to beat{cap}{aim} less your points after step 1.{unlimited}"
    lines = [room, *(_extra(card.rules, extra) for extra in card.extras)]
    return Section("3. Otherwise throw the spares again, unless there is room", lines, [])


def _extra(rules: Rules, extra: Extra) -> str:
    spare_faces = sorted(set(lowest_sides(rules, tuple(FACES))) - {rules.zero_face})
    keeps = [
        spaced(faces)
        for faces in combinations_with_replacement(spare_faces, extra.dice)
        if sum(points_of(rules, face) for face in faces) == extra.points
    ]
    return (
        f"Room {extra.room} or more, and {words.count_word(extra.spares)} spares whose lowest "
        f"{'is' if extra.dice == 1 else 'are'} {' or '.join(keeps)}: keep "
        f"{'it' if extra.dice == 1 else 'those'} too."
    )


def _exception(mistake: Mistake, players: int) -> str:
    where = words.situation_text(mistake.setting.situation, players).capitalize()
    return (
        f"{where}, {mistake.score} aside, a throw like {spaced(mistake.dice)}: keep "
        f"{spaced(mistake.best)}, not {spaced(mistake.kept)} (worth {100 * mistake.cost:.3f} pts)."
    )
