"""`threes verify --lineup`: check a line-up's calculated results by simulation."""

from threes_away.advisor.new_game import new_game
from threes_away.advisor.table_source import TableSource
from threes_away.check.statistics import Comparison
from threes_away.check.thrower import Roll
from threes_away.check.verify import compare_lineup
from threes_away.errors import InputError
from threes_away.game.match import is_match
from threes_away.game.rules import Rules
from threes_away.players.bots import refusing_inconsistent_bots
from threes_away.players.names import BEST, PlayerSpecs, parse_players
from threes_away.solvers.dispatch import evaluate_lineup


def check_lineup(
    players: PlayerSpecs, rules: Rules, source: TableSource, games: int, roll: Roll
) -> list[Comparison]:
    """Simulate `games` pot games among `players`, to check the results that `lineup` calculates.

    `roll` throws the dice. Each comparison in the result sets a simulated figure beside the
    calculated one. The figures are each player's chance of the pot and net antes.
    """
    seated = parse_players(players, rules, source)
    start = new_game(rules, len(seated))
    if is_match(start.game) or any(each.label == BEST for each in seated):
        raise InputError(
            f"verify cannot simulate a line-up that plays a match or includes the strategy {BEST}. "
            "Use `threes lineup` to calculate its results"
        )
    strategies = [each.strategy for each in seated]
    with refusing_inconsistent_bots("there is no exact result to check"):
        chances, antes, *_ = evaluate_lineup(rules, start.game, strategies)
    calculated = zip(
        (each.name for each in seated), map(float, chances), map(float, antes or []), strict=True
    )
    return compare_lineup(strategies, rules, start.position.problem, list(calculated), games, roll)
