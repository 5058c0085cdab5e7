"""`threes grade` and `grade()`: the exact worth of a strategy."""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from threes_away import progress
from threes_away.advisor.facts import Facts, TieValue
from threes_away.advisor.keywords import public
from threes_away.advisor.table_source import TableSource
from threes_away.commands import flags
from threes_away.commands.arguments import USUAL_PLAYERS, rules_given
from threes_away.commands.grade.questions import note_unused_options, questions
from threes_away.commands.grade.result import BeatGrade, GoalGrade, Grade, table_fields
from threes_away.files import FilePath
from threes_away.game.game import turn_of
from threes_away.game.goal import WIN, SoloGoal
from threes_away.game.pay_table import PayoffGiven
from threes_away.game.position import Position, solo_problem
from threes_away.game.rules import STANDARD, GoalName, Rules
from threes_away.game.size import listing_seconds
from threes_away.game.strategy import Strategy
from threes_away.players.bots import ROUNDING_BOUND, Bot, HiddenChanceError
from threes_away.players.estimate import CONFIDENCE, estimate, sampled_tables
from threes_away.players.grading import grade_seats, grade_turn
from threes_away.players.habits import BestAverage
from threes_away.players.names import is_a_policy_file, label_of, strategy_for
from threes_away.players.policy_file import PolicyFile
from threes_away.user_code import UserFunction


@public
def grade(
    strategy: FilePath | UserFunction,
    *,
    goal: GoalName | None = None,
    players: int | None = None,
    beat: int | None = None,
    tie_value: TieValue | None = None,
    payoff: PayoffGiven | None = None,
    rounds: int | None = None,
    rules: Rules | None = None,
    usual_rules: Rules = STANDARD,
    override: Mapping[str, Any] | None = None,
    tables: FilePath | None = None,
    encoding: str | None = None,
) -> Grade:
    """The exact worth of a function, of a policy file, or of a strategy named as in the command.

    The rules are `rules`, or else those in a policy file, or else `usual_rules`. `override` changes
    single rules on top of that. With a `goal`, the strategy is asked and graded for that alone.

    >>> def keep_the_threes(dice):
    ...     return [die for die in dice if die == 3] or [min(dice)]
    >>> round(grade(keep_the_threes, players=2).average, 3)
    6.804
    """
    source = TableSource(tables)
    given = rules_given(rules, usual_rules, override, rounds)
    policy = PolicyFile(label_of(strategy), given) if is_a_policy_file(strategy) else None
    wants_a_match = given.changes.get("rounds") or (given.whole and given.whole.rounds)
    rules = policy.rules if policy else given.merged_with("", "policy")
    facts: Facts = {"players": players, "beat": beat, "tie_value": tie_value}
    if policy and policy.player_counts and not wants_a_match:  # its rows are for the pot
        rules = replace(rules, rounds=None)
    asked = questions(rules, goal, facts, payoff, policy)
    if goal is not None:  # a card is made for a number of players, whatever it is graded for
        note_unused_options(
            goal, {**facts, "payoff": payoff}, used=["players"] if strategy == "card" else []
        )
    player = policy or strategy_for(strategy, rules, players or USUAL_PLAYERS, source)
    throws_listed = 10**9 if isinstance(player, BestAverage) else 25_000
    progress.warn_if_long("Grading", listing_seconds(turn_of(rules), throws_listed))
    main = next(filter(None, asked)) if goal else asked.table  # by which rules are idle or not
    name, served = label_of(strategy), main.problem if main else solo_problem(WIN, rules)

    def graded(each: Strategy) -> Grade:
        fields: dict[str, Any] = {}
        if asked.alone:
            value, best, mistakes, scores = grade_turn(each, asked.alone, source)
            fields |= {"average": float(value), "exact": value, "scores": scores}
            fields |= {"best_average": best, "mistakes": mistakes}
        if against := asked.against:
            fields["beat"] = BeatGrade(score=against.limit, **_figures(each, against, source))
        if asked.paying:
            fields["payoff"] = GoalGrade(**_figures(each, asked.paying, source))
        if asked.table:
            fields |= table_fields(grade_seats(each, asked.table, source))
        return Grade(strategy=name, rules=rules, _problem=served, **fields)

    try:
        result = graded(player)
    except HiddenChanceError as found:
        progress.notice(
            f"the strategy gave {found}, so its grade is an estimate, without the chance of each "
            "score; one that returns {keep: weight} is graded exactly"
        )
        return _estimated([graded(sample) for [sample] in sampled_tables([player])])
    rounded = isinstance(player, Bot) and player.rounded
    if not rounded:
        return result
    turns = result._asked_for().items()
    bounded = {k: replace(v, exact=None, error_bound=_rounding(v._position)) for k, v in turns}
    error = _rounding(asked.alone) if asked.alone else ROUNDING_BOUND
    return _without_fractions(result, error, bounded)


