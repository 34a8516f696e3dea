"""Each kind of exercise, answered as readers answer it."""

import json
import subprocess
import sys
from dataclasses import asdict, replace

import pytest

from probmath import Choice, Derivation, Named, ShowThat, exercise

DOORS = exercise("the-hosts-door")  # 1, 1/2 and 2/3, for 1, 1 and 2 points


@pytest.mark.parametrize(
    ("typed", "statuses", "earned"),
    [
        ("a) 1\nb) 1/2\nc) 2/3", "right right right", 4),
        ("(A) 1, (b) 50%, (c) 0.667", "right right right", 4),
        ("a) 1 b) (1/3)(1/2) + 1/3 c) 2/3", "right right right", 4),
        ("c. (1/3)/(1/2)\n= 2/3\nPart a: 1", "right unanswered right", 3),
        ("a) 1\nb) dunno\nc) 1/2", "right unread wrong", 1),
        ("a) \nb) \nc) ", "unanswered unanswered unanswered", 0),
    ],
)
def test_each_part_has_its_own_verdict_and_points(typed, statuses, earned):
    verdict = DOORS.check(typed)
    assert [part.status for part in verdict.parts] == statuses.split()
    assert (verdict.earned, verdict.points, bool(verdict)) == (earned, 4, earned == 4)


def test_parts_that_are_left_blank_do_not_make_the_rest_wrong():
    assert repr(DOORS.check("a) 1")).startswith("Not finished. 1 of 3 parts right.\na) Right.")
    assert DOORS.check("2/3").status == "unread"


@pytest.mark.parametrize(
    ("id", "typed", "status"),
    [
        ("keys-in-the-dark", "It's a Geometric distribution.", "right"),
        ("keys-in-the-dark", "geometric, because it stops at the first", "right"),
        ("keys-in-the-dark", "geometric, or perhaps binomial", "unread"),
        ("a-die-and-a-total", "Independent, as 1/36 = 1/6 * 1/6", "right"),
        ("which-way-the-news-points", "lower (38/43 < 95%)", "right"),
        ("aim-or-cure", "cure: 80% > 75%", "right"),
        ("aim-or-cure", "aim: 100% > 80%", "wrong"),
        ("claims-on-an-insurer", "Poisson(2)", "right"),
        ("what-the-long-run-promises", "0", "right"),
        ("what-the-long-run-promises", "1/2", "wrong"),
        ("what-the-long-run-promises", "1", "wrong"),
        ("what-the-long-run-promises", "1/4", "unread"),
        ("bound-from-the-mean", "P(X >= 50) <= 12/50", "right"),
        ("bound-from-the-mean", "At most 24%", "right"),
        ("bound-from-the-mean", "P(X >= 50) <= 12/40", "wrong"),
        ("bound-from-the-mean", "P(X >= 50) >= 12/50", "unread"),
        ("at-least-this-close", "P(55 < X < 85) ≥ 0.84", "right"),
        ("markov-with-a-power", "E[2^X] = (1+p)^n\nso P(X >= a) <= (1+p)^n / 2^a", "right"),
        ("keys-in-the-dark", "hypergeometric", "wrong"),
        ("keys-in-the-dark", "Negative-Binomial", "wrong"),
        ("keys-in-the-dark", "not geometric", "unread"),
        ("keys-in-the-dark", "geometric or binomial", "unread"),
        ("before-or-after-the-mean", " > ", "right"),
        ("before-or-after-the-mean", "greater than", "right"),
        ("before-or-after-the-mean", "equal", "wrong"),
        ("before-or-after-the-mean", "≥", "unread"),
        ("the-worst-schools", "50 - 0.4*15 = 44\nthe same", "right"),
        ("the-worst-schools", "44 > 35\nbetter", "wrong"),
        ("a-team-of-rare-ones", "Gamma(r=4, λ=1/5)", "right"),
        ("a-team-of-rare-ones", "Gamma(lambda = 4, r = 1/5)", "wrong"),
        ("two-quantiles-of-flour", "994 + 6 = 1000 g", "right"),
        ("two-quantiles-of-flour", "1003g", "wrong"),
        ("how-full-is-the-reservoir", "a) 3/4\nb) 3/80\nc) cbrt(u)", "right"),
        ("how-full-is-the-reservoir", "a) 3/4\nb) 3/80\nc) ∛u", "right"),
        ("how-full-is-the-reservoir", "a) 3/4\nb) 3/80\nc) ∛(u/3)", "wrong"),
        ("who-has-the-edge", "0", "right"),
        ("who-has-the-edge", "0.5", "unread"),
        ("a-passage-with-a-name", "Negative binomial(4, 60%)", "right"),
        ("a-passage-with-a-name", "negative binomial with r = 3 and p = 0.6", "wrong"),
        # Every face of a d4 shows in 6 rolls with chance 1560/4096, or 0.3809.
        ("every-face-shows", "0.4", "right"),
        ("every-face-shows", "3765/10000 = 37.65%", "right"),
        ("every-face-shows", "0.402", "wrong"),
        ("every-face-shows", "0.36", "wrong"),
        ("every-face-shows", "lots", "unread"),
        ("seeds-that-flower", "X ~ Bin(12, 40%)", "right"),
        ("seeds-that-flower", "B(12,.4)", "right"),
        ("seeds-that-flower", "Binomial(12, 0.8/2) = Binomial(12, 0.4)", "right"),
        ("seeds-that-flower", "answer = Binomial(n = 12, p = 0.4)", "right"),
        ("seeds-that-flower", "Binomial(12, 0.4) = Binomial(12, 0.6)", "wrong"),
        ("seeds-that-flower", "binomial with p = 0.8 * 1/2 and n = 12", "right"),
        ("seeds-that-flower", "It is a binomial distribution, n=12, p=0.4.", "right"),
        ("seeds-that-flower", "Binomial(12, 0.6)", "wrong"),
        ("seeds-that-flower", "Poisson(4.8)", "wrong"),
        ("seeds-that-flower", "binomial", "unread"),
        ("seeds-that-flower", "Binomial(n, p)", "unread"),
        ("seeds-that-flower", "Binomial(0.4)", "unread"),
        ("watching-for-meteors", "Poisson(λ = 2)", "right"),
        ("watching-for-meteors", "Poisson with mean 2", "right"),
        ("watching-for-meteors", "po(12/6)", "right"),
    ],
)
def test_an_answer_gets_its_status(id, typed, status):
    assert exercise(id).check(typed).status == status


