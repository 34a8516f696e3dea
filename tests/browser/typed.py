"""What readers type at the book's exercises, as calls that the page makes."""

from probmath import exercises
from probmath.core.notation.typeset import plain
from probmath.course.problem import Problem
from probmath.course.show_that import ShowThat

UNREADABLE = [
    "",
    "one in ((three",
    "1/2 3",
    "1/0",
    "<img src=x onerror=alert(1)> $x$ \\frac{1}",
    "__import__('os')",
    "9^9^9^9",
    "2^31 * 2^33 + 100!",
    "(" * 60 + "1" + ")" * 60,
    "(" * 400 + "1" + ")" * 400,
    "sqrt(" * 40 + "2" + ")" * 40,
    "1/(1+" * 45 + "1" + ")" * 45,
    "-" * 300 + "1",
    "７０％ 🎲",
]


def right(entry):
    return [entry.problem.model_answer]


def mistaken(entry):
    return [wrong if isinstance(wrong, str) else plain(wrong) for wrong, _ in entry.mistakes]


def worked(entry):
    """The book's own working, and the same with a slip in it."""
    problem = entry.problem
    if type(problem) is not Problem:
        return []
    lines = [str(line) for line, _ in problem.steps]
    return ["\n= ".join([*lines, last]) for last in (problem.model_answer, "17/19")]


def is_show_that(entry):
    return any(isinstance(p, ShowThat) for p in getattr(entry.problem, "parts", [entry.problem]))


def calls(every=1, seed=None):
    """Every right answer, and the other kinds for one exercise in `every`."""
    entries = [entry.variant(seed) for entry in exercises(further=True)]
    for number, entry in enumerate(entries):
        texts = right(entry)
        if number % every == 0:
            texts += mistaken(entry) + worked(entry)
        yield from ({"id": entry.id, "text": text, "seed": seed} for text in texts)
    yield from ({"id": "flinch-rate", "text": text} for text in UNREADABLE)
