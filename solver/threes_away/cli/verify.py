"""threes verify"""

from argparse import ArgumentParser, Namespace
from fractions import Fraction
from functools import partial

from threes_away import progress
from threes_away.cli import flags
from threes_away.errors import ThreesError, whole_number
from threes_away.game.pot import Game
from threes_away.lookup.table import Worth
from threes_away.shelf import Shelf

USAGE = "[options]"
EXAMPLES = """
  threes verify                               all that ships
  threes verify --players 3 --goal money --ties tied
  threes verify --dice 7 --beat 8 --games 1000000 --seed 7
  threes verify --tables my-tables            all in that folder"""
GAMES, GAMES_WITH_MANY_DICE, MOST_GAMES = 500_000, 20_000, 10**9


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--games",
        type=int,
        metavar="N",
        help=f"games for each table (default {GAMES:,}; {GAMES_WITH_MANY_DICE:,} past 10 dice)",
    )
    parser.add_argument("--seed", type=int, default=1, metavar="S", help="for the dice (default 1)")
    flags.add_facts(
        parser,
        "tie_value",
        "players",
        "round",
        "pot",
        "at_table",
        "goal",
        beat="simulate against this score (default: against each in turn)",
    )
    flags.add_common(parser)


def run(args: Namespace) -> None:
    rules, shelf = flags.rules_from(args), Shelf(args.tables)
    usual = GAMES if rules.dice <= 10 else GAMES_WITH_MANY_DICE
    games = whole_number("--games", usual if args.games is None else args.games, 1, MOST_GAMES)
    seed = whole_number("--seed", args.seed, 0, flags.MOST_SEED)
    tables = [shelf.table(game) for game in flags.games_from(args, shelf)]

    from threes_away.check.simulation import fair_dice
    from threes_away.check.statistics import FALSE_ALARM
    from threes_away.check.verify import compare, prove_game, seconds_to_verify
    from threes_away.show import verify as show
    from threes_away.show import words

    progress.warn_if_long("Verifying", sum(seconds_to_verify(table, games) for table in tables))
    if not args.json:
        if len(tables) == 1:
            shown = tables[0].game.rules if args.tables else rules
            print(f"Rules: {words.rules_text(shown, tables[0].game.goal)}\n")
        else:
            print("Rules: the book's, but for any change in a table's name.\n")
    proved: dict[tuple[Game, Worth], Fraction] = {}
    proofs, comparisons = [], {}
    for number, table in enumerate(tables):
        table_at = partial(shelf.sequel, table)
        verified = prove_game(table, table_at, proved)
        proofs.append(show.proof_json(table, verified))
        if not args.json:
            print(show.proof_text(table, verified), flush=True)
        roll = fair_dice([seed, number])
        found = compare(table, table_at, verified.proof, games, roll, args.beat)
        comparisons[show.name_of(table)] = found

    alpha = FALSE_ALARM / sum(map(len, comparisons.values()))
    findings = {name: [each.test(alpha) for each in found] for name, found in comparisons.items()}
    passed = all(each.passed for found in findings.values() for each in found)
    if args.json:
        tests = [{"table": t, **each._asdict()} for t, found in findings.items() for each in found]
        answer = {"passed": passed, "seed": seed, "games": games, "proofs": proofs, "tests": tests}
        flags.print_json(answer, rules)
    else:
        print(show.findings_text(findings, games, seed), flush=True)
    if not passed:
        raise ThreesError("the simulation does not match the tables; try another --seed to be sure")