def _figures(strategy: Strategy, position: Position, source: TableSource) -> dict[str, Any]:
    """The fields of a `GoalGrade`."""
    value, best, mistakes, _ = grade_turn(strategy, position, source)
    figures = {"value": float(value), "exact": value, "best": best, "mistakes": mistakes}
    return figures | {"_position": position}


def _rounding(position: Position) -> float:
    """The most that rounded weights move a grade. It grows with payoffs past 1,000."""
    goal, turn = position.goal, position.turn
    assert isinstance(goal, SoloGoal)
    largest = max(abs(float(goal.payoff(end, position.beat, turn))) for end in turn.outcomes)
    return ROUNDING_BOUND * max(1.0, largest / 1000)


def _without_fractions(result: Grade, error: float, asked_for: dict[str, Any]) -> Grade:
    bound = error + (result.error_bound or 0)
    return replace(result, exact=None, seats_exact=None, error_bound=bound, **asked_for)


def _estimated(samples: list[Grade]) -> Grade:
    """The mean of the samples' grades, with the first one's mistakes."""
    first, average = samples[0], estimate([each.average or 0 for each in samples])
    result, asked_for = first, {}
    if first.average is not None:
        result = replace(first, average=average.value, interval=average.interval, scores=None)
    seats = list(map(estimate, zip(*(each.seats or [] for each in samples), strict=True)))
    for name, own in first._asked_for().items():
        value, margin = found = estimate([each._asked_for()[name].value for each in samples])
        asked_for[name] = replace(
            own, value=value, interval=found.interval, exact=None, error_bound=margin
        )
    if first.best_seats:
        result = replace(
            result,
            seats=[each.value for each in seats],
            seat_intervals=[each.interval for each in seats],
            costs=[best - each.value for best, each in zip(first.best_seats, seats, strict=True)],
        )
    margin = max(each.margin for each in (average, *seats))
    margin = margin or max((each.error_bound or 0 for each in asked_for.values()), default=0)
    return _without_fractions(replace(result, confidence=CONFIDENCE), margin, asked_for)


USAGE = "STRATEGY [options]"
EXAMPLES = """
  threes grade ones
  threes grade average --players 6
  threes grade slip:0.25       perfect, but for a slip on one throw in four
  threes grade bot.py:choose
  threes grade bot.py:choose --goal beat --beat 5      and ask it nothing else
  threes grade policy.csv      with the columns of `threes export`

a bot is a function of the throw that returns the dice to keep, True or False for each die,
or {keep: weight}. It may also ask, by name, for score, kept, beat, held_by, players, seat,
round and rules:
  def choose(dice, score, beat):
      return [die for die in dice if die == 3] or [min(dice)]"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "strategy",
        metavar="STRATEGY",
        help="threes (keep every 3), ones (and every 1), twos (and every 2), "
        "book, hasty, average, card, perfect, slip:P, file.py:function, or a policy file",
    )
    flags.add_facts(
        parser,
        "tie_value",
        players=flags.PLAYERS_HELP,
        beat="also grade it against this score",
        goal="ask and grade it only for average, beat, win or match",
    )
    flags.add_payoff(parser, "also grade it for this")
    flags.add_common(parser)


def run(args: Namespace) -> None:
    flags.show(args, grade(**flags.keywords_for_a_file(args)))
