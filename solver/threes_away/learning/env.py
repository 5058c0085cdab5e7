"""The Gymnasium environment: a step is one keep of the learner's."""

from functools import lru_cache
from random import Random
from typing import Any

import numpy as np
from gymnasium import Env, spaces
from gymnasium.error import ResetNeeded

from threes_away.errors import InputError, whole_option
from threes_away.game.die import Faces
from threes_away.game.position import Position
from threes_away.game.scores import BUST, Outcome
from threes_away.learning.actions import Actions, ActionValues
from threes_away.learning.contests import Contest, OwnTurn, thrown
from threes_away.learning.observations import bounds, observed
from threes_away.solvers.turn.throws import Array

Info = dict[str, Any]


class ThreesEnv(Env[Array, Any]):
    """The only reward comes at the end, so an action's value is the reward to be expected."""

    def __init__(self, contest: Contest) -> None:
        self._contest, self._actions = contest, Actions(contest.first.turn)
        least, most = np.array(bounds(contest.first)).T
        self.observation_space = spaces.MultiDiscrete(most - least + 1, start=least)
        self.action_space = spaces.Discrete(self._actions.count)
        self._chance = Random()  # which is far quicker than numpy for one draw at a time
        self._seeded_by: np.random.Generator | None = None
        self._next: OwnTurn | float | None = None  # a turn to go on with, or a reward to pay
        self._throw: Faces = ()
        self._view = lru_cache(maxsize=self._actions.remembered)(self._view_of)
        self._mask: Array = np.zeros(self._actions.count, np.int8)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Begin an episode, and play the seats before the learner's."""
        super().reset(seed=seed)
        if options:
            raise InputError("reset() has no options: give them to environment()")
        if self._seeded_by is not self.np_random:
            self._seeded_by = self.np_random
            self._chance.seed(int(self.np_random.integers(2**63)))
        self._next = self._contest.begin(self._chance)
        return self._shown()

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        """Set dice aside. If that ends the turn, the others play until the learner's next."""
        if self._next is None:
            raise ResetNeeded("no episode is under way: call reset()")
        action = whole_option("action", action, 0, self._actions.count - 1)
        if isinstance(self._next, OwnTurn):
            self._next = self._after(self._next, action)
        if isinstance(self._next, OwnTurn):
            reward, is_over = 0.0, False
        else:
            reward, is_over, self._next = self._next, True, None
        observation, info = self._shown()
        return observation, reward, is_over, False, info

    def action_masks(self) -> Array:
        """Whether each action is legal now."""
        return self._mask.astype(bool)

    def _after(self, turn: OwnTurn, action: int) -> OwnTurn | float:
        position = turn.position
        keep = self._actions.keeps(self._throw, position.state.skipped).get(action)
        if keep is None:
            return self._contest.after(_worst_end(position), self._chance)
        position = position.after(keep)
        if (outcome := position.outcome) is None:
            return OwnTurn(position, turn.solved)
        return self._contest.after(outcome, self._chance)

    def _shown(self) -> tuple[Array, Info]:
        """Throw the dice, if the learner has any, and show them in arrays that are the caller's."""
        turn = self._next
        self._throw = thrown(turn.position, self._chance) if isinstance(turn, OwnTurn) else ()
        observation, values, self._mask = self._view(turn, self._throw)
        return observation.copy(), {"action_mask": self._mask.copy(), "values": values.copy()}

    def _view_of(self, turn: OwnTurn | float | None, throw: Faces) -> tuple[Array, Array, Array]:
        if isinstance(turn, OwnTurn):
            position, values = turn.position, self._actions.values(*turn, throw)
        else:
            position, values = self._contest.first, np.full(self._actions.count, np.nan)
            if turn is not None:  # an earlier seat's moon has won, which a reset cannot say
                values[0] = turn
        observation = np.array(observed(position, throw), np.int64)
        return observation, values.view(ActionValues), np.isfinite(values).astype(np.int8)


def _worst_end(position: Position) -> Outcome:
    """A bust where there is such a thing, and else the worst score that can be thrown."""
    if position.game.limit(position.standing) is not None:
        return BUST
    return position.turn.possible_scores()[0 if position.turn.sign > 0 else -1]
