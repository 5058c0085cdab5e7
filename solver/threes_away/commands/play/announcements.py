"""What the dealer says as a round opens and ends. `names` are in the game's first order."""

from collections.abc import Sequence

from threes_away.game.game import Settlement
from threes_away.game.match import is_match
from threes_away.game.playthrough import Playthrough
from threes_away.game.rules import Rules, is_for_a_match
from threes_away.render import formatting


def round_opens(game: Playthrough, number: int, names: Sequence[str]) -> str:
    """The round, with the totals or else the pot and the order."""
    title = f"Game {number}, round {game.round}"
    if is_match(game.game):
        title, rest = f"{title} of {game.rules.rounds}.", _totals(game, names)
    else:
        title += "" if game.game.cap is None else f", cap {game.game.cap}"
        title += f" (a play-off). Pot {game.pot}." if game.in_play_off else f". Pot {game.pot}."
        rest = f"Order: {', '.join(names[player] for player in game.order)}."
    return f"{formatting.styled(title, 'bold')} {rest}"


def round_ends(game: Playthrough, end: Settlement, names: Sequence[str]) -> str:
    """Who wins, or who pays and plays on."""
    holders, winners = (
        " and ".join(names[player] for player in game.players_in(seats))
        for seats in (game.standing.holders, end.winners)
    )
    if is_match(game.game):
        return f"{_totals(game, names)} The match goes to {winners}."
    tie = f"{holders} tie. " if game.standing.held_by > 1 else ""
    if winners:
        goes = "is split by" if end.winners[1:] else "goes to"
        return f"{tie}The pot of {game.pot} {goes} {winners}."
    payers = "Everyone antes" if end.outsiders_paid > game.standing.antes else "They ante"
    if end.play_off:
        return f"{tie}{payers}, and the tied play off."
    return f"{tie or 'Nobody makes the cap. '}{payers} and plays again."


def balance_name(rules: Rules) -> str:
    """What a player's running result is called."""
    return "Matches won" if is_for_a_match(rules) else "Balance"


def _totals(game: Playthrough, names: Sequence[str]) -> str:
    totals = zip(names, game.standing.totals, strict=True)
    return f"Totals: {', '.join(f'{name} {total}' for name, total in totals)}."
