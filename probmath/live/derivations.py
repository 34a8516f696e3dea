"""A whole derivation as text, which a reader of the site edits and has checked.

    Given p in (0, 1); n >= 1 (whole)
    first line
    = next line   # its reason
    put in p = 1/2
    <= last line

A line of dashes starts another derivation, which may use those above it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from probmath.core.derivation import Derivation, FalseStepError
from probmath.core.exact.errors import InputError
from probmath.core.notation.assumptions import split_at_commas
from probmath.course.lines import Line, chains
from probmath.course.marking import Status, mark
from probmath.course.working import LONGEST_WORKING, MOST_LINES
from probmath.live.givens import Givens, as_givens, reworded
from probmath.live.html import from_latex

__all__ = ["check"]

_RULE = "---"
_GIVEN = re.compile(r"\s*(?:given|assume|suppose|let)\b(?:\s+that\b)?[\s:]*(.*)", re.IGNORECASE)
_PUT_IN = re.compile(r"\s*put\s+in\b[\s:]*(.*)", re.IGNORECASE)
_DASHES = re.compile(r"\s*(?:[-–]{3,}|—+-?)\s*")  # a phone turns -- into a long dash
_HEADINGS: dict[Status, str] = {"right": "Proved.", "wrong": "False step.", "unread": "Not proved."}


@dataclass
class _Typed:
    """One derivation's part of the text. Each dictionary is by line number."""

    givens: dict[int, str] = field(default_factory=dict)
    values: dict[int, str] = field(default_factory=dict)
    reasons: dict[int, str] = field(default_factory=dict)
    rows: dict[int, str] = field(default_factory=dict)


class Judgement(NamedTuple):
    """`accepted` has each derivation in the text, as far as its first false step."""

    status: Status
    why: str
    accepted: list[Derivation]


def check(text: str) -> dict[str, str]:
    """`lines` is HTML. The rest is plain text."""
    status, why, accepted = judge(text)
    lines = "".join(from_latex(derivation._repr_latex_()) for derivation in accepted)
    return {"status": status, "heading": _HEADINGS[status], "why": why, "lines": lines}


def judge(text: str) -> Judgement:
    accepted: list[Derivation] = []
    try:
        for typed, lines in _derivations(text):
            if unproved := _derive(typed, lines, accepted):
                why = f"I found no proof of {unproved}, and nothing against it. Try smaller steps."
                return Judgement("unread", why, accepted)
    except InputError as error:
        status: Status = "wrong" if isinstance(error, FalseStepError) else "unread"
        return Judgement(status, str(error), accepted)
    return Judgement("right", "Each line follows from the one above it.", accepted)


def as_text(derivation: Derivation) -> str:
    """The text that makes the same derivation, after those that it cites."""
    return f"\n{_RULE}\n".join(dict.fromkeys(_texts(derivation)))


def _texts(derivation: Derivation) -> Iterator[str]:
    givens = list(as_givens(derivation._declared))
    for assumed in derivation._assumed:
        if isinstance(assumed, str):
            givens.append(assumed.strip())
        else:
            yield from _texts(assumed)
    first, *later = derivation._lines
    rows = [*(f"Given {given}" for given in givens), first.shown.text]
    for line in later:
        rows += [f"put in {line.values}"] if line.values else []
        reason = "" if line.reason == rows[-1] else line.reason
        rows += [f"{line.sign} {line.shown.text}" + (reason and f"   # {reason}")]
    yield "\n".join(rows)


def _derivations(text: str) -> list[tuple[_Typed, list[Line]]]:
    if len(text) > LONGEST_WORKING:
        raise InputError(f"The limit is {LONGEST_WORKING:,} characters.")
    found = [(typed, _chain(typed)) for typed in _sections(text)]
    if sum(len(lines) for _, lines in found) > MOST_LINES:
        raise InputError(f"The limit is {MOST_LINES} lines.")
    if not found:
        raise InputError("Write a first line, and under it a line that starts with =.")
    return found


