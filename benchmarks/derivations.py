"""The released book's derivations against commit 1215887, and the slowest of some hard steps."""

import ast
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path

RELEASED = "1215887"
ROOT = Path(__file__).parents[1]

# A first line, the next, and the keywords. The first eight are false.
STEPS = [
    ("sum((-1)^k k C(n,k), k, 0, n)", "0", {"n": "1.."}),
    ("sum(k, k, 2, n-1)", "n(n-1)/2 - 1", {"n": "1.."}),
    ("sum(1, k, 1, 200-n)", "200 - n", {"n": "count"}),
    ("sum(1, k, 1, n/2)", "n/2", {"n": "count"}),
    ("limit(a n/(a n + 1), n, oo)", "1", {}),
    ("integral(1/(t-a)^2, t, 10, 11)", "1/((a-10)(a-11))", {}),
    ("integral(x n C(n-1,k-1) x^(k-1) (1-x)^(n-k), x, 0, 1)", "k/(n+1)", {"n": "1..", "k": "1.."}),
    ("Var(X - Y)", "Var(X) - Var(Y)", {}),
    ("Var(Y - b X)", "Var(Y) - 2 b Cov(X, Y) + b^2 Var(X)", {}),
    ("sum(x_i - m, i, 1, n)", "sum(x_i, i, 1, n) - n m", {"n": "1.."}),
    ("1 - p", "<= exp(-p)", {"p": "probability"}),
    ("sum(k p (1-p)^(k-1), k, 1, oo)", "1/p", {"p": "(0, 1]"}),
    ("C(n,k) + C(n,k-1)", "C(n+1,k)", {"n": "count", "k": "1.."}),
    ("sum(C(m,j) C(n,k-j), j, 0, k)", "C(m+n,k)", dict.fromkeys("mnk", "count")),
    ("sum(k C(n,k) p^k (1-p)^(n-k), k, 0, n)", "n p", {"n": "count", "p": "probability"}),
    ("sum((k-λ)^2 exp(-λ) λ^k/k!, k, 0, oo)", "λ", {"lamda": "positive"}),
    (
        "limit(C(n,k) (λ/n)^k (1-λ/n)^(n-k), n, oo)",
        "exp(-λ) λ^k/k!",
        {"lamda": "positive", "k": "count"},
    ),
    ("integral(exp(-abs(x-2))/2, x, -oo, oo)", "1", {}),
    ("integral(exp(t x) a exp(-a x), x, 0, oo)", "a/(a-t)", {"a": "positive", "assume": "t < a"}),
    ("integral(x^(a-1) exp(-x), x, 0, oo)", "Gamma(a)", {"a": "positive"}),
    ("integral(sin(t), t, 0, pi)/pi", "2/pi", {}),
    (
        "integral(max(0, min(1, z-x)), x, 0, 1)",
        "z^2/2 if z < 1 else 1 - (2-z)^2/2",
        {"z": "(0, 2)"},
    ),
]
FALSE_STEPS = 8


def time_book() -> None:
    """Prints the count and CPU time of the steps in the released notebooks' derivations."""
    from probmath import Derivation

    spent, proved = 0.0, []

    def timed(method):
        def call(*args, **keywords):
            nonlocal spent
            start = time.process_time()
            try:
                result = method(*args, **keywords)
            finally:
                spent += time.process_time() - start
            if result is not None:
                proved.append(result.proved)
            return result

        return call

    Derivation.__init__, Derivation.step = timed(Derivation.__init__), timed(Derivation.step)
    notebooks = json.loads((ROOT / "tests/released/notebooks.json").read_text(encoding="utf-8"))
    for cells in notebooks.values():
        namespace: dict[str, object] = {}
        for statement in (s for source, _ in cells for s in ast.parse(source).body):
            source = ast.unparse(statement)
            slow = any(word in source for word in ("draw.", "explore(", "exercise(", "print("))
            if not slow and "scan" not in source:
                with suppress(NameError):  # it needs one of the statements that were passed over
                    exec(source, namespace)
    print(json.dumps([len(proved), sum(proved), spent]))


def book(package: Path):
    from timing import Run

    command = [sys.executable, __file__, "--book"]
    environment = os.environ | {"PYTHONPATH": str(package)}
    output = subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout
    steps, proved, seconds = json.loads(output.splitlines()[-1])
    return Run((steps, proved), seconds, 0)


def verdict(first: str, following: str, keywords: dict[str, str]) -> str:
    from probmath import Derivation
    from probmath.core.derivation import FalseStepError

    try:
        return "proved" if Derivation(first, **keywords).step(following).proved else "not proved"
    except FalseStepError:
        return "false"


def slowest_step(name: str) -> float:
    """The CPU time of the slowest step of one of the tests' theorems."""
    from probmath import Derivation
    from tests.core.probability.theorems import THEOREMS

    step, times = Derivation.step, []

    def timed(*args, **keywords):
        start = time.process_time()
        longer = step(*args, **keywords)
        times.append(time.process_time() - start)
        return longer

    Derivation.step = timed
    assert THEOREMS[name]().proved, name
    return max(times)


def main() -> None:
    from timing import Report, Run, measure

    report = Report()
    archive = subprocess.check_output(["git", "archive", RELEASED, "probmath"], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        # In turn, so that a slow spell of the machine does not fall on one side alone.
        pairs = [(book(ROOT), book(Path(folder))) for _ in range(3)]
    ours, theirs = (min(side, key=lambda run: run.seconds) for side in zip(*pairs, strict=True))
    report.compare(f"The book's {ours.answer[0]} steps", ours, f"commit {RELEASED}", theirs, 3)

    verdict("1 + 1", "2", {})  # so that no step is charged for importing sympy
    runs = {step[0]: measure(partial(verdict, *step)) for step in STEPS}
    expected = ["false"] * FALSE_STEPS + ["proved"] * (len(STEPS) - FALSE_STEPS)
    assert [run.answer for run in runs.values()] == expected, runs
    slowest = max(runs, key=lambda line: runs[line].seconds)
    report.alone(f"The slowest of {len(runs)} hard steps, `{slowest}`", runs[slowest])
    sys.path.append(str(ROOT))
    from tests.core.probability.theorems import THEOREMS

    seconds = {name: measure(partial(slowest_step, name)).answer for name in THEOREMS}
    slowest = max(seconds, key=seconds.get)
    run = Run("proved", seconds[slowest], 0)
    report.alone(f"The slowest step of {len(seconds)} theorems, in {slowest}", run)
    report.finish()


if __name__ == "__main__":
    time_book() if "--book" in sys.argv else main()
