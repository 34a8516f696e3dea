"""An exercise as the reader meets it: a question that checks answers and can show its work."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from math import prod
from typing import Any

from probmath.core.derivation import Derivation
from probmath.core.exact.numbers import whole
from probmath.course.parts import Parts
from probmath.course.problem import Problem
from probmath.course.verdict import Verdict

MAX_SEED = 2**64
# A teacher's file or notebook lists its exercises under this name, even if functions share theirs.
DEFINED = "__exercises__"


@dataclass(frozen=True)
class Exercise:
    """`pose` makes the problem from one value out of each of `choices`.

    A teacher's own exercise has no chapter.
    """

    id: str
    title: str
    chapter: int | None
    pose: Callable[..., Problem | Parts] = field(repr=False)
    choices: Mapping[str, Sequence[Any]] = field(repr=False, compare=False)
    seed: int | None = None
    further: bool = False

    def variant(self, seed: object) -> "Exercise":
        """The same exercise with other numbers. A seed of None is the one in the book."""
        return replace(self, seed=None if seed is None else whole(seed, "A seed", 0, MAX_SEED))

    def variants(self) -> Iterator["Exercise"]:
        """Every variant once, the book's first."""
        for values in product(*self.choices.values()):
            yield replace(self, choices={n: [v] for n, v in zip(self.choices, values, strict=True)})

    @property
    def variant_count(self) -> int:
        return prod(map(len, self.choices.values()))

    @property
    def has_one_answer(self) -> bool:
        """It has variants, but they differ only in the question."""
        return self.variant_count > 1 and all(v.answer == self.answer for v in self.variants())

    @property
    def parameters(self) -> dict[str, Any]:
        return {
            name: values[self._pick(name) % len(values)] for name, values in self.choices.items()
        }

    @cached_property
    def problem(self) -> Problem | Parts:
        return self.pose(**self.parameters)

    @property
    def question(self) -> str:
        return self.problem.asked

    @property
    def hints(self) -> tuple[str, ...]:
        return tuple(self.problem.hints)

    @property
    def answer(self) -> Any:
        """A sympy expression; text for a choice or a distribution; a tuple for several parts."""
        return self.problem.value

    @property
    def mistakes(self) -> tuple[tuple[Any, str], ...]:
        """Each known wrong answer, with what the reader is told about it."""
        return self.problem.known_mistakes

    @cached_property
    def solution(self) -> "Solution":
        parts = self.problem.labelled if isinstance(self.problem, Parts) else {"": self.problem}
        return Solution(self, parts)

    def check(self, answer: object) -> Verdict:
        """Mark text, as typed under %%answer, or a number or a sympy expression."""
        return replace(self.problem.mark(answer), exercise=self)

    @property
    def blank_answer(self) -> str:
        """What an answer cell holds before the reader types: the label of each part."""
        return "\n".join(f"{label}) " for label in self.solution.parts if label)

    @property
    def folded_hints(self) -> list[str]:
        return [folded(f"Hint {number}", hint) for number, hint in enumerate(self.hints, start=1)]

    @property
    def _heading(self) -> str:
        return self.title if self.title.endswith(("?", ".", "!")) else f"{self.title}."

    def _pick(self, name: str) -> int:
        # A hash, and not `random`, whose methods may change between versions of Python.
        if self.seed is None:
            return 0
        return int.from_bytes(hashlib.sha256(f"{self.id}/{name}/{self.seed}".encode()).digest())

    def __repr__(self) -> str:
        return f"{self._heading} {self.question}"

    def _repr_markdown_(self) -> str:
        return "\n\n".join([f"**{self._heading}** {self.question}", *self.folded_hints])


def folded(summary: str, markdown: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{markdown}\n\n</details>"


@dataclass(frozen=True)
class Solution:
    """Each part, worked. An exercise that is not in parts has one, whose label is empty."""

    exercise: Exercise
    parts: Mapping[str, Problem]

    @property
    def working(self) -> Derivation:
        """The derivation that reaches the answer, or the last part's."""
        return list(self.parts.values())[-1].working

    @property
    def proved(self) -> bool:
        return all(part.steps and part.working.proved for part in self.parts.values())

    def __repr__(self) -> str:
        paragraphs = []
        for label, part in self.parts.items():
            worked = f"{part.working!r}\n{part.conclusion}" if part.steps else part.model_answer
            paragraphs.append(f"{label and label + ') '}{part.explanation}\n{worked}".strip())
        return "\n\n".join(paragraphs)

    def _repr_markdown_(self) -> str:
        paragraphs = []
        for label, part in self.parts.items():
            opening = f"**{label})** " if label else ""
            if part.steps:
                working = part.working._repr_latex_().strip("$")
                paragraphs += [opening + part.explanation, f"$$\n{working}\n$$", part.conclusion]
            else:
                paragraphs.append(f"{opening}{part.explanation}")
                paragraphs.append(f"The answer is {part.key}.")
        return "\n\n".join(filter(None, paragraphs))
