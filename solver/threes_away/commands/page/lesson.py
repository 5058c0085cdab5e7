"""The rules in force, told so that a newcomer can sit down and play."""

from threes_away.errors import counted
from threes_away.game.notation import spaced
from threes_away.game.rules import Rules
from threes_away.render import formatting
from threes_away.render.descriptions import rules_text
from threes_away.render.document import Document, Section

_TIES = {
    "all": "If the lowest score is shared, everyone antes and plays another round. After a tie on "
    "0 everyone antes, but only those who tied play on.",
    "tied": "If the lowest score is shared, those who tied ante again and play off for the pot.",
    "split": "If the lowest score is shared, those who tied split the pot.",
    "earliest": "If the lowest score is shared, whoever made it first takes the pot.",
}
_ORDERS = {
    "same": "the same order",
    "reverse": "the reverse order",
    "random": "an order drawn at random",
}
_CAPS = {"step": "0, 1, 2 and so on", "stretch": "1, 2, 2, 3, 3, 3 and so on"}
_FIRSTS = {"rotate": "the next player", "winner": "the winner", "same": "the same player"}
_THE_PAGE = [
    "Advise answers one position. Table follows a real evening, Play deals whole games, and "
    "Practice asks the hard choices. A cost in pts is in percentage points of your chance.",
    "When you follow the advice, just tap in the next throw: that accepts the keep. Tap the dice "
    "to keep others, or Mend to put one right.",
    "On a keyboard, digits enter dice and scores, Enter accepts, Backspace undoes, B is a bust "
    "and N starts a new turn.",
]


def lesson(rules: Rules) -> Document:
    """How to play, and how to use the page."""
    game = Section("A match", _match(rules)) if rules.rounds else Section("A game", _game(rules))
    sections = [Section("A turn", _turn(rules)), game, Section("This page", _THE_PAGE)]
    return Document("How to play", sections, f"In short: {rules_text(rules)}.")


def _turn(rules: Rules) -> list[str]:
    zero = rules.zero_face
    example = ([zero] + [face for face in (1, 2, 3) if face != zero] * rules.dice)[: rules.dice]
    dice = "one die" if rules.dice == 1 else f"{formatting.count_word(rules.dice)} dice"
    lines = [
        f"Throw {dice}. Set aside "
        "at least one, and throw the rest again, until all are aside. A die that is aside stays "
        "there.",
        f"Your score is the sum of your dice, and low is good. A {zero} counts 0 and every other "
        f"face its pips, so {spaced(example)} scores {sum(example[1:])}.",
    ]
    if rules.called_bottoms:
        lines.append(
            "Bottoms is called, so each die counts as its underside, which is 7 less its top. "
            "Tap in the top, and the page shows the underside."
        )
    if rules.bottoms == "flip":
        lines.append("You may turn a die over as you set it aside: a 6 becomes a 1, a 4 a 3.")
    if rules.keep_zeros:
        lines.append(f"Every {zero} that you throw must be set aside.")
    if rules.skip:
        lines.append(
            "With two or more dice you may skip: set nothing aside and throw them all again. "
            "You must then set aside at least two."
        )
    if rules.moon != "none":
        how = "on your first throw" if rules.moon == "throw" else "set aside over any throws"
        prize = f"scores -{6 * rules.dice}" if rules.rounds else "takes the pot at once"
        lines.append(f"All 6s {how} are the moon, which {prize}.")
    return lines


def _game(rules: Rules) -> list[str]:
    building = ", unless you hold only 6s" if rules.moon == "build" else ""
    lines = [
        "Everyone puts one ante in the pot and takes one turn. The lowest score so far is the "
        f"score to beat. Once your points are above it you are bust{building}, and your turn is "
        "over. When all have thrown, the lowest score takes the pot.",
        _TIES[rules.ties],
    ]
    if rules.progressive != "none":
        lines.append(
            f"Each round has a cap: {_CAPS[rules.progressive]}. A score above it is bust. If "
            "nobody makes the cap, everyone antes and plays the next round. A play-off has no cap."
        )
    if rules.ties in ("all", "tied") or rules.progressive != "none":
        lines.append(f"Another round is played in {_ORDERS[rules.replay_order]}.")
    if rules.zero_ante:
        lines.append("Each score of 0 calls another ante from everyone.")
    return [*lines, f"In the next game, {_FIRSTS[rules.first]} throws first."]


def _match(rules: Rules) -> list[str]:
    rounds = counted(rules.rounds or 1, "round")
    return [
        f"Everyone takes a turn in each of {rounds}, in the "
        "same order. Nobody goes bust. The lowest total wins, and a tie shares the win.",
        f"In the next match, {_FIRSTS[rules.first]} throws first.",
    ]
