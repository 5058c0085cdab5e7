import pytest

from support import DATA
from threes_away import review


@pytest.mark.parametrize(
    ("dice", "kept", "kind"),
    [
        ("36666", "6", "wrong_dice"),
        ("33366", "all", "stopped_too_soon"),
        ("33333", "33", "threw_on_too_long"),
        ("33666", "336", "kept_too_many"),
        ("33366", "3", "kept_too_few"),
        ("33366", "333", None),
    ],
)
def test_each_kind(threes, tmp_path, dice, kept, kind):
    (log := tmp_path / "log.csv").write_text(f"players,seat,dice,kept\n2,1,{dice},{kept}")
    answer = threes("review --json", log).json
    [decision] = answer["decisions"]
    expected = {kind: {"count": 1, "loss": decision["loss"]}} if kind else {}
    assert (decision.get("kind"), answer["players"]["You"]["kinds"]) == (kind, expected)


def test_the_kinds_add_up_and_the_costliest_is_named():
    reviewed = review(DATA / "evening.csv")
    for player in reviewed.players.values():
        assert sum(each.loss for each in player.kinds.values()) == pytest.approx(player.loss)
        assert sum(each.count for each in player.kinds.values()) == player.mistakes
    assert len(reviewed.players["Zoë"].kinds) == 2
    assert "Zoë keeping a die that should go back 3 28.19" in " ".join(reviewed.text().split())
