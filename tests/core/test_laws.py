"""Each law against a second route: enumeration, scipy.stats or numerical integration."""

from fractions import Fraction
from itertools import combinations, permutations, product
from math import inf

import numpy as np
import pytest
import sympy as sp
from scipy import integrate, optimize, stats

from probmath import Formula, laws

CHANCES = [Fraction(0), Fraction(3, 10), Fraction(1)]
COUNTS = [(0, 1), (1, 1), (0, 20), (7, 20), (20, 20), (660, 2000)]
Z = stats.norm.ppf(0.975)


def near(value):
    return pytest.approx(value, rel=1e-9, abs=1e-12)


def chance_of(event, tries, p):
    """Add up every record of successes and failures that is in the event."""
    records = filter(event, product((0, 1), repeat=tries))
    return sum(p ** sum(record) * (1 - p) ** record.count(0) for record in records)


def test_every_law_is_exported_and_has_a_test():
    formulas = {name for name, value in vars(laws).items() if isinstance(value, Formula)}
    assert formulas == set(laws.__all__)
    assert {name for name in formulas if f"test_{name}" not in globals()} == set()


def test_permutations():
    for n, k in product(range(6), range(8)):
        assert laws.permutations(n=n, k=k) == len(list(permutations(range(n), k)))


def test_combinations():
    for n, k in product(range(6), range(8)):
        assert laws.combinations(n=n, k=k) == len(list(combinations(range(n), k)))


def test_binomial():
    for n, k, p in product(range(5), range(7), CHANCES):
        assert laws.binomial(n=n, k=k, p=p) == chance_of(lambda r, k=k: sum(r) == k, n, p)


def test_hypergeometric():
    for N in range(5):
        for K, n, k in product(range(N + 1), range(N + 1), range(6)):
            marked = [sum(thing < K for thing in hand) for hand in combinations(range(N), n)]
            assert laws.hypergeometric(N=N, K=K, n=n, k=k) == Fraction(marked.count(k), len(marked))


def test_shared_birthday():
    for d, n in product(range(1, 5), range(6)):
        repeats = [len(set(draws)) < n for draws in product(range(d), repeat=n)]
        assert laws.shared_birthday(d=d, n=n) == Fraction(sum(repeats), len(repeats))


def test_geometric():
    for k, p in product(range(1, 6), CHANCES):
        assert laws.geometric(k=k, p=p) == chance_of(lambda r: r[-1] and sum(r) == 1, k, p)


def test_negative_binomial():
    for r, k, p in product(range(1, 5), range(1, 6), CHANCES):
        ends_there = chance_of(lambda record, r=r: record[-1] and sum(record) == r, k, p)
        assert laws.negative_binomial(r=r, k=k, p=p) == ends_there


def largest_chance(event, moments):
    """The most that any distribution on a grid, with these {power: moment}, gives the event."""
    grid = np.arange(41)
    best = optimize.linprog(
        -1.0 * event(grid), A_eq=[grid**power for power in moments], b_eq=list(moments.values())
    )
    return -best.fun


@pytest.mark.parametrize(("mu", "a"), [(3, 10), (0, 4), (7, 7), (2, 25)])
def test_markov_bound(mu, a):
    worst = largest_chance(lambda x: x >= a, {0: 1, 1: mu})
    assert float(laws.markov_bound(mu=mu, a=a)) == near(worst)


@pytest.mark.parametrize(("sigma", "a"), [(2, 5), (0, 3), (4, 4), (3, 12)])
def test_chebyshev_bound(sigma, a):
    worst = largest_chance(lambda x: abs(x - 20) >= a, {0: 1, 1: 20, 2: 400 + sigma**2})
    assert float(laws.chebyshev_bound(sigma=sigma, a=a)) == near(worst)


def test_normal_density():
    for x, mu, sigma in product((-2, 0, 3.5), (-1, 2), (0.5, 3)):
        assert float(laws.normal_density(x=x, mu=mu, sigma=sigma)) == near(
            stats.norm.pdf(x, mu, sigma)
        )


def test_poisson():
    for k, mean in product((0, 1, 4, 30), (0.25, 1, 22)):
        assert float(laws.poisson(lamda=mean, k=k)) == near(stats.poisson.pmf(k, mean))


def test_exponential_density():
    for t, rate in product((0, 0.5, 7), (0.25, 3)):
        assert float(laws.exponential_density(lamda=rate, t=t)) == near(
            stats.expon.pdf(t, scale=1 / rate)
        )


