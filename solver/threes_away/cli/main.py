"""The entry point: choose a command, run it, and turn errors into exit statuses."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from threes_away import __version__, progress
from threes_away.cli import streams
from threes_away.errors import InputError, ThreesError, quoted
from threes_away.show import words

COMMANDS = {
    "advise": "the best keep, and what every other keep costs",
    "odds": "the chance of each score under best play, before the next throw",
    "seats": "what each seat is worth, and what each score is worth to the first player",
    "explain": "the arithmetic behind the best keeps",
    "solve": "best play for any pay table or die, or for the highest score",
    "grade": "the exact worth of a rule of thumb or of your own bot",
    "lineup": "who wins among these players, and what an evening is worth",
    "chart": "all of best play on one page, with nothing approximated",
    "card": "a shorter strategy to learn by heart, with its exact cost",
    "play": "play against perfect or weaker opponents, with a tutor",
    "review": "find the mistakes in a logged evening",
    "plot": "draw the scores, the targets, the seats or the policy",
    "page": "write the web page, to follow an evening or play on a phone",
    "export": "write strategy tables",
    "verify": "prove the tables, then test them against simulation",
}

_OVERVIEW = """\
usage: threes COMMAND [options]

Exact best play for the dice game Threes Away.

commands:
{commands}

examples:
  threes advise 3 3 1 4 6 --beat 5
  threes advise 1 4 6 --kept 3 3 --players 4 --seat 2 --beat 5
  threes seats --players 4

`threes COMMAND --help` has each command's options. `threes --version` prints the version."""


class _Parser(argparse.ArgumentParser):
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
    with progress.shell():
        return _status_of(list(sys.argv[1:] if arguments is None else arguments))


def _status_of(arguments: list[str]) -> int:
    try:
        _run(arguments)
        sys.stdout.flush()
    except ThreesError as error:
        progress.say(str(error))
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130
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


def _run(arguments: list[str]) -> None:
    name = arguments[0] if arguments else "--help"
    if name in ("-h", "--help", "help"):
        listing = (words.wrapped(f"  {each:<9}{job}", 11) for each, job in COMMANDS.items())
        print(words.paragraphs(_OVERVIEW.format(commands="\n".join(listing))))
    elif "--version" in arguments:
        print(f"threes {__version__}")
    elif name in COMMANDS:
        command = import_module(f"threes_away.cli.{name}")
        parser = _Parser(
            prog=f"threes {name}",
            usage=f"threes {name} {command.USAGE}",
            description=f"{COMMANDS[name].capitalize()}.",
            epilog=f"examples:{command.EXAMPLES}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # or a flag added later could break a script that abbreviates
        )
        command.configure(parser)
        command.run(parser.parse_args(_with_totals_joined(arguments[1:])))
    else:
        raise InputError(f"{quoted(name)} is not a command; choose from {', '.join(COMMANDS)}")
