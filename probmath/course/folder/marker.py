"""Mark a class's answers: each distinct one once, and none for long."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from probmath.core.exact.errors import InputError
from probmath.core.exact.work import work_limit
from probmath.course.catalogue import find
from probmath.course.exercise import Exercise
from probmath.course.folder.attempts import Attempt
from probmath.course.marking import Status
from probmath.course.verdict import Verdict
from probmath.course.working import LONGEST_WORKING

IN_PYTHON = "(worked out in Python)"
ANSWER_SECONDS = 10

_REMEMBERED = 2**14


class Slip(NamedTuple):
    """A misconception. Its `kind` is the same in every variant, whatever numbers it quotes."""

    part: str
    kind: tuple[str, int]
    message: str

    def __str__(self) -> str:
        return f"{self.part}) {self.message}" if self.part else self.message


class Result(NamedTuple):
    status: Status
    earned: int
    points: int
    answer: str
    seed: int | None
    misconceptions: tuple[Slip, ...] = ()


class Marker:
    """Knows the book's exercises, and a teacher's `own`."""

    def __init__(self, own: Sequence[Exercise] = ()) -> None:
        self._own = own
        self._posed: dict[tuple[str, str], Exercise] = {}
        self._used: set[tuple[str, str]] = set()
        # A class gives the same few answers again and again.
        self._found = lru_cache(_REMEMBERED)(self._look_up)
        self._marked = lru_cache(_REMEMBERED)(self._mark)

    def find(self, id: str) -> Exercise:
        if isinstance(found := self._found(id), InputError):
            raise InputError(str(found))
        return found

    def result(self, attempt: Attempt, question: str = "") -> tuple[Result, bool]:
        """Also whether `question`, the sheet's text if it has one, is still the exercise's.

        A teacher who adds a choice changes what each seed gives, so the text has the last word.
        """
        entry, is_current = self._shared(self.find(attempt.id).variant(attempt.seed)), True
        if question and entry.chapter is None and not _asks(entry, question):
            variants = map(self._shared, self.find(attempt.id).variants())
            same = next((variant for variant in variants if _asks(variant, question)), None)
            entry, is_current = same or entry, bool(same)
        self._used.add(_key(entry))
        text = attempt.text and attempt.text[: LONGEST_WORKING + 1]
        result = self._marked(_key(entry), text)._replace(seed=attempt.seed)
        if result.status == "wrong" and not is_current:  # It may be right for what was asked.
            result = result._replace(status="unread", misconceptions=())
        return result, is_current

    @property
    def met(self) -> list[Exercise]:
        """Each variant that an answer has been marked by."""
        return [self._posed[key] for key in sorted(self._used)]

    def _look_up(self, id: str) -> Exercise | InputError:
        try:
            return find(id, None, self._own)
        except InputError as error:
            return error.with_traceback(None)

    def _shared(self, entry: Exercise) -> Exercise:
        """Many seeds give one variant, which is then posed and read only once."""
        return self._posed.setdefault(_key(entry), entry)

    def _mark(self, variant: tuple[str, str], text: str | None) -> Result:
        entry = self._posed[variant]
        unread = Result("unread", 0, entry.problem.points, text or IN_PYTHON, None)
        if text is None or len(text) > LONGEST_WORKING:
            return unread
        try:
            with work_limit(ANSWER_SECONDS):
                verdict = entry.problem.mark(text)
        except Exception:  # Whatever one answer does to the marker, the class is still marked.
            return unread
        status = verdict.status
        if status == "unanswered" and verdict.earned:  # Some parts are right, and the rest blank.
            status = "wrong"
        slips = tuple(_slips(entry, verdict))
        return Result(status, verdict.earned, verdict.points, text, None, slips)


def _key(entry: Exercise) -> tuple[str, str]:
    return entry.id, repr(entry.parameters)


def _asks(entry: Exercise, cell: str) -> bool:
    return f"** {entry.question.rstrip()}\n" in f"{cell}\n"


def _slips(entry: Exercise, whole: Verdict) -> Iterator[Slip]:
    """A mistake's place in its list would not do as its kind: the list changes with the variant."""
    words = [re.escape(v) for v in entry.parameters.values() if isinstance(v, str) and len(v) > 2]
    varying = re.compile("|".join([*(rf"\b{word}\b" for word in words), r"-?\d+(?:[.,/]\d+)*"]))
    parts = zip(entry.solution.parts.items(), whole.parts or [whole], strict=False)
    for (label, part), verdict in parts:
        messages = list(dict.fromkeys(message for _, message in part.mistakes))
        said = [message for message in messages if message and message in verdict.text]
        if said and verdict.status == "wrong":
            message = max(said, key=len)  # one message may be the start of another
            shape = varying.sub("#", message)
            alike = [other for other in messages if varying.sub("#", other) == shape]
            yield Slip(label, (shape, alike.index(message)), message)
