"""An exercise that is answered by choosing: a model, say, or one of ≤, = and ≥."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from probmath.core.derivation import Derivation
from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import brief, retype
from probmath.course.marking import Status
from probmath.course.problem import Problem
from probmath.course.verdict import Verdict

_SIGNS = {
    "half": r"(?<![\w.])(?:1 ?/ ?2|0?\.5|50 ?%)(?!\w)",
    "one": r"(?<![\w./])(?:1|100 ?%)(?![\w/%]|\.\d)",
    "<=": r"≤|⩽|=<|\\leq?\b|at most|less than or equal(?: to)?",
    ">=": r"≥|⩾|=>|\\geq?\b|at least|greater than or equal(?: to)?",
    "<": r"\\lt\b|(?:less|smaller) than",
    ">": r"\\gt\b|(?:greater|more|larger) than",
    "=": r"==|\bequal(?:s| to)?\b",
    "true": r"^t\.?$",
    "false": r"^f\.?$",
    "zero": r"(?<![\w.])0(?!\w|\.\d)",
}
_OPENING = re.compile(r"(?i)^(?:(?:the )?answer(?: is|:) +)?(?:(?:option|choice) +(?=\(?\w\b))?")
_FILLERS = {"a", "an", "the", "it", "is", "its", "s", "they", "are", "distribution", "model", "law"}


@dataclass(frozen=True, kw_only=True)
class Choice(Problem):
    """`answer` is one of `options`, and `mistakes` says what is wrong with each of the others.

    An option is a word or two, or a sign such as "<=". `steps` work out what decides the matter.
    """

    options: Sequence[str]

    @property
    def asked(self) -> str:
        *others, last = (f"`{option}`" for option in self.options)
        return f"{self.question} Answer {', '.join(others)} or {last}."

    @property
    def model_answer(self) -> str:
        return str(self.value)

    @property
    def key(self) -> str:
        return f"`{self.value}`"

    @cached_property
    def working(self) -> Derivation:
        return self._derive()

    @property
    def conclusion(self) -> str:
        return f"So the answer is {self.key}."

    def _meaning(self, option: object) -> str:
        if str(option) not in self.options:
            raise InputError(f'"{brief(option)}" is not one of: {", ".join(self.options)}.')
        return str(option)

    def _judge(self, typed: object) -> Verdict:
        # A reason may follow the choice, or lead up to it. It is the reader's own affair.
        text = str(typed).strip()
        choice = re.split(r"\n|\b(?:because|since)\b", text, flags=re.IGNORECASE)[0]
        last = text.rpartition("\n")[2]
        chosen = self._option(choice) or self._option(last) or self._option_before_remark(choice)
        if chosen is None:
            options = ", ".join(self.options)
            return Verdict.saying("unread", f'"{brief(choice)}" is not one of: {options}.')
        why = dict(self.known_mistakes).get(chosen, "")
        status: Status = "right" if chosen == self.value else "wrong"
        return Verdict.saying(status, f"You chose {chosen}. {why}", f"You chose `{chosen}`. {why}")

    def _option(self, text: str) -> str | None:
        names = [(_words(option), option) for option in self.options]
        if len(names) == 2:
            names += [(["not", *names[n][0]], names[1 - n][1]) for n in (0, 1)]
        forms = map(_words, (text, _OPENING.sub("", text)))
        return next((option for words in forms for name, option in names if name == words), None)

    def _option_before_remark(self, text: str) -> str | None:
        """As in "cure: 80% beats 75%". A remark that names another option may take it back."""
        choice, *remark = re.split(r"[,:;(]|\. | as | [-\u2013\u2014] ", text, maxsplit=1)
        chosen, said = self._option(choice), set(_words("".join(remark)))
        others = (option for option in self.options if option != chosen)
        return None if any(set(_words(other)) <= said for other in others) else chosen


def _words(choice: str) -> list[str]:
    text = retype(choice).casefold()
    for sign, spellings in _SIGNS.items():
        text = re.sub(spellings, sign, text)
    words = re.findall(r"\w+|[<=>/%]|(?<!\w)-", text)
    return [word for word in words if word not in _FILLERS] or words
