"""What `define` does outside the book, and how a teacher's file is read."""

import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from probmath.core.exact.errors import InputError
from probmath.core.exact.names import spelling
from probmath.core.exact.numbers import brief
from probmath.course.exercise import DEFINED, Exercise
from probmath.course.own.form import PlacedError, listed, well_formed
from probmath.course.own.running import USAGE, run
from probmath.course.parts import Parts
from probmath.course.place import Place
from probmath.course.problem import Problem

MAX_VARIANTS = 1000

_ID = re.compile(r"[A-Za-z][\w-]{0,49}", re.ASCII)  # it goes into the ids of cells


@dataclass(frozen=True, eq=False)
class Guarded:
    """A teacher's function, whose every failure is a PlacedError."""

    id: str
    pose: Callable[..., object]
    place: Place

    def __call__(self, /, **parameters: Any) -> Problem | Parts:
        about = variant_name(self.id, parameters)
        return run(lambda: well_formed(self.pose(**parameters)), self.place, about)


def variant_name(id: str, parameters: Mapping[str, Any]) -> str:
    values = ", ".join(f"{name}={brief(value)}" for name, value in parameters.items())
    return f"{id} ({values})" if values else id


def place_of(entry: Exercise) -> Place:
    if isinstance(entry.pose, Guarded):
        return entry.pose.place
    return Place(entry.pose.__code__.co_filename, entry.pose.__code__.co_firstlineno)


def own_exercise(
    id: str,
    title: str,
    pose: Callable[..., object],
    choices: Mapping[str, Any],
    taken: Iterable[str],
) -> Exercise:
    frame = _top_level(sys._getframe())
    place = Place(frame.f_code.co_filename, frame.f_lineno)
    if not (isinstance(id, str) and isinstance(title, str) and callable(pose)):
        raise PlacedError(place, USAGE)
    if not _ID.fullmatch(id):
        rule = "Start with a letter, and use up to 50 of a to z, digits and hyphens."
        raise PlacedError(place, f'"{brief(id)}" cannot be an id. {rule}')
    for other in (other for other in taken if spelling(other) == spelling(id)):
        raise PlacedError(place, f'The book has an exercise called "{other}". Choose another id.')
    lists = {name: _values(name, values, place) for name, values in choices.items()}
    entry = Exercise(id, title.strip() or id, None, Guarded(id, pose, place), lists)
    if entry.variant_count > MAX_VARIANTS:
        raise PlacedError(place, f"It has over {MAX_VARIANTS:,} variants. Give fewer choices.", id)
    frame.f_globals.setdefault(DEFINED, []).append(entry)
    return entry


def load(files: Sequence[Path]) -> dict[Path, list[Exercise]]:
    """Run each file once, and give the exercises that it defines, under its resolved path."""
    once = {file.resolve(): file for file in files}
    loaded = {path: _defined_in(file) for path, file in once.items()}
    seen: dict[str, Exercise] = {}
    for entry in (entry for entries in loaded.values() for entry in entries):
        if (first := seen.setdefault(spelling(entry.id), entry)) is not entry:
            message = f'The id "{first.id}" is taken, at {place_of(first)}. Choose another.'
            raise PlacedError(place_of(entry), message)
    return loaded


def is_python(name: str) -> bool:
    return name.strip().lower().endswith(".py")


def _defined_in(file: Path) -> list[Exercise]:
    if not is_python(file.name):
        raise InputError(f"Exercises go in a .py file, not in {file}.")
    try:
        source = file.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}.") from None
    # Listed as a module because dataclasses look there, under a name that hides no other.
    module = sys.modules[f"<{file.stem}>"] = ModuleType(f"<{file.stem}>")
    module.__file__ = str(file.resolve())
    top = Place(str(file), 1)
    run(lambda: exec(compile(source, str(file), "exec"), vars(module)), top)
    if DEFINED not in vars(module):
        raise PlacedError(top, f"This file defines no exercise. {USAGE}")
    return list(vars(module)[DEFINED])


def _top_level(frame: FrameType) -> FrameType:
    """The statement of a file or a cell that is being run, through whatever it has called."""
    while frame.f_back and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return frame


def _values(name: str, choices: Any, place: Place) -> list[Any]:
    """Without repeats, which dealing would wait for ever to tell apart."""
    try:
        values = list(islice(listed(choices), MAX_VARIANTS + 1))
    except InputError as error:
        raise PlacedError(place.of_argument(name), f"In {name}: {error}") from None
    if not values:
        raise PlacedError(place.of_argument(name), f"{name} has no choices.")
    return values if len(values) > MAX_VARIANTS else list({repr(v): v for v in values}.values())
