"""What an author writes for an exercise: the question, its answer and the way there."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from probmath.core.derivation import Derivation
from probmath.core.exact.domain import Domain
from probmath.core.exact.errors import InputError
from probmath.core.exact.limits import CALCULUS
from probmath.core.exact.numbers import NotANumberError, exact
from probmath.core.notation.operators import Inert
from probmath.core.notation.reading import read
from probmath.core.notation.typeset import latex, plain
from probmath.course.lines import chains
from probmath.course.marking import read_answer
from probmath.course.own_letters import written_out
from probmath.course.place import Place, caller
from probmath.course.verdict import Verdict, is_blank
from probmath.course.working import LONGEST_WORKING, mark_working


@dataclass(frozen=True, kw_only=True)
class Problem:
    """A question whose answer is a number or a formula. The other kinds build on it.

    Prose is Markdown. Mathematics is notation text, a number or a sympy expression.

    The worked solution is `explanation`, then `steps`: the first line with its label, such as
    "P(hit)", and each later one with its reason. Each is proved from the one before, given
    `assume`, and the last equal to `answer`. `mistakes` pairs each known wrong answer with its
    misconception. `symbols` gives the domain of each symbol that an answer may use. If the
    answer is a `bound`, "<=" or ">=", it may be typed after that sign.
    """

    question: str
    answer: object
    hints: Sequence[str] = ()
    explanation: str = ""
    steps: Sequence[tuple[object, str]] = ()
    mistakes: Sequence[tuple[object, str]] = ()
    symbols: Mapping[str, str] = field(default_factory=dict)
    assume: str | Sequence[str | Derivation] = ()
    points: int = 1
    bound: str = ""
    place: Place = field(default_factory=caller, compare=False, repr=False)

    @property
    def asked(self) -> str:
        """The question, with whatever its kind must say about how to answer."""
        return self.question

    @cached_property
    def value(self) -> Any:
        return self._meaning(self.answer)

    @cached_property
    def known_mistakes(self) -> tuple[tuple[Any, str], ...]:
        return tuple((self._meaning(wrong), message) for wrong, message in self.mistakes)

    @property
    def model_answer(self) -> str:
        """Text that a reader could type to be right."""
        return plain(self.value)

    @property
    def key(self) -> str:
        """The answer in Markdown, for a teacher's key."""
        return f"${latex(self.value)}$"

    @cached_property
    def working(self) -> Derivation:
        working = self._derive()
        closed = working.step(self.value)
        last = str(self.steps[-1][0])
        if plain(self.value).startswith("about"):  # too long to show, but for its decimal
            return working if closed.proved else closed
        if self.value.is_number:
            is_finished = _is_plain_number(last)
        else:  # sympy's form of a formula is seldom clearer than the one that the steps reach
            is_finished = len(self.steps) > 1 or _length(plain(self.value)) >= _length(last)
        is_finished &= closed.proved and not working.result.has(Inert, *CALCULUS)
        return working if is_finished else closed

    @property
    def conclusion(self) -> str:
        """What the solution says after its working."""
        if not self.value.is_number or self.value.is_Integer or not self.value.is_finite:
            return ""
        decimal = f"{float(self.value):.4g}"
        sign = "is" if read(decimal).expr == self.value else "is about"
        return f"As a decimal, that {sign} {decimal}."

    def meaning_of(self, written: object) -> Any:
        """An answer or a mistake, as the author wrote it. Raises InputError."""
        return self._meaning(written)

    def step_by_step(self) -> Iterator[Derivation]:
        """The working as far as each of `steps`."""
        for model, label in self.steps[:1]:
            yield (working := self._start(model, label))
        for line, reason in self.steps[1:]:
            yield (working := working.step(line, reason))

    def mark(self, typed: object) -> Verdict:
        verdict = Verdict("unanswered") if is_blank(typed) else self._judge(typed)
        return replace(verdict, points=self.points)

    def _judge(self, typed: object) -> Verdict:
        verdict = self._mark_working(typed)
        if not verdict and (longhand := written_out(typed, self._domains)):
            verdict = self._mark_working(typed := longhand)
        if verdict.status == "wrong" and self.assume and self._domains:
            return self._given_what_is_assumed(str(typed)) or verdict
        return verdict

    def _mark_working(self, typed: object) -> Verdict:
        return mark_working(typed, self.value, self.known_mistakes, self._domains, self.bound)

    def _given_what_is_assumed(self, typed: str) -> Verdict | None:
        """The marker knows only the domains, but |b - a| is b - a if a < b is assumed."""
        found = chains(typed[:LONGEST_WORKING])
        lines = found[-1] if found else []
        with suppress(InputError):
            values = [read_answer(line.text, self._domains).expr for line in lines[-1:]]
            for line in lines[:-1]:
                with suppress(InputError):  # a label
                    values.append(read_answer(line.text, self._domains).expr)
            if len(found) == 1 and all(self._start(self.value).step(v).proved for v in values):
                return mark_working(lines[-1].text, values[0], (), self._domains)
        return None

    def _meaning(self, mathematics: object) -> Any:
        return read(mathematics, list(self._domains), only_known=True).expr

    @property
    def _domains(self) -> dict[str, Domain]:
        """Of the constants. Events, random variables and functions have no place in an answer."""
        return {
            name: Domain.read(domain)
            for name, domain in self.symbols.items()
            if not domain.startswith(("random", "event", "function"))
        }

    @property
    def _declared(self) -> Mapping[str, str]:
        """What the steps are told of each name."""
        return self.symbols

    def _start(self, line: object, label: str = "") -> Derivation:
        return Derivation(line, None, label=label, assume=self.assume, **self._declared)

    def _derive(self) -> Derivation:
        if not self.steps:
            raise InputError("This exercise has no steps.")
        return list(self.step_by_step())[-1]


def _is_plain_number(line: str) -> bool:
    try:
        exact(line)
    except NotANumberError:
        return False
    return True


def _length(formula: str) -> int:
    return sum(sign not in " *^()" for sign in formula)
