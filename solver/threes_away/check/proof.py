"""Prove that a table gives best play, without using the solver or its version of the rules.

A table for the pot game states each seat's value in its own round and in every later round. The
proof assumes the values of the rounds that can follow, and then works back from the last seat:

1. For each situation that the seat can face, compute the payoff of each outcome from the rules.
2. Have turn_proof.py check that the stored play is best for those payoffs, with the right values.
3. Use the chances of that play's outcomes to get every player's value one seat earlier.

At the start of the round, the values must equal the stated ones. If that holds for every round that
can follow (verify.py checks them all), no player can gain by deviating.

For example, a table for one die and two players states that each seat wins a replay half the time.
The die counts 0, 1, 2, 4, 5 or 6. Against a 4, seat 2's payoffs are 1, 1, 1, 1/2, 0 and 0, with a
mean of 7/12. So seat 1's payoff for a 4 is 5/12. Its six payoffs are 11, 9, 7, 5, 3 and 1 twelfths,
and their mean is 1/2, as stated.

There are no numpy arrays here. Payoffs and chances are lists of integers over one denominator, with
an entry for each of `Statement.outcomes`.

If the solver found no equilibrium, the table states three sets of values, and each is checked: the
values of a replay for which its play is best, the true values of that play, and each seat's value
with its best reply.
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

OUTSIDER = 0  # the seat number used for a player who is at the table but not in this play-off


class Situation(NamedTuple):
    """What a player faces at the start of a turn: their seat, the score to beat and its holders."""

    seat: int
    beat: int | None
    held_by: int


OPENING = Situation(1, None, 0)


class Stage(NamedTuple):
    """The facts that identify a round: how many play it, the size of the table, its pot and cap."""

    players: int
    at_table: int
    pot: int
    round: int  # the round's number in a progressive game, which sets its cap; 0 if it has no cap


class Proof(NamedTuple):
    """The results of proving one table."""

    turns: dict[Situation, TurnProof]
    reach: dict[Situation, Fraction]  # the chance that each arises; empty for a one-player goal
    gains: list[Fraction]  # for each seat, the most that it gains by deviating in any situation


def prove(table: Solution) -> Proof:
    """Prove that a table's play and values are right, or raise a ProofError that says why not.

    A table for the pot game also states values for later rounds, such as replays. This function
    takes those on trust. Use `prove_game` to prove them too.
    """
    goal, game = table.problem.goal, statement_of(table.problem.rules)
    if goal.name in ("win", "money"):
        return _Round(table).prove()
    turns, tie_value = {}, getattr(goal, "tie_value", None)

    def payoff(score: int | None, beat: int | None) -> Fraction:
        if beat is None or tie_value is None:  # goal average: a moon counts as the top score + 1
            return Fraction(game.sign * (game.scores[-1] + 1 if score is None else score))
        return Fraction(tie_value if score == beat else score is None or game.beats(score, beat))

    for situation in situations_in(table):
        payoffs = Payoff.of([payoff(score, situation.beat) for score in game.outcomes])
        turns[situation] = _prove_turn(table, situation, payoffs, game.best_first[-1])
    return Proof(turns, {}, [max(turn.gain for turn in turns.values())])


def situations_in(table: Solution) -> list[Situation]:
    """Return every (seat, score to beat, number of holders) that a table lists, in its order."""
    return [Situation(each.seat, each.beat, each.held_by) for each in table.problem.standings]


def _prove_turn(table: Solution, situation: Situation, payoff: Payoff, cap: int) -> TurnProof:
    game, (seat, beat, held_by) = statement_of(table.problem.rules), situation
    leads = [
        score is None or (not game.beats(cap, score) if beat is None else game.beats(score, beat))
        for score in game.outcomes
    ]
    ties = [score is not None and score == beat for score in game.outcomes]
    events, sign = ([], game.sign) if table.problem.goal.name == "average" else ([leads, ties], 1)
    allowance = 0.0 if _is_exact(table) else table.summary.rounding
    try:
        solved = table.turn(table.problem.game.standing_of(*situation))
        return prove_turn(game, solved, payoff, events, allowance, sign)
    except ProofError as error:
        facing = "no score to beat" if beat is None else f"{beat} to beat (held by {held_by})"
        raise ProofError(f"for seat {seat} facing {facing}, {error}") from None


def _is_exact(table: Solution) -> bool:
    return table.problem.goal.name != "money" and table.problem.rules.progressive != "stretch"


def _numerator(value: Fraction, scale: int) -> int:
    """Return `value * scale` as an integer. The value's denominator must divide `scale`."""
    factor, rest = divmod(scale, value.denominator)
    assert not rest
    return value.numerator * factor


