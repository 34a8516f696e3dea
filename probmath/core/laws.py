"""The standard formulas of a first course. Each is derived in a chapter before it is used."""

from probmath.core.formula import Formula

__all__ = [
    "beta_posterior",
    "binomial",
    "chebyshev_bound",
    "combinations",
    "coupon_collector",
    "exponential_density",
    "geometric",
    "hypergeometric",
    "markov_bound",
    "mixed_strategy",
    "negative_binomial",
    "normal_density",
    "permutations",
    "poisson",
    "sample_size",
    "shared_birthday",
    "wald_margin",
    "wilson_high",
    "wilson_low",
]

_CHANCE = ("the chance that one try succeeds", "probability")
_TRIES = ("the number of tries", "1..")
_SUCCESSES = ("the number of successes", "count")
_WIDTH = ("how many standard deviations to allow", "positive")
_CHOICE = {"n": ("the number of things", "count"), "k": ("how many you pick", "count")}
_TRIAL = {"k": _SUCCESSES, "n": _TRIES, "z": _WIDTH}

permutations = Formula("Ordered choices", "k! C(n, k)", **_CHOICE)
combinations = Formula("Unordered choices", "C(n, k)", **_CHOICE)
binomial = Formula(
    "P(k successes)",
    "C(n, k) p^k (1 - p)^(n - k)",
    n=("the number of tries", "count"),
    p=_CHANCE,
    k=_SUCCESSES,
)
hypergeometric = Formula(
    "P(k marked)",
    "C(K, k) C(N - K, n - k) / C(N, n)",
    N=("the size of the pool", "count"),
    K=("how many in the pool are marked", "count"),
    n=("how many you draw, without putting any back", "count"),
    k=("how many of those are marked", "count"),
)
shared_birthday = Formula(
    "P(a repeat)",
    "1 - n! C(d, n) / d^n",
    d=("the number of equally likely values", "1.."),
    n=("the number of independent draws", "count"),
)
geometric = Formula(
    "P(first success on try k)", "(1 - p)^(k - 1) p", p=_CHANCE, k=("the try", "1..")
)
negative_binomial = Formula(
    "P(success r on try k)",
    "C(k - 1, r - 1) p^r (1 - p)^(k - r)",
    p=_CHANCE,
    r=("the number of successes that you wait for", "1.."),
    k=("the try", "1.."),
)
markov_bound = Formula(
    "Bound on P(X ≥ a)",
    "mu / a",
    mu=("the mean of X, which is never negative", "[0, oo)"),
    a=("the threshold", "positive"),
)
chebyshev_bound = Formula(
    "Bound on P(X is a or more from its mean)",
    "sigma^2 / a^2",
    sigma=("the standard deviation of X", "[0, oo)"),
    a=("the distance", "positive"),
)
normal_density = Formula(
    "Normal density",
    "exp(-(x - mu)^2 / (2 sigma^2)) / (sigma sqrt(2 pi))",
    x=("the value", "real"),
    mu=("the mean", "real"),
    sigma=("the standard deviation", "positive"),
)
poisson = Formula(
    "P(k events)",
    "exp(-lamda) lamda^k / k!",
    lamda=("the expected number of events", "positive"),
    k=("the number of events", "count"),
)
exponential_density = Formula(
    "Exponential density",
    "lamda exp(-lamda t)",
    lamda=("the expected number of events in a unit of time", "positive"),
    t=("the time of the first event", "[0, oo)"),
)
coupon_collector = Formula(
    "Expected draws to get them all",
    "n sum(1/k, k, 1, n)",
    n=("the number of equally likely kinds", "1.."),
)
wald_margin = Formula("Wald margin", "z sqrt((k/n)(1 - k/n)/n)", **_TRIAL)
wilson_low, wilson_high = (
    Formula(
        f"Wilson {end} end",
        f"(k + z^2/2 {sign} z sqrt(k(n - k)/n + z^2/4)) / (n + z^2)",
        **_TRIAL,
    )
    for end, sign in (("lower", "-"), ("upper", "+"))
)
sample_size = Formula(
    "Tries needed",
    "z^2 p (1 - p) / d^2",
    p=_CHANCE,
    d=("the margin that you want", "(0, 1]"),
    z=_WIDTH,
)
beta_posterior = Formula(
    "Posterior density from a flat prior",
    "(n + 1) C(n, k) p^k (1 - p)^(n - k)",
    p=_CHANCE,
    n=("the number of tries", "count"),
    k=_SUCCESSES,
)
mixed_strategy = Formula(
    "P(play row 1), when no pure choice is best",
    "(d - c) / (a - b - c + d)",
    a=("your payoff in row 1, column 1", "real"),
    b=("your payoff in row 1, column 2", "real"),
    c=("your payoff in row 2, column 1", "real"),
    d=("your payoff in row 2, column 2", "real"),
)
