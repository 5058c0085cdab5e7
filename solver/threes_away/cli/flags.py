"""The flags that commands share, so that each means the same everywhere."""

import json
import os
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from typing import Any

from threes_away import progress
from threes_away.errors import InputError
from threes_away.game.dice import Faces, read_dice
from threes_away.game.position import Setting, points_aside, setting_of
from threes_away.game.pot import Game, is_exact
from threes_away.game.rules import GOALS, OPTIONS, POT_GOALS, STANDARD, Goal, Rules
from threes_away.shelf import Shelf
from threes_away.show.result import Result

_FACTS: dict[str, tuple[str, str]] = {
    "beat": ("N", "the lowest score so far"),
    "held_by": ("K", "how many players hold that score (default 1)"),
    "tie_value": ("X", "what a tie is worth for goal beat: 0, 1, 0.5, 1/3 (default 1/2)"),
    "players": ("N", "the players in this round, 2 to 20"),
    "seat": ("K", "your place in this round's order, from 1"),
    "round": ("R", "the round of a progressive game (default 1)"),
    "pot": ("N", "the antes in the pot now (default: the least that the position implies)"),
    "at_table": ("N", "this is a play-off among --players, with N at the table"),
    "goal": ("G", "money with --pot, win with --players, beat with --beat, else average"),
}
ALL_FACTS = tuple(_FACTS)
MOST_SEED = 2**64 - 1
USUAL_PLAYERS = 4
PLAYERS_HELP = f"the players at the table, 2 to 20 (default {USUAL_PLAYERS})"
POT_GOAL_HELP = "win or money (default: money with --pot, else win)"


def add_facts(parser: ArgumentParser, *names: str, **helps: str) -> None:
    """Add flags that describe the game around a turn. A keyword gives one its own help."""
    group = parser.add_argument_group("the game")
    for name in (*names, *helps):
        placeholder, text = _FACTS[name]
        flag = "--" + name.replace("_", "-")
        kinds: dict[str, Any] = {"goal": {"choices": GOALS}, "tie_value": {}}
        kind = kinds.get(name, {"type": int})
        group.add_argument(flag, metavar=placeholder, help=helps.get(name, text), **kind)
        if name == "held_by":
            group.add_argument(
                "--tied", action="store_true", default=None, help="the same as --held-by 2"
            )


def add_aside(parser: ArgumentParser) -> None:
    """Add the flags for the dice already set aside, and --exact."""
    parser.add_argument(
        "--kept", nargs="+", action="extend", metavar="DICE", help="the dice already set aside"
    )
    parser.add_argument("--score", type=int, metavar="N", help="or just their points")
    add_exact(parser)


def add_throw(parser: ArgumentParser) -> None:
    """Add all that describes a throw in its position."""
    parser.add_argument("throw", nargs="*", metavar="DICE", help="the dice just thrown")
    add_aside(parser)
    add_facts(parser, *ALL_FACTS)


def add_exact(parser: ArgumentParser) -> None:
    """Add --exact."""
    parser.add_argument("--exact", action="store_true", help="give fractions for goal win too")


def add_plot(parser: ArgumentParser) -> None:
    """Add --plot."""
    parser.add_argument("--plot", type=picture, metavar="FILE", help="draw it, as .png or .svg")


def picture(path: str) -> str:
    """A picture's path, checked before any work is done."""
    if not path.lower().endswith((".png", ".svg")):
        raise ArgumentTypeError("a picture's name must end in .png or .svg")
    return path


def add_common(parser: ArgumentParser, with_json: bool = True) -> None:
    """Add the rule flags, --tables and --json."""
    if with_json:
        parser.add_argument("--json", action="store_true", help="answer in JSON")
    parser.add_argument("--tables", metavar="DIR", help="read tables from this folder alone")
    group = parser.add_argument_group("the rules")
    group.add_argument(
        "--rules",
        metavar="FILE",
        default=os.environ.get("THREES_RULES"),
        help="a TOML file of house rules (default: $THREES_RULES); flags override it",
    )
    for name, option in OPTIONS.items():
        usual = getattr(STANDARD, name)
        kind: dict[str, Any] = {"choices": list(option.values)}
        if isinstance(usual, bool):
            kind = {"action": BooleanOptionalAction}
        elif isinstance(usual, int):
            kind = {"type": int, "metavar": "N"}
        shown = {True: "yes", False: "no"}[usual] if isinstance(usual, bool) else usual
        text = f"{option.help} (default {shown})"
        group.add_argument("--" + name.replace("_", "-"), default=SUPPRESS, help=text, **kind)


