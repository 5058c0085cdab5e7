from fractions import Fraction
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure


@pytest.fixture
def drawn(threes, tmp_path, monkeypatch):
    """Run a command, and give the panels of the figure that it saves."""
    figures, save = [], Figure.savefig

    def spy(figure, *arguments, **keywords):
        figures.append(figure)
        save(figure, *arguments, **keywords)

    def run(command):
        assert threes(command, svg := tmp_path / "plot.svg").status == 0
        assert ElementTree.parse(svg).getroot().tag.endswith("svg")
        return figures.pop().axes

    monkeypatch.setattr(Figure, "savefig", spy)
    return run


def heights(bars):
    return [bar.get_height() for bar in bars]


@pytest.mark.parametrize("command", ["odds {} --plot", "plot scores {} --out"])
@pytest.mark.parametrize("flags", ["--beat 5", "--dice 3 --players 2 --moon build"])
def test_the_bars_are_the_chances_of_the_scores(threes, drawn, command, flags):
    [panel] = drawn(command.format(flags))
    names = {tick.get_position()[0]: tick.get_text() for tick in panel.get_xticklabels()}
    bars = {names[round(bar.get_center()[0])]: bar.get_height() for bar in panel.patches}
    scores = threes(f"odds --json {flags}").json["scores"]
    assert bars == {score: float(Fraction(chance)) for score, chance in scores.items()}
    assert panel.get_xlabel() == "Final score"


def test_the_targets_are_the_chances_to_beat_and_to_tie(threes, drawn):
    [panel] = drawn("plot targets --out")
    beats, ties = map(heights, panel.containers)
    for target in (0, 4, 9):
        scores = threes(f"odds --beat {target} --json").json["scores"]
        tie, bust = Fraction(scores[str(target)]), Fraction(scores["bust"])
        assert (beats[target], ties[target]) == pytest.approx((1 - tie - bust, tie))


@pytest.mark.parametrize("command", ["seats {} --plot", "plot seats {} --out"])
@pytest.mark.parametrize(("goal", "label"), [("win", "Chance of the pot"), ("money", "Net antes")])
def test_the_seats_and_the_first_players_scores(threes, drawn, command, goal, label):
    seats, scores = drawn(command.format(f"--players 3 --goal {goal}"))
    answer = threes(f"seats --players 3 --goal {goal} --json").json
    assert (heights(seats.patches), seats.get_ylabel()) == (answer["seats"], label)
    assert list(scores.lines[0].get_ydata()) == answer["first_stands_on"][:17]


def test_the_policy_is_the_whole_chart(threes, drawn):
    [page] = drawn("plot policy --beat 6 --out")
    texts = [text.get_text() for text in page.texts]
    rows = threes("chart --beat 6 --json").json["rows"]
    marks = [text for text in texts if set(text) <= set("·S123 ") and "S" in text]
    assert len(marks) == len(rows) == 76
    assert "· · · 1 1 · S S S S S S S S" in marks
    labels = {word for text in texts for word in text.split()}
    assert {"".join(map(str, each)) for row in rows for each in row["spares"]} <= labels


def test_a_policy_for_many_dice_says_what_it_leaves_out(drawn):
    [page] = drawn("plot policy --dice 9 --out")
    assert any("5 dice are left out" in text.get_text() for text in page.texts)


def test_a_plot_can_be_a_png(threes, tmp_path):
    threes("odds --plot", png := tmp_path / "plot.PNG")
    assert png.read_bytes().startswith(b"\x89PNG")
