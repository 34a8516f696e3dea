"""Densities in one variable, against hand calculation and scipy.stats."""

import pickle

import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from probmath import Density, Dist, InputError
from probmath.core.chance import integration
from probmath.core.chance.values import Estimate

R = sp.Rational
a, s, t, u = sp.symbols("a s t u")
unit, wait, bell = Density.uniform(0, 1), Density.exponential("1/32"), Density.normal(0, 1)
seeded = settings(derandomize=True, deadline=None, max_examples=3)
sizes = st.integers(1, 5)


@pytest.mark.parametrize(
    "make",
    [
        lambda m, n: (Density.uniform(-m, n), stats.uniform(-m, m + n)),
        lambda m, n: (Density.exponential(R(m, n)), stats.expon(0, n / m)),
        lambda m, n: (Density.normal(100 * m, R(n, 10)), stats.norm(100 * m, n / 10)),
        lambda m, n: (Density.gamma(m, n), stats.gamma(m, 0, 1 / n)),
        lambda m, n: (Density.beta(m, n), stats.beta(m, n)),
        lambda m, n: (unit.repeat(m + n), stats.irwinhall(m + n)),
        lambda m, n: (unit.order(m, of=m + n - 1), stats.beta(m, n)),
        lambda m, n: (bell.given(f"-{m} < x < {n}"), stats.truncnorm(-m, n)),
    ],
)
@seeded
@given(sizes, sizes, st.integers(1, 9))
def test_scipy_agrees(make, m, n, tenths):
    ours, theirs = make(m, n)
    at = round(theirs.ppf(tenths / 10), 3)
    asked = ours.pdf(at), ours.cdf(at), ours.mean(), ours.variance(), ours.quantile(R(tenths, 10))
    known = theirs.pdf(at), theirs.cdf(at), theirs.mean(), theirs.var(), theirs.ppf(tenths / 10)
    assert list(map(float, asked)) == pytest.approx(known, rel=1e-6, abs=1e-8)


def test_a_wait():
    assert wait.prob("t > 10") == wait.given("t > 5").prob("t > 15") == sp.exp(R(-5, 16))
    assert (wait.mean(), wait.sd(), wait.quantile("1/2")) == (32, 32, 32 * sp.log(2))
    assert wait.mgf(t).diff(t, 2).subs(t, 0) == 2 * 32**2
    assert wait.pdf(t) == sp.Piecewise((sp.exp(-t / 32) / 32, t >= 0), (0, True))
    assert wait.order(1, of=4).mean() == 8
    assert wait.repeat(3).cdf(32) == 1 - 5 * sp.exp(-1) / 2


def test_symbols():
    timer = Density("a exp(-a t)", where="t > 0", a="positive")
    assert (timer.mean(), timer.variance()) == (1 / a, 1 / a**2)
    assert timer.prob("t > s") == sp.Piecewise((1, s <= 0), (sp.exp(-a * s), True))
    assert timer.assuming("s > 0").given("t > s").mean("t - s") == 1 / a
    assert timer.quantile(u) == -sp.log(1 - u) / a
    assert Density.exponential(1).mean("exp(t x)") == sp.Piecewise((1 / (1 - t), t < 1))
    assert sp.simplify(timer.mgf(s) - a / (a - s)) == 0
    assert Density.uniform("a", "s").variance().equals((s - a) ** 2 / 12)
    assert Density.normal(a, s).prob("|x - a| < s") == sp.erf(sp.sqrt(2) / 2)


def test_a_log_normal_is_exact():
    # The mean of exp(n X) is exp(n m + n^2 s^2 / 2).
    size = bell.map("e^z")
    assert sp.expand(size.variance()) == sp.exp(2) - sp.E
    assert size.prob("x > 1") == R(1, 2)
    assert Density.normal(1, 2).map("e^x").mean("x^2") == sp.exp(10)
    assert float(size.prob("1/2 < x < 3")) == pytest.approx(
        stats.lognorm(1).cdf(3) - stats.lognorm(1).cdf(0.5)
    )


