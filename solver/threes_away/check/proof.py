"""The proof of a table: build each turn's payoff from the rules, and hand it to `prove_turn`.

A pot table states what each later round is worth. Given those values, this proves that no seat
gains by playing otherwise, and that the round is itself worth what the table states. When that
holds for every round that can follow, the whole is an equilibrium.

Where best play does not settle, the table states three things, and each is proved: the worth of a
replay for which its play is best, the true worth of that play, and the worth of each best reply.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import count
from math import factorial, lcm
from typing import NamedTuple

from threes_away.check.statement import statement_of
from threes_away.check.turn_proof import (
    Payoff,
    ProofError,
    TurnProof,
    best_ways,
    prove_turn,
    total_ways,
)
from threes_away.game.solution import Solution

OUTSIDER = 0  # the seat of someone who is at the table but not in this play-off


class Situation(NamedTuple):
    """What a player faces as their turn begins, as a table lists it."""

    seat: int
    beat: int | None
    held_by: int


OPENING = Situation(1, None, 0)


class Stage(NamedTuple):
    """A round as it begins, as a table names it."""

    players: int
    at_table: int
    pot: int
    round: int  # 0 if it has no cap


class Proof(NamedTuple):
    """What was proved of a table."""

    turns: dict[Situation, TurnProof]
    reach: dict[Situation, Fraction]  # the chance of each place in a round of the pot game
    gains: list[Fraction]  # for each seat, the most that deviating gains in any place


def prove(table: Solution) -> Proof:
    """Prove a table, or raise a `ProofError` that names the position."""
    goal, game = table.problem.goal, statement_of(table.problem.rules)
    if goal.name in ("win", "money"):
        return _Round(table).prove()
    turns, tie_value = {}, getattr(goal, "tie_value", None)

    def payoff(score: int | None, beat: int | None) -> Fraction:
        if beat is None or tie_value is None:  # for the average, a table has the moon last
            return Fraction(game.sign * (game.scores[-1] + 1 if score is None else score))
        return Fraction(tie_value if score == beat else score is None or game.beats(score, beat))

    for place in places_in(table):
        payoffs = Payoff.of([payoff(score, place.beat) for score in game.outcomes])
        turns[place] = _prove_turn(table, place, payoffs, game.best_first[-1])
    return Proof(turns, {}, [max(turn.gain for turn in turns.values())])


def places_in(table: Solution) -> list[Situation]:
    """All that a table lists, in its order."""
    return [Situation(each.seat, each.beat, each.held_by) for each in table.problem.standings]


def _prove_turn(table: Solution, place: Situation, payoff: Payoff, cap: int) -> TurnProof:
    game, (seat, beat, held_by) = statement_of(table.problem.rules), place
    leads = [
        score is None or (not game.beats(cap, score) if beat is None else game.beats(score, beat))
        for score in game.outcomes
    ]
    ties = [score is not None and score == beat for score in game.outcomes]
    tallies, sign = ([], game.sign) if table.problem.goal.name == "average" else ([leads, ties], 1)
    allowance = 0.0 if _is_exact(table) else table.summary.rounding
    try:
        return prove_turn(
            game,
            table.turn(table.problem.game.standing_of(*place)),
            payoff,
            tallies,
            allowance,
            sign,
        )
    except ProofError as error:
        facing = "no score to beat" if beat is None else f"{beat} to beat, held by {held_by}"
        raise ProofError(f"seat {seat}, {facing}, {error}") from None


def _is_exact(table: Solution) -> bool:
    return table.problem.goal.name != "money" and table.problem.rules.progressive != "stretch"


def _whole(value: Fraction, scale: int) -> int:
    """The numerator of a value over a scale that was chosen to hold it."""
    factor, rest = divmod(scale, value.denominator)
    assert not rest
    return value.numerator * factor


class _Round:
    """One round. Goal `win` is the game for a pot of 1 with antes of 0.

    Fractions are slow, so a value at a place is a whole number over the scale of its seat.
    """

    def __init__(self, table: Solution) -> None:
        self.table, self.rules = table, table.problem.rules
        stages = {
            r: Stage(r.players, r.at_table, r.pot, r.number or 0) for r in table.values_by_round
        }
        self.stage = stages[table.problem.game]
        self.stated = {stages[round]: worth for round, worth in table.values_by_round.items()}
        self.game = statement_of(self.rules)
        self.worst = self.game.best_first[-1]
        self.cap = self.cap_in(self.stage.round)
        self.ante = 1 if table.problem.goal.name == "money" else 0
        self.zero_ante = self.ante if self.rules.zero_ante else 0
        self.turns: dict[Situation, TurnProof] = {}
        self.claims: Mapping[Stage, Sequence[Fraction | float]] = {}
        self.scales: dict[int, int] = {}
        self.own_value: Callable[[Situation], Fraction] = lambda now: self.turns[now].value
        self.value, self.after = cache(self._value), cache(self._after)
        self.worth, self.others_turn = cache(self._worth), cache(self._others_turn)
        last = [now for now in places_in(table) if now.seat == self.stage.players]
        ends = dict.fromkeys(self.after(now, score) for now in last for score in self.game.scores)
        self.open_ends = [end for end in ends if not self.ends_the_game(end)]

    def assume(self, claims: Mapping[Stage, Sequence[Fraction | float]]) -> None:
        """Take the seats of each round to be worth this, and choose scales that hold all values."""
        self.claims = claims
        self.value.cache_clear()
        self.worth.cache_clear()
        later = (value for end in self.open_ends for value in self.worth(self.sequel(end)[0])[0])
        players = self.stage.players
        at_end = lcm(*{each.denominator for each in later}) * factorial(players)  # for shares
        self.scales = {
            players + 1 - turns: at_end * total_ways(self.game) ** turns
            for turns in range(players + 1)
        }

    def cap_in(self, number: int) -> int:
        """The cap of a round. Round 0 stands for any round with none."""
        if number == 0:
            return self.worst
        if self.rules.progressive == "step":
            return number - 1
        return next(cap for cap in count(1) if cap * (cap + 1) // 2 >= number)

    def pot(self, now: Situation) -> int:
        """The pot, with this round's zero antes."""
        zeros = now.held_by if self.game.is_zero(now.beat) else 0
        return self.stage.pot + zeros * self.zero_ante * self.stage.at_table

    def _after(self, now: Situation, score: int) -> Situation:
        """What the next seat faces."""
        seat, beat, held_by = now
        if score == beat:
            # Tables count no further than 2 where everyone replays a tie, or the earliest wins it.
            stops = self.rules.ties in ("all", "earliest") and not self.game.is_zero(score)
            held_by = 2 if stops else held_by + 1
        elif not self.game.beats(self.cap if beat is None else beat, score):
            beat, held_by = score, 1
        return Situation(seat + 1, beat, held_by)

    def sequel(self, end: Situation) -> tuple[Stage, bool]:
        """The round after a tie or a missed cap, and whether only the tied are in it."""
        players, at_table, _, number = self.stage
        only_tied = self.game.is_zero(end.beat) or (
            end.beat is not None and self.rules.ties == "tied"
        )
        payers = end.held_by if only_tied and self.rules.ties == "tied" else at_table
        if only_tied:
            players, number = end.held_by, 0
        elif number:
            number = number + 1 if self.cap_in(number + 1) < self.worst else 0
        pot = self.pot(end) + self.ante * payers
        return Stage(players, at_table if self.ante else players, pot, number), only_tied

    def _worth(self, stage: Stage) -> tuple[list[Fraction], Fraction]:
        """The stated values of a round, an outsider's first, and their stated error."""
        if stated := self.stated.get(stage):
            values = stated.outsider, *self.claims[stage]
            return [Fraction(value) for value in values], Fraction(stated.error)
        if _is_exact(self.table):
            raise ProofError(f"the table does not say what {stage} is worth")
        share = Fraction(stage.pot, stage.players)  # past the horizon
        width = (
            stage.pot + self.ante * stage.at_table * 10 * max(6, self.game.ways) ** self.rules.dice
        )
        return [Fraction(0)] + [share] * stage.players, Fraction(width)

    def ends_the_game(self, end: Situation) -> bool:
        """Whether the pot is taken."""
        return end.held_by == 1 or (end.held_by > 1 and self.rules.ties in ("split", "earliest"))

    def settle(self, end: Situation, player: int, place: int | None) -> Fraction:
        """A player's value at the round's end. `place` counts among those with the best score."""
        if self.ends_the_game(end):
            if self.rules.ties == "split":
                return Fraction(self.pot(end), end.held_by) if place else Fraction(0)
            return Fraction(self.pot(end) if place == 1 else 0)
        stage, only_tied = self.sequel(end)
        seat = (place or OUTSIDER) if only_tied else player
        if seat != OUTSIDER and self.rules.replay_order == "reverse":
            seat = stage.players + 1 - seat
        excused = only_tied and self.rules.ties == "tied" and not place
        values = self.worth(stage)[0]
        drawn = seat != OUTSIDER and self.rules.replay_order == "random"
        value = sum(values[1:], Fraction(0)) / stage.players if drawn else values[seat]
        return value - (0 if excused else self.ante)

    def payoff(self, now: Situation, score: int | None, player: int, place: int | None) -> int:
        """A player's value once the mover finishes on this score, or with None on the moon."""
        scale = self.scales[now.seat + 1]
        if score is None:
            return self.pot(now) * scale if player == now.seat else 0
        following = self.after(now, score)
        if following.beat == score and player == now.seat:
            place = following.held_by
        elif following.beat != now.beat:
            place = None
        if self.rules.ties != "all" and following.beat is not None and player <= now.seat:
            player = OUTSIDER  # no replay can follow, so only the place matters: fewer cases
        value = self.value(following, player, place)
        return value - self.zero_ante * scale if self.game.is_zero(score) else value

    def _value(self, now: Situation, player: int, place: int | None) -> int:
        if now.seat > self.stage.players:
            return _whole(self.settle(now, player, place), self.scales[now.seat])
        if now.seat == player:
            return _whole(self.own_value(now), self.scales[now.seat])
        turn = self.others_turn(now)
        return sum([ways * self.payoff(now, score, player, place) for score, ways in turn])

    def _others_turn(self, now: Situation) -> list[tuple[int | None, int]]:
        """The ways to each outcome. Misses are alike to the others, so the worst stands for all."""
        limit = self.cap if now.beat is None else now.beat
        found = Counter[int | None]()
        for score, ways in zip(self.game.outcomes, self.turns[now].ways, strict=True):
            found[self.worst if score is not None and self.game.beats(limit, score) else score] += (
                ways
            )
        return [(score, ways) for score, ways in found.items() if ways]

    def payoffs(self, now: Situation) -> Payoff:
        """The mover's value for each outcome."""
        values = [self.payoff(now, score, now.seat, None) for score in self.game.outcomes]
        return Payoff(values, self.scales[now.seat + 1])

    def check_claims(
        self,
        claims: Mapping[Stage, Sequence[Fraction | float]],
        own_value: Callable[[Situation], Fraction],
        rounding: Fraction,
    ) -> None:
        """Check that this round is worth what is claimed, if the later ones are."""
        self.own_value = cache(own_value)
        self.assume(claims)
        self.check_worth(rounding)

    def check_worth(self, rounding: Fraction) -> None:
        """Compare each player's value at the round's start with the claim."""
        for player, claim in enumerate(self.worth(self.stage)[0]):
            true = Fraction(self.value(OPENING, player, None), self.scales[OPENING.seat])
            if abs(true - claim) > rounding:
                who = f"seat {player}" if player else "an outsider"
                raise ProofError(f"{who} is worth {float(true)!r}, not the stated {float(claim)!r}")

    def prove_unsettled(self) -> list[Fraction]:
        """Prove the true worth and the best replies, and give each seat's gain from its reply."""
        own, summary = self.stated[self.stage], self.table.summary

        def mean(now: Situation, ways: list[int]) -> Fraction:
            pairs = zip(ways, self.payoffs(now).numbers, strict=True)
            return Fraction(sum(each * payoff for each, payoff in pairs), self.scales[now.seat])

        def as_played(now: Situation) -> Fraction:
            return mean(now, self.turns[now].ways)

        def best_reply(now: Situation) -> Fraction:
            return mean(now, best_ways(self.game, self.payoffs(now).numbers))

        self.check_claims({k: v.seats for k, v in self.stated.items()}, as_played, Fraction(0))
        replies = {stage: each.deviating or each.seats for stage, each in self.stated.items()}
        self.check_claims(replies, best_reply, Fraction(0))
        gains = [Fraction(a - b) for a, b in zip(replies[self.stage], own.seats, strict=True)]
        if float(max(gains)) != (summary.gain or 0):
            raise ProofError(
                f"deviating gains {float(max(gains))!r}, not the stated {summary.gain}"
            )
        gaps = [abs(a - Fraction(b)) for a, b in zip(own.assumed, own.seats, strict=False)]
        if any(gap > summary.error_bound for gap in gaps):
            raise ProofError("the stated error bound leaves out the assumed worth of a replay")
        return gains

    def reach(self) -> dict[Situation, Fraction]:
        """The chance of each place, and of each of the round's ends."""
        reach, total = Counter({OPENING: 1}), total_ways(self.game)
        for now in places_in(self.table):
            for score, ways in zip(self.game.scores, self.turns[now].ways, strict=False):
                reach[self.after(now, score)] += reach[now] * ways
        return {now: Fraction(ways, total ** (now.seat - 1)) for now, ways in reach.items()}

    def prove(self) -> Proof:
        """Prove the turns, last seat first, and then what the table says of the whole round."""
        own, summary = self.stated[self.stage], self.table.summary
        claims = {stage: worth.seats for stage, worth in self.stated.items()}
        self.assume(claims | {self.stage: own.assumed or own.seats})
        for now in reversed(places_in(self.table)):
            self.turns[now] = _prove_turn(self.table, now, self.payoffs(now), self.cap)
        seats = range(1, self.stage.players + 1)
        gains = [max(t.gain for now, t in self.turns.items() if now.seat == seat) for seat in seats]
        rounding, stated_error = (
            Fraction(0 if _is_exact(self.table) else summary.rounding),
            own.error,
        )
        unsettled = [each for each in self.stated.values() if each.assumed or each.deviating]
        if unsettled and _is_exact(self.table):
            gains = self.prove_unsettled()
        else:
            self.check_worth(rounding)
            if any((each.gain or 0) > (summary.gain or 0) for each in unsettled):
                raise ProofError("a later round's gain from deviating is more than is stated")

        reach, ends = self.reach(), self.open_ends
        errors = {end: self.worth(self.sequel(end)[0])[1] for end in ends}
        inherited = sum((reach[end] * errors[end] for end in ends), Fraction(0))
        if Fraction(stated_error) < rounding + inherited or summary.error_bound < rounding + max(
            errors.values(), default=0
        ):
            raise ProofError("the stated error bound is smaller than the one that can be proved")
        replay = sum((reach[end] for end in ends if not self.sequel(end)[1]), Fraction(0))
        play_off = sum((reach[end] for end in ends), Fraction(0)) - replay
        if replay + play_off == 1 and not self.stage.round:  # a cap may be too low for any score
            raise ProofError("the round never ends the game")
        if max(abs(replay - summary.replay), abs(play_off - summary.play_off)) > 10 * rounding:
            raise ProofError("the stated chances of a replay and of a play-off are wrong")
        return Proof(self.turns, reach, gains)