@pytest.mark.parametrize("n", [1, 2, 6, 25])
def test_coupon_collector(n):
    # With draws at random times, one a second, the kinds arrive independently of one another.
    mean, _ = integrate.quad(lambda t: 1 - stats.expon.cdf(t, scale=n) ** n, 0, inf)
    assert float(laws.coupon_collector(n=n)) == near(mean)


@pytest.mark.parametrize(("k", "n"), COUNTS)
def test_wald_margin(k, n):
    spread = np.std([1] * k + [0] * (n - k)) / n**0.5
    assert float(laws.wald_margin(k=k, n=n, z=Z)) == near(Z * spread)


@pytest.mark.parametrize(("k", "n"), COUNTS)
def test_wilson_low(k, n):
    interval = stats.binomtest(k, n).proportion_ci(0.95, method="wilson")
    assert float(laws.wilson_low(k=k, n=n, z=Z)) == near(interval.low)


@pytest.mark.parametrize(("k", "n"), COUNTS)
def test_wilson_high(k, n):
    interval = stats.binomtest(k, n).proportion_ci(0.95, method="wilson")
    assert float(laws.wilson_high(k=k, n=n, z=Z)) == near(interval.high)


@pytest.mark.parametrize(("p", "d"), [(0.33, 0.001), (0.1, 0.0005), (0.5, 0.002)])
def test_sample_size(p, d):
    n = int(laws.sample_size(p=p, d=d, z=Z))
    within = stats.binom.cdf(n * (p + d), n, p) - stats.binom.cdf(n * (p - d), n, p)
    assert within == pytest.approx(0.95, abs=0.0005)


@pytest.mark.parametrize(("k", "n"), [(0, 0), *COUNTS])
def test_beta_posterior(k, n):
    for p in CHANCES:
        assert float(laws.beta_posterior(p=p, k=k, n=n)) == near(
            stats.beta.pdf(float(p), k + 1, n - k + 1)
        )


def test_mixed_strategy():
    """Whatever it returns guarantees as much as any mix. It refuses only if a pure row does."""
    mixes = [Fraction(i, 60) for i in range(61)]
    refused = 0
    for a, b, c, d in product((-1, 0, 2), (-1, 0, 1), (0, 1, 2), (-1, 1, 2)):

        def guaranteed(p, a=a, b=b, c=c, d=d):
            return min(p * a + (1 - p) * c, p * b + (1 - p) * d)

        best = max(map(guaranteed, mixes))
        try:
            mix = laws.mixed_strategy(a=a, b=b, c=c, d=d)
        except ValueError:
            refused += 1
            assert max(guaranteed(0), guaranteed(1)) == best
        else:
            assert 0 <= mix <= 1
            assert guaranteed(mix) == best
    assert 0 < refused < 81


IMPOSSIBLE = [
    ("hypergeometric", {"N": 5, "K": 7, "n": 3, "k": 2}, "K must be at most N"),
    ("hypergeometric", {"N": 5, "K": 2, "n": 6, "k": 2}, "n must be at most N"),
    ("wald_margin", {"k": 11, "n": 10, "z": 2}, "k must be at most n"),
    ("wilson_low", {"k": 101, "n": 100, "z": 3}, "k must be at most n"),
    ("wilson_high", {"k": 30, "n": 10, "z": 2}, "k must be at most n"),
    ("beta_posterior", {"k": 3, "n": 2, "p": "50%"}, "k must be at most n"),
    ("mixed_strategy", {"a": 5, "b": 3, "c": 2, "d": 1}, "a pure choice is best"),
]


@pytest.mark.parametrize(("name", "values", "message"), IMPOSSIBLE)
def test_impossible_values_are_refused_together_or_one_at_a_time(name, values, message):
    with pytest.raises(ValueError, match=message):
        getattr(laws, name)(**values)
    for order in permutations(values):
        law = getattr(laws, name)
        with pytest.raises(ValueError, match=message):
            for symbol in order:
                law = law(**{symbol: values[symbol]})


def test_an_impossible_event_has_no_chance_when_values_come_in_stages():
    assert laws.binomial(p=1)(n=2)(k=3) == 0
    assert laws.negative_binomial(p=1, r=3)(k=2) == 0


def test_a_guarded_law_still_takes_symbols():
    m, q = sp.symbols("m q")
    assert laws.binomial(n=m, p=q, k=1) == m * q * (1 - q) ** (m - 1)


def test_a_bad_value_is_refused_even_where_the_chance_would_be_zero():
    with pytest.raises(ValueError, match="did you mean 80%"):
        laws.binomial(n=2, k=3, p=80)
