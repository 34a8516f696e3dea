"""What an author writes for an exercise: the question, its answer and the way there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Problem:
    """Prose is Markdown. Mathematics is notation text, a number or a sympy expression.

    The worked solution is `explanation`, then `steps`: the first line with its label, such as
    "P(hit)", and each later one with its reason. Each is proved equal to the one before, and the
    last to `answer`. `mistakes` pairs each known wrong answer with its misconception. `symbols`
    gives the domain of each symbol that an answer may use.
    """

    question: str
    answer: object
    hints: Sequence[str]
    explanation: str
    steps: Sequence[tuple[object, str]]
    mistakes: Sequence[tuple[object, str]]
    symbols: Mapping[str, str] = field(default_factory=dict)
