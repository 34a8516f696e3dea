"""What an answer box asks of the marker."""

import re
from html import unescape
from typing import Any

from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import whole
from probmath.course.catalogue import exercise
from probmath.course.cells import read_answer
from probmath.course.estimate import Estimate
from probmath.course.exercise import MAX_SEED
from probmath.live.html import from_markdown

__all__ = ["mark", "simulate", "solution"]

# All the Markdown that a verdict has. Whatever it quotes of the reader's has had its signs escaped.
_RUN = re.compile(
    r"\$(?P<maths>(?:\\.|[^$\\])+)\$|(?:`|<code>)(?P<code>.+?)(?:`|</code>)"
    r"|\*\*(?P<strong>[^*$]+)\*\*|(?<!\w)\*(?P<em>\w[^*$]*)\*|(?P<text>.[^$`*<]*)",
    re.DOTALL,
)


def mark(id: str, text: str, seed: int | None = None) -> dict[str, Any]:
    """The verdict as plain data and not as HTML, so that a page can store it and trust nothing."""
    verdict = exercise(id, seed).problem.mark(read_answer(id, text).text)
    parts = [
        {"status": part.status, "label": part.label, "says": runs(part.markdown or "Not answered.")}
        for part in verdict.parts or [verdict]
    ]
    return {"status": verdict.status, "parts": parts}


def runs(markdown: str) -> list[tuple[str, str]]:
    """Each stretch of a message, after its kind: text, strong, em, code or maths."""
    found = []
    for match in _RUN.finditer(re.sub(r"<span>(&#\d+;)</span>", r"\1", markdown)):
        kind = str(match.lastgroup)
        found.append((kind, match[kind] if kind == "maths" else unescape(match[kind])))
    return found


def solution(id: str, seed: int | None = None) -> str:
    """As HTML."""
    return from_markdown(exercise(id, seed).solution._repr_markdown_())


def simulate(id: str, run: int, seed: int | None = None) -> str:
    """What the program in the exercise's last hint gives, with `run` as its random seed."""
    problem = exercise(id, seed).problem
    if not isinstance(problem, Estimate):
        raise InputError(f"{id} has no program to run.")
    seeded = re.sub(r"(?<=\bseed[(=])1\b", str(whole(run, "A seed", 0, MAX_SEED)), problem.program)
    setup, _, last = seeded.rpartition("\n")
    names: dict[str, Any] = {}
    exec(setup, names)  # The book's own program. Nothing that a reader typed is in it.
    return f"{float(eval(last, names)):.4g}"
