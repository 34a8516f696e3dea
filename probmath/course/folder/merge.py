"""Carry a reader's work from their notebook into the same chapter of a new edition."""

# nbformat has no type annotations.
# mypy: disable-error-code="no-untyped-call, no-any-return"

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from nbformat import NotebookNode, from_dict

from probmath.course.cells import MAGIC, answer_source, naming, read_answer_cell
from probmath.course.folder.attempts import Attempt, Found, attempts_in
from probmath.course.folder.edition import book_prints, book_slides, fingerprint
from probmath.course.folder.needs import missing_code, names_set, statements_of
from probmath.course.folder.placing import successor
from probmath.course.folder.slides import carry_slides

EDITED = "*The next cell is from an earlier edition. It is kept because you changed it.*"
NEEDED = "# From an earlier edition, because your next cell uses it."
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_EXERCISE_NAMED = re.compile(rf"""(?:^exercise\(\s*["']|^{MAGIC} +)([\w-]+)""", re.MULTILINE)


class Carried(NamedTuple):
    answers: int = 0
    cells: int = 0


class _Kept(NamedTuple):
    cell: NotebookNode
    earlier_code: list[ast.stmt]


def merge(old: NotebookNode, new: NotebookNode, name: str) -> Carried:
    """Put the answers and the reader's own cells from `old` into `new`."""
    move = _Move(old, new, name)
    new.cells = list(move.cells())
    _name_cells(new.cells)
    new.metadata = from_dict({**old.metadata, **new.metadata})
    new.metadata.pop("widgets", None)
    if "kernelspec" in old.metadata:
        new.metadata.kernelspec = old.metadata.kernelspec
    return Carried(move.answers, move.own_cells)


