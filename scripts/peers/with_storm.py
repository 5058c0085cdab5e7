"""Use the model checker Storm to compute the best chance of scoring each target or less, exactly.

The model throws the dice one at a time. It has an initial state for every target, so one query
answers them all. As a command it takes the number of dice, and prints the seconds and the chances
as JSON. The command considers only keeps of the lowest dice, which is faster.
"""

import json
import sys
import time
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

import stormpy

POINTS = (0, 1, 2, 4, 5, 6)


def model_text(dice: int, any_subset: bool) -> str:
    """Return a model of one turn in the PRISM language.

    With `any_subset`, any dice may be kept. Otherwise they must be kept from the lowest up.
    """

    def may_keep(points: int) -> str:
        lower = [] if any_subset else [f"n{p}=0" for p in POINTS if p < points]
        return " & ".join([f"n{points}>0", *lower])

    lying = " + ".join(f"n{p}" for p in POINTS)
    falls = " + ".join(f"1/6 : (n{p}'=n{p}+1) & (cup'=cup-1)" for p in POINTS)
    none_lying = " & ".join(f"n{p}=0" for p in POINTS)
    swept = " & ".join(f"(n{p}'=0)" for p in POINTS)
    counters = "\n".join(f"n{p} : [0..{dice}];" for p in POINTS)
    keeps = "\n".join(
        f"[] room>=0 & cup=0 & {may_keep(p)} -> "
        f"(n{p}'=n{p}-1) & (room'=max(-1, room-{p})) & (paid'=true);"
        for p in POINTS
    )
    return f"""
        mdp
        module threes
            cup : [0..{dice}];
            room : [-1..{6 * dice}];
            paid : bool;
            {counters}
            [] cup>0 -> {falls};
            {keeps}
            [] room>=0 & cup=0 & paid & {lying}>0 -> (cup'={lying}) & (paid'=false) & {swept};
            [] room<0 | cup=0 & {lying}=0 -> true;
        endmodule
        init cup={dice} & room>=0 & !paid & {none_lying} endinit
        label "made" = room>=0 & cup=0 & {lying}=0;
    """


def best_chances(dice: int, any_subset: bool) -> list[str]:
    """Return the best chance of scoring each target or less, from target 0 up, as fractions."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "threes.nm")
        path.write_text(model_text(dice, any_subset))
        program = stormpy.parse_prism_program(str(path))
    [question] = stormpy.parse_properties('Pmax=? [F "made"]', program)
    model = stormpy.build_model[stormpy.Rational](program, [question])
    result = stormpy.model_checking(model, question)
    chances = (Fraction(str(result.get_value(state))) for state in model.initial_states)
    return list(map(str, sorted(chances)))  # a higher target is never harder, so this is its order


if __name__ == "__main__":
    start = time.perf_counter()
    chances = best_chances(int(sys.argv[1]), any_subset=False)
    print(json.dumps({"seconds": time.perf_counter() - start, "answer": chances}))
