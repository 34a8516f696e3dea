"""Derivations as a reader of the site types them. Each verdict was worked out by hand."""

import pytest

from probmath import Derivation
from probmath.live.derivations import as_text, check, judge

PROVED = [
    "x + x = 2x",
    "x =< x < = x + 1",
    "3!=6",
    "  P(A or B)\r\n\r\n = P(A) + P(B) - P(A and B)  # why = not\r\n ≤ P(A) + P(B)",
    "GIVEN X, Y independent.\nVar(X - Y)\n= Var(X) + Var(Y)",
    "Var(X - Y) = Var(X) + Var(Y)\nassume that X and Y are independent",
    "Let p be a probability\np^2 <= p",
    "given p in [0%, 100%]\np^2 <= p",
    "Given p > 0; p < 1\np^2 < p",
    "Given: n is a positive integer\nsum(k, k, 1, n) = n(n + 1)/2",
    "Given n > 0\nGiven n whole\nn >= 1",
    "Given n in (0, 3) (whole)\n(n - 1)(n - 2) = 0",
    "Given a, b > 0\nln(a b) = ln(a) + ln(b)",
    "Given ab > 0\n|a b| = a b",
    "Given λ > 0\nintegral(λ exp(-λ t), t, 0, oo) = 1",
    "Given N (constant)\nE[N X] = N E[X]",
    "Given g is a function\ng(x) + g(x) = 2 g(x)",
    "Given A, S in [0, 1]\nA S <= A",
    "2p\nput in p = 1/4\n= 50%",
    "Given c (constant)\nVar(c) = 0",
    "E[aX + b] = E[aX] + E[b]",
    "a(b + c) = ab + ac",
    "E[m(X - 1)] = m(E[X] - 1)",
    'Given n="1.."\nn >= 1',
]
FALSE = [
    "x + x = x^2",
    "Var(X - Y) = Var(X) + Var(Y)",
    "Given p > 0\np^2 <= p",
    "Given n > 0\nn >= 1",
    "Given n in [0, 3] (whole)\n(n - 1)(n - 2) = 0",
    "Given N >= 0 (whole)\nE[N X] = N E[X]",
    "Given N > 0\nVar(N) = 0",
    "Given x (random)\nVar(x) = 0",
    "2p\nput in p = 1/4\n= 1",
    # What is given, and what is put in, stay with their own derivation.
    "Given x > 0\n|x| = x\n---\n|x| = x",
    "2p\nput in p = 1/4\n= 1/2\n---\n2p = 1/2",
    "x = x + 1\n---\nx = x",
    "228/271 = 84.2%",
]
UNCHECKED = {
    "": "Write a first line",
    "x + x": "no step to check",
    "Given x > 0": "no step to check",
    "x + x\n2x": 'line 2 ("2x") joins on',
    "1/3 ≈ 0.333": "Only =, <",
    "x + (x\n= 2x": "line 1",
    "x\n= x\n= x +* 2": "line 3",
    "f(x + y) = f(y + x)": 'declare "Given f (function)"',
    "sum(k, k, 1, n) = n(n + 1)/2": '"Given n >= 0 (whole)" or "Given n >= 1 (whole)"',
    "Var(x + y) = Var(x) + Var(y)": "For a random variable, use a capital",
    "Var(x_1 + x_2) = Var(x_1) + Var(x_2)": "For a random variable, use a capital",
    "E[x^2] = E[x]^2": "For a random variable, use a capital",
    "Given x > 0\nVar(2x) = 2 Var(x)": "For a random variable, use a capital",
    "Given X, Y independent\nVar(x - y) = Var(x) - Var(y)": "For a random variable, use a capital",
    "P(2) + P(3) = P(5)": "Write an event inside it",
    "P(on) = P(no)": "Write an event inside it",
    "p(2) + p(3) = p(5)": '"Given p (function)"',
    "F(2) + F(3) = F(5)": '"Given F (function)"',
    "E(2) + E(3) = E(5)": "times the bracket",
    "228/271 = 84.1%": "is rounded",
    "P(hit) = 1 - P(miss)": "by one letter",
    "2 != 2": "Only =, <",
    "x <= x + 1 >= x": "line 1",
    "Given x > 1; x < 0\nx = 5": "no range of values",
    "Given x > y; y > x\nx = 5": "cannot hold",
    "Given n in (0, 1) (whole)\nn = 5": "no range of values",
    "Given X (event); X (function)\nx = x": "cannot be both",
    "Given label (constant)\nx = x": "cannot be the name",
    "put in p = 1\np = 1": "belongs between two lines",
    "p\nput in p\n= 1": "one value",
    "p\nput in p = 1, p = 2\n= 2": "one value",
    "Given p in [0, 1]\np\nput in p = 2\n= 2": "from 0 to 1",
    "x" + "\n= x" * 40: "40 lines",
    "x = x # " + "so " * 4000: "10,000 characters",
}


@pytest.mark.parametrize("text", PROVED)
def test_true_steps_are_proved(text):
    assert judge(text)[:2] == ("right", "Each line follows from the one above it.")


def test_python_prints_a_constant_that_could_be_taken_for_more():
    assert repr(Derivation("Var(2x)").step("2 Var(x)")).startswith("Given x (constant)")
    assert repr(Derivation("P(2) + P(3)").step("P(5)")).startswith("Given P (constant)")
    assert not repr(Derivation("E[X + b]").step("E[X] + E[b]")).startswith("Given")


def test_a_counterexample_has_no_complex_number():
    assert "this line is not a real number" in judge("ln(x y) = ln(x) + ln(y)").why


@pytest.mark.parametrize("text", FALSE)
def test_false_steps_are_refuted(text):
    assert judge(text).status == "wrong"


@pytest.mark.parametrize("text", UNCHECKED, ids=range(len(UNCHECKED)))
def test_what_cannot_be_checked_gets_its_cause(text):
    status, why, _ = judge(text)
    assert status == "unread"
    assert UNCHECKED[text] in why


def test_a_false_step_is_named_and_the_lines_above_it_are_kept():
    status, why, [accepted] = judge("Given x > 0\n\n(x + 1)^2\n= (x + 1)(x + 1) # twice\n= x^2 + 1")
    assert (status, why[:10]) == ("wrong", "On line 5,")
    assert repr(accepted) == "Given x > 0:\n(x + 1)^2\n  = (x + 1)(x + 1)   (twice)"


def test_a_derivation_is_written_after_those_that_it_cites():
    markov = Derivation("P(X >= a)", a="positive", assume="X >= 0").step("<= E[X]/a", "Markov")
    later = Derivation("P(Y^2 >= b)", b="1..", assume=markov).step("<= E[Y^2]/b")
    text = as_text(later.step("E[Y^2]/4", "four", b=4))
    assert text.splitlines() == [
        "Given a > 0",
        "Given X >= 0",
        "P(X >= a)",
        "<= E[X]/a   # Markov",
        "---",
        "Given b >= 1 (whole)",
        "P(Y^2 >= b)",
        "<= E[Y^2]/b",
        "put in b = 4",
        "= E[Y^2]/4   # four",
    ]
    assert judge(text).status == "right"


def test_a_reason_stays_text():
    lines = check(r"x = x # <img src=x onerror=alert(1)> \href{a}{b} $5")["lines"]
    assert r"&lt;img src=x onerror=alert(1)&gt; \href{a}{b} $5" in lines
