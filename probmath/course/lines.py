"""Split a reader's working into chains of expressions, each joined to the last by a sign."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from probmath.core.exact.numbers import brief

_SPELLINGS = {
    "=": r"==?(?!<)|＝",
    "≈": r"≈|≃|~=|\\approx\b",
    "<=": r"< ?=|=<|≤|\\leq?\b",
    ">=": r"> ?=|≥|\\geq?\b",
    "<": "<",
    ">": ">",
    "": r"=>|⇒|→|;|(?:,\s*|\b)(?:so|hence|therefore|thus)\b,?",  # these start a new chain
}
_PIECE = re.compile(
    rf"(?P<sign>{_SPELLINGS['']}|{'|'.join(s for s in _SPELLINGS.values())})"
    r"|(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<condition>\bif\b.*?\belse\b)",
    re.IGNORECASE,
)
_RUNS_ON = re.compile(r"[-+*/×·^(,]\s*$")
_CARRIES_ON = re.compile(r"\s*(?:[+*/×·)]|- )")


@dataclass(frozen=True)
class Line:
    """One expression, the line of the answer that it starts on, and the sign before it."""

    text: str
    number: int
    sign: str = ""

    def __str__(self) -> str:
        return f'line {self.number} ("{brief(self.text)}")'


def chains(working: str) -> list[list[Line]]:
    """A line that opens with a sign goes on from the one above. Any other starts a chain."""
    found: list[list[Line]] = []
    sign = ""
    for number, row in _rows(working):
        for index, piece in enumerate(_pieces(row)):
            if index % 2:
                sign = piece
            elif text := piece.strip():
                if not (sign and found):
                    found.append([])
                found[-1].append(Line(text, number, sign))
                sign = ""
    return found


def _rows(working: str) -> list[tuple[int, str]]:
    """The numbered lines, without remarks after #, and with a broken expression joined up."""
    rows: list[tuple[int, str]] = []
    for number, row in enumerate(working.splitlines(), start=1):
        row = re.sub(r"#.*|&(?=\s*[=<>\\])|\\\\\s*$", "", row)
        if rows and (_RUNS_ON.search(rows[-1][1]) or _CARRIES_ON.match(row)):
            rows[-1] = (rows[-1][0], f"{rows[-1][1]} {row}")
        else:
            rows.append((number, row))
    return rows


def _pieces(row: str) -> Iterator[str]:
    """Text and signs in turn. A sign inside brackets, as in P(X = 2), is part of the text."""
    depth = start = 0
    for match in _PIECE.finditer(row):
        depth = max(0, depth + bool(match["open"]) - bool(match["close"]))
        if match["sign"] and not depth:
            yield row[start : match.start()]
            yield next(s for s, ways in _SPELLINGS.items() if re.fullmatch(ways, match[0].lower()))
            start = match.end()
    yield row[start:]
