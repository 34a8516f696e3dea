"""Displayed mathematics, in the three layouts that let long lines wrap."""

import re

from probmath.core.notation.rows import rows_of
from probmath.course.paper.mathematics import LARGE, displayed, inline, words
from probmath.course.paper.source import Code, call

# What `Formula` writes: an equation, and then a line for each symbol.
_FORMULA = re.compile(
    r"\\begin\{array\}\{l\} \\displaystyle (.+?)(?: \\\\\[8pt\] (.+))? \\end\{array\}"
)


def display(latex: str, centred: bool = True) -> Code:
    latex = latex.strip().removeprefix(LARGE)
    if board := rows_of(latex):
        rows = [
            (inline(row.sign), displayed(row.line), words(row.note) if row.note.strip() else None)
            for row in board.rows
        ]
        label = words(board.label) if board.label else None
        return call("derivation", list(map(inline, board.given)), label, rows)
    if (formula := _FORMULA.fullmatch(latex)) and r"\\" not in _outside_cases(formula[1]):
        key = formula[2].split(r" \\ ") if formula[2] else []
        meanings = [words(line.removeprefix(r"\quad")) for line in key]
        return call("keyed-formula", displayed(formula[1]), meanings)
    return call("formula", displayed(latex), centred)


def _outside_cases(latex: str) -> str:
    return re.sub(r"\\begin\{cases\}.*\\end\{cases\}", "", latex)
