"""The text that `threes play` prints at the start and end of a round.

In each function, `names` lists the players in the seat order of the game's first round.
"""

from collections.abc import Sequence

from threes_away.game.game import Settlement
from threes_away.game.match import is_match
from threes_away.game.playthrough import Playthrough
from threes_away.game.rules import Rules, is_for_a_match
from threes_away.render import formatting


def round_start_text(game: Playthrough, number: int, names: Sequence[str]) -> str:
    """Return the line that announces a round of game `number`.

    It gives the pot and the seat order, or in a match the totals so far.
    """
    title = f"Game {number}, round {game.round}"
    if is_match(game.game):
        title, rest = f"{title} of {game.rules.rounds}.", _totals_text(game, names)
    else:
        title += "" if game.game.cap is None else f", cap {game.game.cap}"
        title += f" (a play-off). Pot {game.pot}." if game.in_play_off else f". Pot {game.pot}."
        rest = f"Order: {', '.join(names[player] for player in game.order)}."
    return f"{formatting.styled(title, 'bold')} {rest}"


def round_end_text(game: Playthrough, end: Settlement, names: Sequence[str]) -> str:
    """Return the line that ends a round: who wins, or who antes and plays again."""
    holders, winners = (
        " and ".join(names[player] for player in game.players_in(seats))
        for seats in (game.standing.holders, end.winners)
    )
    if is_match(game.game):
        return f"{_totals_text(game, names)} The match goes to {winners}."
    tie = f"{holders} tie. " if game.standing.held_by > 1 else ""
    if winners:
        goes = "is split by" if end.winners[1:] else "goes to"
        return f"{tie}The pot of {game.pot} {goes} {winners}."
    payers = "Everyone antes" if end.outsiders_paid > game.standing.antes else "They ante"
    if end.play_off:
        return f"{tie}{payers}, and the tied play off."
    return f"{tie or 'Nobody makes the cap. '}{payers} and plays again."


def balance_name(rules: Rules) -> str:
    """Return the label for a player's running total: "Matches won", or "Balance" in a pot game."""
    return "Matches won" if is_for_a_match(rules) else "Balance"


def _totals_text(game: Playthrough, names: Sequence[str]) -> str:
    totals = zip(names, game.standing.totals, strict=True)
    return f"Totals: {', '.join(f'{name} {total}' for name, total in totals)}."
