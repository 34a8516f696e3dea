"""Arithmetic that refuses, at once, what would take too long or too much memory."""

import math
from fractions import Fraction
from functools import partial, reduce

import sympy as sp

from probmath.core.exact.errors import InputError

MAX_DIGITS = 100_000
MAX_ROOT_DIGITS = 300
MAX_DEGREE_DIGITS = 30
MAX_FACTORIAL = 10_000
MAX_TERMS = 5_000
MAX_END = 10_000

CALCULUS = (sp.Sum, sp.Product, sp.Integral, sp.Limit)


class TooBigError(InputError):
    """The arithmetic is past one of the limits."""


# sympy's cache, since `work_limit` clears it after work that was cut short.
@sp.cacheit  # type: ignore[untyped-decorator]
def build(function: type[sp.Basic], *args: sp.Basic) -> sp.Expr:
    """`function(*args)`, unless the result would be too big."""
    if function in (sp.Add, sp.Mul, sp.Pow) and all(arg.is_Rational for arg in args):
        if function is not sp.Pow:
            return reduce(partial(_combine, function), args, function.identity)
        if args[1].is_Integer and abs(args[1].p) * _digits(args[0]) < MAX_ROOT_DIGITS and args[0]:
            return sp.Rational(*(Fraction(args[0].p, args[0].q) ** args[1].p).as_integer_ratio())
    if function in (sp.Pow, sp.exp):
        _check_power(*(args if function is sp.Pow else (sp.E, *args)))
    elif function in (sp.factorial, sp.gamma, sp.harmonic):
        _check_factorial(args[0])
    elif function is sp.binomial:
        _check_factorial(args[1])
        _check_power(args[0], args[1])
        if args[1].is_number and not args[1].is_Integer:  # sympy then works out n! itself
            _check_factorial(args[0])
    elif function in (sp.Add, sp.Mul) and len(args) > 2:
        # Numbers are combined one at a time, so that the result is checked as it grows.
        numbers = [arg for arg in args if arg.is_Rational]
        combined = reduce(partial(_combine, function), numbers, function.identity)
        args = (combined, *(arg for arg in args if not arg.is_Rational))
    result = function(*args)
    if isinstance(result, sp.Expr):
        _check_digits(_digits(result))
        if isinstance(result, sp.Pow | sp.exp):  # sympy merges (a^b)^c into one larger power
            _check_power(*result.as_base_exp())
    return result


def check_ends(operator: type[sp.Expr], body: sp.Expr, ends: tuple[sp.Expr, ...]) -> None:
    """To size up a sum or a product, sympy would work with its ends unguarded."""
    for end in ends if operator in (sp.Sum, sp.Product) else ():
        if _size(end) > MAX_END:
            raise TooBigError(f"The ends of a sum or a product are limited to {MAX_END:,}.")
        if operator is sp.Product:
            _check_digits(_size(end) * _digits(body))


def _combine(function: type[sp.Basic], a: sp.Rational, b: sp.Rational) -> sp.Rational:
    result = a + b if function is sp.Add else a * b
    _check_digits(_digits(result))
    return result


def _digits(expr: sp.Expr) -> float:
    numbers = [expr] if expr.is_Rational else expr.atoms(sp.Rational)
    return max((math.log10(max(abs(n.p), n.q)) for n in numbers), default=0)


def _size(number: sp.Expr) -> sp.Expr:
    """The absolute value of a finite number, and 0 for anything else."""
    if not number.is_number or number.has(*CALCULUS):
        return sp.S.Zero
    size = abs(number if number.is_Rational else number.evalf(5))
    return size if size.is_Number and size.is_finite else sp.S.Zero


def _check_digits(digits: float) -> None:
    if digits > MAX_DIGITS:
        raise TooBigError(f"That number would have more than the limit of {MAX_DIGITS:,} digits.")


def _check_power(base: sp.Expr, exponent: sp.Expr) -> None:
    if base in (-1, 0, 1):
        return
    _check_digits(_size(exponent) * max(_digits(base), 0.3))
    if not exponent.is_Integer and _digits(base) > MAX_ROOT_DIGITS:
        raise TooBigError(f"Roots are limited to numbers of {MAX_ROOT_DIGITS} digits.")
    if exponent.is_Rational and exponent.q > 10**MAX_DEGREE_DIGITS:
        raise TooBigError(f"The degree of a root is limited to {MAX_DEGREE_DIGITS} digits.")


def _check_factorial(argument: sp.Expr) -> None:
    if _size(argument) > MAX_FACTORIAL:
        raise TooBigError(f"Factorials are limited to {MAX_FACTORIAL:,}!.")