@pytest.mark.parametrize(
    ("answer", "typed", "is_right"),
    [
        ("Exponential(2)", "Gamma(1, 2)", True),
        ("Exponential(2)", "Gamma(2, 1)", False),
        ("Exponential(2)", "exponential with mean 1/2", True),
        ("Exponential(2)", "exponential with mean 2", False),
        ("Beta(1, 1)", "U(0, 1)", True),
        ("Geometric(1/3)", "Geo(0.333)", True),
        ("Geometric(1/3)", "Geo(0.3)", False),
        ("Hypergeometric(52, 4, 5)", "Hypergeometric(52, 5, 4)", True),
        ("Normal(1, sd=3)", "Normal with mean 1 and variance 9", True),
        ("Normal(1, sd=3)", "N(1, 9^2)", False),
        ("Normal(1, sd=3)", "N(μ=1, σ²=9)", True),
        ("Normal(1, sd=3)", "Normal(mu = 1, sigma = 3)", True),
        ("Normal(1, sd=3)", "Normal(mu = 1, sigma = 9)", False),
    ],
)
def test_a_distribution_is_the_same_by_any_name(answer, typed, is_right):
    problem = replace(exercise("watching-for-meteors").problem, answer=answer, mistakes=[])
    assert problem.mark(typed).status == ("right" if is_right else "wrong")


FLOOR = exercise("a-floor-under-a-chance")  # P(A and B) >= P(A) + P(B) - 1, by way of P(A or B)
MIDDLE = "P(A) + P(B) - P(A or B)"


