"""What must hold for any exercise. The book's tests and `probmath check` both run these."""

import ast
import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import brief
from probmath.core.exact.work import work_limit
from probmath.course.choice import Choice
from probmath.course.estimate import Estimate
from probmath.course.problem import Problem
from probmath.course.show_that import ShowThat

F_MISSING = "Is the f missing before its quotes?"

_PROGRAM_SECONDS = 30
_DOLLARS = re.compile(r"(?<!\\)(\$\$?)([^$]+)\1")
_UNFILLED = re.compile(r"(?<![\w}\]^\\])\{[^{}\\]+\}")  # LaTeX's braces follow a command or a sign


class Fault(NamedTuple):
    """It is in one `argument` of a problem. A sheet can still be set unless it is `grave`."""

    message: str
    argument: str
    item: int | None = None
    grave: bool = False


def marking_faults(part: Problem) -> Iterator[Fault]:
    """It accepts its answer and names each mistake."""
    for typed in [part.model_answer] + [part.value] * (type(part) is Problem):
        if not (verdict := part.mark(typed)):
            yield Fault(f"Its own answer is told: {verdict}", "answer", grave=True)
            break
    if isinstance(part, ShowThat) and part.mark(part.answer):
        yield Fault("A leap to the last line is enough. Name a term on the way.", "through")
    if isinstance(part, Choice):
        for index, option in enumerate(part.options):
            if option != part.value and part.mark(option).status != "wrong":
                message = f'"{option}" cannot be told from another option.'
                yield Fault(message, "options", index, grave=True)
    for index, (wrong, message) in enumerate(part.known_mistakes):
        verdict, shown = part.mark(wrong), brief(part.mistakes[index][0])
        if verdict:
            yield Fault(f"The mistake {shown} is marked right.", "mistakes", index)
        elif verdict.status != "wrong" or message not in str(verdict):
            yield Fault(f"The mistake {shown} is told instead: {verdict}", "mistakes", index)


def solution_faults(part: Problem) -> Iterator[Fault]:
    """Each step is proved, and so is that the last is the answer."""
    if not part.steps:
        if not isinstance(part, Choice):  # whose steps would not prove the choice
            yield Fault("It has no steps, so nothing checks its answer.", "answer")
        return
    try:
        if part.working.proved:
            return
    except InputError as error:
        at_the_end = Fault(f"The steps do not reach the answer. {error}", "answer", grave=True)
    else:
        at_the_end = Fault("The last step is not proved to equal the answer.", "answer")
    faults, index = list[Fault](), 0
    try:
        for working in part.step_by_step():
            if not (working.proved or faults):
                advice = "This step is neither proved nor refuted. Try smaller steps."
                faults.append(Fault(advice, "steps", index))
            index += 1
    except InputError as error:
        yield Fault(str(error), "steps", index, grave=True)
    else:
        yield from [at_the_end] if at_the_end.grave or not faults else faults


def program_faults(part: Problem) -> Iterator[Fault]:
    """The program in an estimate's hint gives a good one."""
    if isinstance(part, Estimate) and part.program:
        try:
            with work_limit(_PROGRAM_SECONDS):
                estimate = _last_value(part.program)
        except (Exception, SystemExit) as error:
            yield Fault(f"The program fails. {type(error).__name__}: {error}", "program")
        else:
            if estimate is None:
                yield Fault("The program's last line must be the estimate itself.", "program")
            elif not (verdict := part.mark(estimate)):
                yield Fault(f"The program's estimate is told: {verdict}", "program")


def prose_faults(question: str, variables: Collection[str]) -> Iterator[Fault]:
    """`variables` are those of the function that wrote the question."""
    for pair in _DOLLARS.finditer(question):
        if pair[1] == "$" and pair[2][0].isdigit() and pair[2][-1].isspace():
            advice = 'Write "5 dollars", not "$5".'
            yield Fault(f'"{brief(pair[0])}" would be set as mathematics. {advice}', "question")
    for braces in _UNFILLED.findall(question):
        if any(name in variables for name in re.findall(r"[^\W\d]\w*", braces)):
            yield Fault(f"Students would see {brief(braces)}. {F_MISSING}", "question")


def _last_value(program: str) -> Any:
    """What a notebook would show for it."""
    code, names = ast.parse(program), dict[str, Any]()
    last = code.body[-1]
    if not isinstance(last, ast.Expr):
        return None
    exec(compile(ast.Module(code.body[:-1], []), "program", "exec"), names)
    return eval(compile(ast.Expression(last.value), "program", "eval"), names)
