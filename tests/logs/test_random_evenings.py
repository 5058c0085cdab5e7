"""An evening comes to the same balances however it is written down."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import any_rules
from threes_away import InputError, Rules, review
from threes_away.advisor.new_game import new_game
from threes_away.game.notation import bracketed

NAMES = ["Ann", "Ben", "Cy", "Dee"]


class Turn(NamedTuple):
    game: int
    round: int
    player: str
    throws: list
    score: str


class Evening:
    """Games of random keeps, among players who come and go and sit in any order."""

    def __init__(self, rules, seed, most_players):
        self.chance, self.turns, self.has_a_tie = Random(seed), [], False
        self.pots, self.antes = Counter(), Counter()
        for number in range(1, 5):
            table = self.chance.sample(NAMES, self.chance.randint(2, most_players))
            self.play(number, table, new_game(rules, len(table)))

    def play(self, number, table, game):
        while not game.winners:
            throws, position = [], game.position
            while position.outcome is None:
                throw = self.chance.choices(position.turn.die.falling, k=position.state.left)
                read = tuple(sorted(position.as_read(throw)))
                keep = self.chance.choice(position.turn.keeps(position.state, read))
                throws.append((bracketed(throw), bracketed(keep.faces)))
                position = position.after(keep)
            score = str(position.outcome)
            if game.rules.moon == "throw" and position.outcome == position.turn.worst:
                score += " no moon"
            self.turns.append(Turn(number, game.round, table[game.player], throws, score))
            before, game = game, game.after_turn(position.outcome)
            if game.settlement:
                for player in before.order[before.standing.seat :]:  # after a moon
                    self.turns.append(Turn(number, game.round, table[player], [], "-"))
                self.has_a_tie |= game.standing.held_by > 1
                game = game.settled(lambda players: self.chance.sample(players, len(players)))
        self.pots.update(dict(zip(table, game.shares, strict=True)))
        self.antes.update(dict(zip(table, game.balances, strict=True)))

    def log(self):
        return "game,round,player,dice,kept,score\n" + "".join(
            f"{turn.game},{turn.round},{turn.player},{dice},{kept},{'' if dice else turn.score}\n"
            for turn in self.turns
            for dice, kept in turn.throws or [("", "")]
        )

    def list(self):
        return "game,player,score\n" + "".join(
            f"{turn.game},{turn.player},{turn.score}\n" for turn in self.turns
        )

    def grid(self):
        rounds = {}
        for turn in self.turns:
            rounds.setdefault((turn.game, turn.round), {})[turn.player] = turn.score
        rows = [["Game", *NAMES]]
        for (game, _), scores in rounds.items():
            absent = "away" if "moon" in scores.values() else ""
            rows.append([str(game), *(scores.get(name, absent) for name in NAMES)])
        return "".join(",".join(row) + "\n" for row in rows)


def check(evening, forms, rules, folder):
    for form in forms:
        (path := folder / "evening.csv").write_text(getattr(evening, form)())
        if form == "grid" and rules.ties == "earliest" and evening.has_a_tie:
            with pytest.raises(InputError, match="who threw first"):
                review(path, rules=rules)
            continue
        reviewed = review(path, rules=rules)
        assert (reviewed.games, reviewed.unfinished) == (4, [])
        assert {name: (each.pots, each.antes) for name, each in reviewed.players.items()} == {
            name: (float(pots), None if rules.rounds else float(evening.antes[name]))
            for name, pots in evening.pots.items()
        }


ROUNDS = st.sampled_from([None, None, None, 1, 3])


@settings(max_examples=30)
@given(any_rules(most_dice=2), ROUNDS, st.integers(0, 10**6))
def test_a_log_a_list_and_a_grid_agree(tmp_path_factory, rules, rounds, seed):
    rules = replace(rules, rounds=rounds)
    check(Evening(rules, seed, 3), ["log", "list", "grid"], rules, tmp_path_factory.mktemp("a"))


@settings(max_examples=150)
@given(any_rules() | st.just(Rules.preset("midnight")), ROUNDS, st.integers(0, 10**6))
def test_sheets_agree_in_games_that_would_be_slow_to_solve(tmp_path_factory, rules, rounds, seed):
    rules = replace(rules, rounds=rounds)
    check(Evening(rules, seed, 4), ["list", "grid"], rules, tmp_path_factory.mktemp("a"))
