"""A Sphinx extension that makes a book of a folder of notebooks."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx

from probmath.course.manifest import PAGES, PARTS
from tools.site import solutions
from tools.site.sources import OWN_PAGES

_BY_NAME = {page.name: page for page in PAGES}
_SOLUTION_LINK = re.compile(rf"\[([^]]+)\]\({solutions.INDEX}\.ipynb#Solution-([\d.]+)\)")
_ABOUT = "A first course in probability, taught through the rules of Pokémon and Paper Mario."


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
    own = sorted({path.stem for path in OWN_PAGES.glob("*.md")} - {page})
    parts = {part: [entry.name for entry in pages] for part, pages in PARTS.items()}
    parts["Your work"] = own
    trees = [[f":caption: {part}" * bool(part), *names] for part, names in parts.items()]
    text = "\n".join("\n".join(["```{toctree}", ":hidden:", *tree, "```"]) for tree in trees)
    notebook.cells.append(nbformat.v4.new_markdown_cell(text))


def link_solutions(app: Sphinx, page: str, notebook: NotebookNode) -> None:
    for cell in notebook.cells:
        cell.source = _SOLUTION_LINK.sub(
            lambda link: f'<a href="{solutions.address(link[2])}">{link[1]}</a>', cell.source
        )


def describe(app: Sphinx, name: str, _template: str, context: dict[str, Any], _tree: Any) -> None:
    """Give the templates a page's description, and its notebook if it has one."""
    page = _BY_NAME.get(name)
    context["notebook"] = page and page.file
    context["description"] = f"On {page.topics}. {_ABOUT}" if page and page.topics else _ABOUT
    if name.startswith(solutions.INDEX):
        app.add_js_file("solutions.js", type="module")


def tidy(app: Sphinx, error: Exception | None) -> None:
    site = Path(app.outdir)
    shutil.rmtree(site / "_sources", ignore_errors=True)
    # Without this, GitHub Pages leaves out every folder whose name starts with an underscore.
    (site / ".nojekyll").touch()


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_event("notebook-read")
    app.connect("source-read", announce)
    app.connect("notebook-read", add_contents)
    app.connect("notebook-read", link_solutions, priority=900)
    app.connect("html-page-context", describe)
    app.connect("build-finished", tidy)
    return {"parallel_read_safe": True}
