"""The best chance of at most each score, by the model checker Storm in its exact mode.

The model is untuned. It throws the dice one at a time and then lets any of them be kept, so it
assumes nothing about which keeps can be best. As a command it takes the number of dice, and
prints the seconds and the chances as JSON.
"""

import json
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import stormpy

POINTS = (0, 1, 2, 4, 5, 6)


def model_text(dice: int) -> str:
    """One turn in the PRISM language."""
    lying = " + ".join(f"n{p}" for p in POINTS)
    falls = " + ".join(f"1/6 : (n{p}'=n{p}+1) & (cup'=cup-1)" for p in POINTS)
    swept = " & ".join(f"(n{p}'=0)" for p in POINTS)
    counters = "\n".join(f"n{p} : [0..{dice}] init 0;" for p in POINTS)
    keeps = "\n".join(
        f"[] cup=0 & n{p}>0 -> (n{p}'=n{p}-1) & (total'=total+{p}) & (paid'=true);" for p in POINTS
    )
    return f"""
        mdp
        module threes
            cup : [0..{dice}] init {dice};
            total : [0..{6 * dice}] init 0;
            paid : bool init false;
            {counters}
            [] cup>0 -> {falls};
            {keeps}
            [] cup=0 & paid & {lying}>0 -> (cup'={lying}) & (paid'=false) & {swept};
            [] cup=0 & {lying}=0 -> true;
        endmodule
        label "over" = cup=0 & {lying}=0;
    """


def best_chances(dice: int) -> list[str]:
    """A fraction for each target from 0 up."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "threes.nm")
        path.write_text(model_text(dice))
        program = stormpy.parse_prism_program(str(path))
    questions = "; ".join(f'Pmax=? [F "over" & total<={t}]' for t in range(6 * dice + 1))
    properties = stormpy.parse_properties(questions, program)
    model = stormpy.build_model[stormpy.Rational](program, properties)
    results = (stormpy.model_checking(model, p, only_initial_states=True) for p in properties)
    return [str(result.get_value(model.initial_states[0])) for result in results]


if __name__ == "__main__":
    start = time.perf_counter()
    chances = best_chances(int(sys.argv[1]))
    print(json.dumps({"seconds": time.perf_counter() - start, "answer": chances}))
