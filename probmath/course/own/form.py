"""A problem as a teacher wrote it, put into the one form that the rest of the package reads."""

import numbers
import re
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import replace
from decimal import Decimal
from inspect import cleandoc
from string import ascii_lowercase
from typing import Any

import sympy as sp

from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import brief, exact, whole
from probmath.core.notation.reading import read as read_line
from probmath.core.setting import Setting
from probmath.course.checks import F_MISSING
from probmath.course.choice import Choice
from probmath.course.estimate import Estimate
from probmath.course.named import Named
from probmath.course.parts import Parts
from probmath.course.place import Place
from probmath.course.problem import Problem
from probmath.course.show_that import ShowThat

KINDS: dict[str, Any] = {
    kind.__name__: kind for kind in (Problem, Parts, Choice, Estimate, Named, ShowThat)
}
MAX_POINTS = 1000

# What Python makes of \frac, \times or \neq outside a raw string.
_ESCAPED = re.compile(r"[\a\b\f\v]|\r(?!\n)|(?<![\n\t])\t[a-z]|\n(?:eq|u|otin)\b")
_PRINTED_FLOAT = re.compile(r"\d*\.\d{15,}")


class PlacedError(InputError):
    """A mistake in a teacher's file. `about` names the exercise and its variant."""

    def __init__(self, place: Place, message: str, about: str = "") -> None:
        super().__init__(": ".join(filter(None, [str(place), about, message])))
        self.place, self.message, self.about = place, message, about


def well_formed(problem: object) -> Problem | Parts:
    """Raises PlacedError unless every argument has its shape and every answer can be read."""
    if isinstance(problem, Parts):
        read = _Arguments(problem)
        parts = read.each("parts", _part)
        if not 1 <= len(parts) <= len(ascii_lowercase):
            raise read.error("parts", f"Give from 1 to {len(ascii_lowercase)} parts.")
        return replace(problem, question=read.one("question", _prose), parts=parts)
    if not isinstance(problem, Problem):
        raise InputError(f"The function must return one of {', '.join(KINDS)}.")
    return _readable(_shaped(problem))


def listed(value: Any) -> Iterable[Any]:
    """One thing stands for a list of one, as ("hint") does."""
    if isinstance(value, Set):
        raise InputError("A set has no fixed order. Use square brackets.")
    if isinstance(value, Mapping):
        return value.items()
    return value if isinstance(value, Iterable) and not isinstance(value, str) else [value]


class _Arguments:
    """Reads a problem's arguments, and blames the line of any that cannot be read."""

    def __init__(self, problem: Problem | Parts) -> None:
        self._problem = problem

    def one(self, name: str, reader: Callable[[Any], Any]) -> Any:
        return self._read(reader, getattr(self._problem, name), name)

    def each(self, name: str, reader: Callable[[Any], Any]) -> list[Any]:
        items = enumerate(self.one(name, listed))
        return [self._read(reader, item, name, index) for index, item in items]

    def error(self, name: str, message: str, index: int | None = None) -> PlacedError:
        return PlacedError(self._problem.place.of_argument(name, index), message)

    def _read(
        self, reader: Callable[[Any], Any], value: Any, name: str, index: int | None = None
    ) -> Any:
        try:
            return reader(value)
        except PlacedError:
            raise
        except InputError as error:
            raise self.error(name, f"In {name}: {error}", index) from None


def _shaped(problem: Problem) -> Problem:
    read = _Arguments(problem)
    answer = str if isinstance(problem, Choice) else _mathematics
    question = read.one("question", _prose)
    shaped = {
        # Each other kind adds a sentence, which must not run on from a list or a table.
        "question": question + "\n\n" * ("\n" in question and type(problem) is not Problem),
        "answer": read.one("answer", answer),
        "hints": read.each("hints", _prose),
        "explanation": read.one("explanation", _prose),
        "steps": read.each("steps", _step),
        "mistakes": read.each("mistakes", lambda pair: _mistake(pair, answer)),
        "symbols": read.one("symbols", _symbols),
        "points": read.one("points", lambda points: whole(points, "It", 1, MAX_POINTS)),
    }
    if problem.bound not in ("", "<=", ">="):
        raise read.error("bound", 'bound is "<=" or ">=".')
    if isinstance(problem, Choice):
        shaped["options"] = read.each("options", str)
        if len(shaped["options"]) < 2:
            raise read.error("options", "Give a list of two or more options.")
    if isinstance(problem, Estimate):
        if read.one("tolerance", exact) <= 0:
            raise read.error("tolerance", "The tolerance must be above 0.")
        shaped["tolerance"] = str(problem.tolerance)
        shaped["program"] = read.one("program", lambda code: cleandoc(str(code)))
        shaped["hints"] = shaped["hints"][: -1 if problem.program else None]  # it is made again
    if isinstance(problem, ShowThat):
        shaped["through"] = read.each("through", str)
        if len(shaped["steps"]) < 2:
            raise read.error("steps", "Give the steps, from the first line to the answer.")
        if not shaped["through"]:
            raise read.error("through", "Name a term that the working must pass through.")
    return replace(problem, **shaped)


