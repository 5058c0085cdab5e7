import subprocess

import pytest

from support import DATA, ROOT
from threes_away import export, review
from threes_away.commands import export as export_module
from threes_away.saved_text import text_of

WRITERS = ["export --format csv", "page --players 2", "card --players 2", "plot scores"]


@pytest.mark.parametrize(
    "encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize(
    "names",
    ["Zoë", "José", "María", "Søren, Jürgen", "ZOË,Chloé", "Émile, François", "O’Neil, Seán", "Al"],
)
def test_names_survive_each_encoding(encoding, names):
    text = f"game,player\n1,{names},3 3\n"
    assert text_of("log", text.encode(encoding)) == text


@pytest.mark.parametrize("name", ["Søren", "Hélène", "Al"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "cp1252", "mac_roman"])
def test_a_log_opens_and_says_if_it_is_not_unicode(threes, tmp_path, name, encoding):
    text = (DATA / "evening.csv").read_text(encoding="utf-8").replace("Zoë", name)
    (log := tmp_path / "log.csv").write_bytes(text.encode(encoding))
    guessed, told = (
        threes("review --json", log),
        threes(f"review --json --encoding {encoding}", log),
    )
    assert (guessed.json["games"], name in told.json["players"], told.err) == (4, True, "")
    assert ("is read as" in guessed.err) == (encoding != "utf-16-le" and name != "Al")
    assert name in review(log, encoding=encoding).players


@pytest.mark.parametrize(
    ("encoding", "cause"), [("klingon", "not a known text encoding"), ("ascii", "not in")]
)
def test_a_wrong_encoding_is_named(threes, encoding, cause):
    result = threes(f"review --encoding {encoding}", DATA / "evening.csv")
    assert (result.status, cause in result.err) == (2, True)


@pytest.mark.parametrize("command", WRITERS)
def test_a_read_only_file_is_left_alone(threes, tmp_path, command):
    (path := tmp_path / ("a.svg" if "plot" in command else "a.txt")).write_text("precious")
    path.chmod(0o444)
    result = threes(f"{command} --out", path)
    assert (result.status, path.read_text()) == (2, "precious")
    assert "read-only" in result.err


@pytest.mark.parametrize("command", [*WRITERS[:2], "play --seed 1"])
def test_a_folders_name_never_becomes_a_file(threes, tmp_path, command):
    result = threes(
        command, "--log" if command.startswith("play") else "--out", f"{tmp_path}/nodir/"
    )
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
    assert "names a folder" in result.err


def test_a_csv_too_long_for_a_spreadsheet_says_so(threes, monkeypatch):
    count = len(export(beat=3).rows())
    monkeypatch.setattr(export_module, "SPREADSHEET_ROWS", count + 1)  # with the header, it fits
    assert threes("export --format csv --beat 3").err == ""
    monkeypatch.setattr(export_module, "SPREADSHEET_ROWS", count)
    assert f"has {count:,} rows" in threes("export --format csv --beat 3").err


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a checkout")
@pytest.mark.parametrize(
    "name", [".ci/run", "tests/data/format-1/play.csv", "tables/average.table"]
)
def test_autocrlf_leaves_scripts_and_samples_as_they_are(name):
    git = ["git", "-C", ROOT, "-c", "core.autocrlf=true", "cat-file", "--filters", f"HEAD:{name}"]
    assert subprocess.check_output(git) == (ROOT / name).read_bytes()
