"""A chain of lines, each proved equal to, or no more or less than, the one above it."""

import copy
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import sympy as sp
from sympy.core.function import AppliedUndef

from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import brief
from probmath.core.formula import Formula, name_values
from probmath.core.notation.board import Board, Shown
from probmath.core.notation.operators import OPERATORS, Inert, Operator, name_of
from probmath.core.notation.parsing import SIGNS
from probmath.core.notation.reading import Reading, read
from probmath.core.notation.typeset import latex, latex_text, plain
from probmath.core.notation.written import LATEX_SIGNS
from probmath.core.proof.chain import Chain
from probmath.core.proof.context import Claim, Sign, Theorem
from probmath.core.proof.lines import has_value, refuse_unclear
from probmath.core.proof.variables import variables
from probmath.core.proof.verdict import judge
from probmath.core.proof.witness.case import Refutation
from probmath.core.setting import Setting

__all__ = ["Derivation", "FalseStepError"]

_OPENING = re.compile(r"\s*([<>=]=?|[≤≥⩽⩾])")
_CITED = " (proved)"


class FalseStepError(InputError):
    """A line of a derivation does not follow from the line above it."""


@dataclass(frozen=True)
class _Line:
    reading: Reading
    sign: Sign = "="
    reason: str = ""
    proved: bool = True
    values: str = ""

    @property
    def shown(self) -> Shown:
        return Shown(self.reading.text, self.reading.latex)

    @property
    def note(self) -> str:
        warning = "" if self.proved else "not proved, though no counterexample was found"
        return "; ".join(filter(None, [self.reason, warning]))


