"""TeX taken apart just enough for a narrow page to break it into lines.

KaTeX breaks a formula only after an operator that stands outside every group, and never in words.
"""

import re
from collections.abc import Iterator

from probmath.core.notation.typeset import latex_text

_TOKEN = re.compile(r"\\text\{[^{}]*\}|\\(?:left|right)(?![a-z])|\\[a-zA-Z]+|\\.|.", re.DOTALL)
_GROUPS = {"{": 1, "}": -1, r"\left": 1, r"\right": -1, r"\begin": 1, r"\end": -1}
_BRACKETS = {"(": 1, ")": -1, "[": 1, "]": -1, r"\{": 1, r"\}": -1}
_RELATIONS = {"=", "<", ">", r"\lt", r"\gt", r"\le", r"\ge", r"\leq", r"\geq", r"\approx"}
_GAPS = {r"\quad", r"\qquad"}
_SIGNS = {latex_text(sign): sign for sign in "\\{}$%&#_<>^~"}
_WORDS = re.compile("|".join([r"\\text\{([^{}]*)\}", *map(re.escape, _SIGNS)]))


def words_of(tex: str) -> str:
    """The text that `latex_text` was given."""
    return _WORDS.sub(lambda piece: _SIGNS.get(piece[0]) or piece[1], tex)


def clauses(tex: str) -> list[str]:
    """Cut before each relation and after each wide gap, the best places for a new line."""
    pieces = [""]
    for token, is_outside in _tokens(tex):
        if is_outside and token in _RELATIONS and pieces[-1].strip():
            pieces.append("{}")
        pieces[-1] += _loosened(token) if is_outside else token
        if is_outside and token in _GAPS:
            pieces.append("")
    return [piece for piece in pieces if piece.strip()]


def breakable(tex: str) -> str:
    """The same formula, which may now also break between words."""
    return "".join(_loosened(token) if is_outside else token for token, is_outside in _tokens(tex))


def _tokens(tex: str) -> Iterator[tuple[str, bool]]:
    """Each with whether it stands outside all groups and brackets."""
    groups = brackets = 0
    for token in _TOKEN.findall(tex):
        yield token, groups == brackets == 0
        groups += _GROUPS.get(token, 0)
        brackets += _BRACKETS.get(token, 0)


def _loosened(token: str) -> str:
    return re.sub(r"(?<=\w) (?=\w)", r" }\\allowbreak\\text{", token)
