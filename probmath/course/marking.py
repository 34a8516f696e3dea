"""Decide whether an answer is right, and what to say if it is not."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import sympy as sp

from probmath.core.exact.domain import Domain
from probmath.core.exact.errors import InputError
from probmath.core.exact.limits import CALCULUS
from probmath.core.exact.markup import markdown_text
from probmath.core.exact.numbers import percent
from probmath.core.exact.work import work_limit
from probmath.core.notation import tree
from probmath.core.notation.ambiguity import TwoReadingsError
from probmath.core.notation.typeset import latex, plain
from probmath.core.proof.context import Claim, Context
from probmath.core.proof.counterexample import Counterexample, find_counterexample
from probmath.course import rounding
from probmath.course.rounding import FEWEST_FIGURES, MOST_LOST
from probmath.course.typed_answer import Answer, looks_mixed, read_answer

__all__ = ["Mark", "Status", "mark", "read_answer"]

Status = Literal["right", "wrong", "unread", "unanswered"]
Mistakes = Sequence[tuple[sp.Expr, str]]

_MARKING_WORK = 2
_NEAR_MISS = sp.Rational(1, 200)
_MOST_LOST_IF_CLOSE = sp.Rational(1, 5)


@dataclass(frozen=True)
class Mark:
    """A judgement, as plain text and as Markdown."""

    status: Status
    text: str = ""
    markdown: str = ""


def mark(typed: object, answer: sp.Expr, mistakes: Mistakes, domains: Mapping[str, Domain]) -> Mark:
    if typed is ... or typed is None or (isinstance(typed, str) and typed.strip() in ("", "...")):
        return Mark("unanswered")
    try:
        attempt = _Attempt(read_answer(typed, domains, answer), domains)
        with work_limit(_MARKING_WORK):
            verdict = _judge(attempt, answer, mistakes)
            choices = () if verdict.status == "right" else _choices(attempt, answer)
        return _unread(typed, "It can be read two ways.", choices) if choices else verdict
    except TwoReadingsError as error:
        lines = _settled(error.lines, answer, domains)
        count = "two ways" if len(lines) == 2 else "several ways"
        return _unread(typed, f"It can be read {count}.", lines)
    except ValueError as error:
        return _unread(typed, str(error))


@dataclass(frozen=True)
class _Attempt:
    reading: Answer
    domains: Mapping[str, Domain]

    @cached_property
    def lone(self) -> tree.Numeral | None:
        return rounding.lone_numeral(self.reading.tree)

    @cached_property
    def _decimals(self) -> rounding.Decimals:
        return rounding.finely_rounded(self.reading.tree, runs_on=self.reading.runs_on)

    def failure(self, target: sp.Expr) -> Counterexample | None:
        if self.reading.expr == target:
            return None
        tries = 8 if self.reading.expr.has(*CALCULUS) else 40
        return find_counterexample(
            Claim(self.reading.expr, "=", target), Context(self.domains), tries
        )

    def is_rounded(self, target: sp.Expr) -> bool:
        value, most_lost = self.reading.expr, MOST_LOST
        if value == 1 and target.is_real and 0 < target < 1:
            return False  # only certainty is 100%
        if target.is_Integer and self.lone and self.lone.figures < FEWEST_FIGURES:
            return False
        if target.is_Integer and target and not self.lone:
            most_lost = min(most_lost, 1 / abs(2 * target))  # it must round to that whole number
        if self._decimals.can_be(target, self.domains, most_lost):
            return True
        # 1 - 0.0079 is as good as 0.9921, though 0.0079 has only two figures.
        if self.lone or not rounding.is_rounding_of(value, target):
            return False
        return rounding.coarsely_rounded(self.reading.tree).can_be(target, {}, most_lost)

    def matches(self, target: sp.Expr) -> bool:
        return self.failure(target) is None or self.is_rounded(target)

    def says(self, status: Status, text: str = "", markdown: str = "") -> Mark:
        heading = "Right." if status == "right" else "Not yet."
        return Mark(
            status,
            f"{heading} I read {self.reading.text}. {text}".strip(),
            f"**{heading}** I read ${self.reading.latex}$. {markdown or text}".strip(),
        )


def _judge(attempt: _Attempt, answer: sp.Expr, mistakes: Mistakes) -> Mark:
    value = attempt.reading.expr
    failure = attempt.failure(answer)
    is_right = failure is None or attempt.is_rounded(answer)
    if is_right and answer.free_symbols and (left := _left_to_work_out(value)):
        advice = f"That has the right value. Now work out the {left}, so that none is left."
        return attempt.says("wrong", advice)
    if failure is None:
        return attempt.says("right")
    # "86%" counts as 86.0%, unless it is also a known mistake. So does arithmetic on decimals.
    if not (is_right and attempt.lone and attempt.lone.figures >= FEWEST_FIGURES):
        for wrong, message in mistakes:
            if attempt.matches(wrong) and not (is_right and _is_nearer(value, answer, wrong)):
                return attempt.says("wrong", message)
    if is_right:
        return _right_by(attempt, "That is rounded from {}.", answer)
    if any(map(attempt.matches, rounding.from_a_table(answer))):
        return _right_by(attempt, "That is what a normal table gives for {}.", answer)
    return attempt.says("wrong", _near_miss(attempt, answer) or _describe(failure))


def _right_by(attempt: _Attempt, sentence: str, answer: sp.Expr) -> Mark:
    text, markdown = sentence.format(plain(answer)), sentence.format(f"${latex(answer)}$")
    return attempt.says("right", text, markdown)


def _is_nearer(value: sp.Expr, answer: sp.Expr, wrong: sp.Expr) -> bool:
    are_numbers = all(each.is_real and each.is_number for each in (value, answer, wrong))
    return are_numbers and bool(abs(value - answer) < abs(value - wrong))


def _near_miss(attempt: _Attempt, answer: sp.Expr) -> str | None:
    """What to say, where "too high" or "too low" would send the reader the wrong way."""
    value, lone, domains = attempt.reading.expr, attempt.lone, attempt.domains
    is_near = rounding.is_near(value, answer, domains, _NEAR_MISS)
    coarse = rounding.coarsely_rounded(attempt.reading.tree)
    is_coarse = coarse.can_be(answer, domains, sp.S.One if lone else _MOST_LOST_IF_CLOSE)
    if answer.is_Integer and lone:
        if is_near and not value.is_Integer:
            return "That is close, but the answer is a whole number."
    elif is_coarse and lone:
        return "That is close. Give the exact value, or more significant figures (at least three)."
    elif is_coarse:
        return (
            "That is close. If a decimal in it is rounded, "
            "give its exact value or more of its figures."
        )
    elif is_near and not (answer.is_Integer and value.is_Integer):
        return "That is close, but not quite. Check your working, and round only at the end."
    if not (lone and answer.is_number and answer.is_real):
        return None
    has_sign = attempt.reading.text.endswith("%")
    if 0 < answer < 1 < value <= 100 and not has_sign:
        return f"That is more than 1. If you meant {percent(value / 100, 6)}, add the % sign."
    if has_sign and rounding.is_near(100 * value, answer, domains, _NEAR_MISS):
        return "Check the % sign, which divides by 100."
    return None


def _left_to_work_out(formula: sp.Expr) -> str | None:
    """Calculus that only restates the question. A fixed number of terms is just arithmetic."""
    for part in sp.preorder_traversal(formula):
        if isinstance(part, sp.Sum | sp.Product) and all(
            end.is_Integer for _, *ends in part.limits for end in ends
        ):
            continue
        if isinstance(part, (*CALCULUS, sp.Derivative)):
            return type(part).__name__.lower()
    return None


def _describe(failure: Counterexample) -> str:
    """Says which way the attempt is out, and keeps the right value back."""
    left, right = failure.left, failure.right
    if not left.is_extended_real:
        return f"That is not a real number {failure.where}".strip() + "."
    side = "too high" if left > right else "too low"
    if not failure.point:
        return f"That is {side}."
    figures = next((n for n in (4, 8) if str(left.evalf(n)) != str(right.evalf(n))), 16)
    value = left if left.is_Rational else left.evalf(figures)
    return f"Try it {failure.where.strip()}: it gives {plain(value)}, which is {side}."


def _choices(attempt: _Attempt, answer: sp.Expr) -> Sequence[str]:
    """Both readings of an answer that is wrong as read, but may have been meant otherwise."""
    for as_read, as_meant in attempt.reading.doubts:
        with suppress(InputError):
            other = _Attempt(read_answer(as_meant, attempt.domains), attempt.domains)
            if looks_mixed(attempt.reading) or other.matches(answer):
                return as_read, as_meant
    return ()


def _settled(lines: list[str], answer: sp.Expr, domains: Mapping[str, Domain]) -> list[str]:
    """A line may be in doubt in two places, and what is offered should be in doubt in none."""
    settled = []
    for line in lines:
        try:
            read_answer(line, domains, answer)
        except TwoReadingsError as error:
            settled += error.lines
        except InputError:
            settled.append(line)
        else:
            settled.append(line)
    return settled


def _unread(typed: object, why: str, choices: Sequence[str] = ()) -> Mark:
    shown = typed[:80] + "..." * (len(typed) > 80) if isinstance(typed, str) else "that"
    quoted = _code(shown) if isinstance(typed, str) else shown
    offer = " Type the one that you mean: " if choices else ""
    return Mark(
        "unread",
        f"I could not read {shown}, so it is not marked. {why}{offer}{'  or  '.join(choices)}",
        # MathJax skips a code element, but would take two dollar signs elsewhere for mathematics.
        f"**I could not read** {quoted}, so it is not marked. "
        f"{markdown_text(why.replace('$', '＄'))}{offer}{' or '.join(map(_code, choices))}",
    )


def _code(text: str) -> str:
    return f"<code>{markdown_text(text)}</code>"
