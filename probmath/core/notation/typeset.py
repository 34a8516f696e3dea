"""LaTeX and plain text for expressions."""

import re

import sympy as sp
from sympy.printing.latex import LatexPrinter, latex_escape
from sympy.printing.printer import Printer
from sympy.printing.str import StrPrinter

from probmath.core.notation.operators import is_member, name_of

_LONGEST_NUMBER = 10**60
_PHI = sp.Function("Phi")


class _PlusFirst(Printer):  # type: ignore[misc]
    """Writes 1 - FO, where sympy would write -FO + 1."""

    def _as_ordered_terms(self, expr: sp.Expr, order: str | None = None) -> list[sp.Expr]:
        terms: list[sp.Expr] = super()._as_ordered_terms(expr, order)
        first = next((term for term in terms if not term.could_extract_minus_sign()), terms[0])
        return [first, *(term for term in terms if term is not first)]


class _Latex(_PlusFirst, LatexPrinter):  # type: ignore[misc]
    def _print_Function(self, expr: sp.Expr, exp: str | None = None) -> str:
        if not is_member(expr):
            return str(super()._print_Function(expr, exp))
        shown = f"{self._print(sp.Symbol(name_of(expr)))}_{{{self._print(expr.args[0])}}}"
        return f"{shown}^{{{exp}}}" if exp else shown


class _Plain(_PlusFirst, StrPrinter):  # type: ignore[misc]
    def _print_Function(self, expr: sp.Expr) -> str:
        if is_member(expr) and expr.args[0].is_Atom:
            return f"{expr.name}{self._print(expr.args[0])}"
        return str(super()._print_Function(expr))

    def _print_Relational(self, relation: sp.Basic) -> str:
        sign = relation.rel_op.replace("==", "=")
        return f"{self._print(relation.lhs)} {sign} {self._print(relation.rhs)}"

    def _print_And(self, event: sp.Basic) -> str:
        return " and ".join(map(self._event, event.args))

    def _print_Or(self, event: sp.Basic) -> str:
        return " or ".join(map(self._event, event.args))

    def _print_Not(self, event: sp.Basic) -> str:
        return f"not {self._event(event.args[0])}"

    def _event(self, event: sp.Basic) -> str:
        return ("({})" if isinstance(event, sp.And | sp.Or) else "{}").format(self._print(event))


def latex(expr: sp.Expr) -> str:
    shortened = _shorten(expr)
    printer = _Latex({"ln_notation": True})  # "log" on a calculator is base 10
    return (r"\approx " if shortened is not expr else "") + str(
        printer.doprint(_with_phi(shortened))
    )


def plain(expr: sp.Expr) -> str:
    shortened = _shorten(expr)
    return ("about " if shortened is not expr else "") + str(_Plain().doprint(_with_phi(shortened)))


def latex_text(text: str) -> str:
    r"""Words for use in mathematics. MathJax takes no escapes inside \text, so they go outside."""
    pieces = re.split(r"([\\{}$%&#_<>`^~])", text)
    signs = {"\\": r"\backslash ", "<": r"\lt ", ">": r"\gt ", "`": r"\text{'}"}
    signs |= {"^": r"\hat{\ }", "~": r"\sim "}
    return "".join(
        signs.get(piece, latex_escape(piece)) if index % 2 else rf"\text{{{piece}}}"
        for index, piece in enumerate(pieces)
        if piece
    )


def _shorten(expr: sp.Expr) -> sp.Expr:
    """A fraction too long to read is shown as a decimal."""
    long = [n for n in expr.atoms(sp.Rational) if max(abs(n.p), n.q) >= _LONGEST_NUMBER]
    if not long:
        return expr
    if expr.is_number:
        return expr.evalf(10)
    return expr.xreplace({number: number.evalf(10) for number in long})


def _with_phi(expr: sp.Expr) -> sp.Expr:
    """sympy holds a normal area as erf, which the book never teaches."""
    return expr.xreplace(
        {area: 2 * _PHI(sp.sqrt(2) * area.args[0]) - 1 for area in expr.atoms(sp.erf)}
    )
