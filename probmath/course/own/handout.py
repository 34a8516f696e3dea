"""What a sheet carries so that it can mark a teacher's exercises: data, and none of their code.

It is JSON, compressed and in base 64, which keeps the answers from a glance and no more. Sheets
are stored, so what is written here must stay readable.
"""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import sympy as sp

from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import exact_expression
from probmath.core.notation.typeset import plain
from probmath.course.exercise import Exercise
from probmath.course.own.form import KINDS, listed
from probmath.course.parts import Parts
from probmath.course.problem import Problem
from probmath.course.show_that import ShowThat

_FORMAT = 1
_OF_ITS_KIND = ("options", "tolerance", "at", "through")


def pack(entries: Iterable[Exercise]) -> str:
    records = [{"id": e.id, "seed": e.seed, "problem": _record(e.problem)} for e in entries]
    text = json.dumps({"format": _FORMAT, "exercises": records})
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()


def unpack(packed: str) -> list[Exercise]:
    try:
        content = json.loads(zlib.decompress(base64.urlsafe_b64decode(packed)))
        if content["format"] == _FORMAT:
            return [_exercise(**record) for record in content["exercises"]]
    except (ValueError, LookupError, TypeError, zlib.error):
        raise InputError("This cell has been changed. Copy it from a fresh sheet.") from None
    raise InputError("This sheet needs a newer probmath.")


def seal(packed: str) -> str:
    """A locked cell names this, so that no other definitions can earn its points."""
    return hashlib.sha256(packed.encode()).hexdigest()[:24]


def as_handed_out(part: Problem) -> Any:
    return _problem(json.loads(json.dumps(_record(part))))


def _record(problem: Problem | Parts) -> dict[str, Any]:
    kind = next(kind.__name__ for kind in type(problem).__mro__ if kind in KINDS.values())
    if isinstance(problem, Parts):
        return {"kind": kind, "parts": list(map(_record, problem.parts))}
    record: dict[str, Any] = {
        "kind": kind,
        "answer": _written(problem.answer),
        "mistakes": [(_written(wrong), message) for wrong, message in problem.mistakes],
        "symbols": dict(problem.symbols),
        "points": problem.points,
        "bound": problem.bound,
    }
    record |= {name: getattr(problem, name) for name in _OF_ITS_KIND if hasattr(problem, name)}
    if problem.symbols or isinstance(problem, ShowThat):
        record["assume"] = [each for each in listed(problem.assume) if isinstance(each, str)]
    if isinstance(problem, ShowThat):
        record["steps"] = [(_written(line), "") for line in _lines_with_new_symbols(problem)]
    return record


def _lines_with_new_symbols(problem: ShowThat) -> Sequence[object]:
    """Marking needs the first line and the symbols of the rest. The proof stays with the key."""
    lines, known = list[object](), set[sp.Symbol]()
    for line, _ in problem.steps:
        symbols = problem.meaning_of(line).free_symbols
        if not lines or symbols - known:
            lines.append(line)
        known |= symbols
    return lines


def _written(value: object) -> str | list[str]:
    """Text, or a fraction's top and bottom in base 16: it may be longer than text can be."""
    if isinstance(value, str):
        return value
    expr = exact_expression(value)
    return [hex(expr.p), hex(expr.q)] if expr.is_Rational else plain(expr)


def _value(written: str | list[str]) -> object:
    return written if isinstance(written, str) else sp.Rational(*(int(n, 16) for n in written))


def _exercise(id: str, seed: int | None, problem: dict[str, Any]) -> Exercise:
    posed = _problem(problem)
    return Exercise(id, id, None, lambda: posed, {}, seed)


def _problem(record: dict[str, Any]) -> Any:
    kind = KINDS[record.pop("kind")]
    if kind is Parts:
        return Parts(parts=list(map(_problem, record["parts"])))
    problem = kind(question="", **record)
    mistakes = [(_value(wrong), message) for wrong, message in problem.mistakes]
    steps = [(_value(line), "") for line, _ in problem.steps]
    return replace(problem, answer=_value(problem.answer), mistakes=mistakes, steps=steps)
