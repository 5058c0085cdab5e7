"""The Gymnasium environment, in which each step is one keep by the learner."""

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
from threes_away.learning.contests import Contest, LearnerTurn, roll
from threes_away.learning.observations import bounds, observation_of
from threes_away.solvers.turn.throws import Array

Info = dict[str, Any]


class ThreesEnv(Env[Array, Any]):
    """Threes Away as a Gymnasium environment, in which an action says which dice to keep.

    The only reward comes on the last step of an episode. `info["values"]` holds the reward to
    expect from each action if best play follows it, and `info["action_mask"]` marks the legal
    actions.
    """

    def __init__(self, contest: Contest) -> None:
        self._contest, self._actions = contest, Actions(contest.first.turn)
        least, most = np.array(bounds(contest.first)).T
        self.observation_space = spaces.MultiDiscrete(most - least + 1, start=least)
        self.action_space = spaces.Discrete(self._actions.count)
        self._rng = Random()  # far faster than numpy for one number at a time
        self._seeded_by: np.random.Generator | None = None
        # The learner's turn in progress, or the reward that is due, or None between episodes.
        self._next: LearnerTurn | float | None = None
        self._throw: Faces = ()
        self._view = lru_cache(maxsize=self._actions.cache_size)(self._view_of)
        self._mask: Array = np.zeros(self._actions.count, np.int8)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Start an episode, play the seats before the learner's, and roll the learner's dice."""
        super().reset(seed=seed)
        if options:
            raise InputError("reset() takes no options: give the settings to environment() instead")
        if self._seeded_by is not self.np_random:
            self._seeded_by = self.np_random
            self._rng.seed(int(self.np_random.integers(2**63)))
        self._next = self._contest.begin(self._rng)
        return self._roll_and_observe()

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        """Keep the dice that the bit mask `action` selects, and roll the rest.

        If that ends the turn, the opponents play until the learner's next turn or the end of the
        game. An illegal action ends the turn with the worst outcome.
        """
        if self._next is None:
            raise ResetNeeded("no episode is running: call reset() before step()")
        action = whole_option("action", action, 0, self._actions.count - 1)
        if isinstance(self._next, LearnerTurn):
            self._next = self._after(self._next, action)
        if isinstance(self._next, LearnerTurn):
            reward, is_over = 0.0, False
        else:
            reward, is_over, self._next = self._next, True, None
        observation, info = self._roll_and_observe()
        return observation, reward, is_over, False, info

    def action_masks(self) -> Array:
        """Return a boolean array that says which actions are legal for the current throw."""
        return self._mask.astype(bool)

    def _after(self, turn: LearnerTurn, action: int) -> LearnerTurn | float:
        position = turn.position
        keep = self._actions.keeps(self._throw, position.state.skipped).get(action)
        if keep is None:
            return self._contest.after(_worst_outcome(position), self._rng)
        position = position.after(keep)
        if (outcome := position.outcome) is None:
            return LearnerTurn(position, turn.solved)
        return self._contest.after(outcome, self._rng)

    def _roll_and_observe(self) -> tuple[Array, Info]:
        """Roll the learner's remaining dice, if any, and return the observation and the info dict.

        The arrays are copies, so the caller may change them.
        """
        turn = self._next
        self._throw = roll(turn.position, self._rng) if isinstance(turn, LearnerTurn) else ()
        observation, values, self._mask = self._view(turn, self._throw)
        return observation.copy(), {"action_mask": self._mask.copy(), "values": values.copy()}

    def _view_of(
        self, turn: LearnerTurn | float | None, throw: Faces
    ) -> tuple[Array, Array, Array]:
        """Return the observation, the action values and the action mask for a throw."""
        if isinstance(turn, LearnerTurn):
            position, values = turn.position, self._actions.values(*turn, throw)
        else:
            position, values = self._contest.first, np.full(self._actions.count, np.nan)
            # If an earlier seat's moon has already won, `reset` cannot end the episode. So action
            # 0 is made legal, and the next step pays the reward.
            if turn is not None:
                values[0] = turn
        observation = np.array(observation_of(position, throw), np.int64)
        return observation, values.view(ActionValues), np.isfinite(values).astype(np.int8)


def _worst_outcome(position: Position) -> Outcome:
    """Return the outcome for an illegal action: a bust if possible, or else the worst score."""
    if position.game.limit(position.standing) is not None:
        return BUST
    return position.turn.possible_scores()[0 if position.turn.sign > 0 else -1]
