"""The folder of notebooks that Sphinx reads: the book's, and the pages that only the site has."""

from collections.abc import Collection, Iterator
from pathlib import Path

import nbformat
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from probmath.course.catalogue import exercises
from probmath.course.manifest import BOOK, CHAPTERS, PAGES, contents
from tools.site import solutions
from tools.site.downloads import BUNDLE
from tools.site.wording import for_the_site

OWN_PAGES = Path(__file__).resolve().parents[2] / "site" / "pages"


def stage(folder: Path, wanted: Collection[str]) -> None:
    """Write the site's own pages, and those of the book's that are wanted."""
    for name, notebook in [*_own_pages(), *_book_pages(wanted)]:
        (folder / f"{name}.ipynb").write_text(nbformat.v4.writes(notebook), encoding="utf-8")


def _book_pages(wanted: Collection[str]) -> Iterator[tuple[str, NotebookNode]]:
    for page in (page for page in PAGES if page.name in wanted):
        notebook = nbformat.v4.reads((BOOK / page.file).read_text(encoding="utf-8"))
        notebook.cells = for_the_site(notebook.cells)
        if page.name == solutions.INDEX:
            yield from ((name, _page(text)) for name, text in solutions.pages(notebook.cells))
        else:
            yield page.name, notebook


def _own_pages() -> Iterator[tuple[str, NotebookNode]]:
    templates = Environment(loader=FileSystemLoader(OWN_PAGES), undefined=StrictUndefined)
    count = sum(len(exercises(chapter, further=True)) for chapter in CHAPTERS)
    values = {"contents": contents(), "pages": PAGES, "bundle": BUNDLE, "exercises": count}
    for path in sorted(OWN_PAGES.glob("*.md")):
        yield path.stem, _page(templates.get_template(path.name).render(values))


def _page(markdown: str) -> NotebookNode:
    return new_notebook(cells=[new_markdown_cell(markdown, id="page")])
