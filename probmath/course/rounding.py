"""Whether rounding explains the gap between what was typed and a target.

Each decimal in the typed tree stands for all the numbers that round to it. The target must lie
among the values that the whole line then takes.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice

import sympy as sp

from probmath.core.exact.domain import Domain
from probmath.core.exact.limits import TooBigError
from probmath.core.notation import tree
from probmath.core.notation.meaning import meaning
from probmath.core.proof.context import Context
from probmath.core.proof.counterexample import Point, points, value_at

FEWEST_FIGURES = 3
MOST_LOST = sp.Rational(1, 100)  # the share of an answer that arithmetic on rounded values may lose

_FLOAT_FIGURES = 12  # past this, a float's digits are noise from Python's own arithmetic
_DIGITS = 40
_NOISE = sp.Rational(1, 10**30)
_POINTS = 24
_HALF = sp.Rational(1, 2)


@dataclass(frozen=True)
class Decimals:
    """A line with a symbol in place of each decimal that may have been rounded."""

    expr: sp.Expr
    values: Point
    ends: Mapping[sp.Symbol, tuple[sp.Expr, sp.Expr]]

    def can_be(self, target: sp.Expr, domains: Mapping[str, Domain], most_lost: sp.Expr) -> bool:
        """A formula must be able to at every point, and lose little at half of them or more."""
        if not self.values:
            return False
        lose_little = []
        for point, wanted in _sampled(self.expr, target, domains, self.values):
            typed = _number(self.expr, point | self.values)
            if typed is None:
                continue
            low = high = typed
            for symbol, ends in self.ends.items():
                moved = [_number(self.expr, point | self.values | {symbol: end}) for end in ends]
                shifts = [value - typed for value in moved if value is not None]
                low, high = low + min([0, *shifts]), high + max([0, *shifts])
            noise = _NOISE * (abs(wanted) or 1)
            if not low - noise <= wanted <= high + noise:
                return False
            lose_little.append(bool(abs(typed - wanted) <= most_lost * abs(wanted) + noise))
        return 2 * sum(lose_little) >= len(lose_little) > 0


def lone_numeral(node: tree.Node | None) -> tree.Numeral | None:
    """The digits of a line that is one number, such as -0.5, 84.1% or 1.69 × 10^-4."""
    match node:
        case tree.Numeral():
            return node
        case tree.Group(inner) | tree.Operation("negate" | "percent", (inner,)):
            return lone_numeral(inner)
        case tree.Operation(
            "multiply", (digits, tree.Operation("power", (tree.Numeral("10"), up)))
        ):
            return lone_numeral(digits) if meaning(up).is_Integer else None
    return None


def finely_rounded(root: tree.Node | None, *, runs_on: bool = False) -> Decimals:
    """To three figures or more, with closing zeros perhaps left off, as `percent` leaves them.

    In arithmetic a short decimal, such as 0.9, is a given and not a rounding. `runs_on` is for a
    number that ended in dots, whose digits may have been cut off.
    """
    lone = lone_numeral(root)
    numerals = [lone] if lone else [n for n in _decimals(root) if max(n.figures, _places(n)) >= 3]
    return _with_symbols(root, numerals, FEWEST_FIGURES, runs_on=runs_on and bool(lone))


def coarsely_rounded(root: tree.Node | None) -> Decimals:
    """To just the figures that were typed, however few."""
    lone = lone_numeral(root)
    numerals = [lone] if lone else [n for n in _decimals(root) if n.figures > 1]
    return _with_symbols(root, numerals, 1, runs_on=False)


def is_rounding_of(value: sp.Expr, target: sp.Expr) -> bool:
    """Whether the value is just what the target is to some number of figures, three or more."""
    if not (value.is_Rational and value and target.is_number and target.is_real):
        return False
    leading = Decimal(str(value.evalf(_DIGITS))).adjusted()
    kept = range(FEWEST_FIGURES - 1 - leading, _FLOAT_FIGURES - leading)
    return any(_to_places(target, sp.Integer(places)) == value for places in kept)


def is_near(typed: sp.Expr, target: sp.Expr, domains: Mapping[str, Domain], share: sp.Expr) -> bool:
    compared = False
    for point, wanted in _sampled(typed, target, domains, {}):
        if (got := _number(typed, point)) is not None:
            if abs(got - wanted) > (share * abs(wanted) or _NOISE):
                return False
            compared = True
    return compared


def from_a_table(answer: sp.Expr) -> list[sp.Expr]:
    """The answer with z taken to two places, and then with each normal area taken to four."""
    areas = [area for area in answer.atoms(sp.erf) if area.is_number]
    looked_up = {a: sp.erf(_to_places(a.args[0] * sp.sqrt(2), 2) / sp.sqrt(2)) for a in areas}
    printed = {a: 2 * _to_places((1 + erf) / 2, 4) - 1 for a, erf in looked_up.items()}
    tabled = [answer.xreplace(looked_up), answer.xreplace(printed)]
    return [value for value in tabled if value not in (answer, 0, 1)]


def _to_places(number: sp.Expr, places: int) -> sp.Expr:
    return sp.sign(number) * sp.floor(abs(number) * 10**places + _HALF) / 10**places


def _places(numeral: tree.Numeral) -> int:
    return -int(Decimal(numeral.text).as_tuple().exponent)


def _decimals(root: tree.Node | None) -> list[tree.Numeral]:
    """A floor turns a slight change into a whole step, so what is under one is taken exactly."""
    nodes = list(tree.walk(root)) if root else []
    floors = [
        n for n in nodes if isinstance(n, tree.Call) and n.name in ("floor", "ceil", "ceiling")
    ]
    floored = {part for floor in floors for part in tree.walk(floor)}
    return [n for n in nodes if isinstance(n, tree.Numeral) and n.is_decimal and n not in floored]


def _with_symbols(
    root: tree.Node | None, numerals: list[tree.Numeral], fewest: int, *, runs_on: bool
) -> Decimals:
    names = {numeral: tree.Name(f"~{numeral.text}") for numeral in numerals if numeral.figures}
    if not (root and names):
        return Decimals(sp.S.Zero, {}, {})
    values, ends = {}, {}
    for numeral, name in names.items():
        value, leading = meaning(numeral), sp.Integer(10) ** Decimal(numeral.text).adjusted()
        unit = leading / 10 ** (min(max(numeral.figures, fewest), _FLOAT_FIGURES) - 1)
        is_short_power = value == leading and numeral.figures <= FEWEST_FIGURES
        below = unit / (20 if is_short_power else 2)  # 0.997 does not round to 1.00
        above = unit * (1 - _NOISE * 10**15) if runs_on and numeral.figures >= fewest else unit / 2
        symbol = meaning(name)
        values[symbol] = value.evalf(_DIGITS)
        ends[symbol] = (value - below).evalf(_DIGITS), (value + above).evalf(_DIGITS)
    return Decimals(meaning(_replaced(root, names)), values, ends)


def _replaced(node: tree.Node, names: Mapping[tree.Numeral, tree.Name]) -> tree.Node:
    if isinstance(node, tree.Numeral):
        return names.get(node, node)
    if isinstance(node, tree.Group):
        return tree.Group(_replaced(node.inner, names))  # type: ignore[arg-type]
    if isinstance(node, tree.Operation | tree.Call):
        return replace(node, parts=tuple(_replaced(part, names) for part in node.parts))  # type: ignore[misc]
    return node


def _sampled(
    typed: sp.Expr, target: sp.Expr, domains: Mapping[str, Domain], fixed: Point
) -> Iterator[tuple[Point, sp.Expr]]:
    symbols = sorted((typed.free_symbols | target.free_symbols) - set(fixed), key=str)
    for point in islice(points(symbols, Context(domains)), _POINTS):
        if (wanted := _number(target, point)) is not None:
            yield point, wanted


def _number(expr: sp.Expr, point: Point) -> sp.Expr | None:
    try:
        value = value_at(expr, point)
    except TooBigError:
        return None
    number = None if value is None else value.evalf(_DIGITS)
    return number if number is not None and number.is_Number and number.is_finite else None
