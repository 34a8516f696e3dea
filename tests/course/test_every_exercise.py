"""What holds for each exercise. `pytest tests/course -k ch03` checks one chapter's."""

import importlib
import math
import random
from dataclasses import replace
from fractions import Fraction

import pytest
import sympy as sp

from probmath import exercise, exercises
from probmath.course import catalogue
from probmath.course.checks import marking_faults, program_faults, prose_faults, solution_faults
from probmath.course.estimate import Estimate
from probmath.course.named import Named
from probmath.course.problem import Problem
from tests.course import second_route
from tests.course.record import recorded, seeded_parameters

# Their variants were released, so they stay. The key says that the answer never changes.
ONE_ANSWER = {"confused-and-paralysed", "capped-and-paralysed"}
EVERY = exercises(further=True)


def each(entries):
    return pytest.mark.parametrize("entry", entries, ids=lambda e: f"ch{e.chapter:02}-{e.id}")


def parts_of(entry):
    return list(entry.solution.parts.values())


@each(EVERY)
def test_every_variant_accepts_its_answer_and_names_each_mistake(entry):
    variants = list(entry.variants())
    assert 2 <= len(variants) <= 32
    assert len({variant.question for variant in variants}) == len(variants)
    for variant in variants:
        for part in parts_of(variant):
            assert part.hints and part.mistakes and part.steps and part.explanation
            in_prose = prose_faults(part.question, variant.parameters)
            assert [*marking_faults(part), *in_prose] == [], variant.parameters


@each(EVERY)
def test_the_books_answer_does_not_serve_for_every_variant(entry):
    serves = all(variant.check(entry.problem.model_answer) for variant in entry.variants())
    assert serves == (entry.id in ONE_ANSWER)


def test_a_mistake_that_equals_the_answer_or_another_mistake_is_noticed():
    problem = exercise("chance-to-miss").pose(accuracy=70)
    for mistakes in ([("30%", "right, really")], [("70%", "first"), ("0.7", "second")]):
        assert len(list(marking_faults(replace(problem, mistakes=mistakes)))) == 1


@each(EVERY)
def test_another_variants_solution_is_proved(entry):
    """The book's own is proved for appendix D, in tests/book."""
    assert [fault for part in parts_of(entry.variant(1)) for fault in solution_faults(part)] == []


@pytest.mark.slow
@each(EVERY)
def test_every_variants_solution_is_proved(entry):
    for variant in entry.variants():
        faults = [fault for part in parts_of(variant) for fault in solution_faults(part)]
        assert faults == [], variant.parameters


@each([e for e in EVERY if any(isinstance(part, Estimate) for part in parts_of(e))])
def test_the_program_in_a_hint_gives_a_good_estimate(entry):
    for part in (p for v in entry.variants() for p in parts_of(v) if isinstance(p, Estimate)):
        assert part.program
        assert list(program_faults(part)) == []


def sample(domain, rng):
    low = domain.low if domain.low.is_finite else min(domain.high, 0) - 3
    if domain.whole:
        return rng.randint(int(low), int(min(domain.high, low + 4)))
    high = domain.high if domain.high.is_finite else low + 3
    return Fraction(str(low + (high - low) * sp.Rational(rng.randint(1, 19), 20)))


def assert_agrees(part, found, point):
    if isinstance(found, str):
        assert part.value == found
        return
    values = {sp.Symbol(name): sp.Rational(value) for name, value in point.items()}
    if isinstance(found, dict):
        terms = {part._meaning(term): sp.Rational(value) for term, value in found.items()}
        claim = part._meaning(part.steps[0][0]), part.value
        sides = [side.xreplace(terms).subs(values).doit() for side in claim]
        assert sp.Rel(*sides, "==" if part.relation == "=" else part.relation) is sp.true
        return
    answer = (part.mass if isinstance(part, Named) else part.value).subs(values).doit()
    if isinstance(found, second_route.Estimate):
        assert abs(float(answer) - found.mean) <= 4 * found.standard_error
    elif isinstance(found, float):
        assert math.isclose(float(answer), found, rel_tol=1e-6)
    else:
        assert answer == found, point


@each(EVERY)
def test_a_second_route_reaches_the_answer(entry):
    routes = importlib.import_module(f"tests.course.routes.ch{entry.chapter:02}")
    route = getattr(routes, entry.id.replace("-", "_"))
    rng = random.Random(entry.id)
    for variant in map(entry.variant, (None, 1, 2)):
        parts = parts_of(variant)
        symbols = {name: domain for part in parts for name, domain in part._domains.items()}
        for _ in range(3 if symbols else 1):
            point = {name: sample(domain, rng) for name, domain in symbols.items()}
            found = route(**variant.parameters, **point)
            for part, value in zip(parts, found if len(parts) > 1 else [found], strict=True):
                assert_agrees(part, value, point)


@pytest.mark.parametrize("chapter", catalogue.chapters(), ids="ch{:02}".format)
def test_ids_and_seeded_variants_are_as_released(chapter):
    """`python -m tests.course.record` adds new ones. Changing one would break saved work."""
    assert recorded(chapter) == seeded_parameters(chapter)


def test_every_id_is_found_and_belongs_to_one_exercise():
    assert len({entry.id for entry in EVERY}) == len(EVERY)
    assert [exercise(entry.id) for entry in EVERY] == EVERY


def test_the_routine_exercises_are_the_released_ones_and_each_has_one_expression_as_its_answer():
    assert sum(len(exercises(chapter)) for chapter in range(20)) == 140
    assert [entry.id for entry in exercises() if type(entry.problem) is not Problem] == []
