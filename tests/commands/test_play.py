import csv
import re

import pytest

from threes_away.render.formatting import signed

OPENING = "play --seed 5 --seat 2"  # the first throw is 4 1 2 2 6, against a 7


def keep_everything(prompt):
    return "a" if prompt.startswith("Keep>") else ""


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--dice 1 --players 4 --ties tied --replay-order reverse --moon throw",
        "--dice 1 --players 4 --ties tied --replay-order random",
        "--dice 1 --players 4 --ties split",
        "--dice 1 --ties earliest",
        "--dice 3 --skip --keep-zeros",
        "--dice 2 --progressive step --called-bottoms",
        "--dice 2 --bottoms flip --no-zero-ante",
    ],
)
def test_review_agrees_with_the_games_that_were_played(threes, tmp_path, monkeypatch, flags):
    monkeypatch.setattr("builtins.input", keep_everything)
    played = threes(
        f"play --seed 2 --games 25 --tutor 100 {flags} --log", log := tmp_path / "log.csv"
    )
    assert played.status == 0
    answer = threes("review --json", log).json
    last = re.findall(r"^Balance: (.*)", played.out, re.MULTILINE)[-1]
    assert sorted(last.split(", ")) == sorted(
        f"{n} {signed(p['antes'])}" for n, p in answer["players"].items()
    )
    you = answer["players"].pop("You")
    assert f"per decision: {100 * you['loss'] / max(you['decisions'], 1):.2f} pts" in played.out
    assert (answer["games"], {bot["loss"] for bot in answer["players"].values()}) == (25, {0})
    assert you["antes"] + sum(bot["antes"] for bot in answer["players"].values()) == pytest.approx(
        0
    )


def test_the_tutor_lets_you_think_again(threes):
    out = threes(OPENING, typed="6\nn\n5\nh\n1\nq\n").out
    assert "Tutor: that costs 31.69 pts" in out
    assert "5 cannot be kept" in out
    assert "Keep 1 and throw the other four." in out
    assert "1 decision, 0 mistakes" in out


def test_undo_takes_back_the_keep_but_not_the_dice(threes, tmp_path):
    threes(f"{OPENING} --log", undone := tmp_path / "a.csv", typed="2\ny\nu\n1\n1\n")
    threes(f"{OPENING} --log", straight := tmp_path / "b.csv", typed="1\n1\n")
    assert undone.read_text() == straight.read_text()


def test_an_interrupted_game_keeps_its_log_and_names_stay_text(threes, tmp_path, monkeypatch):
    answers = iter(["1"])

    def answer(prompt):
        for typed in answers:
            return typed
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", answer)
    result = threes(f"{OPENING} --name", "=SUM(1,2)", "--log", log := tmp_path / "log.csv")
    assert (result.status, result.err) == (130, "")
    assert list(csv.DictReader(log.read_text().splitlines()))[-1]["player"] == "'=SUM(1,2)"
    assert threes("review --json", log).json["players"]["=SUM(1,2)"]["loss"] == 0


def test_an_old_log_is_never_overwritten(threes, tmp_path):
    (log := tmp_path / "log.csv").write_text("precious")
    assert (threes("play --log", log).status, log.read_text()) == (2, "precious")
