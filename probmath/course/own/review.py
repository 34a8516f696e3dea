"""Run the book's checks on a teacher's exercises, and give each fault its line."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from probmath.course import checks
from probmath.course.checks import Fault
from probmath.course.exercise import Exercise
from probmath.course.own.definition import place_of, variant_name
from probmath.course.own.form import PlacedError
from probmath.course.own.handout import as_handed_out
from probmath.course.own.running import run
from probmath.course.place import Place
from probmath.course.problem import Problem

_SECONDS = 60  # for one variant


class Finding(NamedTuple):
    error: PlacedError
    grave: bool


def review(variants: Iterable[Exercise]) -> Iterator[Finding]:
    """The faults in one exercise, each at the first variant that has it, up to a grave one."""
    said: set[tuple[Place, str, int | None]] = set()
    answers: dict[str, object] = {}
    for variant in variants:
        name = variant_name(variant.id, variant.parameters)
        try:
            faults = run(partial(_faults, variant, answers), place_of(variant), name, _SECONDS)
        except PlacedError as error:
            yield Finding(error, grave=True)
            return
        for label, place, fault in faults:
            if (kind := (place, fault.argument, fault.item)) not in said or fault.grave:
                said.add(kind)
                line = place.of_argument(fault.argument, fault.item)
                about = f"{name}, part {label}" if label else name
                yield Finding(PlacedError(line, fault.message, about), fault.grave)
        if any(fault.grave for _, _, fault in faults):
            return


def _faults(variant: Exercise, answers: dict[str, object]) -> list[tuple[str, Place, Fault]]:
    """`answers` has the answer to each question that an earlier variant has asked."""
    again, place = replace(variant), variant.problem.place
    if (again.question, again.answer) != (variant.question, variant.answer):
        message = "It changes from one run to the next. Put what varies among the choices."
        return [("", place_of(variant), Fault(message, "", grave=True))]
    faults = [
        (label, part.place, fault)
        for label, part in variant.solution.parts.items()
        for fault in _faults_of_part(part)
    ]
    code = getattr(getattr(variant.pose, "pose", variant.pose), "__code__", None)
    variables = {*variant.parameters, *(code.co_varnames if code else ())}
    for label, each in {"": variant.problem, **variant.solution.parts}.items():
        faults += [(label, each.place, f) for f in checks.prose_faults(each.question, variables)]
    if variant.question in answers:
        differs = answers[variant.question] != variant.answer
        message = f"Another variant asks the same question{', with another answer' * differs}."
        fault = Fault(f"{message} {checks.F_MISSING}", "question", grave=differs)
        faults.append(("", place, fault))
    answers[variant.question] = variant.answer
    return faults


def _faults_of_part(part: Problem) -> Iterator[Fault]:
    yield from (in_solution := list(checks.solution_faults(part)))
    if any(fault.grave for fault in in_solution):
        return
    yield from (in_marking := list(checks.marking_faults(part)))
    if not any(fault.grave for fault in in_marking) and not _survives_the_sheet(part):
        message = "A sheet cannot carry this answer or its mistakes. Write them as text."
        yield Fault(message, "answer", grave=True)
    yield from checks.program_faults(part)


def _survives_the_sheet(part: Problem) -> bool:
    try:
        carried = as_handed_out(part)
        typed = [part.model_answer, *(wrong for wrong, _ in part.known_mistakes)]
        same = (carried.value, carried.known_mistakes) == (part.value, part.known_mistakes)
        return same or all(carried.mark(each).status == part.mark(each).status for each in typed)
    except ValueError:
        return False
