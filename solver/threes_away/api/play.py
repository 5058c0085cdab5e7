"""play()"""

import random
from collections.abc import Callable
from dataclasses import replace
from numbers import Real
from typing import Literal

from threes_away import progress
from threes_away.api.arguments import MOST_SEED, pot_goal, public
from threes_away.coach.shelf import Path, Shelf
from threes_away.errors import InputError, option, whole_option
from threes_away.files import path_of
from threes_away.logs.entries import plain_name
from threes_away.logs.writer import LogWriter
from threes_away.model.facts import note_unused, position_of, with_rounds
from threes_away.model.rules import STANDARD, GoalName, Rules
from threes_away.show import words
from threes_away.show.session import Session, help_for
from threes_away.show.sitting import Sitting


@public
def play(
    *,
    players: int = 3,
    seat: int = 1,
    name: str = "You",
    games: int | None = None,
    seed: int | None = None,
    tutor: float = 1.0,
    log: Path | None = None,
    goal: GoalName | None = None,
    rounds: int | None = None,
    first: Literal["rotate", "winner", "same"] | None = None,
    rules: Rules = STANDARD,
    tables: Path | None = None,
    ask: Callable[[str], str] | None = None,
    say: Callable[[str], object] = print,
) -> Sitting:
    """Play against perfect opponents, with a tutor. `ask` and `say` stand for input and print.

    >>> keep_all = lambda prompt: "a"
    >>> sitting = play(games=2, seed=1, tutor=100, ask=keep_all, say=lambda text: None)
    >>> sitting.games, sum(sitting.balances.values())
    (2, 0)
    """
    players, rules = whole_option("players", players, 2, 20), with_rounds(rules, rounds)
    rules = rules if first is None else replace(rules, first=first)
    if goal not in (None, "match"):
        pot_goal(goal)
        note_unused(vars(rules), ["rounds"], f"goal {goal} is played for a pot")
        rules = replace(rules, rounds=None)
    position = position_of(rules, goal=goal, players=players)
    aim = position.goal
    seat = whole_option("seat", seat, 1, players)
    games = None if games is None else whole_option("games", games, 1, 10_000)
    seed = random.randrange(10**6) if seed is None else whole_option("seed", seed, 0, MOST_SEED)
    if not (isinstance(tutor, Real) and tutor >= 0):
        raise InputError(f"{option('tutor')} must be a number, 0 or more")
    names, name = [f"Bot {number}" for number in range(1, players)], plain_name(str(name))
    if not name or name.casefold() in map(str.casefold, names):
        raise InputError(f"{option('name')} must not be empty or an opponent's")
    names.insert(seat - 1, name)
    shelf, path = Shelf(tables), path_of(option("log"), log) if log else None
    shelf.solution(position.problem)
    writer = LogWriter(path, names, rules, aim.name)

    session = Session(
        rules,
        aim,
        shelf,
        shelf.best_play(),
        names,
        name,
        seed,
        tutor / 100,
        writer,
        ask or input,
        say,
    )
    progress.stop_watching()
    say(words.paragraphs(words.labelled(session.sitting().about()), help_for(rules)))
    try:
        session.run(games)
    finally:  # after Ctrl-C too
        sitting = session.sitting()
        say(f"\n{sitting.text()}")
    if path and not sitting.log:
        raise InputError(f"cannot write {path}, or a copy of it anywhere else")
    return sitting
