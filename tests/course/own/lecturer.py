"""Exercises of the kinds that a first course sets, written as loosely as a lecturer might."""

from fractions import Fraction
from math import perm

import sympy as sp

from probmath import Choice, Density, Dist, Estimate, Named, Parts, Problem, ShowThat, define


@define("Q1", "Birthdays", n=[23, 60])
def birthdays(n):
    # A SECRET remark
    return Problem(
        question=f"What is the chance that two of {n} people share a birthday?",
        answer=1 - Fraction(perm(365, n), 365**n),
        explanation="A SECRET explanation.",
        steps=[f"1 - nPr(365, {n})/365^{n}"],
        hints="Use the complement.",
        mistakes={Fraction(n, 365): f"That compares {n} people with one."},
    )


@define("screening", "A screening test", rate="1%", found=(0.95, 0.99))
def screening(rate, found):
    return Problem(
        question=rf"""
            A disease has prevalence {rate}. Find $P(D \mid T)$.

            | | Positive |
            |---|---|
            | Ill | {found} |
            | Well | 0.05 |
        """,
        assume=f"P(D) = {rate}; P(T | D) = {found}; P(T | not D) = 0.05",
        answer=f"{found} * {rate} / ({found} * {rate} + 0.05 (1 - {rate}))",
        steps=["P(D | T)", ("P(T | D) P(D) / P(T)", "Bayes")],
    )


@define("heights", "Heights")
def heights():
    return Problem(
        question="Heights are normal with mean 170 and SD 8. What share is over 180?",
        answer=Density.normal(170, 8).prob("x > 180"),
        steps=["1 - Phi((180 - 170)/8)"],
    )


@define("chips", "Chips")
def chips():
    return Problem(
        question="Each of 1,000 chips is faulty with chance 0.01. Find P(at most 5 are).",
        answer=Dist.binomial(1000, "0.01").cdf(5),
        steps=["sum(C(1000, k) 0.01^k 0.99^(1000 - k), k, 0, 5)"],
    )


@define("setup", "A density", a=range(2, 4))
def density(a):
    inside = {"x": "(0, 1)"}
    return Parts(
        question=f"$X$ has density $c x^{a}$ on $(0, 1)$.",
        parts=[
            Choice(question="Is c (A) below or (B) above 1?", options=["A", "B"], answer="B"),
            Problem(
                question="Find the CDF.",
                answer=f"x^{a + 1}",
                symbols=inside,
                steps=[f"integral({a + 1} t^{a}, t, 0, x)"],
                points=2,
            ),
            Named(
                question="Name it.",
                answer=f"Beta({a + 1}, 1)",
                at="x",
                symbols=inside,
                steps=[f"{a + 1} x^{a}"],
            ),
        ],
    )


@define("an-mgf", "A generating function")
def mgf():
    return Problem(
        question=r"Find the MGF of an exponential with rate $\lambda$, for $t < \lambda$.",
        symbols={"lambda": "positive", "t": "real"},
        assume="t < lambda",
        answer="lambda/(lambda - t)",
        steps=["integral(exp(t x) lambda exp(-lambda x), x, 0, oo)"],
    )


@define("uniform-sd", "A spread")
def uniform_sd():
    a, b = sp.symbols("a b", real=True)
    return Problem(
        question="Find the standard deviation of a uniform on $(a, b)$.",
        symbols={"a": "real", "b": "real"},
        assume="a < b",
        answer=(b - a) / sp.sqrt(12),
        steps=["(b - a) sqrt(3)/6"],
    )


@define("true-or-false", "True or false")
def true_or_false():
    return Choice(question="Disjoint events are independent.", options=[True, False], answer=False)


@define("bonferroni", "Bonferroni")
def bonferroni():
    return ShowThat(
        question="$A$ and $B$ are events.",
        steps=["P(A and B)", "P(B) + P(A) - P(A or B)", ">= P(A) + P(B) - 1"],
        answer=">= P(A) + P(B) - 1",
        through="P(A or B)",
    )


@define("buffon", "A needle")
def buffon():
    return Estimate(
        question="A needle is as long as the boards are wide. How often does it cross a crack?",
        answer=2 / sp.pi,
        tolerance=0.02,
        steps=["integral(sin(t), t, 0, pi)/pi"],
    )
