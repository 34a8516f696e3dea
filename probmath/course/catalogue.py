"""Find exercises by id or by chapter, and load only the chapters that are asked for."""

import importlib
import re
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from probmath.core.exact.names import match_name
from probmath.core.exact.numbers import whole
from probmath.course.exercise import Exercise
from probmath.course.parts import Parts
from probmath.course.problem import Problem

_PACKAGE = "probmath.course.chapters"
_DEFINED = re.compile(r'^@define\(\s*"([^"]+)"', re.MULTILINE)


def define(
    id: str, title: str, /, **choices: Sequence[Any]
) -> Callable[[Callable[..., Problem | Parts]], Exercise]:
    """Make a function an exercise. It is called with one of the choices for each parameter.

    With no seed it gets the first of each. Keep the id and the choices as they are once they are
    in use: saved notebooks and seeded sheets rely on them.
    """

    def as_exercise(pose: Callable[..., Problem | Parts]) -> Exercise:
        package, _, module = str(getattr(pose, "__module__", "")).rpartition(".")
        if package != _PACKAGE:
            from probmath.course.own.definition import own_exercise

            return own_exercise(id, title, pose, choices, taken=_homes())
        return Exercise(id, title, _chapter_of(module), pose, choices, further=_is_further(module))

    return as_exercise


def exercise(id: str, seed: object = None) -> Exercise:
    """The exercise with this id. A seed gives the same exercise with other numbers."""
    known = id if str(id) in _homes() else match_name(id, _homes(), "exercise")
    return next(entry for entry in _load(_homes()[known]) if entry.id == known).variant(seed)


def exercises(chapter: object = None, further: bool = False) -> list[Exercise]:
    """The routine exercises of the book or of one chapter, and if asked the further problems."""
    wanted = chapters() if chapter is None else [chapter_number(chapter)]
    return [
        entry
        for module in _modules()
        if _chapter_of(module) in wanted and (further or not _is_further(module))
        for entry in _load(module)
    ]


def find(id: str, seed: object, own: Sequence[Exercise]) -> Exercise:
    """Like `exercise`, but among a teacher's own exercises too."""
    by_id = {entry.id: entry for entry in own}
    known = id if id in by_id or id in _homes() else match_name(id, _homes() | by_id, "exercise")
    return by_id[known].variant(seed) if known in by_id else exercise(known, seed)


def chapters() -> list[int]:
    """The numbers of the chapters that have exercises."""
    return sorted(set(map(_chapter_of, _modules())))


def chapter_number(typed: object) -> int:
    return whole(typed, "A chapter", 0, chapters()[-1])


def _chapter_of(module: str) -> int:
    return int(module[2:4])


def _is_further(module: str) -> bool:
    return module[5:].startswith("further")


@cache
def _modules() -> list[str]:
    names = [file.name[:-3] for file in files(_PACKAGE).iterdir() if file.name.startswith("ch")]
    return sorted(names, key=lambda name: (_chapter_of(name), _is_further(name), name))


@cache
def _homes() -> dict[str, str]:
    """The module of each id, from its text: reading a file costs far less than importing it."""
    return {
        id: module
        for module in _modules()
        for id in _DEFINED.findall((files(_PACKAGE) / f"{module}.py").read_text(encoding="utf-8"))
    }


def _load(module: str) -> list[Exercise]:
    defined = vars(importlib.import_module(f"{_PACKAGE}.{module}")).values()
    return [entry for entry in defined if isinstance(entry, Exercise)]
