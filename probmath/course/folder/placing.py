"""Where in a rewritten chapter the reader's own cell belongs."""

import re
from collections.abc import Sequence
from itertools import pairwise

from nbformat import NotebookNode

_ALIKE = 0.4  # The share of their words that two cells need in common to count as one, reworded.


def counterpart(old: Sequence[NotebookNode], index: int, new: Sequence[NotebookNode]) -> int | None:
    """The cell of `new` that is the same as `old[index]`, or much like it."""
    cell, near = old[index], index * len(new) / len(old)
    words = _words([cell])
    likeness, _, best = max(
        (
            2 if other.source == cell.source else _overlap(words, _words([other])),
            -abs(at - near),
            at,
        )
        for at, other in enumerate(new)
        if other.cell_type == cell.cell_type or at == 0
    )
    return best if likeness >= _ALIKE else None


def successor(old: Sequence[NotebookNode], index: int, new: Sequence[NotebookNode]) -> int:
    """The cell of `new` that stands where `old[index]` stood. Both hold only the book's cells.

    That is its counterpart, or else the last cell of the likest section.
    """
    if (best := counterpart(old, index, new)) is not None:
        return best
    was = next(span for span in _sections(old) if index < span.stop)
    heading, words = _heading(old[was.start]), _words(old[was.start : was.stop])
    section = max(
        _sections(new),
        key=lambda span: (
            _heading(new[span.start]) == heading,
            _overlap(words, _words(new[span.start : span.stop])),
        ),
    )
    # The last cell of all links to the next chapter.
    return max(0, min(section.stop, len(new) - 1) - 1)


def _sections(cells: Sequence[NotebookNode]) -> list[range]:
    starts = [at for at, cell in enumerate(cells) if at == 0 or _heading(cell)]
    return [range(start, stop) for start, stop in pairwise([*starts, len(cells)])]


def _heading(cell: NotebookNode) -> str:
    headings = re.findall(r"^##? .+", cell.source, re.MULTILINE)
    return str(headings[-1]) if headings and cell.cell_type == "markdown" else ""


def _words(cells: Sequence[NotebookNode]) -> set[str]:
    return {word for cell in cells for word in re.findall(r"\w\w\w+|\d+", cell.source.lower())}


def _overlap(some: set[str], others: set[str]) -> float:
    return len(some & others) / max(1, len(some | others))
