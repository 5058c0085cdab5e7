"""The strategy `slip:P`: perfect play that with chance P makes the best of the worse moves."""

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import starmap

from threes_away.errors import InputError, quoted
from threes_away.game.die import Faces
from threes_away.game.exact import Weights, parse_fraction
from threes_away.game.position import Position
from threes_away.game.strategy import Answers, BestPlay, Strategy, always
from threes_away.game.turn import Keep, State
from threes_away.solvers.turn.runners_up import RunnersUp

SLIP = "slip:"
MOST_DICE = 12  # every keep of every throw is listed, and one more die nearly doubles those


class Slipping(Strategy):
    """Follows `best`, but on each throw it slips with this chance."""

    watches_the_match = may_mix = True

    def __init__(self, best: BestPlay, chance: Fraction) -> None:
        super().__init__()
        self.chance, self._solved = chance, best.follows
        self._holds, self._slips = chance.denominator - chance.numerator, chance.numerator
        self._ranked = lru_cache(maxsize=4)(lambda each: RunnersUp(each, self._holds, self._slips))
        self._mixed = lru_cache(maxsize=100_000)(self._mix)

    def view(self, position: Position) -> Hashable:
        return self._solved(position), position.state

    def keeps(self, position: Position, throw: Faces) -> Weights[Keep]:
        return self.answers(position).by_throw[throw]

    def ask_all(self, position: Position) -> Answers:
        pairs = self._ranked(self._solved(position)).keeps(position.state)
        return Answers(
            position.turn.die.throws(position.state.left), list(starmap(self._mixed, pairs))
        )

    def steps(self, position: Position) -> Weights[State]:
        """No two positions look alike to it, so their throws are counted in arrays."""
        return self._ranked(self._solved(position)).steps(position.state)

    def _mix(self, best: Keep, worse: Keep) -> Weights[Keep]:
        ways = Counter({best: self._holds}) + Counter({worse: self._slips})
        return Weights(ways) if len(ways) > 1 else always(*ways)


def parse_slip(name: object) -> Fraction | None:
    """The P of `slip:P`, exactly as it is written, or None for any other strategy."""
    if not (isinstance(name, str) and name.startswith(SLIP)):
        return None
    with suppress(InputError):
        if 0 <= (chance := parse_fraction("", name.removeprefix(SLIP))) <= 1:
            return chance
    raise InputError(f"{quoted(name)} needs a chance from 0 to 1, as in slip:0.25 or slip:1/3")
