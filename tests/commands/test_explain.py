from fractions import Fraction

import pytest
from sympy import Rational, sympify

from threes_away import advise


def test_a_change_of_keep_worked_by_hand(threes):
    """Stopping on a tie is worth t. Throwing one 2 again is worth 1/3 + t/6."""
    answer = threes("explain 2 2 --score 1 --beat 5 --json").json
    assert answer["changes_at"] == ["2/5"]
    assert [span["keep"] for span in answer["best_by_tie_value"]] == [[2], [2, 2]]
    assert [move["pieces"][0]["value"] for move in answer["moves"]] == ["t", "t/6 + 1/3"]


def test_the_pieces_match_the_tables_of_their_tie_values(threes):
    answer = threes("explain 3 1 1 2 --score 1 --beat 5 --json").json
    assert len(answer["changes_at"]) >= 1
    for move in answer["moves"]:
        assert (move["pieces"][0]["from"], move["pieces"][-1]["to"]) == ("0", "1")
        for piece in move["pieces"]:
            tie = (Fraction(piece["from"]) + Fraction(piece["to"])) / 2
            exact = advise("3112", score=1, beat=5, tie_value=tie).move(move["keep"]).exact
            assert sympify(piece["value"]).subs("t", Rational(tie)) == Rational(exact)
    for span in answer["best_by_tie_value"]:
        for end, step in (("from", 1), ("to", -1)):
            tie = Fraction(span[end]) + Fraction(step, 10**9)
            assert list(advise("3112", score=1, beat=5, tie_value=tie).keep) == span["keep"]


@pytest.mark.parametrize(
    "flags", ["", "--beat 5", "--beat 5 --moon build", "--players 3 --seat 2 --beat 5 --exact"]
)
def test_the_terms_add_up_exactly(threes, flags):
    assert "Keep 3 3" in threes(f"explain 33166 {flags}").out
    for move in threes(f"explain 33166 --top 12 --json {flags}").json["moves"]:
        terms = [(Fraction(term["chance"]), Fraction(term["worth"])) for term in move["terms"]]
        assert sum(chance for chance, _ in terms) == 1
        assert sum(chance * worth for chance, worth in terms) == Fraction(move["exact"])


def test_formulas_in_t_are_left_out_where_one_keep_is_always_best(threes):
    assert "For a tie worth t" not in threes("explain 33 --score 0 --beat 5").out
    assert "For a tie worth t" in threes("explain 22 --score 1 --beat 5").out
