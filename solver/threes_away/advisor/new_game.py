"""The game that some rules and a number of players mean, to be played or replayed."""

from threes_away.advisor.question import read_question
from threes_away.game.goal import POT_GOALS
from threes_away.game.playthrough import Playthrough, begin
from threes_away.game.pot import pot_game
from threes_away.game.rules import GoalName, Rules


def new_game(rules: Rules, players: int, goal: GoalName | None = None) -> Playthrough:
    """A game at its start. A pot game has its antes, even if the goal takes no account of them."""
    position = read_question(rules, goal=goal, players=players)
    game = pot_game(rules, players) if position.goal.name in POT_GOALS else position.game
    return begin(rules, position.goal, game)
