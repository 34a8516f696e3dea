"""The book's pages in order, as calls to the layout in book.typ."""

import base64
import re
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from probmath import InputError
from probmath.course.manifest import BOOK, PAGES, PARTS, Page
from probmath.course.paper.displays import display
from probmath.course.paper.prose import breakable, listing
from probmath.course.paper.source import Code, call, joined
from probmath.course.paper.typesetter import typeset
from tools.pdf.chapter import ChapterProse, place
from tools.pdf.edition import printed_cells, reworded
from tools.pdf.index import Index

_HERE = Path(__file__).parent
_QUESTION = re.compile(r"### (\S+) (.+?)\n(.+)\[Solution\]\(\S+\)\s*", re.DOTALL)
_HINT = re.compile(r"<details><summary>Hint \d+</summary>(.+?)</details>", re.DOTALL)
# The question, which a solution quotes, is a page reference away.
_SOLUTION = re.compile(r"### Solution (\S+)\s+\*\*(.+?)\*\* \(\S+\)\n\n(?:>[^\n]*\n)+(.+)", re.S)
_SHORT_SOLUTION = 700  # characters: one this short is kept on one page
_CALCULATORS = (
    "The calculators have no printed form. Open the notebook `C-calculators.ipynb` for them. "
    "They answer these questions."
)
_SOLUTIONS = (
    "Try an exercise first, and read its hints before its solution: a solution teaches most to "
    "someone who has been stuck. In each working, the first line turns the question into "
    "mathematics, and the words above it say why. Every later line is proved from the one before."
)


class Book:
    def __init__(self) -> None:
        self.index = Index()
        self._figures: dict[str, bytes] = {}
        self._hints: list[Code] = []

    def pdf(self) -> bytes:
        return typeset(_HERE / "book.typ", self.code(), self._figures)

    def code(self) -> Code:
        prose = ChapterProse(PAGES[0], self.index)
        licence, _, marks = (BOOK.parent / "LICENSE").read_text("utf-8").partition("\n---\n")
        copyright = re.search("Copyright.*", licence)[0].replace("(c)", "©")
        imprint = prose.blocks(f"{copyright}. Published under the MIT licence.\n\n{marks}")
        preface = prose.blocks((_HERE / "preface.md").read_text("utf-8"))
        return call("book", imprint, preface, joined([*self._parts(), self.index.code()]))

    def _parts(self) -> Iterator[Code]:
        for part, pages in PARTS.items():
            if part:
                numeral, _, title = part.rpartition(". ")
                listed = [(page.file, page.label, page.title, page.topics) for page in pages]
                yield call("part", numeral, title, listed)
            for page in pages:
                yield call("chapter", page.file, page.label if page.number != 0 else "", page.title)
                try:
                    yield from self._page(page, ChapterProse(page, self.index))
                except InputError as error:
                    raise InputError(f"In {page.file}: {error}") from None

    def _page(self, page: Page, prose: ChapterProse) -> Iterator[Code]:
        if page.name == "C-calculators":
            yield prose.blocks("\n- ".join([_CALCULATORS + "\n", *page.sections()]))
        elif page.name == "D-solutions":
            yield from self._solutions(page, prose)
        else:
            for cell in printed_cells(page):
                if cell.id.startswith("question-"):
                    yield self._exercise(cell, prose)
                elif cell.cell_type == "markdown":
                    yield prose.blocks(cell.source)
                else:
                    yield from self._code(cell, prose)

    def _exercise(self, cell: NotebookNode, prose: ChapterProse) -> Code:
        number, title, text = _QUESTION.fullmatch(cell.source).groups()
        hints = [prose.phrase(hint) for hint in _HINT.findall(text) if hint.strip()]
        self._hints += [call("hints", number, hints)] if hints else []
        anchor = place(prose.page.file, f"{number} {title}".replace(" ", "-"))
        question = prose.blocks(_HINT.sub("", text))
        return call("exercise", number, anchor, prose.phrase(title), bool(hints), question)

    def _solutions(self, page: Page, prose: ChapterProse) -> Iterator[Code]:
        yield prose.blocks(f"{_SOLUTIONS}\n\n## Hints")
        yield from self._hints
        for cell in printed_cells(page):
            if cell.id.startswith("solutions-"):
                yield prose.blocks(cell.source.partition("\n")[0])
            elif cell.id.startswith("solution-"):
                number, title, text = _SOLUTION.fullmatch(cell.source).groups()
                is_long = len(text) > _SHORT_SOLUTION
                yield call("solution", number, prose.phrase(title), is_long, prose.blocks(text))

    def _code(self, cell: NotebookNode, prose: ChapterProse) -> Iterator[Code]:
        results = [self._output(output, prose) for output in cell.outputs]
        if cell.source:
            yield call("kept-with-next" if results else "block", listing(cell.source, True))
        if len(results) > 1 and "To move the controls" in str(cell.outputs[-1]):
            results[:-1] = [call("kept-with-next", joined(results[:-1]))]
        yield from results

    def _output(self, output: NotebookNode, prose: ChapterProse) -> Code:
        data = output.get("data", {})
        if "image/png" in data:
            file = f"figure-{len(self._figures)}.png"
            self._figures[file] = base64.b64decode(data["image/png"])
            return call("picture", file, output.metadata["image/png"]["width"], data["text/plain"])
        if "text/latex" in data:
            return display(data["text/latex"].strip().strip("$"), centred=False)
        if "text/markdown" in data:
            shown, *caption = re.split(r"(?=\*An explorer, )", reworded(data["text/markdown"]))
            captions = [call("caption", prose.phrase(text)) for text in caption]
            return joined([prose.blocks(shown), *captions])
        return call("printout", breakable((data.get("text/plain") or output.text).rstrip()))
