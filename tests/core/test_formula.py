import pytest
import sympy as sp

from probmath import Formula
from probmath.core.formula import Variable

n, p, t = sp.symbols("n p t")
AT_LEAST_ONE = Formula(
    "P(at least one)", "1 - (1 - p)^n", p=("one try's chance", "probability"), n=("tries", "count")
)


def test_values_go_in_exactly_however_they_are_typed():
    assert AT_LEAST_ONE(p="80%", n=2) == AT_LEAST_ONE(P=0.8, N=" 2 ") == sp.Rational(24, 25)


def test_some_values_leave_a_formula_that_still_checks_the_rest():
    twice = AT_LEAST_ONE(n=2)
    assert twice == 1 - (1 - p) ** 2
    assert list(twice.key) == ["p"]
    with pytest.raises(ValueError, match="did you mean 80%"):
        twice(p=80)


def test_values_may_be_symbols_and_are_put_in_together():
    assert AT_LEAST_ONE(p=n, n=p) == 1 - (1 - n) ** p


def test_a_default_stands_in_for_a_value_left_out():
    assert Formula("f", "2^n", n=Variable("copies", "count", default=0))() == 1


@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ({"n": 2.5}, "n must be a whole number from 0 up, not 2.5"),
        ({"n": -1}, "n must be"),
        ({"n": sp.oo}, "n must be"),
        ({"p": "often"}, "p: I cannot read"),
        ({"q": 1}, 'no symbol called "q".*p, n'),
        ({"p": 1, "P": 0}, "p is given twice"),
        ({"p": "1/3", "n": 10**12}, "limit"),
    ],
)
def test_bad_values_are_refused(values, complaint):
    with pytest.raises(ValueError, match=complaint):
        AT_LEAST_ONE(**values)


def test_bad_definitions_and_division_by_zero_are_refused():
    with pytest.raises(ValueError, match="what t stands for"):
        Formula("f", p * t, p=("chance", "probability"))
    with pytest.raises(ValueError, match="not a domain"):
        Formula("f", p, p=("chance", "[1, 0]"))
    with pytest.raises(ValueError, match="no value at p = 0"):
        Formula("f", 1 / p, p=("chance", "probability"))(p=0)


def test_sympy_takes_it_as_an_expression():
    twice = AT_LEAST_ONE(n=2)
    assert sp.expand(twice) == twice.expand() == 2 * p - p**2
    assert sp.diff(twice, p) == 2 - 2 * p
    assert sp.solve(twice - 0.75, p) == [sp.S.Half, sp.Rational(3, 2)]
    assert 1 - twice == (1 - p) ** 2
    assert t * twice == twice * t == t * (1 - (1 - p) ** 2)
    assert sp.latex(twice) == r"1 - \left(1 - p\right)^{2}"


def test_it_renders_with_its_key_and_its_words_stay_words():
    shown = Formula("100% $ure}", p, p=("a <b>chance", "probability"))._repr_latex_()
    assert r"\text{100}\%\text{ }\$\text{ure}\} = p" in shown
    assert r"p\text{: a }\lt \text{b}\gt \text{chance}" in shown
