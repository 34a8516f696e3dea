"""What a printed sheet and its key say. sheet.typ lays them out."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any

import sympy as sp

from probmath.core.exact.errors import InputError
from probmath.core.notation.typeset import latex
from probmath.course.choice import Choice
from probmath.course.exercise import Exercise
from probmath.course.paper.displays import display
from probmath.course.paper.mathematics import LARGE, inline
from probmath.course.paper.prose import Prose, breakable
from probmath.course.paper.source import Code, call, joined
from probmath.course.paper.wording import for_paper
from probmath.course.parts import Parts
from probmath.course.problem import Problem
from probmath.course.show_that import ShowThat

_MOST_LINES = 14


def sheet(title: str, entries: Sequence[Exercise], paper: str, with_hints: bool) -> Code:
    questions = [_blaming(entry, _question) for entry in entries]
    hints = [_blaming(entry, _hints) for entry in entries] if with_hints else []
    total = sum(entry.problem.points for entry in entries)
    return call("sheet", title, paper, total, questions, hints)


def key(sheets: Mapping[str, Sequence[Exercise]], seed: int, paper: str) -> Code:
    worked: dict[tuple[str, str], object] = {}  # proving is slow, and sheets share variants
    for entry in (entry for entries in sheets.values() for entry in entries):
        if (entry.id, entry.question) not in worked:
            worked[entry.id, entry.question] = _blaming(entry, _worked)
    pages = [(t, [worked[e.id, e.question] for e in entries]) for t, entries in sheets.items()]
    return call("answer-key", str(seed), paper, pages)


def _blaming(entry: Exercise, make: Callable[[Exercise], object]) -> object:
    try:
        return make(entry)
    except InputError as error:
        raise InputError(f"Nothing was written. In the exercise {entry.id}: {error}") from None


def _text(markdown: str) -> Code:
    return Prose().phrase(for_paper(markdown))


def _scene(entry: Exercise) -> Code | None:
    return _text(entry.problem.question) if isinstance(entry.problem, Parts) else None


def _question(entry: Exercise) -> Code:
    parts = [
        call(
            "dict",
            label=label,
            asked=_text(part.asked),
            points=part.points,
            lines=_lines_for(part),
            has_answer=not isinstance(part, ShowThat),
        )
        for label, part in entry.solution.parts.items()
    ]
    return call("dict", title=_text(entry.title), scene=_scene(entry), parts=parts)


def _lines_for(part: Problem) -> int:
    """Lines of handwriting: as many as the solution has, and some for a false start."""
    if isinstance(part, Choice):
        return 2
    return min(len(part.steps) + (4 if isinstance(part, ShowThat) else 2), _MOST_LINES)


def _hints(entry: Exercise) -> list[Code]:
    return [_text(hint) for hint in entry.hints if for_paper(hint).strip()]


def _worked(entry: Exercise) -> Code:
    parts = [
        call(
            "dict",
            label=label,
            asked=_text(part.asked),
            points=part.points,
            answer=_answer(part),
            solution=_solution(part),
            mistakes=[(_wrong(wrong), _text(why)) for wrong, why in part.known_mistakes],
        )
        for label, part in entry.solution.parts.items()
    ]
    return call(
        "dict",
        id=breakable(entry.id),
        title=_text(entry.title),
        scene=_scene(entry),
        parts=parts,
        is_shared=entry.has_one_answer,
    )


def _solution(part: Problem) -> Code:
    if not part.steps:
        return _text(part.explanation)
    working = display(part.working._repr_latex_().strip("$"))
    lead_in = call("paragraph", _text(part.explanation), sticky=bool(part.explanation))
    return joined([lead_in, working, _text(part.conclusion)])


def _answer(part: Problem) -> Code:
    if isinstance(part, ShowThat) or not part.key.startswith("$"):
        return _text(part.key)
    return inline(LARGE + _with_decimal(part.value))


def _with_decimal(value: Any) -> str:
    """Students write decimals, and on paper no program compares them."""
    if not (value.is_number and value.is_real) or value.is_Integer or value.is_Float:
        return latex(value)
    decimal = f"{Decimal(str(value.evalf(30))):.4g}"
    sign = "=" if sp.Rational(decimal) == value else r"\approx"
    return f"{latex(value)} {sign} {sp.latex(sp.Float(decimal)).removesuffix('.0')}"


def _wrong(answer: Any) -> Code:
    return (
        call("raw", breakable(answer)) if isinstance(answer, str) else inline(_with_decimal(answer))
    )
