"""A notebook read as a lecture: its slides, each with a heading and the speaker's notes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from nbformat import NotebookNode

from probmath import InputError
from probmath.course.manifest import PAGES
from tools.slides import content, passages
from tools.slides.passages import Block, Passage

OPENING = ("slide", "subslide")
SHOWN = (*OPENING, "fragment", "-")
_TOPICS = {page.heading: page.topics for page in PAGES}


@dataclass
class Slide:
    """Each part is its HTML, and whether it waits for a key."""

    heading: str
    kind: str = "slide"
    parts: list[tuple[str, bool]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass
class _Section:
    """`notes` are those that come before its first slide."""

    heading: str = ""
    slides: list[Slide] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def note(self, html: str) -> None:
        (self.slides[-1] if self.slides else self).notes.append(html)

    def show(self, html: str, kind: str) -> None:
        is_new = kind in OPENING or not self.slides
        if is_new:
            self.slides.append(Slide(self.heading, kind if kind in OPENING else "slide"))
            self.slides[-1].notes, self.notes = self.notes, []
        self.slides[-1].parts.append((html, kind == "fragment" and not is_new))


class Outline:
    """`solutions` are appendix D's cells by id, and `folder` is where the notebook's pictures are.

    `problems` names each cell that could not be shown as its metadata asks.
    """

    def __init__(self, notebook: NotebookNode, folder: Path, solutions: Mapping[str, str]) -> None:
        self.title = ""
        self.problems: list[str] = []
        self._folder, self._solutions = folder, solutions
        self._sections = [_Section()]
        for number, cell in enumerate(notebook.cells, 1):
            self._where = f'Cell {number} ("{" ".join(cell.source.split()[:5])}")'
            self._read(cell)
        self.slides = [slide for section in self._sections for slide in section.slides]
        if not self.slides:
            raise InputError("none of its cells has a slide type")
        if self.title:
            topics = escape(_TOPICS.get(self.title, ""))
            about = f"<p>{topics[:1].upper()}{topics[1:]}</p><p>Hit or Miss</p>"
            self.slides.insert(0, Slide(content.prose(f"# {self.title}"), parts=[(about, False)]))

    def _read(self, cell: NotebookNode) -> None:
        how = cell.metadata.get("slideshow")
        how = how if isinstance(how, dict) else {}
        kind = how.get("slide_type", "")
        if cell.cell_type == "markdown":
            self._read_prose(cell, kind, how.get("show"))
        elif kind in SHOWN:
            for at, html in enumerate(results := content.results(cell)):
                self._sections[-1].show(html, "-" if at else kind)
            if cell.cell_type == "code" and not (results and cell.get("execution_count")):
                self.problems.append(f"{self._where}: it has not been run.")
        elif kind == "notes":
            for html in content.results(cell):
                self._sections[-1].note(html)

    def _read_prose(self, cell: NotebookNode, kind: str, show: object) -> None:
        blocks = passages.blocks_of(cell.source)
        is_question = cell.get("id", "").startswith("question-")
        waiting = self._chosen(blocks, show, is_question) if kind in SHOWN else []
        whole = {passage.text for passage in waiting}
        for place, block in enumerate(blocks):
            if block.kind == "heading":
                self._open_section(block.text, "Exercise " * is_question)
                continue
            while waiting and waiting[0].place <= place:
                passage = waiting.pop(0)
                html = self._html(passage.text, cell)
                self._sections[-1].show(html, "slide" if passage.opens_slide else kind)
                kind = "-" if kind in OPENING else kind
            if kind != "skip" and block.text not in whole and not is_question:
                self._sections[-1].note(content.prose(block.text))
        if is_question and kind in SHOWN:
            solution = self._solutions.get(cell.id.replace("question", "solution", 1), "")
            worked = (b.text for b in passages.blocks_of(solution)[2:] if b.kind != "blockquote")
            self._sections[-1].note(content.prose("\n\n".join(worked)))

    def _chosen(self, blocks: list[Block], show: object, is_question: bool) -> list[Passage]:
        try:
            if show is not None:
                return passages.by_list(blocks, show)
        except InputError as error:
            self.problems.append(f"{self._where}: {error}, so the general rule chose for it.")
        return passages.of_question(blocks) if is_question else passages.by_rule(blocks)

    def _html(self, markdown: str, cell: NotebookNode) -> str:
        html = content.prose(markdown)
        try:
            return content.with_pictures(html, cell, self._folder)
        except InputError as error:
            self.problems.append(f"{self._where}: {error}.")
            return html

    def _open_section(self, heading: str, prefix: str) -> None:
        words = heading.split("\n")[0].lstrip("# ")
        if heading.startswith("# ") and not self.title:
            self.title = words
        self._sections.append(_Section(content.prose(f"## {prefix}{words}")))
