import sys

import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from probmath.core.exact.evaluation import substitute
from probmath.core.exact.limits import TooBigError
from probmath.core.exact.work import work_limit
from probmath.core.notation.reading import read

A, E, F, I, N, O, PL, S, k, lamda, n, p, q, x = sp.symbols("A E F I N O PL S k lamda n p q x")


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("2A", 2 * A),
        ("3(1-p)", 3 - 3 * p),
        ("OF", O * F),
        ("(1 - O x F) x A", (1 - O * F) * A),
        ("0.8x0.75", sp.Rational(3, 5)),
        ("OxF", O * F),
        ("2x(1 - x)", 2 * x * (1 - x)),
        ("p^2q", p**2 * q),
        ("p**2 × q · 3 − 1", 3 * p**2 * q - 1),
        ("p²", p**2),
        ("2^3^2", 512),
        ("-2^2", -4),
        ("2^-1", sp.S.Half),
        ("8/4/2", 1),
        ("3A/4", 3 * A / 4),
        ("75% A", 3 * A / 4),
        ("n!/k!", sp.factorial(n) / sp.factorial(k)),
        ("kC(n,k)", k * sp.binomial(n, k)),
        ("SQRT(4) + √9 + root(8, 3)", 7),
        ("log(8, 2) + log2(4) + ln(e) + log10(100)", 8),
        ("exp(-λ) lambda", lamda * sp.exp(-lamda)),
        ("min(1, SA) + max(0, -1)", sp.Min(1, S * A)),
        ("floor(7/2) + ceil(7/2) + abs(-1)", 8),
        ("O + S + E + I + N", O + S + E + I + N),
        ("0.5^{2 [PL]}", sp.S.Half ** (2 * PL)),
        ("sum(k, k, 1, n)", sp.Sum(k, (k, 1, n))),
        ("integral(x, x, 0, ∞)", sp.Integral(x, (x, 0, sp.oo))),
        ("limit(1/n, n, oo)", sp.Limit(1 / n, n, sp.oo)),
        ("1 in 8192", sp.Rational(1, 8192)),
        ("0,33", sp.Rational(33, 100)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_reads(text, meaning):
    assert read(text, ["PL"]).expr == meaning


def test_known_symbols_match_in_any_case_unless_case_tells_them_apart():
    assert read("(1-of)a", ["A", "O", "F"], only_known=True).expr == (1 - O * F) * A
    assert read("N - n", ["n", "N"], only_known=True).expr == N - n
    with pytest.raises(ValueError, match=r"what B stands for.*A, F"):
        read("AB", ["A", "F"], only_known=True)


def test_a_line_is_typeset_as_written():
    assert r"\left(-x\,y\right)" in read("diff(-x y, x)").latex
    assert read("A/2 * 0.75").latex == r"\frac{A}{2} \times 0.75"
    assert read("3/4 * 1/2").latex == r"\frac{3}{4} \times \frac{1}{2}"
    assert read("(1 + 1)/(2A)").latex == r"\frac{1 + 1}{2\,A}"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("1/2A", r"two ways. Write \(1/2\)A or 1/\(2A\)"),
        ("n!/k!(n-k)!", "two ways"),
        ("e^-rt", r"two ways. Write e\^\(-r\) t or e\^\(-rt\)"),
        ("p2", r"p\*2 or p\^2"),
        ("1,000", "ambiguous"),
        ("0,75A", "decimals with a point"),
        ("2 3", "need a sign"),
        ("(1 - p", "never closed"),
        ("(1 - p]", "no \\["),
        ("1 -", "missing after"),
        ("P = 0.8", "no = sign"),
        ("sin p", "needs brackets"),
        ("mean(p)", 'the word "mean"'),
        ("log 2/3", "needs brackets"),
        ("sum(k, 1, n)", r"like sum\(k\^2, k, 1, n\)"),
        ("A/(1 - 1)", "by zero"),
        ("min(sqrt(-1), 2)", "no value"),
        ("", "nothing to read"),
        ("9^9^9^9", "limit"),
        ("(2A)^999999999", "limit"),
        ("exp(exp(exp(100)))", "limit"),
        ("99999999!", "limit"),
        ("C(10^9, 10^8)", "limit"),
        ("ceiling(root(0.5, 10^150))", "degree of a root"),
        ("product(10^900, k, 9999, pi)", "100,000 digits"),
        ("product(2, k, 1e300, pi)^2", "ends of a sum"),
        ("C(10^40, 1/3)", "Factorials are limited"),
        ("sqrt(10^900 + 1)", "limit"),
        ("(" * 21 + "1" + ")" * 21, "limited to 20 deep"),
        ("-" * 900 + "1", "limit"),
        ("1+" * 500 + "1", "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_refuses_with_the_cause(text, complaint):
    with pytest.raises(ValueError, match=complaint):
        read(text)


@pytest.mark.parametrize("text", ["n^n^n^n", "((n!)!)!", "sum(k, k, 1, n^n)", "limit(9^9^k, k, n)"])
def test_values_cannot_be_used_to_get_past_the_limits(text):
    with pytest.raises(TooBigError):
        substitute(read(text).expr, {n: sp.Integer(9)})


def test_a_value_is_not_captured_by_a_sum():
    assert substitute(read("sum(p k, k, 1, n)").expr, {p: k}).subs(n, 3).doit() == 6 * k


def test_work_limit_stops_endless_work_and_leaves_no_trace():
    before = sys.gettrace()
    with pytest.raises(TooBigError), work_limit(0.05):
        while True:
            sp.expand((p + q) ** 2)
    assert sys.gettrace() is before


def test_code_is_never_run(tmp_path):
    canary = tmp_path / "canary"
    for code in (f"open({str(canary)!r}, 'w')", f"__import__('os').mkdir({str(canary)!r})"):
        with pytest.raises(ValueError, match="I do not know"):
            read(code)
    assert not canary.exists()


PIECES = [*"0129Apxe+-*/^()[],.!% ", "min(", "sum(", "C(", "sqrt(", "log(", "oo", "floor(", "²"]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_a_value_or_a_clear_error(text):
    try:
        assert isinstance(read(text).expr, sp.Expr)
    except ValueError as error:
        assert str(error).endswith((".", "?"))
