import re
from fractions import Fraction

import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from probmath import Derivation, gen4
from probmath.core.derivation import FalseStepError

A = sp.Symbol("A")


def test_lines_are_shown_as_written_with_their_reasons():
    steps = Derivation("A/2 * 0.75 * 0.8").step("A * 0.375 * 0.8", "combine").step("0.3 A", "again")
    assert steps.result == 3 * A / 10
    assert steps.proved
    assert r"&= A \times 0.375 \times 0.8 && \text{combine}" in steps._repr_latex_()
    assert repr(steps) == "A/2 * 0.75 * 0.8\n  = A * 0.375 * 0.8   (combine)\n  = 0.3 A   (again)"


def test_a_false_step_gives_a_counterexample_and_changes_nothing():
    start = Derivation("3A/8")
    message = "at A = 4/5 the line above is 3/10, this line is 1/5"
    with pytest.raises(FalseStepError, match=message):
        start.step("A/4")
    assert start.step("0.375A").proved
    assert repr(start) == "3A/8"


def test_the_guides_slip_is_caught():
    line = Derivation("(1 - 0.95 x 0.6) x 0.8 x 0.75")
    assert line.step("25.8%").proved
    with pytest.raises(FalseStepError, match="129/500, this line is 171/500"):
        line.step("0.342")


def test_a_step_may_put_in_values_or_be_a_sympy_expression():
    hit = Derivation(gen4.hit_chance("flinch")).step("0.43A", O="95%", F="3/5")
    assert "put in O = 19/20, F = 3/5" in repr(hit)
    assert hit.step(0.43 * sp.Symbol("A", positive=True)).result == 43 * A / 100
    assert hit.step("0.43(1 - q)", A="1 - q").proved
    with pytest.raises(ValueError, match="did you mean 80%"):
        hit.step("34.4", A=80)
    with pytest.raises(ValueError, match='no symbol called "B"'):
        hit.step("0.43A", B=1)


def test_domains_come_from_a_formula_or_a_declaration():
    assert Derivation("min(1, A)", gen4.hit_chance()).step("A").proved
    assert Derivation("min(1, A)", A="probability").step("A").proved
    with pytest.raises(FalseStepError):
        Derivation("min(1, A)").step("A")


def test_agreement_at_sampled_points_is_not_called_proof():
    steps = Derivation("min(n^2, 10^12)", n="count").step("n^2")
    assert not steps.proved
    assert "not proved" in repr(steps)
    assert "not proved" in steps._repr_latex_()


@pytest.mark.parametrize("line", ["1/(p - p)", "1/floor(p/2)"])
def test_a_line_with_no_value_is_not_equal_to_anything(line):
    with pytest.raises(ValueError, match=r"zero|no value"):
        Derivation("p", p="probability").step(line)


TRUE_STEPS = [
    ("A/2 * 0.75 * 0.8", "0.3 * A"),
    ("O(1 - F)A + (1 - O)A", "(1 - O * F) * A"),
    ("1 - (1 - p)^3", "3 * p - 3 * p^2 + p^3"),
    ("0.75 min(1, 2A)", "min(0.75, 1.5 * A)"),
    ("p/(p + (1 - p)/4)", "4 * p / (1 + 3 * p)"),
]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sampled_from(TRUE_STEPS), st.data())
def test_a_step_changed_at_random_is_refuted(step, data):
    above, line = step
    spot = data.draw(st.sampled_from(list(re.finditer(r"[\d.]+|[-+*/]|[AOFp]", line))))
    if spot[0] in "-+*/":
        change = data.draw(st.sampled_from([sign for sign in "-+*/" if sign != spot[0]]))
    else:
        change = f"({spot[0]} + {Fraction(1, data.draw(st.integers(1, 10**9)))})"
    start = Derivation(above, **dict.fromkeys("AOFp", "probability"))
    assert start.step(line).proved
    with pytest.raises(FalseStepError):
        start.step(line[: spot.start()] + change + line[spot.end() :])


def test_a_computed_natural_logarithm_is_shown_as_ln():
    """The key marked "log" on a reader's calculator would give another number."""
    shown = Derivation("1/4 - ln(1/4)/4").step((1 + sp.log(4)) / 4)._repr_latex_()
    assert shown.count(r"\ln") == 2 and r"\log" not in shown
