"""Run a teacher's code for a limited time, and say what goes wrong in it by file and line."""

import re
import sys
import traceback
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import TypeVar

from probmath.core.exact.errors import InputError
from probmath.core.exact.limits import TooBigError
from probmath.core.exact.work import work_limit
from probmath.course.own.form import KINDS, PlacedError
from probmath.course.place import Place

MAX_SECONDS = 20
USAGE = 'Put @define("an-id", "A title", n=(2, 3)) above a function of n that returns a Problem.'

Result = TypeVar("Result")


def run(code: Callable[[], Result], place: Place, about: str = "", seconds: int = 0) -> Result:
    """Raises PlacedError. `place` is blamed if the traceback never enters the teacher's folder."""
    # Last on the path, so that a stray file there cannot stand in for an installed module.
    sys.path.append(folder := str(Path(place.file).resolve().parent))
    failure: BaseException
    try:
        with work_limit(seconds := seconds or MAX_SECONDS):
            try:
                return code()
            except (Exception, SystemExit) as error:
                failure, message = error, _described(error)
    except TooBigError as error:
        failure = error.__context__ or error
        message = f"This was still running after {seconds} seconds."
    finally:
        sys.path.remove(folder)
    if isinstance(failure, PlacedError):
        raise PlacedError(failure.place, failure.message, about or failure.about) from None
    raise PlacedError(_place_of(failure, place), message, about) from None


def _place_of(error: BaseException, otherwise: Place) -> Place:
    frames = [Place(f.filename, f.lineno or 1) for f in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        frames.append(Place(error.filename, error.lineno or 1))
    folder = Path(otherwise.file).resolve().parent
    theirs = [f for f in frames if f.file[0] != "<" and Path(f.file).resolve().parent == folder]
    return theirs[-1] if theirs else otherwise


def _described(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    said = str(error.msg if isinstance(error, SyntaxError) else error)
    if isinstance(error, SyntaxError | ValueError) and re.search("null bytes|'utf-8'|UTF-8", said):
        return "Save this file as plain text, in UTF-8."
    if isinstance(error, SyntaxError) and "unicodeescape" in said:
        said += '. Put r before text that has a backslash: r"..."'
    called = re.match(r"(\w+)(?:\.__init__)?\(\)", said) if isinstance(error, TypeError) else None
    if called and called[1] == "define":
        return USAGE
    if called and called[1] in KINDS:
        names = ", ".join(f.name for f in fields(KINDS[called[1]]) if f.name != "place")
        return f"{said.replace('.__init__', '')}. It takes these, by name: {names}."
    if isinstance(error, NameError) and error.name in ("define", *KINDS):
        return f"Start the file with: from probmath import {error.name}"
    return f"{type(error).__name__}: {said}".rstrip(": ")
