"""Worksheets: a notebook for each variant, and an answer key."""

# nbformat has no type annotations.
# mypy: disable-error-code="no-untyped-call, no-any-return"

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import brief, whole
from probmath.course.cells import answer_source, naming
from probmath.course.choosing import choose
from probmath.course.exercise import Exercise
from probmath.course.own.handout import pack, seal

__all__ = ["choose", "deal_sheets", "worksheets"]

MAX_VARIANTS = 200
MAX_SEED = 10**9
_SEEDS_PER_SET = 100_000

_NOTATION = (
    "Write as on paper, such as `3p(1-p)`, `p^(n-1)` or `2/3`. To show your working, start each "
    "further line with `=`. A decimal needs three significant figures."
)


def deal_sheets(
    chosen: Sequence[Exercise], variants: object, seed: object, name: str
) -> tuple[dict[str, Sequence[Exercise]], int]:
    """Each sheet's exercises, by its title, and the seed as it was read."""
    copies = whole(variants, "The number of variants", 1, MAX_VARIANTS)
    start = whole(seed, "The seed", 0, MAX_SEED)
    if not re.fullmatch(r"[^\W_][\w-]{0,59}", name):
        raise InputError(f'The name "{brief(name)}" must be letters, digits and hyphens.')
    dealt = zip(*(islice(_deal(entry, start), copies) for entry in chosen), strict=True)
    return {f"{name}-{number}": entries for number, entries in enumerate(dealt, start=1)}, start


def worksheets(
    chosen: Sequence[Exercise], variants: object, seed: object, name: str, nbgrader: bool
) -> dict[Path, NotebookNode]:
    """Each notebook to write, by its path inside the output folder."""
    sheets, start = deal_sheets(chosen, variants, seed, name)
    notebooks = {Path(f"{name}-key.ipynb"): _notebook(_key(sheets, start))}
    for title, entries in sheets.items():
        folder = Path("source", title) if nbgrader else Path()
        cells = _assignment(title, entries) if nbgrader else _practice(title, entries)
        notebooks[folder / f"{title}.ipynb"] = _notebook(cells)
    return notebooks


def _deal(entry: Exercise, seed: int) -> Iterator[Exercise]:
    """Variants in an order fixed by the seed, with no repeat until all have been used."""
    used: set[str] = set()
    for candidate in map(entry.variant, count(seed * _SEEDS_PER_SET)):
        if (numbers := repr(candidate.parameters)) not in used:
            used = used | {numbers} if len(used) + 1 < entry.variant_count else set()
            yield candidate


def _handout(entries: Sequence[Exercise]) -> str:
    own = [entry for entry in entries if entry.chapter is None]
    return pack(own) if own else ""


def _setup(handout: str) -> NotebookNode:
    return new_code_cell("import probmath" + f"\n%handout {handout}" * bool(handout), id="setup")


def _question(number: int, entry: Exercise) -> NotebookNode:
    text = f"## Question {number}\n\n{entry._repr_markdown_()}"
    return new_markdown_cell(text, id=f"question-{entry.id}")


def _answer(entry: Exercise, text: str) -> NotebookNode:
    return new_code_cell(answer_source(entry.id, entry.seed, text), id=f"answer-{entry.id}")


def _practice(title: str, entries: Sequence[Exercise]) -> Iterator[NotebookNode]:
    how = "Run the first cell. Then type each answer under its `%%answer` line, and run that cell."
    yield new_markdown_cell(f"# {title}\n\n{how} {_NOTATION}", id="title")
    yield _setup(_handout(entries))
    for number, entry in enumerate(entries, start=1):
        yield _question(number, entry)
        yield _answer(entry, entry.blank_answer)


def _assignment(title: str, entries: Sequence[Exercise]) -> Iterator[NotebookNode]:
    how = (
        "Run the first cell. In each answer cell, keep the `%%answer` line, type your answer in "
        "place of the two lines under it, and run the cell."
    )
    yield new_markdown_cell(f"# {title}\n\n{how} {_NOTATION}", id="title")
    yield _for_nbgrader(_setup(handout := _handout(entries)), "setup")
    for number, entry in enumerate(entries, start=1):
        model = f"### BEGIN SOLUTION\n{entry.problem.model_answer}\n### END SOLUTION"
        named, graded = naming(entry.id, entry.seed), entry.id
        if entry.chapter is None:  # A teacher's id may be "setup", which names another cell.
            named, graded = f"{named} seal={seal(handout)}", f"{entry.id}_points"
        score = new_code_cell(f"%points {named}", id=f"points-{entry.id}")
        yield _for_nbgrader(_question(number, entry), f"{entry.id}-question")
        yield _for_nbgrader(
            _answer(entry, model), f"{entry.id}-answer", solution=True, locked=False
        )
        yield _for_nbgrader(score, graded, grade=True, points=entry.problem.points)


def _key(sheets: Mapping[str, Sequence[Exercise]], seed: int) -> Iterator[NotebookNode]:
    texts = [f"# Answer key\n\nMade with seed {seed}."]
    worked: dict[tuple[str, str], str] = {}  # proving a solution is slow, and sheets share variants
    for title, entries in sheets.items():
        texts.append(f"## {title}")
        for number, entry in enumerate(entries, start=1):
            if (asked := (entry.id, entry.question)) not in worked:
                worked[asked] = _worked(entry)
            texts.append(f"**Question {number}** (`{entry.id}`). {worked[asked]}")
    return (new_markdown_cell(text, id=f"cell-{index}") for index, text in enumerate(texts))


def _worked(entry: Exercise) -> str:
    answer = f"**Answer:** {entry.problem.key}"
    if entry.has_one_answer:
        answer += " (Every variant of this exercise has this answer.)"
    return "\n\n".join([entry.question, answer, entry.solution._repr_markdown_()])


def _for_nbgrader(cell: NotebookNode, name: str, **roles: object) -> NotebookNode:
    usual = {"schema_version": 3, "grade": False, "solution": False, "task": False, "locked": True}
    cell.metadata["nbgrader"] = usual | {"grade_id": name} | roles
    return cell


def _notebook(cells: Iterator[NotebookNode]) -> NotebookNode:
    kernel = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
    return new_notebook(cells=list(cells), metadata={"kernelspec": kernel})
