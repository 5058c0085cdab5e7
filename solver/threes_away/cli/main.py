"""The entry point: choose a command, run it, and turn errors into exit statuses."""

import argparse
import atexit
import gc
import os
import signal
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import NoReturn

from threes_away import __version__, progress
from threes_away.cli import streams
from threes_away.errors import InputError, ThreesError, quoted
from threes_away.render import formatting, terminal
from threes_away.saved_text import read_as

_GROUPS = {
    "ask for a move": {
        "advise": "the best keep, and what every other keep costs",
        "explain": "the arithmetic behind the best keeps",
        "odds": "the chance of each score under best play, before the next throw",
    },
    "get a strategy table": {
        "card": "a strategy to learn by heart, for every seat, with its exact cost",
        "chart": "best play in print: a page for the last of two players, or a booklet",
        "export": "write strategy tables",
    },
    "check it": {
        "verify": "prove the tables, then test them against simulation",
    },
    "at the table": {
        "page": "write the web page, to follow an evening or play on a phone",
        "play": "play against perfect or weaker opponents, with a tutor",
        "review": "find the mistakes in a logged evening, or settle a score sheet",
    },
    "compare seats, players and games": {
        "seats": "what each seat is worth, and what each score is worth to the first player",
        "lineup": "who wins among these players, and what an evening is worth",
        "grade": "the exact worth of a rule of thumb or of your own bot",
        "solve": "best play for any pay table or die, or for up to 200 dice",
        "plot": "draw the scores, the targets, the seats or the policy",
    },
}
COMMANDS = {name: job for group in _GROUPS.values() for name, job in group.items()}

_OVERVIEW = """\
usage: threes COMMAND [options]

Exact best play for the dice game Threes Away.

{commands}

examples:
  threes advise 3 3 1 4 6 --players 4 --seat 2 --beat 5
  threes card --players 4
  threes export --players 4 --out four.csv
  threes verify --players 4

`threes COMMAND --help` has a command's options, and `threes help rules` the house rules.
`threes --version` prints the version."""


class Killed(KeyboardInterrupt):
    """A signal to end, with the exit status. Like Ctrl-C, it is not taken for a bot's own error."""


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, usage: str, description: str) -> None:
        # With the width given, argparse need not import what finds it.
        width = min(terminal.width(), 100) - 2
        layout = partial(argparse.RawDescriptionHelpFormatter, width=width)
        # With abbreviations, a flag added later could break a script.
        super().__init__(prog, usage, description, formatter_class=layout, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[:200]} (see {self.prog} --help)")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run `threes`. The status is 0, 1 for a failed check or a damaged table, 2 for bad input."""
    sys.set_int_max_str_digits(0)  # exact fractions run to thousands of digits
    streams.prepare()
    if arguments is None:
        # A process of our own ends soon, and sweeping the modules then takes a tenth of its time.
        atexit.register(gc.freeze)
        # Our matrices are small, and starting threads for them slows the import of numpy.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # A kill then unwinds as Ctrl-C does, and so removes any file that is half written.
        for name in ("SIGTERM", "SIGHUP"):
            if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
                signal.signal(getattr(signal, name), _stop)
        # Jupyter names a backend that our environment may lack. We draw only to files.
        os.environ.pop("MPLBACKEND", None)
    with progress.shell():
        return _status_of(list(sys.argv[1:] if arguments is None else arguments))


def _stop(number: int, _: object) -> NoReturn:
    raise Killed(128 + number)


def _status_of(arguments: list[str]) -> int:
    try:
        _run(arguments)
        sys.stdout.flush()
    except ThreesError as error:
        progress.say(str(error))
        return 2 if isinstance(error, InputError) else 1
    except UnicodeDecodeError as error:  # such as matplotlib's, on a settings file that it names
        progress.say(f"cannot go on, since a file of settings is not in UTF-8: {error}")
        return 2
    except KeyboardInterrupt as stop:
        return stop.args[0] if isinstance(stop, Killed) else 130
    except OSError as error:
        streams.discard_output()
        if streams.reader_left(error):
            return 0
        progress.say(f"cannot go on: {error}")
        return 1
    return 0


def _with_totals_joined(arguments: list[str]) -> list[str]:
    """After a moon, --totals -30,5 would be taken for two flags."""
    joined: list[str] = []
    for each in arguments:
        if joined[-1:] == ["--totals"] and each[1:2].isdigit():
            joined[-1] += f"={each}"
        else:
            joined.append(each)
    return joined


def _overview() -> str:
    groups = []
    for heading, jobs in _GROUPS.items():
        listed = (formatting.wrapped(f"  {name:<9}{job}", 11) for name, job in jobs.items())
        groups.append("\n".join([f"{heading}:", *listed]))
    return formatting.paragraphs(_OVERVIEW.format(commands="\n\n".join(groups)))


def _rules_help() -> str:
    from threes_away.commands.flags import add_rules

    parser = _Parser("threes", "threes COMMAND [rules]", "Every command takes these.")
    add_rules(parser, in_full=True)
    return parser.format_help()


def _run(arguments: list[str]) -> None:
    if arguments[:1] == ["help"] and arguments[1:] not in ([], ["rules"]):
        arguments = [arguments[1], "--help"]
    name = arguments[0] if arguments else "--help"
    if arguments == ["help", "rules"]:
        print(_rules_help(), end="")
    elif name in ("-h", "--help", "help"):
        print(_overview())
    elif "--version" in arguments:
        print(f"threes {__version__}")
    elif name in COMMANDS:
        command = import_module(f"threes_away.commands.{name}")
        description = f"{COMMANDS[name].capitalize()}.\n\nexamples:{command.EXAMPLES}"
        parser = _Parser(f"threes {name}", f"threes {name} {command.USAGE}", description)
        command.configure(parser)
        args = parser.parse_args(_with_totals_joined(arguments[1:]))
        with read_as(args.encoding):
            command.run(args)
    else:
        raise InputError(f"{quoted(name)} is not a command; choose from {', '.join(COMMANDS)}")
