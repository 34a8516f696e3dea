"""An exercise in several parts, each with its own verdict and its own points."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from string import ascii_lowercase

from probmath.course.place import Place, caller
from probmath.course.problem import Problem
from probmath.course.verdict import Verdict, is_blank


@dataclass(frozen=True, kw_only=True)
class Parts:
    """`question` sets the scene. Each of `parts` is a problem of any other kind."""

    question: str = ""
    parts: Sequence[Problem]
    place: Place = field(default_factory=caller, compare=False, repr=False)

    @property
    def labelled(self) -> dict[str, Problem]:
        return dict(zip(ascii_lowercase, self.parts, strict=False))

    @property
    def asked(self) -> str:
        parts = (f"**{label})** {part.asked}" for label, part in self.labelled.items())
        return "\n\n".join([self.question, *parts])

    @property
    def hints(self) -> list[str]:
        return [f"**{label})** {hint}" for label, p in self.labelled.items() for hint in p.hints]

    @property
    def points(self) -> int:
        return sum(part.points for part in self.parts)

    @property
    def value(self) -> tuple[object, ...]:
        return tuple(part.value for part in self.parts)

    @property
    def known_mistakes(self) -> tuple[tuple[str, str], ...]:
        return tuple(
            (f"{label}) {wrong}", message)
            for label, part in self.labelled.items()
            for wrong, message in part.mistakes
        )

    @property
    def model_answer(self) -> str:
        return "\n".join(f"{label}) {p.model_answer}" for label, p in self.labelled.items())

    @property
    def key(self) -> str:
        return "; ".join(f"{label}) {part.key}" for label, part in self.labelled.items())

    def mark(self, typed: object) -> Verdict:
        answers = {} if is_blank(typed) else self._split(str(typed))
        if not answers and not is_blank(typed):
            labels = ", ".join(f"{label})" for label in self.labelled)
            advice = f"Start each part on a new line, with its letter: {labels}."
            return replace(Verdict.saying("unread", advice), points=self.points)
        return Verdict.of_parts(
            [
                replace(part.mark(answers.get(label)), label=label)
                for label, part in self.labelled.items()
            ]
        )

    def _split(self, text: str) -> dict[str, str]:
        """What follows each label. A part that is answered twice keeps the later, if not blank."""
        letter = f"[{''.join(self.labelled)}]"
        opening = rf"^[ \t]*(?:part )?(?:\(?({letter})\)|({letter})(?::|\.(?!\d)))"
        # Within a line, "b)" is a label only where it closes no bracket, as it does in (a + b).
        within = rf"(?<=[\s,;])(?:\(({letter})\)(?=\s)|({letter})\))"
        depths = list(accumulate(text, _deeper, initial=0))
        found = [
            match
            for match in re.finditer(f"{opening}|{within}", text, re.IGNORECASE | re.MULTILINE)
            if match[1] or match[2] or not depths[match.start()]
        ]
        found = found[:1] + [
            match for last, match in pairwise(found) if not self._is_an_option(match, last)
        ]
        ends = [match.start() for match in found[1:]] + [len(text)]
        answers: dict[str, str] = {}
        for match, end in zip(found, ends, strict=False):
            typed = text[match.end() : end].strip().rstrip(",;")
            answers[_letter(match)] = typed or answers.get(_letter(match), "")
        return answers

    def _is_an_option(self, match: re.Match[str], last: re.Match[str]) -> bool:
        """As the (B) of "a) (B)" is, if part a is a choice between letters."""
        options = getattr(self.labelled[_letter(last)], "options", ())
        is_next = not (match[1] or match[2] or match.string[last.end() : match.start()].strip())
        return is_next and _letter(match) in map(str.lower, options)


def _letter(label: re.Match[str]) -> str:
    return label[label.lastindex or 0].lower()


def _deeper(depth: int, sign: str) -> int:
    """How many brackets are open on this line, after one more sign."""
    return 0 if sign == "\n" else max(0, depth + (sign == "(") - (sign == ")"))
