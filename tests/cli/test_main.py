import os
import signal
import subprocess
import sys
import time

import pytest

from threes_away import __version__, progress
from threes_away.cli.main import COMMANDS, main

THREES = [sys.executable, "-m", "threes_away"]


def test_version_and_overview(threes):
    assert threes("--version").out == f"threes {__version__}\n"
    assert all(f"  {command} " in threes("--help").out for command in COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_examples(capsys, command):
    with pytest.raises(SystemExit) as stop:
        main([command, "--help"])
    assert stop.value.code == 0
    assert f"examples:\n  threes {command}" in capsys.readouterr().out


def test_colour_only_on_a_terminal_that_wants_it(threes, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b" not in threes("advise 33146").out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b[" in threes("advise 33146").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in threes("advise 33146").out


def test_long_work_says_so_before_it_starts(threes, monkeypatch):
    def interrupt(items, label):
        raise KeyboardInterrupt

    monkeypatch.setattr(progress, "track", interrupt)
    assert "may take about" in threes("seats --players 20 --dice 8 --ties tied").err


def test_a_closed_pipe_ends_quietly():
    command = [*THREES, "export", "--format", "csv", "--goal", "beat"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_ctrl_c_ends_quietly():
    with subprocess.Popen(
        [*THREES, "verify"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while b"proved" not in process.stdout.readline():
            assert process.poll() is None
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)


def test_a_commands_help_only_names_the_rules_and_help_rules_explains_them(threes, capsys):
    with pytest.raises(SystemExit):
        main(["help", "seats"])
    own, rules = capsys.readouterr().out.split("the rules:")
    assert own.index("examples:") < own.index("options:")
    assert ("--zero-face" in rules, len(rules.splitlines()) <= 5) == (True, True)
    assert "the face that counts 0" in threes("help rules").out


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_a_kill_leaves_no_part_of_a_file(tmp_path):
    with subprocess.Popen(
        [*THREES, "export", "--players", "8", "--out", tmp_path / "a.csv"]
    ) as run:
        while not any(tmp_path.iterdir()):
            assert run.poll() is None
            time.sleep(0.01)
        run.terminate()
        assert (run.wait(), list(tmp_path.iterdir())) == (128 + signal.SIGTERM, [])


@pytest.mark.skipif(os.name == "nt", reason="needs a name that Windows forbids")
@pytest.mark.parametrize("command", ["review", "grade", "export --dice 1 --out", "odds --rules"])
def test_an_escape_in_a_files_name_is_not_printed_raw(threes, tmp_path, command):
    _, out, err = threes(command, tmp_path / "a\x1b[31m.csv")
    assert ("\x1b" in out + err, "[31m.csv" in out + err) == (False, True)
