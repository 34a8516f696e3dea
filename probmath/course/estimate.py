"""An exercise that is answered by simulating, to within a stated tolerance."""

from dataclasses import dataclass

from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import exact
from probmath.course.marking import mark, read_answer
from probmath.course.problem import Problem
from probmath.course.verdict import Verdict
from probmath.course.working import last_line


@dataclass(frozen=True, kw_only=True)
class Estimate(Problem):
    """Any number within `tolerance` of `answer`, the exact value, is right.

    `program` is a few lines of Python whose last gives an estimate. It is the last hint.
    """

    tolerance: str
    program: str = ""

    def __post_init__(self) -> None:
        code = f"Run this in a spare cell, and try other seeds.\n\n```python\n{self.program}\n```"
        if self.program and code not in self.hints:
            object.__setattr__(self, "hints", [*self.hints, code])

    @property
    def asked(self) -> str:
        return f"{self.question} Estimate it by simulation, to within {self.tolerance}."

    @property
    def key(self) -> str:
        return f"within {self.tolerance} of {float(self.value):.4g}"

    def _judge(self, typed: object) -> Verdict:
        line = last_line(str(typed))
        try:
            reading = read_answer(line, {})
        except InputError:
            return Verdict.of(mark(line, self.value, (), {}))
        said = f"I read {reading.text}."
        if not reading.expr.is_real:
            return Verdict.saying("wrong", f"{said} That is not a real number.")
        reach = exact(self.tolerance)
        if abs(reading.expr - self.value) <= reach:
            about = f"That is within {self.tolerance} of the true value, {float(self.value):.4g}."
            return Verdict.saying("right", f"{said} {about}")
        for wrong, message in self.known_mistakes:
            if abs(reading.expr - wrong) <= reach:
                markdown = f"I read ${reading.latex}$. {message}"
                return Verdict.saying("wrong", f"{said} {message}", markdown)
        side = "high" if reading.expr > self.value else "low"
        advice = "Check what you simulate, and then run more trials."
        return Verdict.saying("wrong", f"{said} That is over {self.tolerance} too {side}. {advice}")
