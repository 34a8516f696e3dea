"""Working of several lines. flinch-rate is 1 - 0.9 × 0.3, and the formula is 3A(1 - OF)/4."""

import pytest
import sympy as sp

from probmath import Derivation, exercise
from probmath.course.working import mark_working

NUMBER, FORMULA, TESTS = map(
    exercise, ["flinch-rate", "flinch-and-paralysis", "two-positive-tests"]
)


@pytest.mark.parametrize(
    ("entry", "typed"),
    [
        (NUMBER, "1 - 0.9 * 0.3\n= 1 - 0.27\n= 73%"),
        (NUMBER, "P(no flinch) = 1 - 27/100 = 0.73"),
        (NUMBER, "\n  1 - 0.27 =\r\n\r\n 0.73  # I think\n"),
        (NUMBER, "1 -\n0.27"),
        (NUMBER, "P(X = 0) = 0.9 * 0.3 = 0.27\nP(X = 1) = 1 - P(X = 0) = 1 - 0.27 = 0.73"),
        (NUMBER, "a = 0.27 = 27%, so b = 0.73"),
        (NUMBER, "First I multiply\n1 - 0.27\nwhich is quite likely"),
        (NUMBER, "0.73 * 100 = 73%"),
        (NUMBER, "E = 0.73"),
        (NUMBER, "1 - 0.5s = 0.635\n0.365 = 0.5s\ns = 0.73"),
        (exercise("count-it-two-ways"), "n2^(n-1)"),
        (TESTS, "0.0081/(0.0081 + 0.002475) ≈ 0.0081/0.011 ≈ 0.766"),
        (TESTS, "0.0081/0.010575 = 0.77 = 36/47"),
        (FORMULA, "(1 - OF)(3/4)A\n= 0.75A - 0.75AOF"),
        (FORMULA, "P(A) = 0.75A(1 - OF) = 0.75(A - AOF)"),
        (FORMULA, "Let q = 1 - OF\nP = (3/4)Aq\n= 0.75qA"),
        (NUMBER, "h = 0.9\nf = 0.3\n1 - hf"),
        (NUMBER, "x = 3\n1 - 0.9 x 0.3"),
        (exercise("first-number"), "12/16 = 0.75"),
    ],
)
def test_sound_working_is_right(entry, typed):
    assert entry.check(typed)


@pytest.mark.parametrize(
    ("entry", "typed", "place", "why"),
    [
        (
            NUMBER,
            "1 - 0.9*0.3\n= 1 - 0.37\n= 0.53",
            'line 2 ("1 - 0.37")',
            "0.73, and this is 0.63",
        ),
        (NUMBER, "1 - 0.9*0.3 = 1 - 0.3 = 0.7", 'line 1 ("1 - 0.3")', "0.73, and this is 0.7"),
        (NUMBER, "1 - 0.27\n\n= 0.74", 'line 3 ("0.74")', "0.73, and this is 0.74"),
        (NUMBER, "1 - 0.3\n= 0.8", "on line 1", "the chance given a hit"),
        (NUMBER, "p = 0.9*0.3 = 0.21\n1 - 0.21 = 0.79", 'line 1 ("0.21")', "0.27, and this"),
        (NUMBER, "0.9*0.3\n= 1 - 0.27", "line 2", "Your last line is right"),
        (FORMULA, "q = 1 - OF\n0.75Aq\n= 0.7Aq", "line 3", "At A = "),
        (FORMULA, "0.75A(1 - OF)\n= 0.75A - AOF\n= A(0.75 - OF)", "line 2", "At A = "),
    ],
)
def test_the_first_line_that_goes_wrong_is_named_with_the_reason(entry, typed, place, why):
    verdict = entry.check(typed)
    assert verdict.status == "wrong"
    assert verdict.text.startswith("Not yet.") and place in verdict.text and why in verdict.text


@pytest.mark.parametrize("typed", ["0.73\n0.5", "0.73 = 0.5", "0.73; 0.5", "0.5 < 0.73", "=\n="])
def test_a_right_number_among_others_is_not_enough(typed):
    assert not NUMBER.check(typed)


@pytest.mark.parametrize("typed", ["1 - 0.27\n= banana", "0.73" + " = 0.73" * 100])
def test_working_that_cannot_be_read_is_not_marked_wrong(typed):
    assert NUMBER.check(typed).status == "unread"


def test_a_step_that_is_not_proved_is_not_called_wrong(monkeypatch):
    monkeypatch.setattr(Derivation, "proved", False)
    verdict = FORMULA.check("(1 - OF)(3/4)A\n= 0.75A - 0.75AOF")
    assert verdict and "could not prove line 2" in verdict.text


def test_an_exact_answer_is_not_lost_by_rounding_it_roughly():
    verdict = TESTS.check("0.0081/0.010575\n= 0.0081/0.0106\n= 0.764")
    assert verdict and 'line 3 ("0.764") is rough. Keep more figures' in verdict.text


@pytest.mark.parametrize(("first", "is_label"), [("P(X + Y > 2)", True), ("E[T]/2000", False)])
def test_a_first_line_that_was_not_checked_is_not_said_to_follow(first, is_label):
    verdict = NUMBER.check(f"{first} = 1 - 0.27 = 0.73")
    assert verdict and ("Every step follows" in verdict.text) == is_label


def test_a_stray_comma_gets_a_message_for_a_reader():
    assert "A comma only goes between" in FORMULA.check(", 2A(1 - A)").text


def test_markup_in_working_stays_text():
    assert "<img" not in NUMBER.check("1 - 0.27 = (<img src=x>) = 0.73").markdown


def test_a_wrong_fraction_is_not_saved_by_its_rounding():
    answer = sp.Rational(2163, 10001)
    assert mark_working("443/2048 ≈ 0.2163", answer, (), {}).status == "wrong"
    assert mark_working("2163/10001 ≈ 0.2163", answer, (), {}).status == "right"


def test_a_value_may_be_rounded_up_to_a_power_of_ten():
    assert mark_working("10.00", sp.Rational(99963, 10000), (), {}).status == "right"
    assert mark_working("1.000", sp.Rational(9997, 10000), (), {}).status == "wrong"
