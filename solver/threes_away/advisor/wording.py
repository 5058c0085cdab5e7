"""Put advice into a player's words: what to do with a throw, and at which tables."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby

from threes_away.advisor.every_table import Case
from threes_away.advisor.ranking import Move, result_of
from threes_away.game.die import Faces
from threes_away.game.game import turn_of
from threes_away.game.goal import Beat
from threes_away.game.notation import SKIP, spaced
from threes_away.game.position import Position
from threes_away.game.rules import MOST_TABLE_DICE
from threes_away.game.scores import BUST
from threes_away.game.turn import Keep
from threes_away.messages import counted
from threes_away.render.formatting import count_word

Places = set[tuple[int, int]]  # seats, each as (the number of players, how many throw after it)


def is_hopeless(position: Position, throw: Faces) -> bool:
    """Return whether every legal keep from this throw makes the player bust at once."""
    if position.game.limit(position.standing) is None:
        return False  # as with 200 dice, whose keeps are too many to list
    keeps = position.turn.distinct_keeps(position.state, throw)
    return {result_of(position.after(keep)) for keep in keeps} == {BUST}


def order_text(position: Position, throw: Faces, keep: Keep) -> str:
    """Return the sentence that tells the player to make `keep`, or that they are bust."""
    reached, faces = position.after(keep), _dice_text(keep.faces)
    result, turned = result_of(reached), position.turn.turned_over(throw, keep)
    if position.outcome == BUST:
        return f"You are bust: {position.state.points} is already above {position.limit}."
    if result == BUST and is_hopeless(position, throw):
        side = "leaves you below" if position.turn.sign > 0 else "takes you above"
        return f"You are bust: every keep {side} {position.limit}."
    turn = f"Turn over {_dice_text(turned)}. " if turned else ""
    if result == "moon":
        prize = " takes the pot" if position.goal.has_rivals else ""
        return f"Keep {faces}: the moon{prize}."
    if result == BUST:
        return f"{turn}Keep {faces} and go bust: no other keep does better."
    if result == "stop":
        return f"{turn}Stop here: keep {faces} for a score of {reached.state.points}."
    if not keep.faces:
        return "Skip: throw them all again, and then keep at least two."
    others = "die" if reached.state.left == 1 else count_word(reached.state.left)
    return f"{turn}Keep {faces} and throw the other {others}."


def order_for_the_goal(position: Position, throw: Faces, keep: Keep) -> str:
    """Return an order that names its goal, as in "For the lowest average, keep 3 3."

    The goal must be `average` or `beat`. A moon needs no goal, since nothing is better.
    """
    turn = turn_of(position.rules)
    if turn.after(position.state, turn.keep_of(throw)).moon:
        return "Keep them all, at any table."
    if is_hopeless(position, throw):
        return order_text(position, throw, keep)
    aim = f"the {position.rules.wins} average"
    if isinstance(position.goal, Beat):
        aim = f"the best chance to beat {position.beat} as the last to throw"
    return f"For {aim}, {_short_order(position, throw, keep)}."


def cases_text(position: Position, throw: Faces, cases: Sequence[Case]) -> str:
    """Return the keep for each case, as in "With 2 players, stop. With 3 or more, keep 3 3."

    `position` is that of any seat in the cases.
    """
    keeps = [position.turn.keep_of(case.keep) for case in cases]
    if is_hopeless(position, throw):
        text = order_text(position, throw, keeps[0])
    elif len(cases) == 1:
        is_moon = position.after(keeps[0]).state.moon
        order = "Keep them all" if is_moon else order_text(position, throw, keeps[0])
        text = f"{order.removesuffix('.')}, at any table."
    else:
        orders = [_short_order(position, throw, keep) for keep in keeps]
        text = " ".join(f"{when} {orders[index]}." for index, when in _conditions(cases))
    if (game := position.game).cap is None:
        return text
    return f"In round {game.number}, where the cap is {game.cap}: {text[0].lower()}{text[1:]}"


def keep_text(move: Move) -> str:
    """Format a move's keep with any dice to turn over, as in "3 1 (turn 4 6)", or "skip"."""
    turned = f" (turn {_dice_text(move.turn_over)})" if move.turn_over else ""
    return (_dice_text(move.keep) or SKIP) + turned


