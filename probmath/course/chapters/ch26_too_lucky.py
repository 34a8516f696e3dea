"""Chapter 26: tests, Chernoff's bound, peeking, many comparisons, power and Simpson's paradox."""

from probmath.core.exact.numbers import exact
from probmath.course.catalogue import define
from probmath.course.problem import Problem


@define("a-run-of-rods", "A run of rods", blazes=(10, 8, 12))
def a_run_of_rods(blazes: int) -> Problem:
    return Problem(
        question=f"You decide to count a friend's next {blazes} blazes, and {blazes - 1} of them "
        "drop a rod. An honest game gives each a chance of 1/2. What is the p-value, if you are "
        "looking only for too much luck?",
        answer=exact(blazes + 1) / 2**blazes,
        hints=["Add the chances of this count and of anything luckier."],
        explanation="The tail has two counts in it: one blaze without a rod, and none.",
        steps=[(f"(C({blazes}, {blazes - 1}) + 1)/2^{blazes}", "p-value")],
        mistakes=[
            (f"{blazes}/2^{blazes}", "That is exactly this count. Add the luckier one."),
            (f"1/2^{blazes}", "The count that you saw belongs in the tail too."),
            (f"2 * {blazes + 1}/2^{blazes}", "That counts too little luck as well."),
        ],
    )


@define("the-toll-for-sixes", "The toll for sixes", rolls=(10, 6, 8))
def the_toll_for_sixes(rolls: int) -> Problem:
    return Problem(
        question=f"You roll a fair die {rolls} times. What bound does Chernoff give for the "
        "chance that at least half of the rolls are sixes?",
        answer=exact("5/9") ** (rolls // 2),
        hints=["Here $p$ is 1/6 and $q$ is 1/2. Find the toll, and pay it on every roll."],
        explanation="The toll is the square root of 5/9.",
        steps=[
            (f"(((1/6)/(1/2))^(1/2) ((5/6)/(1/2))^(1/2))^{rolls}", "bound"),
            (f"(5/9)^{rolls // 2}", "pair the rolls"),
        ],
        mistakes=[
            ("sqrt(5/9)", "That is the toll for one roll."),
            ("1/3", "That is Markov's bound, from the mean alone."),
            (f"(1/3)^{rolls // 2}", "The rolls that are not sixes have a factor too."),
        ],
        bound="<=",
    )


@define("a-shelf-of-remedies", "A shelf of remedies", remedies=(20, 10, 14), level=("5%", "1%"))
def a_shelf_of_remedies(remedies: int, level: str) -> Problem:
    clear = (1 - exact(level)) ** remedies
    return Problem(
        question=f"A laboratory tests {remedies} useless remedies, independently. Each test gives "
        f"a false alarm with chance {level}. What is the chance that at least one seems to work?",
        answer=1 - clear,
        hints=["First find the chance of no false alarm at all."],
        explanation="The tests are independent, so their chances of staying quiet multiply.",
        steps=[(f"1 - (1 - {level})^{remedies}", "P(any alarm)")],
        mistakes=[
            (remedies * exact(level), "That is Bonferroni's bound. Here you can be exact."),
            (clear, "That is the chance that none seems to work."),
            (level, "That is the chance for one remedy, named in advance."),
        ],
    )


@define("best-of-many-stretches", "The best of many stretches", streams=(11, 8, 20))
def best_of_many_stretches(streams: int) -> Problem:
    return Problem(
        question=f"A runner has {streams} broadcasts. You test every unbroken stretch of one or "
        "more of them, and the smallest p-value is 1/10,000. What is it after Bonferroni's "
        "correction?",
        answer=exact(sum(range(streams + 1))) / 10_000,
        hints=["A stretch is fixed by its first and last broadcasts, which may be the same."],
        explanation="Multiply by the number of stretches. They overlap, but the union bound "
        "needs no independence.",
        steps=[(f"(C({streams}, 2) + {streams})/10000", "corrected p-value")],
        mistakes=[
            (f"{streams}/10000", "You also tested the stretches of several broadcasts."),
            (f"C({streams}, 2)/10000", "A single broadcast is a stretch too."),
        ],
    )


@define("power-of-a-tasting", "The power of a tasting", skill=("80%", "70%", "90%"))
def power_of_a_tasting(skill: str) -> Problem:
    p = exact(skill)
    power = p**7 * (8 - 7 * p)
    return Problem(
        question="A friend claims to tell two colas apart. You will believe it if she names at "
        f"least 7 of 8 glasses correctly. In fact she gets each right with chance {skill}, "
        "independently. What is the power of your test?",
        answer=power,
        hints=["Power is the chance of the alarm when the claim is true."],
        explanation="Take the same counts, 7 and 8, but with her true chance in place of 1/2.",
        steps=[(f"8 ({skill})^7 (1 - {skill}) + ({skill})^8", "power")],
        mistakes=[
            ("9/256", "That is the chance of a false alarm, if she is guessing."),
            (1 - power, "That is the chance that you miss her skill."),
            (p**8, "Seven would convince you too."),
        ],
    )


@define("two-fair-surprises", "Two mild surprises", second=("20%", "10%", "5%"))
def two_fair_surprises(second: str) -> Problem:
    c = exact(second) / 10
    return Problem(
        question=f"Two independent studies of one question give p-values of 10% and {second}. "
        "Under the null hypothesis, each is uniform from 0 to 1. What is the chance of a product "
        "as small as theirs?",
        answer=f"{c} * (1 + ln({1 / c}))",
        hints=["Find the product $c$. Many other pairs have a product of $c$ or less."],
        explanation="Take the area of the unit square that lies under the curve $uv = c$.",
        steps=[(f"{c} + integral(({c})/u, u, {c}, 1)", "combined p-value")],
        mistakes=[
            (c, "That needs each to be as small as it was. One could make up for the other."),
            (f"{c} * ln({1 / c})", "Add the strip where the first is below c by itself."),
        ],
    )