def _sections(text: str) -> list[_Typed]:
    sections = [_Typed()]
    for number, row in enumerate(text.splitlines(), start=1):
        row, _, reason = row.partition("#")
        typed = sections[-1]
        if _DASHES.fullmatch(row):
            sections.append(_Typed())
        elif given := _GIVEN.fullmatch(row):
            typed.givens[number] = given[1]
        elif values := _PUT_IN.fullmatch(row):
            typed.values[number] = values[1]
        elif row.strip():
            typed.rows[number], typed.reasons[number] = row, reason.strip()
    return [typed for typed in sections if typed != _Typed()]


def _chain(typed: _Typed) -> list[Line]:
    numbers = range(1, max(typed.rows, default=0) + 1)
    lines, *others = chains("\n".join(typed.rows.get(number, "") for number in numbers)) or [[]]
    if others:
        raise InputError(
            f"I cannot see how {others[0][0]} joins on. Start it with its sign, such as =, "
            f"or put {_RULE} on a line above it to start another derivation."
        )
    if len(lines) < 2:
        raise InputError("There is no step to check yet. Add a line that starts with =, <= or >=.")
    for above, line in pairwise(lines):
        # "2 != 2" would be read as 2! = 2.
        if line.sign == "≈" or above.text.endswith(" !"):
            raise InputError(f"Only =, <, <=, > and >= can be proved. See line {line.number}.")
    for number in typed.values:
        if not lines[0].number < number < lines[-1].number:
            raise InputError(f'The "put in" on line {number} belongs between two lines.')
    return lines


def _derive(typed: _Typed, lines: list[Line], accepted: list[Derivation]) -> Line | None:
    """Returns the first line that is neither proved nor false, and stops there."""
    givens, place = Givens(), "what is given"
    try:
        for given in filter(str.strip, ";".join(typed.givens.values()).split(";")):
            givens.add(given)
        place = f"{place}, or line {lines[0].number}" if typed.givens else str(lines[0])
        assumed: list[Derivation | str] = [*accepted, *givens.assumed]
        accepted.append(Derivation(lines[0].text, None, assume=assumed, **givens.declared))
        for above, line, below in zip(lines, lines[1:], [*lines[2:], None], strict=False):
            place = str(line)
            ends_its_row = below is None or below.number > line.number
            reason = typed.reasons[line.number] if ends_its_row else ""
            between = [text for at, text in typed.values.items() if above.number < at < line.number]
            step = f"{line.sign} {line.text}"
            accepted[-1] = accepted[-1].step(step, reason, **_values(between))
            if not accepted[-1].proved:
                return line
    except FalseStepError as error:
        if _is_a_rounding(line, accepted[-1]):
            advice = "Only exact steps can be proved, so stop at the line above it."
            raise InputError(f"The decimal on {line} is rounded. {advice}") from None
        raise FalseStepError(f"On line {line.number}, {error}") from None
    except InputError as error:
        raise InputError(f"I could not check {place}. {reworded(str(error))}") from None
    _refuse_look_alikes(accepted[-1], givens)
    return None


def _is_a_rounding(line: Line, above: Derivation) -> bool:
    return (
        line.sign == "="
        and above.result.is_number
        and mark(line.text, above.result, (), {}).status == "right"
    )


def _refuse_look_alikes(derivation: Derivation, givens: Givens) -> None:
    """What was proved of constants must not pass for a law of chance, or of a function."""
    for name in (name for name in derivation._like_variables() if name not in givens.kinds):
        raise InputError(
            "I read a small letter as a constant, so nothing here is random. "
            f'For a random variable, use a capital. For a constant, add "Given {name} (constant)".'
        )
    for name in derivation._like_functions()[:1]:
        instead = (
            "Write an event inside it, as in P(X = 2)"
            if name == "P"
            else f'For a function, add "Given {name} (function)"'
        )
        raise InputError(
            f"I read {name}(...) as a number {name} times the bracket. {instead}. "
            f"For a product, write {name} * (...)."
        )


def _values(rows: list[str]) -> dict[str, str]:
    pairs = [pair.partition("=") for row in rows for pair in split_at_commas(row)]
    values = {name.strip(): value for name, sign, value in pairs if sign}
    if len(values) < len(pairs) or "reason" in values:
        raise InputError('Give each symbol one value, as in "put in p = 1/2, n = 3".')
    return values
