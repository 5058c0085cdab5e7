"""The report of `threes verify`."""

from fractions import Fraction
from typing import Any

from threes_away.check.statistics import FALSE_ALARM, POWER, Finding
from threes_away.check.verify import Verified
from threes_away.lookup.table import Table
from threes_away.lookup.table_file import SUFFIX, file_name
from threes_away.show import words


def name_of(table: Table) -> str:
    """A short name for a table."""
    return file_name(table.game).removesuffix(SUFFIX)


def proof_text(table: Table, verified: Verified) -> str:
    """One line on what was proved."""

    def gain(value: Fraction) -> str:
        return f"{float(value):.1e}" if value else "0"

    gains = ", ".join(map(gain, verified.proof.gains))
    line = f"{name_of(table)}: proved. Gain from deviating: {gains}"
    if table.summary.rounding:
        bound = words.rounded_up(table.summary.error_bound)
        later = f"at most {gain(verified.later_gain)} in {verified.rounds - 1} later rounds"
        return f"{line}; {later}. Values are within {bound}."
    return f"{line} (exact)."


def proof_json(table: Table, verified: Verified) -> dict[str, Any]:
    """What was proved."""
    return {
        "table": name_of(table),
        "goal": table.game.goal,
        "rules": vars(table.game.rules),
        "rounds": verified.rounds,
        "gains": list(map(float, verified.proof.gains)),
        "later_gain": float(verified.later_gain),
        "error_bound": table.summary.error_bound,
    }


def findings_text(findings: dict[str, list[Finding]], games: int, seed: int) -> str:
    """Every test, then the verdict."""
    rows = [["Test", "Exact", "Simulated", "Interval", "p", "Detects", ""]]
    for table, found in findings.items():
        rows.append([table, *[""] * 6])
        for each in found:
            numbers = [f"{n:.5f}" if n is not None else "" for n in (each.exact, each.seen)]
            interval = "{:.5f} to {:.5f}".format(*each.interval) if each.interval else ""
            marks = [
                f"{each.p_value:.2g}",
                f"{each.detectable:.4f}",
                "" if each.passed else "FAILS",
            ]
            rows.append([f"  {each.name}", *numbers, interval, *marks])
    every = [each for found in findings.values() for each in found]
    failed = sum(not each.passed for each in every)
    verdict = (
        f"FAIL: {failed} of {len(every)} tests show a mismatch."
        if failed
        else (f"PASS: every table is proved, and all {len(every)} tests agree with it.")
    )
    return words.paragraphs(
        f"\nSimulation: {words.counted(games, 'game')} for each table, seed {seed}.",
        words.columns(rows),
        f"Right tables fail some test here in about 1 run of {1 / FALSE_ALARM:,.0f}. An error as "
        f"large as\n'Detects', in that chance or mean, is caught {POWER:.0%} of the time.",
        words.styled(verdict, "bad" if failed else "good"),
    )