def _short_order(position: Position, throw: Faces, keep: Keep) -> str:
    """Return an order to use inside a sentence, such as "stop", "keep 3 3" or "keep one 2"."""
    reached, faces = position.after(keep).state, _dice_text(keep.faces)
    turned = position.turn.turned_over(throw, keep)
    if not keep.faces:
        return SKIP
    if turned:
        return f"turn over {_dice_text(turned)} and keep {faces}"
    if not reached.left:
        return "keep them all" if reached.moon else "stop"
    if len(keep.faces) > 1:
        return f"keep {faces}"
    return f"keep {'one' if throw.count(keep.faces[0]) > 1 else 'the'} {faces}"


def _conditions(cases: Sequence[Case]) -> list[tuple[int, str]]:
    """Return (a case's index, the words that say when it applies), in the order to say them."""
    places = [{(n, n - seat) for n, seats in c.seats.items() for seat in seats} for c in cases]
    every = set().union(*places)
    counts = [{players for players, _ in own} for own in places]
    all_counts = set().union(*counts)
    if sum(map(len, counts)) == len(all_counts):  # only the number of players matters
        words = [_numbers_text(own, all_counts) for own in counts]
        return [(i, f"With {each}{'' if i else ' players'},") for i, each in enumerate(words)]
    clauses = [_clauses(own, every) for own in places]
    found = [(index, f"If {', or if '.join(each)},") for index, each in enumerate(clauses)]
    later = [{after for _, after in own} for own in places]
    if sum(map(len, later)) == len(set().union(*later)):  # only the players still to throw matter
        return found
    longest = max(found, key=lambda each: len(each[1]))
    return [*(each for each in found if each != longest), (longest[0], "Otherwise")]


def _clauses(own: Places, every: Places) -> list[str]:
    """Describe the seats `own` among `every` by how many throw later, and if need be how many play.

    Examples are "anyone throws after you" and "you throw last of 2 or 3".
    """
    all_later, all_counts = {after for _, after in every}, {players for players, _ in every}
    later_by_counts: dict[str, list[int]] = {}
    for after in sorted({after for _, after in own}):
        counts, possible = ({n for n, a in each if a == after} for each in (own, every))
        words = "" if counts == possible else _numbers_text(counts, all_counts)
        later_by_counts.setdefault(words, []).append(after)
    clauses = []
    for words, later in later_by_counts.items():
        size = f" {'of' if later == [0] else 'in a game of'} {words}" if words else ""
        clauses.append(_later_text(later, all_later) + size)
    return clauses


def _later_text(later: list[int], possible: Collection[int]) -> str:
    """Say that the number of players who throw after you is one of the sorted numbers `later`."""
    if later == [0]:
        return "you throw last"
    if later == list(range(1, max(possible) + 1)):
        return "anyone throws after you"
    if 0 in later and later != list(range(len(later))):
        return f"you throw last, or if {_later_text(later[1:], possible)}"
    number = f"at most {later[-1]}" if 0 in later else _numbers_text(later, possible)
    return f"{number} {'player throws' if later[-1] == 1 else 'players throw'} after you"


def _numbers_text(numbers: Collection[int], possible: Collection[int]) -> str:
    """Format some of the `possible` numbers, as in "2", "2 or 3", "2 to 5" or "4 or more"."""
    parts = []
    for _, pairs in groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        if run[1:] and run[-1] == max(possible):
            parts.append(f"{run[0]} or more")
        else:
            parts += [f"{run[0]} to {run[-1]}"] if run[2:] else map(str, run)
    return " or ".join(parts)


def _dice_text(faces: Faces) -> str:
    """Format dice as in "3 3 1" or, if there are more than 20, as counts such as "40 3s, 2 1s"."""
    if len(faces) <= MOST_TABLE_DICE:
        return spaced(faces)
    return ", ".join(counted(count, str(face)) for face, count in Counter(faces).items())
