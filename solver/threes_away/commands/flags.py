"""The flags that commands share, so that each means the same everywhere."""

import os
import sys
from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable
from typing import Any

from threes_away.advisor.advice import Advice
from threes_away.commands.arguments import USUAL_PLAYERS
from threes_away.errors import InputError
from threes_away.game.die import Faces
from threes_away.game.goal import SoloGoal
from threes_away.game.rules import (
    GOALS,
    OPTIONS,
    PRESETS,
    STANDARD,
    USUAL,
    Rules,
    changes,
    with_settings,
)
from threes_away.progress import note_unused
from threes_away.render import terminal
from threes_away.render.descriptions import note_unused_rules, unused_rules
from threes_away.render.formatting import wrapped
from threes_away.render.result import Result, Written

_FACTS: dict[str, tuple[str, str]] = {
    "beat": ("N", "the best score so far"),
    "held_by": ("K", "how many players hold that score (default 1)"),
    "tie_value": (
        "X",
        "what a tie is worth for goal beat: 0, 1, 0.5, 1/3 (default: as --ties has it)",
    ),
    "players": ("N", "the players in this round, 2 to 20"),
    "seat": ("K", "your place in this round's order, from 1"),
    "round": ("R", "the round of a match or a progressive game (default 1)"),
    "totals": ("LIST", "in a match: each seat's total so far, as in 12,7,9"),
    "pot": ("N", "the antes in the pot now (default: the least that the position implies)"),
    "at_table": ("N", "this is a play-off among --players, with N at the table"),
    "goal": (
        "G",
        "money with --pot, match with --rounds, win with --players, beat with --beat, else average",
    ),
}
ALL_FACTS = tuple(_FACTS)
PLAYERS_HELP = f"the players at the table, 2 to 20 (default {USUAL_PLAYERS})"
POT_GOAL_HELP = "win or money (default: money with --pot, else win), or match"


def add_facts(parser: ArgumentParser, *names: str, **helps: str) -> None:
    """Add flags that describe the game around a turn. A keyword gives one its own help."""
    group = parser.add_argument_group("the game")
    for name in (*names, *helps):
        placeholder, text = _FACTS[name]
        flag = "--" + name.replace("_", "-")
        kinds: dict[str, Any] = {"goal": {"choices": GOALS}, "tie_value": {}, "totals": {}}
        kind = kinds.get(name, {"type": int})
        group.add_argument(flag, metavar=placeholder, help=helps.get(name, text), **kind)
        if name == "held_by":
            group.add_argument(
                "--tied", action="store_true", default=None, help="the same as --held-by 2"
            )


def add_aside(parser: ArgumentParser) -> None:
    """Add the flags for the dice already set aside."""
    parser.add_argument(
        "--kept", nargs="+", action="extend", metavar="DICE", help="the dice already set aside"
    )
    parser.add_argument("--score", type=int, metavar="N", help="or just their points")
    parser.add_argument(
        "--skipped", action="store_true", default=None, help="the last keep was skipped"
    )


def add_throw(parser: ArgumentParser) -> None:
    """Add all that describes a throw in its position."""
    parser.add_argument("throw", nargs="*", metavar="DICE", help="the dice just thrown")
    add_aside(parser)
    add_exact(parser)
    add_facts(parser, *ALL_FACTS)


def add_exact(parser: ArgumentParser) -> None:
    """Add --exact."""
    parser.add_argument("--exact", action="store_true", help="give the fractions, for goal win too")


def add_payoff(parser: ArgumentParser, purpose: str) -> None:
    """Add --payoff."""
    forms = "lowest, highest, or scores and their pay, as in 0=20,1-2=5,9+=-1,moon=50"
    parser.add_argument("--payoff", metavar="P", help=f"{purpose}: {forms}")


def add_plot(parser: ArgumentParser) -> None:
    """Add --plot."""
    parser.add_argument("--plot", metavar="FILE", help="draw it, as .png or .svg")


def add_common(parser: ArgumentParser, with_json: bool = True, with_tables: bool = True) -> None:
    """Add the rule flags, --tables, --encoding and --json."""
    if with_json:
        parser.add_argument("--json", action="store_true", help="answer in JSON")
    if with_tables:
        parser.add_argument("--tables", metavar="DIR", help="read tables from this folder alone")
    parser.add_argument("--encoding", metavar="NAME", help="of the text files that are read")
    add_rules(parser, in_full=False)


