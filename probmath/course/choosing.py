"""The exercises that a command line asks for."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from probmath.core.exact.errors import InputError
from probmath.course.catalogue import chapter_number, exercises, find
from probmath.course.exercise import Exercise
from probmath.course.own.definition import is_python, load

_CHAPTERS = re.compile(r"(\d{1,9})(?:-(\d{1,9}))?(\+)?")


def choose(requests: Sequence[str]) -> list[Exercise]:
    """The exercises meant by chapters (3), ranges (2-4), ids and .py files, without repeats.

    A + after a chapter or a range adds its further problems. A file is run, and stands for all
    its exercises unless some of them are named.
    """
    words = list(_words(requests))
    files = load([word for word in words if isinstance(word, Path)])
    own = [entry for entries in files.values() for entry in entries]
    named = {word: _named(word, own) for word in words if isinstance(word, str)}
    picked = {entry for entries in named.values() for entry in entries}
    chosen: list[Exercise] = []
    for word in words:
        if isinstance(word, str):
            chosen += named[word]
        elif picked.isdisjoint(files[word.resolve()]):
            chosen += files[word.resolve()]
    if not chosen:
        raise InputError("Name at least one chapter or exercise.")
    return list(dict.fromkeys(chosen))


def _words(requests: Sequence[str]) -> Iterator[str | Path]:
    pieces = (piece.strip() for request in requests for piece in _pieces(request.strip(" ,")))
    for are_files, run in groupby(pieces, is_python):
        if are_files:
            yield from (Path(os.path.expanduser(name)) for name in run)
        else:  # A shell splits "2 - 4 +" into four words.
            typed = re.sub(r"(?<=\d)[\s,]*([-–]|\.\.|\bto\b)[\s,]*(?=\d)", "-", ",".join(run))
            yield from filter(None, re.sub(r"[\s,]+\+", "+", typed).split(","))


def _pieces(request: str) -> list[str]:
    """Commas separate requests, unless they are in the name of a file."""
    pieces = request.split(",")
    is_a_list = os.path.isfile(pieces[-1].strip()) and not os.path.isfile(request)
    return [request] if is_python(request) and not is_a_list else pieces


def _named(word: str, own: Sequence[Exercise]) -> list[Exercise]:
    if span := _CHAPTERS.fullmatch(word):
        first, last = chapter_number(span[1]), chapter_number(span[2] or span[1])
        if last < first:
            raise InputError(f"The chapters {word} run backwards: write {last}-{first}.")
        return [e for n in range(first, last + 1) for e in exercises(n, bool(span[3]))]
    try:
        return [find(word, None, own)]
    except InputError:
        if os.path.isfile(f"{word}.py"):
            raise InputError(f"To run that file, give its whole name: {word}.py") from None
        if os.path.isfile(word):
            raise InputError(f"Exercises go in a .py file, not in {word}.") from None
        raise
