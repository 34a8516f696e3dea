"""A derivation's LaTeX taken apart again, for pages that lay its lines out in their own way.

Stored outputs and worked solutions hold only the LaTeX that `Board.latex` wrote.
"""

import re
from typing import NamedTuple

_BOARD = re.compile(
    r"(?:\\begin\{array\}\{l\} \\text\{Given \} (?P<given>.+?) \\\\\[6pt\] )?"
    r"\\begin\{aligned\} (?:&\\phantom\{\{\}=\{\}\}|(?P<label>\\text\{.+?) &=) (?P<lines>.+)"
    r" \\end\{aligned\}(?(given) \\end\{array\})",
    re.DOTALL,
)
_BETWEEN_GIVENS = re.compile(r";\\ |; \\\\ \\phantom\{\\text\{Given \}\} ")
_STEP = re.compile(r"&(\S+) (.+) && (.*)", re.DOTALL)


class Row(NamedTuple):
    """Each is LaTeX for math mode. A first line has no note, and no sign unless it is labelled."""

    sign: str
    line: str
    note: str


class Rows(NamedTuple):
    given: list[str]
    label: str
    rows: list[Row]


def rows_of(latex: str) -> Rows | None:
    """The parts of a derivation, with or without its dollar signs. None for other mathematics."""
    board = _BOARD.fullmatch(latex.strip().strip("$").strip().removeprefix(r"\displaystyle "))
    if not board:
        return None
    first, *later = board["lines"].split(r" \\[4pt] ")
    steps = [Row(*step.groups()) for step in map(_STEP.fullmatch, later) if step]
    if len(steps) < len(later):
        return None
    rows = [Row("=" if board["label"] else "", first, ""), *steps]
    given = _BETWEEN_GIVENS.split(board["given"]) if board["given"] else []
    return Rows(given, board["label"] or "", rows)