class Derivation:
    """Starts from a line of text, an expression or a Formula, and grows by `step`.

    A keyword declares a name, as in `p="probability"` or `x="random"`, and `symbols` borrows a
    Formula's domains. `assume` takes text such as "X, Y independent", proved derivations, or a
    list of these. `label` names the left-hand side.
    """

    def __init__(
        self,
        start: object,
        /,
        symbols: Formula | None = None,
        *,
        label: str = "",
        assume: "str | Derivation | Sequence[str | Derivation]" = (),
        **domains: str,
    ) -> None:
        source = start if symbols is None else symbols
        key = source.key if isinstance(source, Formula) else {}
        self._declared = {name: entry.domain for name, entry in key.items()} | domains
        self._assumed = _assumptions(assume)
        setting = Setting.declaring(self._declared)
        for one in self._assumed:
            setting = (
                setting.assuming(one) if isinstance(one, str) else setting.citing(*one._cited())
            )
        self._label = label
        self._begin(start, setting)

    @property
    def result(self) -> sp.Expr:
        return self._lines[-1].reading.expr

    @property
    def proved(self) -> bool:
        """False if any step has neither a proof nor a counterexample."""
        return all(line.proved for line in self._lines)

    @property
    def relation(self) -> Sign:
        """How the first line stands to the last: "=", "<", "<=", ">" or ">="."""
        return self._chain.claim.sign

    def step(self, line: object, /, reason: str = "", **values: object) -> "Derivation":
        """A longer derivation, if `line` follows from the last one once any `values` are put in.

        It claims to be equal, unless it opens with <, <=, > or >=.
        """
        sign, line = _opening(line)
        longer = copy.copy(self)
        put_in = longer._put_in(values) if values else ""
        reason = reason or (put_in and f"put in {put_in}")
        reading = read(line, longer._setting.scope)
        if longer._takes_e_for_a_symbol(reading):
            longer._begin(self._lines[0].reading.text, self._setting.knowing(reading.scope))
        longer._setting = longer._setting.knowing(reading.scope)
        claim, context = (
            Claim(longer._chain.claim.right, sign, reading.expr),
            longer._setting.context,
        )
        defined = longer._chain.with_values(context, reading)
        longer._chain = longer._chain.then(sign, reading)
        refuse_unclear(claim, context)
        verdict = judge(claim, defined)
        if isinstance(verdict, Refutation):
            raise FalseStepError(_complaint(sign, reading, verdict, "the line above"))
        if broken := longer._chain.broken(context):
            complaint = _complaint(sign, reading, broken, "the first line")
            raise FalseStepError(f"{complaint} A line between them has no value there.")
        unchecked = [reading] if len(self._lines) > 1 else [self._lines[0].reading, reading]
        proved = all(has_value(one, context) for one in unchecked) and verdict
        longer._lines += (_Line(reading, sign, reason, proved, put_in),)
        return longer

    def _begin(self, start: object, setting: Setting) -> None:
        reading = read(start, setting.scope)
        self._setting = setting.knowing(reading.scope)
        self._lines: tuple[_Line, ...] = (_Line(reading),)
        self._chain = Chain.starting(reading)

    def _takes_e_for_a_symbol(self, second: Reading) -> bool:
        """Alone, E[1 - p] is the mean of a constant. If E - E p follows, it was a product."""
        is_open = len(self._lines) == 1 and self.result.has(Inert) and not self._setting.has_values
        return is_open and "E" in second.scope and not second.scope.speaks_probability

    def _put_in(self, values: dict[str, object]) -> str:
        """Turn this copy into its own special case, and list the values."""
        context, point = self._setting.context, {}
        constants = (
            s for s in sp.ordered(self.result.free_symbols) if s.name not in context.randoms
        )
        in_use = {symbol.name: context.domain(symbol) for symbol in constants}
        for name, value in name_values(values, in_use).items():
            if isinstance(value, str):
                reading = read(value, self._setting.scope)
                value, self._setting = reading.expr, self._setting.knowing(reading.scope)
            point[sp.Symbol(name)] = in_use[name].admit(name, value)
        if variables(sp.Tuple(*point.values()), self._setting.context.randoms):
            raise InputError("A constant cannot be given a random value.")
        self._setting, self._chain = self._setting.at(point), self._chain.at(point, context)
        return ", ".join(f"{name} = {plain(value)}" for name, value in point.items())

    def _cited(self) -> tuple[Theorem, Shown]:
        first, last, claim = self._lines[0].shown, self._lines[-1].shown, self._chain.claim
        if not self.proved or len(self._lines) < 2:
            raise InputError(f"Only a proved derivation can be assumed, and {first.text} is not.")
        if self._setting.has_values:
            first = Shown(plain(claim.left), latex(claim.left))
        given = [one for one in self._board().given if not one.text.endswith(_CITED)]
        text = f"{first.text} {claim.sign} {last.text}"
        shown = f"{first.latex} {LATEX_SIGNS[claim.sign]} {last.latex}"
        if given:
            text += " if " + ", ".join(one.text for one in given)
            shown += latex_text(" if ") + r",\ ".join(one.latex for one in given)
        theorem = Theorem(claim, self._setting.all_assumed, self._chain.divisors)
        return theorem, Shown(text + _CITED, shown + latex_text(_CITED))

    @property
    def _written(self) -> sp.Tuple:
        return sp.Tuple(*(line.reading.expr for line in self._lines))

    def _board(self) -> Board:
        first, *rest = self._lines
        like_operators = [name for name in self._like_functions() if name in OPERATORS]
        constants = [*self._like_variables(), *like_operators]
        given = self._setting.shown(_names(self._written), constants)
        for divisor in self._chain.provisos(self._setting.context):
            given.append(Shown(f"{plain(divisor)} != 0", rf"{latex(divisor)} \ne 0"))
        return Board(given, self._label, first.shown, [(n.sign, n.shown, n.note) for n in rest])

    def _like_variables(self) -> list[str]:
        """Constants under an operator, in lines that have nothing random, as in Var(x + y)."""
        if not self._setting.context.randoms.isdisjoint(_names(self._written)):
            return []
        return _names(sp.Tuple(*self._written.atoms(Operator)))

    def _like_functions(self) -> list[str]:
        """Constants that only stand before a bracket, as in F(a + b) or p(2), but not m(x - 1)."""
        text = " ".join(line.reading.text for line in self._lines)
        called = re.findall(r"(\w) ?\( ?[\d./]+ ?\)", text)
        factors = (name for name, kind in self._setting.scope.kinds.items() if kind == "factor")
        return [name for name in factors if name[0].isupper() or name in called]

    def _sympy_(self) -> sp.Expr:
        return self.result

    def __repr__(self) -> str:
        return self._board().text()

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self._board().latex()}$"


def _names(written: sp.Basic) -> list[str]:
    return sorted(set(map(name_of, written.free_symbols | written.atoms(AppliedUndef))))


def _assumptions(assume: object) -> list["str | Derivation"]:
    found: list[str | Derivation] = []
    for one in assume if isinstance(assume, list | tuple) else [assume]:
        if not isinstance(one, str | Derivation):
            raise InputError(
                f'An assumption is text, such as "k <= n", or a derivation, not {brief(one)}.'
            )
        found += (
            [part for part in re.split("[;\n]", one) if part.strip()]
            if isinstance(one, str)
            else [one]
        )
    return found


def _opening(line: object) -> tuple[Sign, object]:
    if isinstance(line, str) and (opening := _OPENING.match(line)):
        return cast(Sign, SIGNS.get(opening[1], opening[1])), line[opening.end() :]
    return "=", line


def _complaint(sign: Sign, line: Reading, found: Refutation, other: str) -> str:
    shown = line.text if sign == "=" else f"{sign} {line.text}"
    stop = "." if found.setting[:1].isupper() else ":"
    left, right = (
        "not a real number" if value.has(sp.I) else plain(value)
        for value in (found.left, found.right)
    )
    return f"{shown} does not follow{stop} {found.setting}{other} is {left}, this line is {right}."
