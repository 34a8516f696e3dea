import pytest
import sympy as sp

from probmath import Derivation
from probmath.core.derivation import FalseStepError
from probmath.core.notation.reading import read
from tests.core.probability.theorems import chain, markov


@pytest.mark.parametrize(
    "spellings",
    [
        ["P(A and not B)", "P[A ∩ Bᶜ]", "P(A, B')", "Pr(A B^c)", "P( A AND NOT B )"],
        ["P(A | B)", "P(A given B)", "P(A∣B)"],
        ["E[X_1 + X_2]", "E(X₁ + X₂)", "E[X_(1) + X_{2}]"],
        ["Var(X)", "var(X)", "VAR[X]"],
        ["P(|X - m| >= 2 | B)", "P(abs(X - m) ≥ 2 given B)"],
        ["E[2|X|]", "E[2 abs(X)]"],
        ["E[a X b]", "E[a b X]"],
        ["P(A) x P(B)", "P(A)P(B)"],
    ],
)
def test_spellings_of_one_thing_read_alike(spellings):
    assert len({read(text).expr for text in spellings}) == 1


def test_a_product_stays_a_product():
    e, p, r, big_p = sp.symbols("E p r P")
    assert read("E(1 - p)").expr == e * (1 - p)
    assert read("P(1 - r)").expr == big_p * (1 - r)
    assert chain("E[1 - p]", "E - E p").proved
    assert chain("E(1 - A)", "E - E A", A="probability").proved
    assert chain("SD(1 - p)", "S D - S D p", S="real", D="real").proved
    assert chain("h(2t + h)", "2 h t + h^2").proved


def test_a_declaration_overrules_the_case_of_a_letter():
    assert chain("E[N X]", "N E[X]", N="count").proved
    assert chain("P(a or b)", "<= P(a) + P(b)", a="event", b="event").proved
    with pytest.raises(ValueError, match="does not follow"):
        chain("E[x^2]", "E[x]^2", x="random")


def test_a_capital_in_an_assumption_is_random_too():
    with pytest.raises(ValueError, match="does not follow"):
        chain("Var(S)", "0", assume="S = X + Y")


def test_a_derivation_knows_its_overall_relation():
    assert chain("x", "x + 0").relation == "="
    assert chain("x", "≤ x + y^2", "y^2 + x").relation == "<="
    assert chain("x", ">= x - y^2", "> x - y^2 - 1").relation == ">"


def test_the_context_is_printed_above_the_lines():
    assert repr(markov()).splitlines()[:2] == ["Given a > 0; X >= 0:", "P(X >= a)"]
    assert r"\text{Given } a \gt 0;\ X \ge 0" in markov()._repr_latex_()
    assert r"&\le E{\left[\frac{X}{a}\right]}" in markov()._repr_latex_()
    assert "for every" in chain("E[X_1]", "0", assume="E[X_i] = 0")._repr_latex_()


@pytest.mark.parametrize("spread", ["sd=3", "variance=9", "3^2"])
def test_a_normal_is_read_in_either_convention(spread):
    assert chain("Var(X)", "9", assume=f"X ~ normal(1, {spread})").proved


def test_a_citation_proves_what_the_prover_alone_does_not():
    lines = "P(|X - E[X]| >= 2)", "<= 1/4"
    chebyshev = chain("P(|X - E[X]| >= a)", "<= Var(X)/a^2", a="positive")
    assert not chain(*lines, assume="Var(X) = 1").proved
    assert chain(*lines, assume=["Var(X) = 1", chebyshev]).proved


def test_values_reach_the_assumptions():
    mean = Derivation("E[X]", assume="X ~ Binomial(n, p)").step("n p")
    assert mean.step("E[X^2] - 8.1", n=10, p="30%").proved


def test_a_case_stays_inside_its_own_sum():
    pairs = read("sum(j sum(1 if k < j else 0, k, 1, n), j, 1, n)").expr
    assert pairs.free_symbols == {sp.Symbol("n")}
    assert Derivation(pairs, n="count").step("2 * 1 + 3 * 2", n=3).proved


BELOW = "sum(1 if k < j else 0, k, 1, n)"  # j - 1


@pytest.mark.parametrize(
    ("term", "total"),
    [
        (f"{BELOW} if j > 1 else 5", "5 + n(n - 1)/2"),
        (f"j if {BELOW} > 1 else 0", "n(n + 1)/2 - 3"),
    ],
)
def test_a_sum_with_cases_can_stand_in_another_case(term, total):
    start = Derivation(f"sum({term}, j, 1, n)", n="2..")
    assert start.step(total).proved
    with pytest.raises(FalseStepError):
        start.step(f"{total} + 1")


def test_sympy_still_folds_cases_round_an_integral_that_has_its_own():
    x, y = sp.symbols("x y")
    inner = sp.Integral(sp.Piecewise((1, y < x), (0, True)), (y, 0, 1))
    folded = sp.piecewise_fold(2 * sp.Piecewise((inner, x > 0), (3, True)))
    assert folded == sp.Piecewise((2 * inner, x > 0), (6, True))


def test_a_subscript_in_a_familys_parameters_is_shown_on_its_variable():
    shown = Derivation("E[W_1]", n="1..", assume="W_k ~ Geometric(k/n)")._repr_latex_()
    assert r"W_{k} \sim" in shown and "for every }k" in shown
    assert r"\ldots \sim" in Derivation("E[W_1]", assume="W_k ~ Geometric(1/2)")._repr_latex_()