class _Move:
    """One pass down the old notebook. A place is an index into the new one, or -1 for its top."""

    def __init__(self, old: NotebookNode, new: NotebookNode, name: str) -> None:
        self.answers = self.own_cells = 0
        self._new: list[NotebookNode] = new.cells
        self._was_shipped = book_prints(old, name)
        self._by_id = {cell.id: place for place, cell in enumerate(self._new)}
        self._slots = {
            typed.id: place
            for place, cell in enumerate(self._new)
            if (typed := read_answer_cell(cell.source)) and typed.seed is None
        }
        self._instead: dict[int, NotebookNode] = {}
        self._after: dict[int, list[_Kept]] = defaultdict(list)

        cells = [cell for cell in old.cells if cell.source.strip()]
        self._old_book = [cell for cell in cells if self._is_the_books(cell)]
        carry_slides(self._old_book, self._new, book_slides(old))
        earlier_code: list[ast.stmt] = []
        within_code: list[Attempt] = []
        followed: tuple[NotebookNode, Found] | None = None
        for cell, found in zip(cells, attempts_in(cells), strict=True):
            if self._is_the_books(cell) or self._slot_answered(found) is not None:
                followed = cell, found
            if not self._is_untouched(cell):
                place = self._place_of(*followed) if followed else -1
                if found.bare:
                    for attempt in found.attempts:
                        self._move_answer(attempt, place, MAGIC not in cell.source)
                else:
                    self._keep(_Kept(cell, list(earlier_code)), place)
                    within_code += found.attempts
            if cell.cell_type == "code":
                earlier_code += statements_of(cell.source)
        for attempt in reversed(within_code):  # Their cells are kept whole, so this is a copy.
            self._fill_slot(attempt)

    def cells(self) -> Iterator[NotebookNode]:
        known: set[str] = set()
        for place in range(-1, len(self._new)):
            books = [_Kept(self._instead.get(place, self._new[place]), [])] if place >= 0 else []
            for cell, earlier_code in books + self._after[place]:
                if cell.cell_type == "code":
                    code = statements_of(cell.source)
                    if needed := missing_code(code, earlier_code, known):
                        yield _carried(_cell("code", f"{NEEDED}\n{needed}"))
                    known |= names_set(statements_of(needed) + code)
                yield cell

    def _is_untouched(self, cell: NotebookNode) -> bool:
        same = self._by_id.get(cell.get("id"))
        return fingerprint(cell.source) in self._was_shipped or (
            same is not None and cell.source == self._new[same].source
        )

    def _is_the_books(self, cell: NotebookNode) -> bool:
        """Whether or not the reader has changed it."""
        id = cell.get("id", "")
        return self._is_untouched(cell) or id in self._by_id or id[:8] in self._was_shipped

    def _slot_answered(self, found: Found) -> int | None:
        slots = (self._slots.get(each.id) for each in found.attempts if each.seed is None)
        return next(slots, None)

    def _place_of(self, cell: NotebookNode, found: Found) -> int:
        for place in (
            self._by_id.get(cell.get("id")),
            self._slot_answered(found),
            self._slots.get(_exercise_named(cell)),
        ):
            if place is not None:
                return place
        index = next(at for at, other in enumerate(self._old_book) if other is cell)
        place = successor(self._old_book, index, self._new)
        return place + (place + 1 in self._slots.values())  # never between question and answer

    def _fill_slot(self, attempt: Attempt) -> bool:
        slot = self._slots.get(attempt.id)
        if slot is None or slot in self._instead or attempt.seed is not None or not attempt.text:
            return False
        source = answer_source(attempt.id, None, attempt.text)
        self._instead[slot] = from_dict({**self._new[slot], **_unrun(source)})
        self.answers += 1
        return True

    def _move_answer(self, attempt: Attempt, place: int, was_python: bool) -> None:
        """The first attempt goes in the book's cell, and any others in cells of their own."""
        if self._fill_slot(attempt) or not (attempt.text or attempt.seed is not None):
            return
        if attempt.seed is None:
            place = self._slots.get(attempt.id, place)
        elif was_python:  # It showed its question, whose numbers are not those that are printed.
            question = f"%question {naming(attempt.id, attempt.seed)}"
            self._after[place].append(_Kept(_cell("code", question), []))
        source = answer_source(attempt.id, attempt.seed, attempt.text or "")
        self._after[place].append(_Kept(_cell("code", source), []))
        self.answers += bool(attempt.text)

    def _keep(self, kept: _Kept, place: int) -> None:
        self.own_cells += 1
        cell = _carried(kept.cell)
        if place >= 0 and place not in self._instead and cell.get("id") == self._new[place].id:
            now = fingerprint(self._new[place].source)
            if now in self._was_shipped or now == cell.id[:8]:  # Only the reader has changed it.
                self._instead[place] = cell
                return
        if self._is_the_books(cell):
            cell.pop("id", None)
            if _exercise_named(cell) not in self._slots:
                self._after[place].append(_Kept(_cell("markdown", EDITED), []))
        self._after[place].append(_Kept(cell, kept.earlier_code))


def _exercise_named(cell: NotebookNode) -> str:
    named = _EXERCISE_NAMED.search(cell.source)
    return named[1] if named else ""


def _unrun(source: str) -> dict[str, object]:
    return {"source": source, "outputs": [], "execution_count": None}


def _cell(kind: str, source: str) -> NotebookNode:
    contents = _unrun(source) if kind == "code" else {"source": source}
    return from_dict({"cell_type": kind, "metadata": {}, **contents})


def _carried(cell: NotebookNode) -> NotebookNode:
    """A copy that neither stops Run All if it fails, nor shows a widget that has died."""
    cell = from_dict({**_cell(cell.cell_type, cell.source), **cell})
    if cell.cell_type == "code":
        cell.metadata.tags = list(
            dict.fromkeys([*cell.metadata.get("tags", []), "raises-exception"])
        )
        for output in cell.outputs:
            output.get("data", {}).pop(_WIDGET_VIEW, None)
    return cell


def _name_cells(cells: list[NotebookNode]) -> None:
    """Give every cell an id of its own, as the format requires."""
    taken = {cell.get("id") for cell in cells}
    free = (id for id in map("own-{}".format, count(1)) if id not in taken)
    seen = set()
    for cell in cells:
        if cell.get("id") in seen or not re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", cell.get("id", "")):
            cell.id = next(free)
        seen.add(cell.id)
