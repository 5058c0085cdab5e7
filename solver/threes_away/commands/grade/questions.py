"""What a strategy is graded for: the goal that is named, or else all that it can answer."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from threes_away import progress
from threes_away.advisor.facts import MOST_POT_DICE, Facts
from threes_away.advisor.question import read_payoff, read_question
from threes_away.commands.arguments import USUAL_PLAYERS
from threes_away.errors import InputError, option, quoted
from threes_away.game.pay_table import PayoffGiven
from threes_away.game.position import Position, opening
from threes_away.game.rules import GoalName, Rules, is_for_a_match
from threes_away.players.policy_file import PolicyFile

_READS = {"average": [], "beat": ["beat", "tie_value"], "win": ["players"], "match": ["players"]}


class Questions(NamedTuple):
    """The opening position of each grade that is wanted."""

    alone: Position | None = None
    against: Position | None = None
    paying: Position | None = None
    table: Position | None = None


def questions(
    rules: Rules,
    goal: GoalName | None,
    facts: Facts,
    payoff: PayoffGiven | None,
    policy: PolicyFile | None,
) -> Questions:
    """The questions that the facts call for. A policy file supplies those that are left out."""
    if goal not in (None, *_READS):
        raise InputError(f"{option('goal')} must be {' or '.join(_READS)} here, not {quoted(goal)}")
    facts = _with_those_of(policy, rules, facts) if policy else facts
    if policy and policy.scores_to_beat and (facts["beat"] is None or goal not in (None, "beat")):
        wanted = option("beat") if goal in (None, "beat") else option("goal", "beat")
        raise InputError(f"{policy.path} is only for a score to beat: give {wanted}")
    if goal is None:
        return _all_that_apply(rules, facts, payoff, policy)
    if goal == "average":
        if policy and policy.needs_a_cap:
            raise InputError(_no_average(policy))
        return Questions(alone=_alone(rules))
    if goal == "beat":
        return Questions(against=_against(rules, facts))
    return Questions(table=_table(rules, facts, goal))


def note_unused_options(goal: str, given: Mapping[str, object], used: Sequence[str]) -> None:
    """Say which options the one goal has no use for, unless they are `used` otherwise."""
    idle = [name for name in given if name not in (*_READS[goal], *used)]
    progress.note_unused(given, idle, f"only goal {goal} is graded")


def _all_that_apply(
    rules: Rules, facts: Facts, payoff: PayoffGiven | None, policy: PolicyFile | None
) -> Questions:
    has_seats = facts["players"] is not None or rules.dice <= MOST_POT_DICE
    has_a_score = facts["beat"] is not None or facts["tie_value"] is not None
    asked = Questions(
        table=_table(rules, facts, None) if has_seats else None,
        against=_against(rules, facts) if has_a_score else None,
        paying=None if payoff is None else read_payoff(rules, payoff, {}),
        alone=_alone(rules),
    )
    if policy and policy.scores_to_beat:
        progress.notice(
            f"{policy.path} has no rows without a score to beat, so only that is graded"
        )
        asked = asked._replace(alone=None, table=None)
    elif not has_seats:
        progress.notice(f"no seat is graded, since the pot game's limit is {MOST_POT_DICE} dice")
    if policy and policy.needs_a_cap:
        progress.notice(_no_average(policy))
        asked = asked._replace(alone=None)
    return asked


def _with_those_of(policy: PolicyFile, rules: Rules, facts: Facts) -> Facts:
    players, beat, tie_value = facts["players"], facts["beat"], facts["tie_value"]
    if policy.player_counts and not is_for_a_match(rules):
        players = players or max(policy.player_counts)
    if beat is None and len(policy.scores_to_beat) == 1:
        [beat] = policy.scores_to_beat
    if tie_value is None and beat is not None:
        tie_value = policy.tie_value
    return {"players": players, "beat": beat, "tie_value": tie_value}


def _no_average(policy: PolicyFile) -> str:
    return f"{policy.path} has no rows without a cap, so it has no average"


def _alone(rules: Rules) -> Position:
    problem = read_question(rules, goal="average").problem
    return opening(problem.rules, problem)


def _against(rules: Rules, facts: Facts) -> Position:
    return read_question(rules, goal="beat", beat=facts["beat"], tie_value=facts["tie_value"])


def _table(rules: Rules, facts: Facts, goal: GoalName | None) -> Position:
    usual = 2 if is_for_a_match(rules) and goal != "win" else USUAL_PLAYERS
    players = usual if facts["players"] is None else facts["players"]
    table = read_question(rules, goal=goal, players=players)
    if table.game.assumption:
        raise InputError(f"only a match of two can be graded: give {option('players', 2)}")
    return table
