"""A table of outcomes with their chances, as text and as Markdown."""

from collections.abc import Callable, Sequence
from typing import Any

import sympy as sp

from probmath.core.chance.outcomes import as_number
from probmath.core.exact import markup
from probmath.core.exact.numbers import percent

_MAX_ROWS = 40
_END_ROWS = 10
_MAX_FRACTION = 10**24
_MAX_TEXT = 200


def text_table(outcomes: Sequence[Any], chance: Callable[[Any], sp.Expr]) -> str:
    return markup.text_table(_rows(outcomes, chance, _label, str))


def markdown_table(outcomes: Sequence[Any], chance: Callable[[Any], sp.Expr]) -> str:
    return markup.markdown_table(_rows(outcomes, chance, _markdown_label, _latex))


def _rows(
    outcomes: Sequence[Any],
    chance: Callable[[Any], sp.Expr],
    label: Callable[[Any], str],
    formula: Callable[[sp.Expr], str],
) -> list[list[str]]:
    hidden = len(outcomes) - 2 * _END_ROWS if len(outcomes) > _MAX_ROWS else 0
    rows = []
    for outcome in (*outcomes[:_END_ROWS], *outcomes[_END_ROWS + hidden :]):
        value = chance(outcome)
        exact = "(too long to show)" if _is_long(value) else formula(value)
        rows.append([label(outcome), exact, percent(value) if value.is_number else ""])
    if hidden:
        rows.insert(_END_ROWS, [f"({hidden:,} more)", "", ""])
    columns = 3 if any(row[2] for row in rows) else 2
    return [row[:columns] for row in [["Outcome", "Chance", "Percent"], *rows]]


def _is_long(value: sp.Expr) -> bool:
    # The numbers come first, because Python refuses to print one of over 4,300 digits.
    if any(max(abs(number.p), number.q) >= _MAX_FRACTION for number in value.atoms(sp.Rational)):
        return True
    return len(str(value)) > _MAX_TEXT


def _label(outcome: Any) -> str:
    if isinstance(outcome, int | sp.Rational) and _is_long(as_number(outcome)):
        return f"about {as_number(outcome).evalf(6)}"
    text = " ".join(str(outcome).split())
    return text if len(text) <= _MAX_TEXT else text[: _MAX_TEXT - 3] + "..."


def _markdown_label(outcome: Any) -> str:
    if isinstance(outcome, sp.Expr) and not _is_long(outcome):
        return _latex(outcome)
    return markup.markdown_text(_label(outcome))


def _bare_latex(value: sp.Expr) -> str:
    return str(sp.latex(value, ln_notation=True))


def _latex(value: sp.Expr) -> str:
    text = _bare_latex(value)
    return rf"$\displaystyle {text}$" if value.free_symbols and r"\frac" in text else f"${text}$"


def density_table(pieces: Sequence[Any], name: object, markdown: bool) -> str:
    if len(pieces) > _END_ROWS:
        (x, low, _), high = pieces[0].span, pieces[-1].span.high
        return f"A density in {len(pieces):,} pieces, for {x} from {low} to {high}"
    table = joint_table([(piece.span, piece.formula) for piece in pieces], markdown)
    return f"{markup.markdown_text(str(name)) if markdown else name}\n\n{table}" if name else table


def joint_table(parts: Sequence[Any], markdown: bool) -> str:
    """Each part is one span or two, and the formula there."""
    show = _bare_latex if markdown else str
    rows = [["Where", "Density"]]
    for *spans, f in parts:
        bounds = [
            " < ".join(show(part) for part in (low, x, high) if not part.is_infinite)
            if not (low.is_infinite and high.is_infinite)
            else " < ".join(map(show, (low, x, high)))
            for x, low, high in spans
        ]
        where = ", ".join(f"${bound}$" if markdown else bound for bound in bounds)
        rows.append(
            [where, "(too long to show)" if _is_long(f) else _latex(f) if markdown else str(f)]
        )
    return markup.markdown_table(rows) if markdown else markup.text_table(rows)