def test_maps_need_not_be_one_to_one():
    square = Density.uniform(-1, 2).map("x^2")
    assert (square.pdf("1/4"), square.pdf("9/4"), square.mean()) == (R(2, 3), R(1, 9), 1)
    assert float(bell.map("z^2").pdf(2)) == pytest.approx(stats.chi2(1).pdf(2))
    assert float(bell.map("exp(z)").pdf(2)) == pytest.approx(stats.lognorm(1).pdf(2))
    assert unit.map("-ln(u)").cdf(1) == 1 - sp.exp(-1)
    assert Density.uniform(0, "2pi").prob("sin(t) > 1/2") == R(1, 3)
    assert unit.map("tan(pi (u - 1/2))").pdf(1) == 1 / (2 * sp.pi)
    assert abs(bell).mean() == sp.sqrt(2 / sp.pi)
    assert (2 * unit + 1).cdf(2) == (1 / (unit + 1)).cdf("2/3") == R(1, 2)
    assert unit.map("floor(6x) + 1") == Dist.uniform(range(1, 7))


def test_sums():
    tent = Density("x if x < 1 else 2 - x", where="0 < x < 2")
    assert tent.cdf(t) == (unit + unit).cdf(t)
    assert (tent + Density.uniform("1/3", 2)).variance() == R(1, 6) + R(25, 108)
    assert unit.repeat(200).cdf(1) == 1 / sp.factorial(200)
    assert (bell + Density.normal(1, 2)).sd() == sp.sqrt(5)
    assert (Density.exponential(1) + Density.exponential(2)).pdf(sp.log(2)) == R(1, 2)
    assert (unit * unit).pdf("1/2") == sp.log(2)
    assert pickle.loads(pickle.dumps(unit.repeat(3))).cdf(1) == R(1, 6)


def test_with_no_closed_form_there_is_an_estimate():
    median = Density.gamma(3, 1).quantile("1/2")
    assert "no closed form" in repr(median)
    chance = unit.prob("x > cos(x)")
    assert isinstance(chance, Estimate)
    assert abs(chance - (1 - 0.7390851332)) < chance.error < 0.01


def test_a_wrong_integral_is_not_passed_on(monkeypatch):
    monkeypatch.setattr(integration, "closed_form", lambda *_: sp.S.One)
    mean = Density.uniform(0, 2).mean("1/(1 + x^3)^2")
    assert isinstance(mean, Estimate)
    assert float(mean) == pytest.approx(stats.uniform(0, 2).expect(lambda x: (1 + x**3) ** -2))


def test_samples_and_heights():
    square = Density.uniform(-1, 1).map("x^2")
    assert square.sample(5, seed=1) == square.sample(5, seed=1) != square.sample(5, seed=2)
    assert stats.kstest(square.sample(3000, seed=1), np.sqrt).pvalue > 0.01
    assert stats.kstest(wait.sample(3000, seed=1), stats.expon(0, 32).cdf).pvalue > 0.01
    assert unit.repeat(60).heights([31.0]) == pytest.approx(stats.irwinhall(60).pdf(31))
    assert (unit.window(), unit.breaks) == ((0, 1), [0, 1])
    assert list(wait.where("t > 10")([5, 15])) == [False, True]
    assert "0 < x < 1  1" in repr(unit)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: Density("x", where="0 < x < 1"), "area under that formula is 1/2"),
        (lambda: Density("4x - 1", where="0 < x < 1"), "negative.* x = 1/8"),
        (lambda: Density("1/x", where="x > 1"), "infinite"),
        (lambda: Density("1", where="0 < x < y < z < 1"), "this has 3"),
        (lambda: Density("1/(pi (1 + x^2))").mean(), "does not exist"),
        (lambda: Density.uniform(-1, 1).mean("1/x"), "does not exist"),
        (lambda: wait.mgf(1), "does not exist"),
        (lambda: Density.uniform(2, 1), "needs a < b"),
        (lambda: Density.normal(0, -1), "above 0"),
        (lambda: unit.given("x > 2"), "chance 0"),
        (lambda: unit.map("min(x, 1/2)"), "no density"),
        (lambda: bell.mean("sqrt(x)"), "no real value"),
        (lambda: unit.prob(lambda x: x == 1), "event as text"),
        (lambda: unit.given("x > s"), "depends on the sign"),
        (lambda: unit.repeat(1000), "coefficients"),
        (lambda: Density.exponential(a).sample(1, seed=1), "value for a"),
    ],
)
def test_refusals(ask, message):
    with pytest.raises(InputError, match=message):
        ask()


def test_a_table_shows_the_natural_logarithm_as_ln():
    unit = Density.uniform(0, 1)
    assert r"- \ln{\left(x \right)}" in (unit * unit)._repr_markdown_()
    assert r"x < \ln{\left(2 \right)}" in Density.uniform(1, 2).map("ln(x)")._repr_markdown_()