@pytest.mark.parametrize(
    ("typed", "status", "words"),
    [
        (f"P(A and B)\n= {MIDDLE}  # rearranged\n>= P(A) + P(B) - 1", "right", "proved"),
        ("P(B ∩ A) = P(B) - P(B ∪ A) + P(A) ≥ P(A) - 1 + P(B)", "right", "proved"),
        (f"P(A) + P(B) - 1 <= {MIDDLE} = P(A and B)", "right", "proved"),
        ("P(A and B) >= P(A) + P(B) - 1", "wrong", "leaps"),
        ("P(A and B) + P(A or B) - P(A or B) >= P(A) + P(B) - 1", "wrong", "leaps"),
        (f"P(A and B) = {MIDDLE}", "wrong", "carry on"),
        (f"P(A and B)\n= {MIDDLE}\n= P(A) + P(B) - 1", "wrong", "slip is on line 3"),
        ("P(A and B)\n= P(A) P(B)", "wrong", "only if the events are independent"),
        ("P(A and B) = P(A) + P(B) - u", "unread", "what u stands for"),
        ("it is obvious", "unread", "could not read"),
    ],
)
def test_show_that_needs_every_step_and_no_leap(typed, status, words):
    verdict = FLOOR.check(typed)
    assert verdict.status == status and words in verdict.text


def test_a_normal_is_read_back_in_a_form_that_can_be_typed():
    named = Named(question="", answer="Normal(1, sd=3)")
    assert named.mark("Normal(1, variance=9)").text == "Right. I read Normal(1, sd=3)."


def test_a_discrete_family_is_refuted_at_a_whole_number():
    named = Named(question="", answer="Poisson(2)", steps=[("exp(-3) 3^k/k!", "")])
    with pytest.raises(ValueError, match=r"at k = \d+ "):
        _ = named.working


def test_a_covariance_is_on_the_way_in_either_order():
    lines = ["Var(X + Y)", "Var(X) + 2 Cov(X, Y) + Var(Y)", "Var(X) + Var(Y)"]
    show = ShowThat(
        question="",
        assume="X, Y independent",
        steps=[(line, "") for line in lines],
        answer=lines[-1],
        through=["Cov(Y, X)"],
    )
    assert show.mark("\n= ".join(lines)) and not show.mark("\n= ".join(lines[::2]))


def test_two_conditions_may_be_joined_by_a_comma():
    lines = ["P(A and B | G)", "P(A and B and G)/P(G)", "P(A | G) P(B | A and G)"]
    show = ShowThat(
        question="", steps=[(n, "") for n in lines], answer=lines[2], through=lines[1:2]
    )
    assert show.mark("\n= ".join([*lines[:2], "P(A|G) P(B|A, G)"]))


def test_a_label_left_blank_does_not_wipe_out_its_answer():
    assert DOORS.check("a) 1\nb) 1/2\nc) 2/3\nb)\nc)")


def test_of_two_options_not_one_is_the_other():
    two = Choice(question="", options=["independent", "dependent"], answer="dependent")
    assert two.mark("not independent") and two.mark("Not dependent").status == "wrong"
    assert replace(two, options=[*two.options, "equal"]).mark("not independent").status == "unread"


def test_show_that_leaves_an_unproved_step_unmarked(monkeypatch):
    monkeypatch.setattr(Derivation, "proved", False)
    assert FLOOR.check(FLOOR.problem.model_answer).status == "unread"


def test_a_problem_is_solved_in_the_language_of_probability():
    problem = replace(
        exercise("first-number").problem,
        symbols={"p": "probability", "x": "random"},
        assume="x ~ Binomial(4, p)",
        answer="4p",
        steps=[("E[x]", "")],
        mistakes=[],
    )
    assert problem.working.proved and problem.working.result == problem.value
    assert problem.mark("E[X] = 2p + 2p")


def test_a_verdict_is_plain_data():
    data = json.loads(json.dumps(asdict(DOORS.problem.mark("a) 1\nc) 1/3"))))
    assert [part["status"] for part in data["parts"]] == ["right", "unanswered", "wrong"]


def test_verdicts_differ_by_sign_and_frame_and_not_only_by_colour():
    looks = {"1/2": ("✓", "solid"), "1/7": ("✗", "dashed"), "what": ("?", "dotted")}
    for typed, (sign, frame) in looks.items():
        box = DOORS.check(f"b) {typed}").parts[1]._repr_markdown_()
        assert f">{sign}<" in box and f"2px {frame}" in box


def test_one_exercise_loads_only_its_own_file():
    program = (
        "import sys, probmath; probmath.exercise('first-number');"
        "print(*(name for name in sys.modules if '.chapters.' in name))"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert loaded.split() == ["probmath.course.chapters.ch00_start_here"]
