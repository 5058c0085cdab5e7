import pytest
from hypothesis import given
from hypothesis import strategies as st

from threes_away import InputError
from threes_away.game.die import Die, usual_die
from threes_away.game.notation import PICTURES, read_dice

DIE = usual_die(3)

NOTATIONS = [
    *("3 3 1 4 6", "33146", "3-3-1-4-6", "3,3,1,4,6", "3, 3, 1, 4, 6", "{3,3,1,4,6}"),
    *("(3,3,1,4,6)", "[3][3][1][4][6]", "⚂⚂⚀⚃⚅", "00146", "3 - 3 - 1 - 4 - 6", "⚂\ufe0f⚂ ⚀⚃⚅"),
    *("331 46", "00 146", "33,146", "c(3, 3, 1, 4, 6)", "np.array([3, 3, 1, 4, 6])", "`33146`"),
    "['3', '3', '1', '4', '6']",
]


@pytest.mark.parametrize("text", NOTATIONS)
def test_every_notation_reads_the_same(threes, text):
    assert read_dice(text, DIE) == (3, 3, 1, 4, 6)
    plain = threes("advise 3 3 1 4 6 --json").json
    assert threes("advise --json", text).json == threes(f"advise --json {text}").json == plain


def test_zero_is_the_face_that_counts_nothing():
    assert read_dice("03", usual_die(5)) == read_dice([0, 3], usual_die(5)) == (5, 3)
    with pytest.raises(InputError):
        read_dice("03", Die([1, 2, 3]))


def test_digits_do_not_run_together_on_a_die_of_many_faces():
    assert read_dice("12", Die(range(12))) == (12,)
    assert read_dice("12 1 10", Die(range(12))) == (12, 1, 10)
    assert read_dice("18", Die(range(8))) == (1, 8)


@pytest.mark.parametrize(
    "dice",
    [
        "7",
        "10 2",
        "03-05-24",
        "range(1, 6)",
        "3 -1",
        "3.1",
        "2d6",
        "³",
        "٣",
        "1" * 201,
        [7],
        [1.0],
        [True],
        33146,
        None,
    ],
)
def test_what_is_not_dice_is_refused(dice):
    with pytest.raises(InputError):
        read_dice(dice, DIE)


@given(st.text() | st.text("0123456789 ,-[](){}⚀⚅x."))
def test_any_text_gives_its_dice_or_a_clean_error(text):
    try:
        faces = read_dice(text, DIE)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        marks = [c for c in text if c.isalnum() or c in PICTURES]
        assert faces == tuple(
            PICTURES.index(c) + 1 if c in PICTURES else int(c) or 3 for c in marks
        )
