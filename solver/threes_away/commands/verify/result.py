"""What `verify` finds."""

from dataclasses import dataclass
from itertools import groupby

from threes_away.check.statistics import FALSE_ALARM, POWER
from threes_away.errors import counted
from threes_away.game.position import Problem
from threes_away.game.rules import Rules
from threes_away.render import formatting
from threes_away.render.descriptions import Lines, rules_text
from threes_away.render.result import Result, Row


@dataclass(frozen=True, kw_only=True)
class TableProof:
    """What was proved of one table and the later rounds that it rests on."""

    table: str
    goal: str
    rules: Rules
    rounds: int
    gains: list[float]  # the most that each seat gains by deviating
    later_gain: float
    error_bound: float
    _problem: Problem
    _in_floats: bool
    _settles: bool

    def text(self) -> str:
        """The proof on one line."""

        def gain(value: float) -> str:
            return f"{value:.1e}" if value else "0"

        line = f"{self.table}: proved. Gain from deviating: {', '.join(map(gain, self.gains))}"
        if not self._settles:
            later = f"at most {gain(self.later_gain)} in any later round"
            return f"{line}; {later}. Best play does not settle, so this is no equilibrium."
        if not self._in_floats:
            return f"{line} (exact)."
        later = f"at most {gain(self.later_gain)} in {self.rounds - 1} later rounds"
        return f"{line}; {later}. Values are within {formatting.rounded_up(self.error_bound)}."


@dataclass(frozen=True, kw_only=True)
class SimulationTest:
    """One comparison of a simulation with what was proved."""

    table: str
    name: str
    p_value: float
    passed: bool
    detectable: float
    exact: float | None
    seen: float | None
    interval: tuple[float, float] | None


@dataclass(frozen=True, repr=False, kw_only=True)
class Verification(Result):
    """The proofs, the tests against simulation, and whether all passed."""

    passed: bool
    seed: int
    games: int
    beat: int | None = None  # the one score that was simulated against
    proofs: list[TableProof]
    tests: list[SimulationTest]
    rules: Rules

    def about(self) -> Lines:
        rules = "the book's, but for any change in a table's name"
        rules = rules if self.proofs else rules_text(self.rules)
        if len(self.proofs) == 1:
            [only] = self.proofs
            rules = rules_text(
                only.rules if self.rules == Rules() else self.rules, only._problem.goal
            )
        simulation = f"{counted(self.games, 'game')} for each table, seed {self.seed}"
        against = "" if self.beat is None else f", against {self.beat}"
        return [("Rules", rules), ("Simulation", simulation + against)] + (
            [("Assumes", self.assumes)] if self.assumes else []
        )

    def _problem_answered(self) -> Problem | None:
        return self.proofs[0]._problem if len(self.proofs) == 1 else None

    def rows(self) -> list[Row]:
        return [
            {name: value for name, value in vars(test).items() if name != "interval"}
            | dict(zip(("low", "high"), test.interval or (None, None), strict=True))
            for test in self.tests
        ]

    def text(self) -> str:
        return formatting.paragraphs(
            "\n".join(each.text() for each in self.proofs), self.findings()
        )

    def findings(self) -> str:
        """The text that follows the proofs: every test, then the verdict."""
        rows = [["Test", "Exact", "Simulated", "Interval", "p", "Detects", ""]]
        for table, tests in groupby(self.tests, key=lambda test: test.table):
            rows += [[table, *[""] * 6], *map(_cells, tests)]
        failed, count = sum(not test.passed for test in self.tests), len(self.tests)
        agree = "the test agrees" if count == 1 else f"all {count} tests agree"
        verdict = f"PASS: every table is proved, and {agree} with it."
        if not (self.proofs and count):
            verdict = f"PASS: {agree} with the calculation." if count else "PASS: it is proved."
        if failed:
            verdict = f"FAIL: {failed} of {count} tests show a mismatch."
        note = (
            f"Right tables fail some test here in about 1 run of {1 / FALSE_ALARM:,.0f}. An error "
            f"as large as 'Detects', in that chance or mean, is caught {POWER:.0%} of the time."
        )
        return formatting.paragraphs(
            formatting.labelled(self.about()),
            formatting.columns(rows),
            formatting.wrapped(note, most=88),
            formatting.styled(verdict, "bad" if failed else "good"),
        )


def _cells(test: SimulationTest) -> list[str]:
    numbers = ["" if n is None else f"{n:.5f}" for n in (test.exact, test.seen)]
    interval = "{:.5f} to {:.5f}".format(*test.interval) if test.interval else ""
    marks = [f"{test.p_value:.2g}", f"{test.detectable:.4f}", "" if test.passed else "FAILS"]
    return [f"  {test.name}", *numbers, interval, *marks]
