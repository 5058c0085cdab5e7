"""grade()"""

from dataclasses import replace

from threes_away import progress
from threes_away.api.arguments import USUAL_PLAYERS, public
from threes_away.coach.bot_files import BotFunction, load_function
from threes_away.coach.bots import ROUNDING_BOUND, Bot, HiddenChanceError
from threes_away.coach.card_search import derive_card
from threes_away.coach.estimate import CONFIDENCE, estimate, samples_of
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
    if table is None:
        progress.notice(f"no seat is graded, since the pot game's limit is {MOST_POT_DICE} dice")
    name = strategy if isinstance(strategy, str) else getattr(strategy, "__name__", "a function")

    def graded(each: Strategy) -> Grade:
        average, beat_grade = grade_turn(each, opening(alone.rules, alone), shelf), None
        if against:
            value, best, mistakes = grade_turn(each, against, shelf)
            beat_grade = BeatGrade(
                score=against.limit, value=float(value), exact=value, best=best, mistakes=mistakes
            )
        return Grade(
            strategy=name,
            average=float(average.value),
            exact=average.value,
            best_average=average.best,
            mistakes=average.mistakes,
            beat=beat_grade,
            rules=rules,
            **(table_fields(grade_seats(each, table, shelf)) if table else {}),
        )

    try:
        result = graded(player)
    except HiddenChanceError as found:
        assert isinstance(player, Bot)
        progress.notice(
            f"the strategy gave {found}, so its grade is an estimate; "
            "one that returns {keep: weight} is graded exactly"
        )
        return _estimated([graded(sample) for sample in samples_of(player)])
    rounded = isinstance(player, Bot) and player.rounded
    return _without_fractions(result, ROUNDING_BOUND, ROUNDING_BOUND) if rounded else result


def _without_fractions(result: Grade, error: float, beat_error: float) -> Grade:
    beat = result.beat and replace(result.beat, exact=None, error_bound=beat_error)
    bound = error + (result.error_bound or 0)
    return replace(result, exact=None, seats_exact=None, error_bound=bound, beat=beat)


def _estimated(samples: list[Grade]) -> Grade:
    """The mean of the samples' grades, with the first one's mistakes."""
    first, average = samples[0], estimate([each.average for each in samples])
    seats = list(map(estimate, zip(*(each.seats or [] for each in samples), strict=True)))
    result, beat_margin = replace(first, average=average.value, interval=average.interval), 0.0
    if first.beat:
        beat = estimate([each.beat.value for each in samples if each.beat])
        result = replace(result, beat=replace(first.beat, value=beat.value, interval=beat.interval))
        beat_margin = beat.margin
    if first.best_seats:
        result = replace(
            result,
            seats=[each.value for each in seats],
            seat_intervals=[each.interval for each in seats],
            costs=[best - each.value for best, each in zip(first.best_seats, seats, strict=True)],
        )
    margin = max(each.margin for each in (average, *seats))
    return _without_fractions(replace(result, confidence=CONFIDENCE), margin, beat_margin)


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
    if ":" not in given and not given.endswith(".py"):
        built_in = ", ".join([*HABITS, "average", "card"])
        raise InputError(f"{quoted(given)} is no strategy: use {built_in} or file.py:function")
    return Bot(load_function(given))
