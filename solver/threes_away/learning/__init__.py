"""`environment()`: the game for reinforcement learning, with the value of every action."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from threes_away.advisor.facts import TieValue, with_rounds
from threes_away.advisor.keywords import public
from threes_away.files import FilePath
from threes_away.game.rules import STANDARD, Rules

if TYPE_CHECKING:
    from threes_away.learning.env import ThreesEnv
    from threes_away.players.names import Players


@public
def environment(
    *,
    beat: int | None = None,
    tie_value: TieValue | None = None,
    players: int | None = None,
    seat: int | None = None,
    opponents: "Players | None" = None,
    rounds: int | None = None,
    rules: Rules = STANDARD,
    tables: FilePath | None = None,
) -> "ThreesEnv":
    """A Gymnasium environment: one turn for the average or against `beat`, or else a whole game.

    A game is among `players`, who are perfect unless `opponents` names them as for `lineup`.

    >>> env = environment(beat=5)
    >>> observation, info = env.reset(seed=1)
    >>> info["values"].shape, bool(env.action_masks()[0])
    ((32,), False)
    """
    keywords = dict(locals())
    if not find_spec("gymnasium"):
        raise ModuleNotFoundError(
            "environment() needs Gymnasium, which is in the extra rl: "
            "run pip install '.[rl]' in a clone, or pip install gymnasium",
            name="gymnasium",
        )
    from gymnasium.envs.registration import EnvSpec

    from threes_away.learning.contests import contest_for
    from threes_away.learning.env import ThreesEnv

    rules = with_rounds(rules, rounds)
    env = ThreesEnv(contest_for(rules, beat, tie_value, players, seat, opponents, tables))
    # Gymnasium makes more like it from this.
    env.spec = EnvSpec("ThreesAway-v0", "threes_away:environment", kwargs=keywords)
    return env
