"""The cells that the package writes, and the markers that stand for them in a draft.

<!-- exercises -->     a chapter's questions, each with its answer cell, and then its tally
<!-- exercise ID -->   one of them, which the marker above then leaves out
<!-- solutions -->     appendix D
<!-- theorems -->, <!-- families -->, <!-- formulas -->   the lists of appendix A
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from probmath import InputError
from probmath.course.catalogue import chapters
from probmath.course.cells import answer_source
from probmath.course.exercise import Exercise
from probmath.course.manifest import CHAPTERS
from probmath.course.tally import numbered
from tools import reference

SOLUTIONS = "D-solutions.ipynb"
MARKER = re.compile(
    r"^<!-- (exercises|solutions|theorems|families|formulas|exercise [\w-]+) -->$", re.MULTILINE
)
HOW_TO_ANSWER = (
    "Run the chapter's first cell. Then type each answer under its `%%answer` line, with any "
    f"working, and run that cell. [Start here]({CHAPTERS[0].file}#Answer-an-exercise) shows how."
)

_LISTS = {
    "theorems": reference.theorem_cells,
    "families": reference.family_cells,
    "formulas": reference.formula_cells,
}

Cells = Sequence[NotebookNode]


def chapter_of(path: Path) -> int | None:
    label = path.stem.partition("-")[0]
    return int(label) if label.isdigit() else None


def marker_of(cell: NotebookNode) -> str | None:
    return cell.metadata.get("probmath", {}).get("marker")


def collapse(cells: Cells) -> list[NotebookNode]:
    """With each run of generated cells turned back into its marker."""
    return [
        cell
        for marker, run in groupby(cells, marker_of)
        for cell in ([_marker_cell(marker, list(run))] if marker else run)
    ]


def expand(cells: Cells, chapter: int | None) -> list[NotebookNode]:
    """With the package's cells, afresh, in place of each marker or of its earlier cells."""
    cells = collapse(cells)
    markers = [marker for cell in cells for marker in MARKER.findall(cell.source)]
    if len(set(markers)) < len(markers):
        raise InputError("A marker stands twice, or a cell of your own is among generated ones.")
    slides = {id: how for cell in cells for id, how in cell.metadata.get("slides", {}).items()}
    expanded = []
    for cell in cells:
        pieces = MARKER.split(cell.source) if cell.cell_type == "markdown" else [cell.source]
        for index, piece in enumerate(pieces):
            if index % 2:
                expanded += _marked(piece, _cells_for(piece, chapter, markers))
            elif piece.strip():
                expanded.append(cell if len(pieces) == 1 else new_markdown_cell(piece.strip()))
                if index == 0:
                    expanded[-1].metadata = cell.metadata
    for cell in expanded:
        if cell.get("id") in slides:
            cell.metadata["slideshow"] = slides[cell.id]
    return expanded


def with_solutions(appendix: Cells, chapter: int) -> list[NotebookNode]:
    """Appendix D with one chapter's solutions written afresh, since proving them all is slow."""
    before = [cell for cell in appendix if _section(cell, appendix) < chapter]
    after = [cell for cell in appendix if _section(cell, appendix) > chapter]
    return [*before, *solution_cells(chapter), *after]


def solution_cells(chapter: int) -> list[NotebookNode]:
    if chapter not in chapters():
        return []
    if chapter not in CHAPTERS:
        raise InputError(f"Chapter {chapter} needs its line in probmath/course/manifest.py.")
    page = CHAPTERS[chapter]
    back = page.file + ("#Exercises" if chapter else "#Answer-an-exercise")
    heading = f"## {page.heading}\n\n[Back to the exercises]({back})"
    cells = [new_markdown_cell(heading, id=f"solutions-{chapter:02}")]
    for number, entry in numbered(chapter).items():
        quoted = re.sub("(?m)^", "> ", entry.question).replace("> \n", ">\n")
        text = f"### Solution {number}\n\n**{entry.title}** (`{entry.id}`)\n\n{quoted}"
        worked = entry.solution._repr_markdown_()
        cells.append(new_markdown_cell(f"{text}\n\n{worked}", id=f"solution-{entry.id}"))
    return _marked("solutions", cells, chapter=chapter)


def _section(cell: NotebookNode, appendix: Cells) -> float:
    """The chapter that a cell of appendix D solves. Its opening and close come before and after."""
    outside = -1 if cell is appendix[0] else float("inf")
    return cell.metadata.get("probmath", {}).get("chapter", outside)


def _marker_cell(marker: str, run: Cells) -> NotebookNode:
    """It remembers, by their ids, which of its cells make slides."""
    slides = {cell.id: cell.metadata["slideshow"] for cell in run if "slideshow" in cell.metadata}
    return new_markdown_cell(f"<!-- {marker} -->", metadata={"slides": slides} if slides else {})


def _marked(marker: str, cells: Cells, **more: object) -> list[NotebookNode]:
    for cell in cells:
        cell.metadata.setdefault("probmath", {"marker": marker, **more})
    return list(cells)


def _cells_for(marker: str, chapter: int | None, markers: Sequence[str]) -> list[NotebookNode]:
    if marker in _LISTS:
        return _LISTS[marker]()
    if marker == "solutions":
        return [
            cell for number in chapters() if number in CHAPTERS for cell in solution_cells(number)
        ]
    if chapter not in chapters():
        raise InputError(f"<!-- {marker} --> needs a file for this chapter in course/chapters.")
    own = {f"exercise {entry.id}": (number, entry) for number, entry in numbered(chapter).items()}
    if marker != "exercises":
        if marker not in own:
            raise InputError(f"Chapter {chapter} has no {marker}.")
        return list(_exercise_cells(*own[marker]))
    left = [pair for name, pair in own.items() if name not in markers]
    cells = [new_markdown_cell(HOW_TO_ANSWER, id="how-to-answer")] if left and chapter else []
    for is_further, group in groupby(left, lambda pair: pair[1].further):
        if is_further:
            cells.append(new_markdown_cell("## Further problems", id="further-problems"))
        cells += [cell for pair in group for cell in _exercise_cells(*pair)]
    # The site has no answers to count.
    return [
        *cells,
        new_code_cell(f"%tally {chapter}", id="tally", metadata={"tags": ["remove-cell"]}),
    ]


def _exercise_cells(number: str, entry: Exercise) -> Iterator[NotebookNode]:
    link = f"[Solution]({SOLUTIONS}#Solution-{number})"
    text = "\n\n".join([f"### {number} {entry.title}", entry.question, *entry.folded_hints, link])
    yield new_markdown_cell(text, id=f"question-{entry.id}")
    yield new_code_cell(answer_source(entry.id, text=entry.blank_answer), id=f"answer-{entry.id}")
