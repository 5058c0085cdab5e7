"""`threes play` and `play()`: a game at the terminal, with a tutor."""

import random
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace
from numbers import Real
from typing import TYPE_CHECKING, Literal

from threes_away import progress
from threes_away.advisor.facts import with_rounds
from threes_away.advisor.keywords import public
from threes_away.advisor.new_game import new_game
from threes_away.advisor.table_source import TableSource
from threes_away.commands import flags
from threes_away.commands.arguments import MOST_SEED, check_whole_game_goal
from threes_away.commands.play.dealer import Dealer, help_for
from threes_away.commands.play.result import Sitting
from threes_away.errors import InputError, option, whole_option
from threes_away.files import FilePath, checked_path
from threes_away.game.goal import POT_GOALS
from threes_away.game.match import is_match
from threes_away.game.playthrough import Playthrough
from threes_away.game.rules import STANDARD, GoalName, Rules
from threes_away.game.strategy import Strategy
from threes_away.logs.headings import plain_name
from threes_away.logs.writer import LogWriter
from threes_away.progress import note_unused
from threes_away.render import formatting

if TYPE_CHECKING:
    from threes_away.players.names import Players


@public
def play(
    *,
    players: int | None = None,
    opponents: "Players | None" = None,
    seat: int = 1,
    name: str = "You",
    games: int | None = None,
    seed: int | None = None,
    tutor: float = 1.0,
    log: FilePath | None = None,
    goal: GoalName | None = None,
    rounds: int | None = None,
    first: Literal["rotate", "winner", "same"] | None = None,
    rules: Rules = STANDARD,
    tables: FilePath | None = None,
    ask: Callable[[str], str] | None = None,
    say: Callable[[str], object] = print,
) -> Sitting:
    """Play with a tutor, against two perfect opponents or else `players` - 1, or `opponents`.

    Those are as for `lineup`. `ask` and `say` stand for input and print.

    >>> keep_all = lambda prompt: "a"
    >>> sitting = play(games=2, seed=1, tutor=100, ask=keep_all, say=lambda text: None)
    >>> sitting.games, sum(sitting.balances.values())
    (2, 0)
    """
    rules, source = with_rounds(rules, rounds), TableSource(tables)
    rules = rules if first is None else replace(rules, first=first)
    check_whole_game_goal(goal)
    if goal in POT_GOALS:
        note_unused(vars(rules), ["rounds"], f"goal {goal} is played for a pot")
        rules = replace(rules, rounds=None)
    others = _others(players, opponents, rules, source)
    players = len(others) + 1
    start = new_game(rules, players, goal)
    seat = whole_option("seat", seat, 1, players)
    games = None if games is None else whole_option("games", games, 1, 10_000)
    seed = random.randrange(10**6) if seed is None else whole_option("seed", seed, 0, MOST_SEED)
    if not (isinstance(tutor, Real) and tutor >= 0):
        raise InputError(f"{option('tutor')} must be a number, 0 or more")
    names, name = list(others), plain_name(str(name))
    if not name or name.casefold() in map(str.casefold, names):
        raise InputError(f"{option('name')} must not be empty or an opponent's")
    names.insert(seat - 1, name)
    path = checked_path(option("log"), log) if log else None
    source.solution(start.position.problem)
    writer = LogWriter(path, names, rules, start.goal.name)

    dealer = Dealer(
        start,
        source,
        others,
        names,
        name,
        seed,
        tutor / 100,
        writer,
        ask or input,
        say,
    )
    say(formatting.paragraphs(formatting.labelled(dealer.sitting().about()), help_for(rules)))
    try:
        dealer.run(games)
    finally:  # after Ctrl-C too
        sitting = dealer.sitting()
        if opponents is not None and dealer.starters and not is_match(start.game):
            table = [others.get(each, source.best_play()) for each in names]
            expected = _expected(start, table, seat - 1, dealer.starters)
            sitting = replace(sitting, expected=expected)
        say(f"\n{sitting.text()}")
    if path and not sitting.log:
        raise InputError(f"cannot write {path}, or a copy of it anywhere else")
    return sitting


def _others(
    players: int | None, opponents: "Players | None", rules: Rules, source: TableSource
) -> dict[str, Strategy]:
    if opponents is None:
        count = whole_option("players", 3 if players is None else players, 2, 20)
        return {f"Bot {number}": source.best_play() for number in range(1, count)}
    from threes_away.players.names import BEST, parse_opponents

    seated = parse_opponents(opponents, players, rules, source)
    perfect = (BEST, "perfect")  # for this sitting's goal
    return {p.name: source.best_play() if p.label in perfect else p.strategy for p in seated}


def _expected(start: Playthrough, table: list[Strategy], you: int, starters: list[int]) -> float:
    """What perfect play in the person's seat would have expected from these games."""
    from threes_away.players.bots import HiddenChanceError
    from threes_away.players.estimate import sampled_tables
    from threes_away.solvers.lineup.game import LineupSolver

    def total(strategies: list[Strategy]) -> float:
        with progress.counter("Working out rounds") as count:
            solver = LineupSolver(start.rules, start.game, strategies, on_round=count)
            return float(sum(solver.whole_game(first).antes[you] for first in starters))

    try:
        return total(table)
    except HiddenChanceError:
        progress.notice("an opponent hides its chance, so what was to be expected is an estimate")
        return total(next(sampled_tables(table)))


USAGE = "[options]"
EXAMPLES = """
  threes play
  threes play --players 4 --seat 4 --log tonight.csv
  threes play --opponents Dave=ones hasty
  threes play --seed 7 --games 1 --tutor 0.5"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--name", help="your name in the log (default You)")
    parser.add_argument(
        "--opponents", nargs="+", metavar="PLAYER", help="as for `threes lineup` (default perfect)"
    )
    parser.add_argument("--games", type=int, metavar="N", help="stop after N games (default: ask)")
    parser.add_argument("--seed", type=int, metavar="S", help="for the dice (default: random)")
    parser.add_argument(
        "--tutor",
        type=float,
        metavar="X",
        help="speak up when a keep costs over X points of chance, or X%% of an ante (default 1)",
    )
    parser.add_argument("--log", metavar="FILE", help="write a new log for `threes review`")
    flags.add_facts(
        parser,
        players="how many play, you included (default 3)",
        seat="your seat in the first game (default 1)",
        goal="win (the default) or money; match with --rounds",
    )
    flags.add_common(parser, with_json=False)


def run(args: Namespace) -> None:
    play(**flags.keywords(args), say=lambda text: print(formatting.paragraphs(text)))