def _readable(problem: Problem) -> Problem:
    def meaning(written: object) -> Any:
        try:
            return problem.meaning_of(written)
        except InputError as error:
            if stranger := re.match(r"I do not know what (\w+) stands for", str(error)):
                advice = f'Declare it, as in symbols={{"{stranger[1]}": "positive"}}.'
                is_unfilled = f"{{{stranger[1]}}}" in str(written)
                raise InputError(f"{stranger[0]}. {F_MISSING if is_unfilled else advice}") from None
            raise

    read = _Arguments(problem)
    if problem.assume:
        read.one("assume", lambda _: next(replace(problem, steps=[(0, "")]).step_by_step()))
    if isinstance(problem, ShowThat):
        read.each("assume", _as_text)
        read.each("steps", lambda step: meaning(step[0]))
        read.each("through", meaning)
    value = read.one("answer", meaning)
    if isinstance(problem, Estimate) and not (value.is_number and value.is_real):
        raise read.error("answer", "The answer to an estimate must be a number.")
    read.each("mistakes", lambda mistake: meaning(mistake[0]))
    return problem


def _part(part: object) -> Problem:
    if not isinstance(part, Problem):
        raise InputError("Each is a Problem, Choice, Estimate, Named or ShowThat.")
    return _readable(_shaped(part))


def _prose(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"Give text, in quotes, not {brief(repr(text))}.")
    if _ESCAPED.search(text):
        raise InputError('Python has eaten a backslash. Put r before the quotes: r"\\frac".')
    return cleandoc(text)


def _mathematics(value: Any) -> Any:
    """A float has been rounded already, and the marker would take it for the exact answer."""
    is_float = isinstance(value, numbers.Real) and not isinstance(value, numbers.Rational)
    if is_float or (isinstance(value, sp.Expr) and value.has(sp.Float)):
        advice = 'Write it in quotes, as "1/6" or "0.35", or work it out from exact("0.35").'
        raise InputError(f"{brief(value)} is a float, which is not exact. {advice}")
    if isinstance(value, str) and (printed := _PRINTED_FLOAT.search(value)):
        advice = 'Do the arithmetic inside the quotes, as f"1 - {p}" and not f"{1 - p}".'
        raise InputError(f"{printed[0]} comes from a float, which is not exact. {advice}")
    return str(value) if isinstance(value, Decimal) else value


def _step(step: Any) -> tuple[Any, str]:
    line, *reason = step if isinstance(step, tuple | list) and step else [step]
    if len(reason) > 1:
        raise InputError('A step is a line, or a line and its reason: ("1 - p", "complement").')
    return _mathematics(line), _prose(reason[0] if reason else "")


def _mistake(pair: Any, answer: Callable[[Any], Any]) -> tuple[Any, str]:
    if not (isinstance(pair, tuple | list) and len(pair) == 2):
        raise InputError('Pair each with what to say: [("1/3", "You counted one twice.")].')
    return answer(pair[0]), _prose(pair[1])


def _symbols(symbols: object) -> dict[str, str]:
    pairs = symbols.items() if isinstance(symbols, Mapping) else [(None, None)]
    if not all(isinstance(each, str) for pair in pairs for each in pair):
        raise InputError('Give each a domain: {"p": "probability", "n": "1.."}.')
    # The notation has one name for λ, lambda and lamda, and for μ and mu.
    declared = {_symbol_name(str(name)): str(domain) for name, domain in pairs}
    Setting.declaring(declared)
    return declared


def _symbol_name(typed: str) -> str:
    symbol = read_line(typed).expr if typed == "lambda" or not typed.isascii() else None
    return symbol.name if isinstance(symbol, sp.Symbol) else typed


def _as_text(assumption: object) -> None:
    if not isinstance(assumption, str):
        raise InputError("A sheet cannot carry a Derivation. State what it proves, as text.")
