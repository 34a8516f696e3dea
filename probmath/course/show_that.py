"""An exercise whose answer is a derivation: every step proved, and no leap to the end."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import sympy as sp

from probmath.core.derivation import Derivation, FalseStepError
from probmath.core.exact.errors import InputError
from probmath.core.notation.meaning import meaning
from probmath.core.notation.operators import Operator
from probmath.core.notation.reading import read
from probmath.core.notation.tree import walk
from probmath.core.setting import Setting
from probmath.course.lines import Line, chains
from probmath.course.problem import Problem
from probmath.course.verdict import Verdict
from probmath.course.working import LONGEST_WORKING, MOST_LINES, TOO_LONG

_SIGN = re.compile(r"\s*([<>]=?|=)?\s*(.*)", re.DOTALL)
_LATEX = {"<=": r"\le", ">=": r"\ge"}
_TURNED = str.maketrans("<>", "><")


@dataclass(frozen=True, kw_only=True)
class ShowThat(Problem):
    """Show that the first of `steps` equals `answer`, or is bounded by it: "<= P(A) + P(B)".

    Each of `through` is a term, or a whole line, that the reader's working must pass through.
    A mistake is a false line. The claim and those terms are added to `question`.
    """

    through: Sequence[str]

    @property
    def asked(self) -> str:
        terms = ", and ".join(f"a line that has ${self._latex(term)}$" for term in self.through)
        return f"{self.question} Show that {self.key}, by way of {terms}.".strip()

    @property
    def relation(self) -> str:
        return _split(self.answer)[0]

    @property
    def key(self) -> str:
        start, target = self._latex(self.steps[0][0]), self._latex(_split(self.answer)[1])
        return f"${start} {_LATEX.get(self.relation, self.relation)} {target}$"

    @property
    def model_answer(self) -> str:
        first, *rest = (line for line, _ in self.steps)
        return "\n".join([str(first), *(" ".join(_split(line)) for line in rest)])

    @cached_property
    def known_mistakes(self) -> tuple[tuple[str, str], ...]:
        return tuple((str(line), message) for line, message in self.mistakes)

    @cached_property
    def working(self) -> Derivation:
        working = self._derive()
        if (working.relation, _tidied(working.result)) != (self.relation, self.value):
            raise InputError(f"The steps must end in the answer, {self.answer}.")
        return working

    @property
    def conclusion(self) -> str:
        return ""

    def _meaning(self, line: object) -> sp.Expr:
        return _tidied(self._start(_split(line)[1]).result)

    def _latex(self, line: object) -> str:
        return read(line, Setting.declaring(self.symbols).scope).latex

    def _judge(self, typed: object) -> Verdict:
        written = [line for chain in chains(str(typed)[:LONGEST_WORKING]) for line in chain]
        if len(written) > MOST_LINES or len(str(typed)) > LONGEST_WORKING:
            return TOO_LONG
        try:
            lines = self._in_order(written)
        except InputError as error:
            return Verdict.saying("unread", str(error))
        working, unproved = self._start(self.steps[0][0]), []
        for line, _ in lines:
            try:
                working = working.step(f"{line.sign} {line.text}")
            except FalseStepError as error:
                return self._false_step(line, error)
            except InputError as error:
                return Verdict.saying("unread", f"I could not check {line}. {error}")
            unproved += [] if working.proved else [line]
        if unproved:
            advice = "It may well be true. Try reaching it in smaller steps."
            return Verdict.saying("unread", f"I could not prove {unproved[0]}. {advice}")
        return self._conclude(lines)

    def _in_order(self, lines: list[Line]) -> list[tuple[Line, sp.Expr]]:
        """The lines after the first, turned round if they run from the end to the start."""
        start = self._meaning(self.steps[0][0])
        values = [self._known_meaning(line) for line in lines]
        lines = [replace(line, sign=line.sign.replace("≈", "=")) for line in lines]
        if len(lines) > 1 and (values[0], values[-1]) == (self.value, start):
            signs = ["", *(line.sign.translate(_TURNED) for line in lines[:0:-1])]
            lines = [replace(line, sign=s) for line, s in zip(lines[::-1], signs, strict=True)]
            values.reverse()
        return [(n, v) for n, v in zip(lines, values, strict=True) if n.sign or v != start]

    def _known_meaning(self, line: Line) -> sp.Expr:
        try:
            value = self._meaning(line.text)
        except InputError as error:
            raise InputError(f"I could not read {line}. {error} Put remarks after a #.") from None
        known = {name for each, _ in self.steps for name in self._meaning(each).free_symbols}
        for name in sorted(set(map(str, value.free_symbols - known)) - set(self.symbols)):
            raise InputError(f"In {line}, I do not know what {name} stands for.")
        return value

    def _false_step(self, line: Line, error: FalseStepError) -> Verdict:
        value = self._meaning(line.text)
        why = [message for wrong, message in self.mistakes if self._meaning(wrong) == value][:1]
        if not (line.sign or why or line.number == 1):
            advice = "Write one chain, and start each line after the first with its sign."
            return Verdict.saying("unread", f"I cannot see how {line} joins on. {advice}")
        verdict = Verdict.saying("wrong", f"The first slip is on line {line.number}. {error}")
        text, markdown = (" ".join([said, *why]) for said in (verdict.text, verdict.markdown))
        return Verdict("wrong", text, markdown)

    def _conclude(self, lines: list[tuple[Line, sp.Expr]]) -> Verdict:
        """Every step is proved. They must also arrive, and by the way that was named."""
        signs = {line.sign for line, _ in lines} - {"", "="}
        ways = {"=": set(), "<=": {"<", "<="}, ">=": {">", ">="}}
        is_enough = (
            signs <= ways[self.relation] if self.relation in ways else self.relation in signs
        )
        if not lines or lines[-1][1] != self.value:
            return self._not_yet("Now carry on, until the last line is", _split(self.answer)[1])
        if not is_enough:
            return Verdict.saying(
                "wrong", f"Each step holds, but they do not give {self.relation}."
            )
        for term in self.through:
            if not any(self._shows(line, value, self._meaning(term)) for line, value in lines):
                return self._not_yet("But it leaps: go by way of a line that has", term)
        return Verdict.saying("right", "Every step is proved.")

    def _shows(self, line: Line, value: sp.Expr, term: sp.Expr) -> bool:
        """A term counts even if it cancels within its line."""
        written = read(line.text, Setting.declaring(self.symbols).scope).tree
        parts = [meaning(node) for node in walk(written)] if written else []
        return value.has(term) or term in map(_tidied, parts)

    def _not_yet(self, advice: str, term: str) -> Verdict:
        opening = f"Each step holds. {advice}"
        return Verdict.saying("wrong", f"{opening} {term}.", f"{opening} ${self._latex(term)}$.")


def _tidied(term: sp.Basic) -> sp.Basic:
    """Cov(Y, X) is the same term as Cov(X, Y), and P(A | B, C) as P(A | B and C)."""

    def tidy(part: Operator) -> sp.Basic:
        given = (part.given_event, *sp.ordered(part.given_variables))
        return part.func(*sp.ordered(part.operands), *(g for g in given if g is not sp.true))

    return term.replace(lambda part: isinstance(part, Operator), tidy)


def _split(line: object) -> tuple[str, str]:
    """A line's opening sign, which is = if it has none, and the rest."""
    match = _SIGN.fullmatch(str(line))
    assert match
    return match[1] or "=", match[2]
