import numpy as np
from scipy import integrate, optimize, stats

from tests.course.second_route import chance, coin, fraction


def margin_of_a_tally(attacks, share):
    record = np.arange(attacks) < int(attacks * fraction(share))
    return float(1.96 * stats.sem(record, ddof=0))


def size_of_a_survey(share, points):
    """The first sample whose two standard deviations fit within the margin."""
    sizes = np.arange(1, 20_000)
    margins = 2 * stats.binom.std(sizes, float(fraction(share))) / sizes
    return int(sizes[margins <= points / 100 + 1e-12][0])


def chi_square_for_multi_hit(tally):
    seen = [int(number) for number in tally.split(",")]
    return float(stats.chisquare(seen, np.array([3, 3, 1, 1]) * sum(seen) / 8).statistic)


def p_value_of_a_bad_run(accuracy, uses):
    return chance(lambda *hits: sum(hits) <= 1, *[coin(accuracy)] * uses)


def wilson_with_no_dodges(z, n):
    level = stats.norm.cdf(z) - stats.norm.cdf(-z)
    return float(stats.binomtest(0, n).proportion_ci(level, method="wilson").high)


def posterior_after_a_streak(rate, n):
    def weight(low):
        return integrate.quad(lambda p: stats.binom.pmf(n, n, p), low, 1)[0]

    return weight(float(fraction(rate))) / weight(0)


def estimate_behind_a_status(moves, k, m):
    def misfit(accuracy):
        return -stats.binom.logpmf(k, k + m, float(fraction(moves)) * accuracy)

    inside = optimize.minimize_scalar(misfit, bounds=(0, 1), options={"xatol": 1e-10}).x
    return float(min(0, 1, inside, key=misfit))