def rules_from(args: Namespace, base: Rules = STANDARD) -> Rules:
    """The rules file's rules, or else `base`, with the flags on top."""
    if args.rules and isinstance(args.rules, str):
        from threes_away.model.rules_file import read_rules

        args.rules = read_rules(args.rules)  # once only: a pipe would be empty the next time
    flagged = {name: value for name, value in vars(args).items() if name in OPTIONS}
    return Rules(**vars(args.rules or base) | flagged)


def facts_from(args: Namespace) -> dict[str, Any]:
    """The position flags that were given."""
    facts = {name: v for name in _FACTS if (v := getattr(args, name, None)) is not None}
    if getattr(args, "tied", False) and facts.setdefault("held_by", 2) < 2:
        raise InputError(f"--tied is at odds with --held-by {facts['held_by']}")
    return facts


def setting_from(args: Namespace, **overrides: Any) -> Setting:
    """The setting that the flags describe."""
    setting = setting_of(rules_from(args), **facts_from(args) | overrides)
    if getattr(args, "exact", False) and not is_exact(setting.game):
        progress.notice("this game has no exact fractions; the values come with an error bound")
    return setting


def whole_game_from(args: Namespace) -> Setting:
    """The opening of the game that the flags name, whatever they say of one seat or score."""
    facts = facts_from(args)
    alone = "players" not in facts and "pot" not in facts
    goal = facts.get("goal", "beat" if alone and facts.keys() & {"beat", "tie_value"} else None)
    beat = facts.get("beat", 0) if goal == "beat" else None
    return setting_from(args, goal=goal, beat=beat, seat=None, held_by=None)


def games_from(args: Namespace, shelf: Shelf) -> list[Game]:
    """The one game that the flags name, or with no flags all that are on the shelf."""
    if facts_from(args) or rules_from(args) != STANDARD:
        return [whole_game_from(args).game]
    return shelf.games()


def pot_game_from(args: Namespace) -> Setting:
    """The opening of a game for the pot."""
    if args.players is None:
        raise InputError("give --players, from 2 to 20")
    pot_goal_from(args)
    return whole_game_from(args)


def table_from(args: Namespace) -> Setting:
    """The opening of goal `win`, for a command whose --players has a default."""
    return setting_of(
        rules_from(args), players=USUAL_PLAYERS if args.players is None else args.players
    )


def pot_goal_from(args: Namespace) -> Goal:
    """The goal, for a command that is about the pot."""
    if args.goal not in (None, *POT_GOALS):
        raise InputError(f"goal {args.goal} is not about the pot: use --goal win or --goal money")
    return "money" if args.goal == "money" else "win"


def kept_from(args: Namespace, rules: Rules) -> Faces | None:
    """The dice named by --kept."""
    return None if args.kept is None else read_dice(" ".join(args.kept), rules.zero_face)


def throw_from(args: Namespace) -> tuple[Setting, Faces, int]:
    """The setting, the throw and the points aside."""
    if not args.throw and args.kept:
        raise InputError("give the throw before --kept, as in: 1 4 6 --kept 3 3")
    setting = setting_from(args)
    throw = read_dice(" ".join(args.throw), setting.rules.zero_face)
    points = points_aside(setting.rules, len(throw), kept_from(args, setting.rules), args.score)
    return setting, throw, points


def print_json(answer: dict[str, Any], rules: Rules) -> None:
    """Print an answer with the rules in force."""
    print(json.dumps(answer | {"rules": vars(rules)}))


def report_written(args: Namespace, paths: list[str]) -> None:
    """Name the files that a command wrote."""
    if args.json:
        print_json({"written": paths}, rules_from(args))
    else:
        print(f"Wrote {paths[0]}" if len(paths) == 1 else f"Wrote {len(paths)} files in {args.out}")


def keywords(args: Namespace) -> dict[str, Any]:
    """The flags that were given, as the keywords of the command's function."""
    own = {"json", "rules", *OPTIONS}
    given = {name: v for name, v in vars(args).items() if name not in own and v is not None}
    if "kept" in given:
        given["kept"] = " ".join(given["kept"])
    return given | {"rules": rules_from(args)}


def show(args: Namespace, result: Result) -> None:
    """Print a result as the flags ask."""
    if args.json:
        sys.stdout.writelines(result.json_chunks())
    else:
        print(result.text())
