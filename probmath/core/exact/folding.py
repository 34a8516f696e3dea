"""Mend a fault in how sympy builds a sum, an integral or a condition that has a sum inside it.

sympy lifts every case to the top, even out of an inner sum, whose index is then left loose: the
sum over j of j * sum(1 if k < j else 0, k, 1, n) comes out with a free k. It does this each time
the expression is rebuilt, so the only place to stop it is inside sympy.
"""

import sympy as sp
from sympy.concrete import expr_with_limits
from sympy.functions.elementary import piecewise

_BINDERS = (sp.Sum, sp.Product, sp.Integral, sp.Limit, sp.Derivative)


def _fold_outside_sums(expr: sp.Basic, evaluate: bool = True) -> sp.Basic:
    """sympy folds until it sees no case inside another, so those that must stay are hidden."""
    if not isinstance(expr, sp.Basic) or not expr.has(sp.Piecewise):
        return expr
    masks = {
        term: sp.Dummy() for term in sp.ordered(expr.atoms(*_BINDERS)) if term.has(sp.Piecewise)
    }
    masked = expr.xreplace(masks)
    if not masked.has(sp.Piecewise):
        return expr
    return sp.piecewise_fold(masked, evaluate).xreplace({v: k for k, v in masks.items()})


def mend_sympy() -> None:
    piecewise.piecewise_fold = expr_with_limits.piecewise_fold = _fold_outside_sums
