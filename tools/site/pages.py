"""A Sphinx extension that makes a book of a folder of notebooks."""

import json
import shutil
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx

from probmath.course.manifest import PARTS


def jupyter_anchor(heading: str) -> str:
    return heading.replace(" ", "-")


def announce(app: Sphinx, page: str, source: list[str]) -> None:
    """Let each extension change a notebook, in place, before it becomes a page."""
    notebook = nbformat.v4.reads(source[0])
    app.emit("notebook-read", page, notebook)
    source[0] = json.dumps(notebook)


def add_contents(app: Sphinx, page: str, notebook: NotebookNode) -> None:
    """Sphinx takes the sidebar and the order of pages from toctrees on the front page."""
    if page != app.config.root_doc:
        return
    trees = [["self"]] + [
        [f":caption: {part}", *(entry.name for entry in pages)]
        for part, pages in PARTS.items()
        if part and pages
    ]
    text = "\n".join("\n".join(["```{toctree}", ":hidden:", *tree, "```"]) for tree in trees)
    notebook.cells.append(nbformat.v4.new_markdown_cell(text))


def add_index(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        site = Path(app.outdir)
        shutil.copyfile(site / f"{app.config.root_doc}.html", site / "index.html")


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_event("notebook-read")
    app.connect("source-read", announce)
    app.connect("notebook-read", add_contents)
    app.connect("build-finished", add_index)
    return {"parallel_read_safe": True}
