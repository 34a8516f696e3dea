"""A Sphinx extension that lets a reader edit each derivation, and gives them a blank one."""

from html import escape
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_output
from sphinx.application import Sphinx

from probmath import Derivation
from probmath.live.derivations import as_text
from tools.site import run

_BLANK = "<!-- blank derivation -->"


def typed(derivation: Derivation, _folder: Path) -> str:
    return as_text(derivation)


TEXTS = run.Drawer(
    Derivation,
    typed,
    reads=("probmath/live/derivations.py", "probmath/live/givens.py"),
    stored_as="text/latex",
)


def editor(key: str, text: str) -> str:
    """`key` names what the reader types in storage. derivations.js builds the controls."""
    return f'<div class="editor" data-key="{key}" data-text="{escape(text)}"></div>'


def add_editors(app: Sphinx, page: str, notebook: NotebookNode) -> None:
    texts = run.drawn(TEXTS, page)
    for cell in notebook.cells:
        cell.source = cell.source.replace(_BLANK, editor("blank", ""))
        for text in texts.get(cell.get("id"), [])[-1:]:
            html = editor(f"{page}/{cell.id}", text)
            cell.outputs.append(new_output("display_data", {"text/html": html}))
            # The editor shows the same lines, so the Python would be a third copy.
            cell.metadata["tags"] = [*cell.metadata.get("tags", []), "hide-input"]


def setup(app: Sphinx) -> dict[str, bool]:
    run.register(app, TEXTS)
    app.connect("notebook-read", add_editors)
    app.add_css_file("derivations.css")
    app.add_js_file("derivations.js", type="module")
    return {"parallel_read_safe": True}