def add_rules(parser: ArgumentParser, in_full: bool) -> None:
    """Add the rule flags. A command's help only names them, so that its own flags stand out."""
    group, names = parser.add_argument_group("the rules"), list[str]()

    def add(flag: str, text: str, **kind: Any) -> None:
        action = group.add_argument(flag, help=text if in_full else SUPPRESS, **kind)
        names.extend(action.option_strings)

    add(
        "--rules",
        "a TOML file of rules (default: $THREES_RULES); flags override it",
        metavar="FILE",
    )
    add("--preset", "a name for several rule flags", choices=PRESETS)
    for name, option in OPTIONS.items():
        usual = USUAL[name]
        kind: dict[str, Any] = {"choices": list(option.values)}
        if isinstance(usual, bool):
            kind = {"action": BooleanOptionalAction}
        elif isinstance(option.values, range):
            kind = {"type": int, "metavar": "N"}
        elif isinstance(option.values, str):
            kind = {"metavar": option.values}
        shown = {True: "yes", False: "no"}[usual] if isinstance(usual, bool) else usual
        text = option.help + (f" (default {shown})" if shown else "")
        add("--" + name.replace("_", "-"), text, default=SUPPRESS, **kind)
    if not in_full:
        listed = f"{', '.join(names)}; `threes help rules` explains them"
        group.description = wrapped(listed, most=min(terminal.width(), 100) - 4)


def rules_in_file(args: Namespace) -> Rules | None:
    """The rules of the rules file, if there is one. `--preset book` puts any aside."""
    if args.preset == "book":
        note_unused(vars(args), ["rules"], "--preset book takes its place")
        return STANDARD
    path = os.environ.get("THREES_RULES") if args.rules is None else args.rules
    if not path:
        return None
    from threes_away.game.rules_file import read_rules

    return read_rules(path)


def rule_flags(args: Namespace) -> dict[str, Any]:
    """The rules that the preset and the flags set."""
    flagged = {name: value for name, value in vars(args).items() if name in OPTIONS}
    if ":" in (scoring := flagged.get("scoring", "")) or scoring.endswith(".py"):
        flagged["scoring"] = _scoring_in_file(scoring)
    return PRESETS[args.preset or "book"] | flagged


def _scoring_in_file(name: str) -> Callable[[Faces], int]:
    """This flag is the only way that a scoring's file is ever run."""
    from threes_away.game.scoring import FromFile
    from threes_away.user_code import load_function

    return FromFile(name, load_function(name, example="score"))


def flags_for(rules: Rules) -> list[str]:
    """The flags that give these rules."""
    words = []
    for name, value in changes(rules).items():
        flag = name.replace("_", "-")
        if isinstance(value, bool):
            words.append(f"--{flag}" if value else f"--no-{flag}")
        else:
            listed = ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
            words += [f"--{flag}", getattr(value, "name", listed)]
    return words


def options(args: Namespace, *own: str) -> dict[str, Any]:
    """The flags that were given, as keywords, but for the rules and the command's `own`."""
    others = {"json", "encoding", "rules", "preset", *OPTIONS, *own}
    given = {name: v for name, v in vars(args).items() if name not in others and v is not None}
    if "kept" in given:
        given["kept"] = " ".join(given["kept"])
    return given


def keywords(args: Namespace, *own: str) -> dict[str, Any]:
    """The flags as keywords, with the rules: those of the rules file, and the flags on top."""
    rules = with_settings(rules_in_file(args) or STANDARD, rule_flags(args))
    return options(args, *own) | {"rules": rules}


def keywords_for_a_file(args: Namespace, *own: str) -> dict[str, Any]:
    """The flags as keywords, where a file's own rules win over THREES_RULES but not over a flag."""
    found = options(args, *own) | {"override": rule_flags(args)}
    if rules := rules_in_file(args):
        found["rules" if args.rules or args.preset == "book" else "usual_rules"] = rules
    return found


def throw_of(args: Namespace) -> str:
    """The dice that were thrown."""
    if not args.throw and args.kept:
        raise InputError("give the throw before --kept, as in: 1 4 6 --kept 3 3")
    return " ".join(args.throw)


def show(args: Namespace, result: Result, text: str | None = None) -> None:
    """Print a result as the flags ask. `text` stands in for its own."""
    note_rules_without_effect(
        args, result, names_them=not (args.json or isinstance(result, Written))
    )
    if args.json:
        sys.stdout.writelines(result.json_chunks())
    else:
        print(result.text() if text is None else text)


def show_advice(args: Namespace, advice: Advice) -> None:
    """Print advice, with every keep if --all asks."""
    if args.json:
        note_unused(vars(args), ["all"], "the JSON always has every keep")
        show(args, advice)
    else:
        hint = " (--all lists them)"
        show(args, advice, advice.text(None) if args.all else advice.text(more_hint=hint))


def note_rules_without_effect(args: Namespace, result: Any, names_them: bool) -> None:
    """Say which rules have no bearing on the answer.

    If the answer `names_them` itself, only those that were given as flags get this notice too.
    """
    if problem := result._problem_answered():
        goal = problem.goal
        flagged = vars(args).keys() | (PRESETS[args.preset or "book"].keys() & {"rounds"})
        idle = [n for n in unused_rules(result.rules, goal) if n in flagged or not names_them]
        note_unused_rules(result.rules, idle, f"there is no bearing on goal {goal.name}")
        if isinstance(goal, SoloGoal) and (args.json or not hasattr(result, "scores")):
            note_unused(vars(args), ["exact"], f"goal {goal.name} always has its fractions")
