"""`threes solve` and `solve()`: best play for any payoff and die."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from fractions import Fraction

from threes_away import progress
from threes_away.advisor.keywords import public
from threes_away.commands import flags
from threes_away.commands.solve.result import Solved
from threes_away.errors import InputError, InputTypeError, option, quoted
from threes_away.game.die import Die, usual_die
from threes_away.game.game import Solo
from threes_away.game.goal import Average
from threes_away.game.pay_table import GivenNumber, PayoffGiven, PayTable, goal_for
from threes_away.game.position import opening, problem_of
from threes_away.game.rules import STANDARD, Rules, check_table_dice
from threes_away.game.turn import State, turn_of
from threes_away.progress import note_unused
from threes_away.solvers.turn.averages import averages_of
from threes_away.solvers.turn.solo import solve_turn


@public
def solve(
    payoff: PayoffGiven = "lowest",
    *,
    rules: Rules = STANDARD,
    die: Die | None = None,
    points: Iterable[int] | None = None,
    weights: Iterable[GivenNumber] | None = None,
) -> Solved:
    """Best play for one turn, with any payoff and any die.

    `payoff` is "lowest", "highest", a function of the score, or a pay table: a mapping, or text
    such as "0=20,1-2=5". `points` and `weights` are a short way to give `die`.
    "lowest" and "highest" take up to 200 dice, but past 20 give no `scores` and no `values`.

    >>> pub = solve(lambda score: 20 if score == 0 else 5 if score <= 2 else 0)
    >>> pub.exact, pub.advise("33146").keep
    (Fraction(487367336705, 470184984576), (3, 3))
    >>> solve("highest", rules=Rules(dice=2), die=Die([1, 2, 3, 4, 5, 6])).by_dice
    [Fraction(7, 2), Fraction(593, 72)]
    """
    die = _die(rules, die, points, weights)
    # Once bottoms is called, each face counts as often as the opposite one falls.
    as_read = Die(die.points, die.weights[::-1]) if rules.called_bottoms else die
    goal = goal_for(payoff, turn_of(rules, as_read))
    if isinstance(goal, PayTable):
        check_table_dice(rules)
    if isinstance(goal, PayTable) and goal.moon_pays is not None:
        if rules.moon == "none":
            raise InputError(f"the payoff names the moon: give the rule {option('moon', 'build')}")
        if die.points != usual_die(rules.zero_face).points:
            raise InputError(
                "the moon is all 6s of the usual die, so it cannot go with these points"
            )
    start = opening(rules, problem_of(goal, Solo(rules, die=as_read)))
    turn, (solved, scores) = start.turn, solve_turn(start, goal)
    by_dice = None
    if isinstance(goal, Average):
        averages = averages_of(turn, goal.sign)
        by_dice = [Fraction(averages.value(State(n + 1, 0)), turn.ways) for n in range(turn.dice)]
    exact = by_dice[-1] if by_dice else solved.exact(turn.start) or Fraction(0)
    mean, variance = (scores.mean, scores.variance) if scores else (None, None)
    spread = None
    if isinstance(goal, PayTable) and scores:
        spread = sum(
            (p * (goal.payoff(s, None, turn) - exact) ** 2 for s, p in scores.items()), Fraction(0)
        )
    return Solved(
        goal=goal.name,
        value=float(exact),
        exact=exact,
        scores=scores,
        mean=None if mean is None else float(mean),
        variance=None if variance is None else float(variance),
        mean_exact=mean,
        variance_exact=variance,
        pay_variance=None if spread is None else float(spread),
        pay_variance_exact=spread,
        by_dice=by_dice,
        die=die,
        rules=rules,
        _position=start,
        _solved=solved,
    )


def _die(
    rules: Rules,
    die: Die | None,
    points: Iterable[int] | None,
    weights: Iterable[GivenNumber] | None,
) -> Die:
    usual = usual_die(rules.zero_face)
    if die is None:
        die = Die(usual.points if points is None else points, weights)
    elif not isinstance(die, Die):
        faces = range(1, die + 1) if isinstance(die, int) else die
        raise InputTypeError(f"die must be a Die: write die=Die({quoted(faces)})")
    elif points is not None or weights is not None:
        raise InputError("give either die=, or points= and weights=")
    if rules.zero_face != STANDARD.zero_face and die.points != usual.points:
        progress.notice(f"{option('zero_face')} is not used, since the die has its own points")
    return die


USAGE = "[DICE] [--payoff P] [options]"
EXAMPLES = """
  threes solve --payoff 0=20,1-2=5                        scores that are not named pay 0
  threes solve 3 3 1 4 6 --payoff 0=20,1-2=5              advice on a throw
  threes solve --payoff highest --points 1,2,3,4,5,6 --dice 199
  threes solve --payoff lowest --weights 1,1,2,1,1,1      a loaded die"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("throw", nargs="*", metavar="DICE", help="a throw to advise on")
    parser.add_argument(
        "--payoff",
        metavar="P",
        help="lowest (the default), highest, or scores and their pay: 0=20,1-2=5,9+=-1,moon=50",
    )
    parser.add_argument("--points", type=points, metavar="LIST", help="what each face counts")
    parser.add_argument("--weights", type=listed, metavar="LIST", help="how often each face falls")
    flags.add_aside(parser)
    parser.add_argument("--all", action="store_true", help="list every keep")
    flags.add_common(parser, with_tables=False)


def listed(text: str) -> list[str]:
    """The entries of a list that has commas or spaces between them."""
    return text.strip("[]()").replace(",", " ").split()


def points(text: str) -> list[int]:
    """A list of whole numbers."""
    return list(map(int, listed(text)))


def run(args: Namespace) -> None:
    keywords = flags.keywords(args, "throw", "all")
    aside = {name: keywords.pop(name) for name in ("kept", "score", "skipped") if name in keywords}
    if args.throw or aside:
        flags.show_advice(args, solve(**keywords).advise(flags.throw_of(args), **aside))
    else:
        note_unused(vars(args), ["all"], "it lists the keeps from a throw")
        flags.show(args, solve(**keywords))
