"""grade()"""

from threes_away import progress
from threes_away.api.arguments import USUAL_PLAYERS, public
from threes_away.coach.bots import Bot, BotFunction, load_function
from threes_away.coach.card_search import derive_card
from threes_away.coach.grade import grade_seats, grade_turn
from threes_away.coach.shelf import Path, Shelf
from threes_away.coach.strategies import HABITS, Habit, LowestAverage
from threes_away.errors import InputError, InputTypeError, quoted
from threes_away.model.facts import MOST_POT_DICE, TieValue, position_of
from threes_away.model.goal import AVERAGE
from threes_away.model.problem import Position, opening, solo_problem
from threes_away.model.rules import STANDARD, Rules
from threes_away.model.size import listing_seconds
from threes_away.model.strategy import Strategy
from threes_away.show.grade import BeatGrade, Grade, table_fields


@public
def grade(
    strategy: str | BotFunction,
    *,
    players: int | None = None,
    beat: int | None = None,
    tie_value: TieValue | None = None,
    rules: Rules = STANDARD,
    tables: Path | None = None,
) -> Grade:
    """The exact worth of a function, or of a strategy named as on the command line.

    >>> def keep_the_threes(dice):
    ...     return [die for die in dice if die == 3] or [min(dice)]
    >>> round(grade(keep_the_threes, players=2).average, 3)
    6.804
    """
    shelf, table, against = Shelf(tables), None, None
    if players is not None or rules.dice <= MOST_POT_DICE:
        table = position_of(rules, players=USUAL_PLAYERS if players is None else players)
    if beat is not None or tie_value is not None:
        against = position_of(rules, goal="beat", beat=beat, tie_value=tie_value)
    player, alone = _strategy(strategy, rules, table, shelf), solo_problem(AVERAGE, rules)
    throws_listed = 10**9 if isinstance(player, LowestAverage) else 25_000
    progress.warn_if_long("Grading", listing_seconds(alone.turn, throws_listed))

    average, beat_grade = grade_turn(player, opening(alone.rules, alone), shelf), None
    if against:
        value, best, mistakes = grade_turn(player, against, shelf)
        beat_grade = BeatGrade(
            score=against.limit, value=float(value), exact=value, best=best, mistakes=mistakes
        )
    return Grade(
        strategy=strategy if isinstance(strategy, str) else getattr(strategy, "__name__", "a bot"),
        average=float(average.value),
        exact=average.value,
        best_average=average.best,
        mistakes=average.mistakes,
        beat=beat_grade,
        rules=rules,
        **(table_fields(grade_seats(player, table, shelf)) if table else {}),
    )


def _strategy(
    given: str | BotFunction, rules: Rules, table: Position | None, shelf: Shelf
) -> Strategy:
    if callable(given):
        return Bot(given)
    if not isinstance(given, str):
        raise InputTypeError(f"the strategy must be a name or a function, not {quoted(given)}")
    if given in HABITS:
        return Habit(HABITS[given])
    if given == "average":
        return LowestAverage(rules, shelf)
    if given == "card":
        if table is None:
            raise InputError(f"a card is for the pot game, whose limit is {MOST_POT_DICE} dice")
        return derive_card(table, shelf)
    if ":" not in given:
        built_in = ", ".join([*HABITS, "average", "card"])
        raise InputError(f"{quoted(given)} is no strategy: use {built_in} or file.py:function")
    return Bot(load_function(given))
