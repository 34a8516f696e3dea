"""A Sphinx extension that gives each exercise an answer box, and each chapter a tally."""

import hashlib
import json
import re
from functools import cache
from html import escape
from importlib.metadata import version
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell
from sphinx.application import Sphinx

import probmath
from probmath.course.catalogue import exercise
from probmath.course.cells import read_answer_cell
from probmath.course.exercise import Exercise
from probmath.course.manifest import BOOK, CHAPTERS
from probmath.course.tally import numbered
from tools.generated import SOLUTIONS
from tools.site.answer_box import box

HOW_TO_ANSWER = (
    "Type each answer in its box, and press **Check**. To show your working, start each further "
    f"line with `=`. [Start here]({CHAPTERS[0].file}#Answer-an-exercise) says more."
)
# For the pages that only the site has.
_MARKER = re.compile(r"<!-- (?:tally of the book|exercise ([\w-]+)) -->")
_CONTROLS = """<p class="legend"></p>
<p class="remarks"></p>
{marks}
<div class="actions">
<button type="button" class="live-button primary check-all" hidden></button>
<button type="button" class="live-button save" disabled>Save to a file</button>
<button type="button" class="live-button load" disabled>Load a file</button>
<input type="file" hidden>
</div>
<div class="report" aria-live="polite"></div>
<div class="progress"></div>
<div class="failures" aria-live="polite"></div>"""
_KEPT = """<p class="advice">Your answers stay in this browser. The file has those of every chapter.
<a href="your-answers.html">See how you stand in the whole book.</a></p>"""


@cache
def edition() -> str:
    """A stamp of all that a question or a verdict depends on."""
    package = Path(probmath.__file__).parent
    digest = hashlib.sha256(version("sympy").encode())
    for pattern in ("core/**/*", "course/*", "course/chapters/*", "games/**/*", "live/answers.py"):
        for file in sorted(package.glob(pattern)):
            if file.is_file() and file.suffix != ".pyc":
                digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


@cache
def stored_solutions() -> dict[str, str]:
    """From appendix D, without their headings and questions, since proving them all is slow."""
    cells = json.loads((BOOK / SOLUTIONS).read_bytes())["cells"]
    return {
        cell["id"].removeprefix("solution-"): "".join(cell["source"]).split("\n\n", 3)[3]
        for cell in cells
        if cell["id"].startswith("solution-")
    }


def exercise_html(entry: Exercise) -> str:
    number = next(n for n, other in numbered(entry.chapter).items() if other == entry)
    return box(entry, number, stored_solutions()[entry.id], edition())


def chapter_tally(chapter: int) -> str:
    return _tally(_CONTROLS.format(marks=_marks(chapter, "")) + _KEPT)


def book_tally() -> str:
    chapters = (
        f'<div class="chapter"><h2>{escape(page.heading)}</h2><p class="score"></p>'
        f"{_marks(number, f'{page.name}.html')}</div>"
        for number, page in CHAPTERS.items()
    )
    return _tally(_CONTROLS.format(marks="") + "".join(chapters))


def _tally(contents: str) -> str:
    total = '<p class="total score">The tally needs JavaScript.</p>'
    return f'<div class="tally" data-edition="{edition()}">{total}{contents}</div>'


def _marks(chapter: int, page: str) -> str:
    links = (
        f'<a class="live-result" data-id="{entry.id}" href="{page}#exercise-{entry.id}" '
        f'title="{escape(entry.title)}">{number}</a>'
        for number, entry in numbered(chapter).items()
    )
    return f'<div class="marks">{"".join(links)}</div>'


def _raw(html: str) -> str:
    return f"```{{raw}} html\n{html}\n```"


def _marked(marker: re.Match[str]) -> str:
    return _raw(exercise_html(exercise(marker[1])) if marker[1] else book_tally())


def _on_the_site(cell: NotebookNode) -> str | None:
    """The Markdown that stands for a cell. Empty drops the cell, and None leaves it alone."""
    name = cell.get("id", "")
    if name == "how-to-answer":
        return HOW_TO_ANSWER
    if name.startswith("question-"):  # Its heading. The rest changes with the version.
        return str(cell.source).partition("\n")[0]
    if _MARKER.search(cell.source):
        return _MARKER.sub(_marked, cell.source)
    if cell.cell_type != "code":
        return None
    if name == "tally":
        chapter = int(cell.source.split()[1])
        return ("## How you stand\n\n" if chapter else "") + _raw(chapter_tally(chapter))
    if typed := read_answer_cell(cell.source):
        return _raw(exercise_html(exercise(typed.id))) if typed.seed is None else ""
    return "" if cell.source.startswith("%question") else None


def add_boxes(app: Sphinx, page: str, notebook: NotebookNode) -> None:
    notebook.cells = [
        cell if text is None else new_markdown_cell(text, id=cell.id)
        for cell in notebook.cells
        if (text := _on_the_site(cell)) != ""
    ]


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("notebook-read", add_boxes, priority=400)
    app.add_css_file("answers.css")
    app.add_js_file("answers.js", type="module")
    app.add_js_file("tally.js", type="module")
    return {"parallel_read_safe": True}