class _Round:
    """The proof of one round of the pot game. Goal `win` is treated as a pot of 1 with no antes.

    Fractions are slow, so values are stored as integer numerators. Just before seat k's turn, their
    denominator is `scales[k]`.

    In the methods, `player` is a seat number, or OUTSIDER for someone who sits out a play-off.
    `place` is 1 if that player was the first to make the round's best score, 2 if they were the
    second, and so on. It is None if they do not have the best score.
    """

    def __init__(self, table: Solution) -> None:
        self.table, self.rules = table, table.problem.rules
        stages = {
            r: Stage(r.players, r.at_table, r.pot, r.number or 0) for r in table.values_by_round
        }
        self.stage = stages[table.problem.game]
        self.stated = {stages[round]: values for round, values in table.values_by_round.items()}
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
        self.stated_values, self.others_turn = cache(self._stated_values), cache(self._others_turn)
        last = [now for now in situations_in(table) if now.seat == self.stage.players]
        ends = dict.fromkeys(self.after(now, score) for now in last for score in self.game.scores)
        self.open_ends = [end for end in ends if not self.ends_the_game(end)]

    def assume(self, claims: Mapping[Stage, Sequence[Fraction | float]]) -> None:
        """Take the values in `claims` on trust from now on, and clear all the cached values.

        `claims` maps each round of the game to a value for each seat. They say what a replay or a
        play-off is worth.

        Also set `scales[k]` for each seat k. It is a common denominator for all the values just
        before that seat's turn, so that they can be stored as integers.
        """
        self.claims = claims
        self.value.cache_clear()
        self.stated_values.cache_clear()
        later = (
            value for end in self.open_ends for value in self.stated_values(self.sequel(end)[0])[0]
        )
        players = self.stage.players
        # The factorial lets a pot be split equally among any number of the players.
        at_end = lcm(*{each.denominator for each in later}) * factorial(players)
        self.scales = {
            players + 1 - turns: at_end * total_ways(self.game) ** turns
            for turns in range(players + 1)
        }

    def cap_in(self, number: int) -> int:
        """Return the highest score that counts in round `number`. Round 0 means one with no cap."""
        if number == 0:
            return self.worst
        if self.rules.progressive == "step":
            return number - 1
        return next(cap for cap in count(1) if cap * (cap + 1) // 2 >= number)

    def pot(self, now: Situation) -> int:
        """Return the size of the pot at the situation `now`.

        For goal `money` under the rule `zero_ante`, this includes the antes that everyone paid for
        each 0 scored so far in the round.
        """
        zeros = now.held_by if self.game.is_zero(now.beat) else 0
        return self.stage.pot + zeros * self.zero_ante * self.stage.at_table

    def _after(self, now: Situation, score: int) -> Situation:
        """Return the situation that the next seat faces if the current seat finishes on `score`."""
        seat, beat, held_by = now
        if score == beat:
            # If everyone replays a tie or the earliest wins it, a table counts at most 2 holders.
            stops = self.rules.ties in ("all", "earliest") and not self.game.is_zero(score)
            held_by = 2 if stops else held_by + 1
        elif not self.game.beats(self.cap if beat is None else beat, score):
            beat, held_by = score, 1
        return Situation(seat + 1, beat, held_by)

    def sequel(self, end: Situation) -> tuple[Stage, bool]:
        """Return the round that follows when nobody takes the pot, and whether it is a play-off."""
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

    def _stated_values(self, stage: Stage) -> tuple[list[Fraction], Fraction]:
        """Return (values, error bound) for the round `stage`, as the table states them.

        `values[k]` is for seat k, and `values[0]` is for a player who sits the round out.

        A table that is not exact may leave out an unlikely round. Each seat then gets an equal
        share of the pot, and the error bound is very wide. Raise ProofError if an exact table
        leaves the round out.
        """
        if stated := self.stated.get(stage):
            values = stated.outsider, *self.claims[stage]
            return [Fraction(value) for value in values], Fraction(stated.error)
        if _is_exact(self.table):
            number = f" (round {stage.round})" if stage.round else ""
            raise ProofError(
                f"the table has no values for a later round of {stage.players} players{number}"
            )
        share = Fraction(stage.pot, stage.players)  # the round was left out as too unlikely
        width = (
            stage.pot + self.ante * stage.at_table * 10 * max(6, self.game.ways) ** self.rules.dice
        )
        return [Fraction(0)] + [share] * stage.players, Fraction(width)

    def ends_the_game(self, end: Situation) -> bool:
        """Return whether the pot is taken when a round ends in this situation."""
        return end.held_by == 1 or (end.held_by > 1 and self.rules.ties in ("split", "earliest"))

    def settle(self, end: Situation, player: int, place: int | None) -> Fraction:
        """Return a player's value when the round ends: their winnings, or their value in a replay.

        `end` is the situation after the last turn, and `player` is the player's seat. `place` is 1
        if they were the first to make the best score, 2 if they were the second, and so on. It is
        None if they do not have the best score.
        """
        if self.ends_the_game(end):
            if self.rules.ties == "split":
                return Fraction(self.pot(end), end.held_by) if place else Fraction(0)
            return Fraction(self.pot(end) if place == 1 else 0)
        stage, only_tied = self.sequel(end)
        seat = (place or OUTSIDER) if only_tied else player
        if seat != OUTSIDER and self.rules.replay_order == "reverse":
            seat = stage.players + 1 - seat
        pays_no_ante = only_tied and self.rules.ties == "tied" and not place
        values = self.stated_values(stage)[0]
        drawn = seat != OUTSIDER and self.rules.replay_order == "random"
        value = sum(values[1:], Fraction(0)) / stage.players if drawn else values[seat]
        return value - (0 if pays_no_ante else self.ante)

    def payoff(self, now: Situation, score: int | None, player: int, place: int | None) -> int:
        """Return the value to seat `player` if the turn that starts at `now` ends on `score`.

        A `score` of None is a moon. `place` is 1 if `player` was the first to make the score to
        beat, 2 if they were the second, and so on. It is None if they do not hold that score before
        this turn.

        The result is an integer numerator. Its denominator is `scales[now.seat + 1]`.
        """
        scale = self.scales[now.seat + 1]
        if score is None:
            return self.pot(now) * scale if player == now.seat else 0
        following = self.after(now, score)
        if following.beat == score and player == now.seat:
            place = following.held_by
        elif following.beat != now.beat:
            place = None
        if self.rules.ties != "all" and following.beat is not None and player <= now.seat:
            # No replay for everyone can follow, so only the player's place matters and not their
            # seat. Dropping the seat lets such players share cached values.
            player = OUTSIDER
        value = self.value(following, player, place)
        return value - self.zero_ante * scale if self.game.is_zero(score) else value

    def _value(self, now: Situation, player: int, place: int | None) -> int:
        if now.seat > self.stage.players:
            return _numerator(self.settle(now, player, place), self.scales[now.seat])
        if now.seat == player:
            return _numerator(self.own_value(now), self.scales[now.seat])
        turn = self.others_turn(now)
        return sum([ways * self.payoff(now, score, player, place) for score, ways in turn])

    def _others_turn(self, now: Situation) -> list[tuple[int | None, int]]:
        """Return (outcome, ways) pairs for the turn at `now`, which must already be proved.

        The pairs are for computing the other players' values. To those players all busts are alike,
        so every score that is a bust is counted as the worst possible score.
        """
        limit = self.cap if now.beat is None else now.beat
        found = Counter[int | None]()
        for score, ways in zip(self.game.outcomes, self.turns[now].ways, strict=True):
            misses = score is not None and self.game.beats(limit, score)
            found[self.worst if misses else score] += ways
        return [(score, ways) for score, ways in found.items() if ways]

    def payoffs(self, now: Situation) -> Payoff:
        """Return the value of each outcome of a turn to the player who is taking it."""
        values = [self.payoff(now, score, now.seat, None) for score in self.game.outcomes]
        return Payoff(values, self.scales[now.seat + 1])

    def check_claims(
        self,
        claims: Mapping[Stage, Sequence[Fraction | float]],
        own_value: Callable[[Situation], Fraction],
        rounding: Fraction,
    ) -> None:
        """Raise ProofError unless `claims` gives each seat the right value for this round.

        `claims` maps each round of the game to a value for each seat. Its values for the rounds
        that can follow are taken on trust, and used to compute the values for this one. Each
        computed value must be within `rounding` of the claimed one.

        `own_value(situation)` returns the value of a turn to the player who takes it.
        """
        self.own_value = cache(own_value)
        self.assume(claims)
        self.check_values(rounding)

    def check_values(self, rounding: Fraction) -> None:
        """Raise ProofError if a player's stated value for the round is off by over `rounding`."""
        for player, claim in enumerate(self.stated_values(self.stage)[0]):
            true = Fraction(self.value(OPENING, player, None), self.scales[OPENING.seat])
            if abs(true - claim) > rounding:
                who = f"seat {player}" if player else "a player who is not in the round"
                raise ProofError(
                    f"the table gives {who} a value of {float(claim)!r}, "
                    f"but the true value is {float(true)!r}"
                )

    def prove_without_equilibrium(self) -> list[Fraction]:
        """Check a table that is not an equilibrium, and return what each seat gains by deviating.

        Such a table states two values for each seat: one if everyone follows the table, and one if
        that seat alone switches to its best reply. The gain is their difference. Raise ProofError
        if either value is wrong, or if the table misstates its largest gain or its error bound.
        """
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
                f"the table says that a player gains at most {summary.gain or 0} by not following "
                f"it, but the true gain is {float(max(gains))!r}"
            )
        gaps = [abs(a - Fraction(b)) for a, b in zip(own.assumed, own.seats, strict=False)]
        if any(gap > summary.error_bound for gap in gaps):
            raise ProofError(
                "the table's error bound is too small: it must cover the difference between "
                "the assumed and the true value of a replay"
            )
        return gains

    def reach(self) -> dict[Situation, Fraction]:
        """Return the chance of each situation in the round, including those after the last turn."""
        reach, total = Counter({OPENING: 1}), total_ways(self.game)
        for now in situations_in(self.table):
            for score, ways in zip(self.game.scores, self.turns[now].ways, strict=False):
                reach[self.after(now, score)] += reach[now] * ways
        return {now: Fraction(ways, total ** (now.seat - 1)) for now, ways in reach.items()}

    def prove(self) -> Proof:
        """Prove each turn, and then the round's stated values, error bound and chances of a tie."""
        own, summary = self.stated[self.stage], self.table.summary
        claims = {stage: values.seats for stage, values in self.stated.items()}
        self.assume(claims | {self.stage: own.assumed or own.seats})
        for now in reversed(situations_in(self.table)):
            self.turns[now] = _prove_turn(self.table, now, self.payoffs(now), self.cap)
        seats = range(1, self.stage.players + 1)
        gains = [max(t.gain for now, t in self.turns.items() if now.seat == seat) for seat in seats]
        rounding = Fraction(0 if _is_exact(self.table) else summary.rounding)
        without_equilibrium = [
            each for each in self.stated.values() if each.assumed or each.deviating
        ]
        if without_equilibrium and _is_exact(self.table):
            gains = self.prove_without_equilibrium()
        else:
            self.check_values(rounding)
            if any((each.gain or 0) > (summary.gain or 0) for each in without_equilibrium):
                raise ProofError(
                    "in a later round, a player can gain more by not following the table "
                    "than the table says is possible"
                )

        reach, ends = self.reach(), self.open_ends
        errors = {end: self.stated_values(self.sequel(end)[0])[1] for end in ends}
        inherited = sum((reach[end] * errors[end] for end in ends), Fraction(0))
        largest = max(errors.values(), default=0)
        if Fraction(own.error) < rounding + inherited or summary.error_bound < rounding + largest:
            raise ProofError("the table claims a smaller error bound than can be proved")
        replay = sum((reach[end] for end in ends if not self.sequel(end)[1]), Fraction(0))
        play_off = sum((reach[end] for end in ends), Fraction(0)) - replay
        # A capped round may always be replayed, since its cap may be too low for any score.
        if replay + play_off == 1 and not self.stage.round:
            raise ProofError("with the table's play every round is tied, so the game never ends")
        if max(abs(replay - summary.replay), abs(play_off - summary.play_off)) > 10 * rounding:
            raise ProofError("the table gives the wrong chance of a replay or of a play-off")
        return Proof(self.turns, reach, gains)
