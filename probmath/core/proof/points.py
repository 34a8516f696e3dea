"""Values of the symbols at which to try a claim."""

import random
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count, islice, product, zip_longest

import sympy as sp
from sympy.core.function import AppliedUndef

from probmath.core.exact.domain import REAL, Domain
from probmath.core.exact.evaluation import substitute, unbind
from probmath.core.exact.limits import CALCULUS
from probmath.core.proof.context import Context
from probmath.core.proof.numerics import at_ends, turning_points

Point = dict[sp.Expr, sp.Expr]

# Tried first, so that a counterexample is one that a reader can check by hand.
_FRIENDLY = [
    sp.Rational(n)
    for n in ["4/5", "1/2", "1/3", "3/4", "1/10", "2/5", "2", "3", "1", "5", "4", "0", "-1", "-2"]
]
_FIRST_FRIENDLY = 4
_MOST_SPECIAL = 60
_MOST_MISSES = 60
_MOST_REPEATS = 300
_T = sp.Symbol("t")
_FORMULAS = [_T**2, 2 * _T + 1, 1 - _T**3, 3 - _T, 1 / (1 + _T**2)]


def points(
    symbols: Iterable[sp.Symbol], context: Context, about: sp.Basic = sp.S.Zero
) -> Iterator[Point]:
    """Friendly points, then corners and the special points of `about`, then seeded random ones.

    Each meets the domains and relations. A function that has no formula, such as f, is given one.
    """
    relations = sp.Tuple(*context.relations)
    names = sorted({*symbols, *relations.free_symbols}, key=str)
    calls = sp.Tuple(about, relations).atoms(AppliedUndef)
    if not names and not calls:
        yield from [{}] if _meets({}, context) else []
        return
    seen: set[tuple[sp.Expr, ...]] = set()
    misses = repeats = 0
    for turn, candidate in enumerate(_candidates(names, context, about)):
        point = _solve_equations(candidate, context, turn) | _formulas(calls, context, turn)
        if not _meets(point, context):
            misses += 1
            if misses < (_MOST_MISSES if not seen else _MOST_MISSES // 6) and names:
                continue
            point |= _ask_z3(candidate, context.assuming(*_unlike(names, seen)), turn)
        if (key := tuple(point.values())) in seen or (misses and not _meets(point, context)):
            repeats += 1 if key in seen and names and not misses else _MOST_REPEATS // 12
            if repeats >= _MOST_REPEATS:
                return
            continue
        seen.add(key)
        misses = repeats = 0
        yield point


def with_formulas(expr: sp.Basic, point: Point) -> sp.Basic:
    for call, formula in point.items():
        if isinstance(call, AppliedUndef):
            expr = expr.replace(call.func, sp.Lambda(call.args, formula))
    return (
        expr.replace(sp.Subs, lambda f, x, a: sp.Subs(f, x, a).doit())
        if expr.has(sp.Subs)
        else expr
    )


def _candidates(symbols: list[sp.Symbol], context: Context, about: sp.Basic) -> Iterator[Point]:
    domains = [context.domain(symbol) for symbol in symbols]
    rng = random.Random(0)
    choices = [_friendly(domain) or [_draw(domain, rng)] for domain in domains]
    friendly = [
        {
            s: values[(turn + i) % len(values)]
            for i, (s, values) in enumerate(zip(symbols, choices, strict=True))
        }
        for turn in range(len(_FRIENDLY))
    ]
    yield from friendly[:_FIRST_FRIENDLY]
    ends = [
        [end for end in (domain.low, domain.high) if _is_in(end, domain)] or values[:1]
        for domain, values in zip(domains, choices, strict=True)
    ]
    corners = (dict(zip(symbols, corner, strict=True)) for corner in islice(product(*ends), 16))
    special = islice(_special(about, friendly[0], context), _MOST_SPECIAL)
    for group in zip_longest(corners, special, friendly[_FIRST_FRIENDLY:]):
        yield from (point for point in group if point is not None)
    for _ in count():
        yield {symbol: _draw(domain, rng) for symbol, domain in zip(symbols, domains, strict=True)}


def _special(expr: sp.Basic, usual: Point, context: Context) -> Iterator[Point]:
    """At and beside each place where a range is empty, a formula changes or a part is zero."""
    gaps = [gap for gap, _ in turning_points(expr)]
    for operator in expr.atoms(*CALCULUS):
        body, x, _ = unbind(operator)
        gaps += [m.as_independent(x)[0] for m in body.atoms(sp.Mul) if m.has(x)]
        bases = [power.base for power in body.atoms(sp.Pow) if power.exp.has(x)]
        gaps += [base + sign for base in bases for sign in (1, -1)]
        gaps += [e.exp.diff(x) for e in body.atoms(sp.exp) if e.exp.is_polynomial(x)]
        gaps += [power.exp + 1 for power in body.atoms(sp.Pow) if power.base.has(x)]
    roots: dict[tuple[sp.Symbol, sp.Expr], None] = {}
    for gap in sp.ordered({g for whole in gaps for g in at_ends(whole, expr, middles=True)}):
        for symbol in sorted(gap.free_symbols & set(usual), key=str):
            if (root := _root(gap, symbol, usual)) is not None:
                roots[symbol, sp.floor(root) if context.domain(symbol).whole else root] = None
    for step in (0, -1, 1, 2, -2):
        for symbol, root in roots:
            if _is_in(root + step, context.domain(symbol)):
                yield {**usual, symbol: root + step}


def _root(gap: sp.Expr, symbol: sp.Symbol, point: Point) -> sp.Expr | None:
    """The symbol's value that makes the gap zero, if the gap is of the first degree in it."""
    with suppress(ValueError, TypeError):
        top = _numerator(gap)
        start, end = (substitute(top, {**point, symbol: sp.Integer(x)}) for x in (0, 1))
        if (root := start / (start - end)).is_Rational:
            return root if substitute(top, {**point, symbol: root}) == 0 else None
    return None


@sp.cacheit  # type: ignore[untyped-decorator]
def _numerator(expr: sp.Expr) -> sp.Expr:
    return expr.as_numer_denom()[0]


def _solve_equations(point: Point, context: Context, turn: int) -> Point:
    fixed: set[sp.Symbol] = set()
    for equation in (r for r in context.relations if isinstance(r, sp.Eq)):
        free = sorted(equation.free_symbols - fixed, key=str, reverse=not turn % 2)
        for symbol in free:
            root = _root(equation.lhs - equation.rhs, symbol, point)
            if root is not None and _is_in(root, context.domain(symbol)):
                point = {**point, symbol: root}
                break
        fixed |= equation.free_symbols
    return point


def _meets(point: Point, context: Context) -> bool:
    with suppress(ValueError, TypeError):
        return all(substitute(with_formulas(r, point), point) is sp.true for r in context.relations)
    return False


def _unlike(symbols: list[sp.Symbol], seen: set[tuple[sp.Expr, ...]]) -> Iterator[sp.Basic]:
    for values in sorted(seen, key=str)[:_MOST_MISSES]:
        yield sp.Or(*(sp.Ne(*pair) for pair in zip(symbols, values, strict=False)))


def _ask_z3(candidate: Point, context: Context, turn: int) -> Point:
    """A point that shares some of the candidate's values. z3 only suggests it."""
    from probmath.core.proof.conditions import example

    rng = random.Random(turn)
    wishes = [sp.Eq(*pair) for pair in rng.sample(list(candidate.items()), len(candidate))]
    for kept in dict.fromkeys((len(wishes) - 1, len(wishes) // 2, 1, 0)):
        if found := example(context.assuming(*wishes[:kept]), candidate):
            return found
    return {}


def _formulas(calls: set[sp.Expr], context: Context, turn: int) -> Point:
    formulas: Point = {}
    kinds = sorted({(call.func, len(call.args)) for call in calls}, key=str)
    for i, (function, arity) in enumerate(kinds):
        indexed = function.__name__.endswith("_")
        letters = sp.symbols(list("ijkl" if indexed else "tuvw")[:arity])
        mixed = sum((n + 1) * letter for n, letter in enumerate(letters))
        formula = _FORMULAS[(turn + i) % len(_FORMULAS)].subs(_T, mixed)
        domain = context.domains.get(function.__name__.removesuffix("_"), REAL)
        if domain != REAL:
            formula = _squeezed(mixed**2 + (turn + i) % 3, domain)
        formulas[function(*letters)] = formula
    return formulas


def _squeezed(size: sp.Expr, domain: Domain) -> sp.Expr:
    """Something that is not negative, moved into the domain."""
    low, high = domain.low, domain.high
    if domain.whole:
        size = sp.floor(size)
    if low.is_finite and high.is_finite:
        return low + (sp.Mod(size, high - low + 1) if domain.whole else (high - low) / (2 + size))
    return low + 1 + size if low.is_finite else min(high, 0) - 1 - size


@lru_cache(maxsize=1024)
def _is_in(value: sp.Expr, domain: Domain) -> bool:
    if not value.is_Rational or (domain.whole and value.q != 1):
        return False
    above = value > domain.low or (value == domain.low and not domain.interval.left_open)
    return bool(
        above and (value < domain.high or (value == domain.high and not domain.interval.right_open))
    )


@lru_cache(maxsize=256)
def _friendly(domain: Domain) -> list[sp.Expr]:
    return [value for value in _FRIENDLY if _is_in(value, domain)]


def _draw(domain: Domain, rng: random.Random) -> sp.Expr:
    reach = rng.choice([3, 10, 40])
    low = domain.low if domain.low.is_finite else min(domain.high, 0) - reach
    high = domain.high if domain.high.is_finite else max(domain.low, 0) + reach
    if domain.whole:
        return sp.Integer(rng.randint(low, min(high, low + 3 * reach)))
    return low + (high - low) * sp.Rational(rng.randint(1, 100), 101)
